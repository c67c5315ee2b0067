//! `mazeflood solve`.

mod args;
mod plan;
mod scenarios;

use std::{io, path::Path};

pub use args::Args;
use mazeflood::{
    Error, Input, Maze, Options, Point, Result, Solver,
    edits::Edits,
    output::{self, Export, Format, Question, printable},
};
use plan::{Task, is_dash};

use super::{
    Status,
    advice::advised,
    console::{is_closed_pipe, print, say, to_stdout},
    progress::Meter,
};

pub(super) fn run(args: Args) -> Result<Status> {
    let prepared = args
        .maze
        .edits
        .as_ref()
        .map(Edits::load)
        .transpose()
        .and_then(|edits| Ok((edits, plan::tasks(&args)?)));
    let (edits, mut tasks) = prepared.inspect_err(|error| {
        for input in args.inputs.iter().filter(|_| args.json) {
            let _ = print_json_error(input, error);
        }
    })?;
    let is_batch = tasks.len() > 1;
    let meter = if is_batch { Meter::of_files(tasks.len()) } else { Meter::of_stages() };
    let solver = crate::cli::solver(args.maze.backend).watched(meter.watch());
    let session = Session { args, edits, solver, meter, is_batch };
    match (&mut tasks[..], &session.args.scenarios) {
        ([task], Some(file)) => {
            scenarios::run(&session, task, file).or_else(|error| session.report(task, Err(error)))
        }
        ([task], None) => {
            let outcome = session.solve(task);
            session.report(task, outcome)
        }
        _ => session.batch(tasks),
    }
}

/// What all inputs of one command share.
struct Session {
    args: Args,
    edits: Option<Edits>,
    solver: Solver,
    meter: Meter,
    is_batch: bool,
}

impl Session {
    /// Solves several inputs at once, and reports them in order.
    fn batch(&self, tasks: Vec<Task>) -> Result<Status> {
        let mut worst = Status::Done;
        output::in_order(
            // One more than the cores keeps them busy while an input waits for the disk or the device.
            rayon::current_num_threads() + 1,
            |submit| tasks.into_iter().try_for_each(submit),
            |mut task| (self.solve(&mut task), task),
            |(outcome, task)| {
                worst = worst.max(self.report(&task, outcome).map_err(io::Error::other)?);
                self.meter.file_done();
                Ok(())
            },
        )
        .map_err(|cause| output::write_error("standard output".as_ref(), cause))?;
        Ok(worst)
    }

    /// Solves one input and writes its files. `None` if a heat map was all that there was to make.
    fn solve(&self, task: &mut Task) -> Result<Option<Export>> {
        let (args, style) = (&self.args, self.args.style.style());
        let (maze, options) = self.read(task)?;
        let maze = self.solver.maze_for(&maze, &options)?;
        if let Some(path) = &args.explain {
            maze.save_explanation(path, &options)?;
        }
        let heat_map = |from: Point| {
            let save = |path| maze.save_heat_map(path, &self.solver.distances(&maze, from)?, from, &style);
            args.heat_map.iter().try_for_each(save)
        };
        let solution = match (self.solver.route(&maze, &options), options.start) {
            (Err(Error::Endpoints { .. }), Some(start))
                if args.heat_map.is_some() && options.finish.is_none() && args.names_no_result() =>
            {
                return heat_map(start).map(|()| None);
            }
            (Ok(solution), _) => solution,
            (Err(error), _) => {
                task.outputs.retain(|(_, format)| Question::FORMATS.contains(format));
                if let Some(question) = Question::new(maze.input(), &error, style) {
                    write_all(task, |format, out| question.write(format, out))?;
                    task.shows_question = !task.outputs.is_empty();
                }
                return Err(error);
            }
        };
        let export =
            Export::new(solution, style).named(task.input.to_string_lossy()).watched(self.meter.watch());
        heat_map(export.solution().start())?;
        if let Some(path) = &args.save_grid {
            export.solution().save_grid(path)?;
        }
        write_all(task, |format, out| export.write(format, out))?;
        Ok(Some(export))
    }

    /// Opens the input, checks its outputs against its header, and only then decodes it.
    fn read(&self, task: &mut Task) -> Result<(Maze, Options)> {
        if let Some(fault) = task.fault.take() {
            return Err(fault);
        }
        let page = self.args.maze.page.unwrap_or(1);
        let input = if is_dash(&task.input) {
            Input::from_reader(io::stdin(), page)
        } else {
            Input::open_page(&task.input, page)
        }?;
        for (_, format) in &task.outputs {
            self.args.style.style().check(*format, &input)?;
        }
        let paths = task.outputs.iter().map(|(path, _)| path).chain(self.args.named_outputs());
        for path in paths.filter(|path| !is_dash(path)) {
            output::check_destination(path, input.files())?;
        }
        // This trades memory for a second decoding, which is too much memory for many pictures at once.
        if !self.is_batch && task.outputs.iter().any(|(_, format)| format.is_picture()) {
            input.keep_pixels();
        }
        let options = self.args.options(&input)?;
        let Some(edits) = &self.edits else {
            return Ok((self.solver.read_for(input, &options)?, options));
        };
        let edits = &edits.fitted_to(&input)?;
        let options = edits.options(&options);
        Ok((self.solver.read_edited(input, edits, &options.settings)?, options))
    }

    /// Says how one input ended. An error from here ends the whole command.
    fn report(&self, task: &Task, outcome: Result<Option<Export>>) -> Result<Status> {
        self.meter.aside(|| match outcome {
            Ok(Some(export)) => self.report_solution(task, &export),
            Ok(None) => Ok(Status::Done),
            Err(error) if is_closed_pipe(&error) => Err(error),
            Err(error) => {
                let names_the_file = matches!(&error, Error::Read { path, .. } if *path == task.input);
                let prefix =
                    if names_the_file { String::new() } else { format!("{}: ", task.input.display()) };
                let shown = task
                    .outputs
                    .iter()
                    .filter(|_| task.shows_question)
                    .map(|(path, _)| format!("; see {}", path.display()));
                say(printable(format_args!(
                    "{prefix}{}{}",
                    advised(&error),
                    String::from_iter(shown.take(1))
                )));
                if self.args.json {
                    print_json_error(&task.input, &error)?;
                }
                Ok(Status::Failed)
            }
        })
    }

    fn report_solution(&self, task: &Task, export: &Export) -> Result<Status> {
        let (name, solution) = (printable(task.input.display()), export.solution());
        if let Some(fault) = &solution.fallback {
            say(format_args!("{name}: the GPU failed ({fault}), so the CPU finished"));
        }
        if self.args.json {
            to_stdout(|out| export.write(Format::Json, out))?;
        } else {
            let paths = || task.outputs.iter().map(|(path, _)| path).chain(&self.args.save_grid);
            let written: Vec<String> = paths().map(|path| printable(path.display())).collect();
            let line = format!("{name}: {}; wrote {}", export.summary(), written.join(", "));
            // An output that is a stream may be standard output itself.
            if paths().any(|path| is_dash(path) || output::is_stream(path)) {
                say(line)
            } else {
                print(line)?
            }
        }
        Ok(if solution.route().is_some() { Status::Done } else { Status::NoRoute })
    }
}

fn write_all(task: &Task, write: impl Fn(Format, &mut output::Sink) -> io::Result<()>) -> Result<()> {
    task.outputs.iter().try_for_each(|(path, format)| {
        let write = |out: &mut output::Sink| write(*format, out);
        if is_dash(path) { to_stdout(write) } else { output::write_file(path, write) }
    })
}

fn print_json_error(input: &Path, error: &Error) -> Result<()> {
    to_stdout(|out| output::write_json_error(&input.to_string_lossy(), error, advised(error), out))
}
