//! `mazeflood solve`.

mod all;
mod args;
mod maps;
mod plan;
mod report;
mod scenarios;

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
    sync::Mutex,
};

pub use args::Args;
use mazeflood::{
    Error, Input, Maze, Options, Point, Result, Solution, Solver,
    edits::Edits,
    output::{self, Export, Format, Question, Style},
};
use plan::{Task, is_dash};
use report::{Answer, Place, print_json_error};

use super::{Status, advice::advised, console::to_stdout, progress::Meter};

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
            let _ = print_json_error(input, None, error);
        }
    })?;
    let is_batch = tasks.len() > 1;
    let meter = if is_batch || args.all { Meter::of_files(tasks.len()) } else { Meter::of_stages() };
    let solver = crate::cli::solver(args.maze.backend).watched(meter.watch());
    let names = tasks.iter().flat_map(|task| task.outputs.iter().map(|(path, _)| path).chain([&task.input]));
    let taken = Mutex::new(names.filter(|_| args.all).cloned().collect());
    let session = Session { args, edits, solver, meter, is_batch, taken };
    match (&mut tasks[..], &session.args.map.scenarios) {
        _ if session.args.all => session.all(tasks),
        ([task], Some(file)) => scenarios::run(&session, task, file)
            .or_else(|error| session.report(&task.input, Answer::failed(None, error))),
        ([task], None) => {
            let answer = session.solve(task);
            session.report(&task.input, answer)
        }
        _ => session.batch(tasks),
    }
}

/// Where one answer is written, and how.
struct Target {
    outputs: Vec<(PathBuf, Format)>,
    /// What each name gains, to tell it from those of other pages and mazes.
    label: String,
    style: Style,
}

/// What all inputs of one command share.
struct Session {
    args: Args,
    edits: Option<Edits>,
    solver: Solver,
    meter: Meter,
    is_batch: bool,
    /// The names that a label must not make.
    taken: Mutex<HashSet<PathBuf>>,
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
            |(answer, task)| {
                worst = worst.max(self.report(&task.input, answer).map_err(io::Error::other)?);
                self.meter.file_done();
                Ok(())
            },
        )
        .map_err(|cause| output::write_error("standard output".as_ref(), cause))?;
        Ok(worst)
    }

    /// Solves one maze of an input and writes its files.
    fn solve(&self, task: &mut Task) -> Answer {
        let mut place = None;
        let mut solve = || {
            let input = self.open(task)?;
            place = Some(Place::Page { page: input.page(), pages: Some(input.pages()) });
            let (maze, options) = self.read(input)?;
            let maze = self.solver.maze_for(&maze, &options)?;
            let target =
                Target { outputs: task.outputs.clone(), label: String::new(), style: self.args.style() };
            let solved =
                self.solver.route_by(&maze, &self.args.map.stops(&self.args.maze, maze.input())?, &options);
            Ok(self.answer(&task.input, &maze, &options, solved, &target))
        };
        solve().unwrap_or_else(|error| Answer::failed(place, error))
    }

    fn answer(
        &self,
        name: &Path,
        maze: &Maze,
        options: &Options,
        solved: Result<Solution>,
        target: &Target,
    ) -> Answer {
        let (args, mut written) = (&self.args, Vec::new());
        let named =
            |path: &Option<PathBuf>| path.as_ref().map(|path| self.labelled(path, target)).transpose();
        let moves = Options { moves: options.moves, ..Options::default() };
        let heat_map = |from: Point| {
            let save = |path| {
                maze.save_heat_map(
                    path,
                    &self.solver.distances_with(maze, from, &moves)?,
                    from,
                    &target.style,
                )
            };
            named(&args.heat_map)?.map_or(Ok(()), save)
        };
        let write = || {
            named(&args.explain)?.map_or(Ok(()), |path| maze.save_explanation(path, options))?;
            let solution = match (solved, options.start) {
                (Err(Error::Endpoints { .. }), Some(start))
                    if args.heat_map.is_some() && options.finish.is_none() && args.names_no_result() =>
                {
                    return heat_map(start).map(|()| None);
                }
                (Ok(solution), _) => solution,
                (Err(error), _) => {
                    written = self.write(maze.input(), Err(&error), target)?;
                    return Err(error);
                }
            };
            let export =
                Export::new(solution, target.style).named(name.to_string_lossy()).watched(self.meter.watch());
            export.stats()?;
            heat_map(export.solution().start())?;
            let grid = named(&args.save_grid)?;
            grid.iter().try_for_each(|path| export.solution().save_grid(path))?;
            written = self.write(maze.input(), Ok(Some(&export)), target)?;
            written.extend(grid);
            Ok(Some(export))
        };
        let outcome = write().map_err(|error| args.map.in_given_units(error, maze.input()));
        Answer { place: Some(Place::Maze(maze.location())), outcome, written }
    }

    /// Writes a solution, or the question that an error leaves, and gives the names of the files.
    fn write(
        &self,
        input: &Input,
        outcome: Result<Option<&Export>, &Error>,
        target: &Target,
    ) -> Result<Vec<PathBuf>> {
        let question = outcome.err().and_then(|error| Question::new(input, error, target.style));
        let mut written = Vec::new();
        for &(ref path, format) in &target.outputs {
            let write: &dyn Fn(&mut output::Sink) -> io::Result<()> = match (outcome, &question) {
                (Ok(Some(export)), _) => &move |out| export.write(format, out),
                (_, Some(question)) if Question::FORMATS.contains(&format) => {
                    &move |out| question.write(format, out)
                }
                _ => continue,
            };
            write_to(written.push_mut(self.labelled(path, target)?), write)?;
        }
        Ok(written)
    }

    fn labelled(&self, path: &Path, target: &Target) -> Result<PathBuf> {
        if target.label.is_empty() || output::is_stream(path) {
            return Ok(path.to_owned());
        }
        let path = output::labelled(path, &target.label);
        // A stream's names never repeat, and there is no end to them.
        if self.is_batch && !self.taken.lock().is_ok_and(|mut taken| taken.insert(path.clone())) {
            return Err(Error::invalid_option(format!(
                "{} is another input or output; rename that",
                path.display()
            )));
        }
        Ok(path)
    }

    /// Opens the input, and checks its outputs against its header before anything is decoded.
    fn open(&self, task: &mut Task) -> Result<Input> {
        if let Some(fault) = task.fault.take() {
            return Err(fault);
        }
        let (page, meaning) = (self.args.maze.page.unwrap_or(1), self.args.map.meaning());
        let input = if is_dash(&task.input) {
            Input::from_reader_as(io::stdin(), page, meaning)
        } else {
            Input::open_as(&task.input, page, meaning)
        }?;
        self.check(task, &input)?;
        // This trades memory for a second decoding, which is too much memory for many pictures at once.
        if !self.is_batch && task.outputs.iter().any(|(_, format)| format.is_picture()) {
            input.keep_pixels();
        }
        Ok(input)
    }

    fn check(&self, task: &Task, input: &Input) -> Result<()> {
        let formats =
            task.outputs.iter().map(|(_, format)| *format).chain(self.args.json.then_some(Format::Json));
        formats.into_iter().try_for_each(|format| self.args.style().check(format, input))?;
        let paths = task.outputs.iter().map(|(path, _)| path).chain(self.args.named_outputs());
        paths
            .filter(|path| !is_dash(path))
            .try_for_each(|path| output::check_destination(path, input.files()))
    }

    fn read(&self, input: Input) -> Result<(Maze, Options)> {
        let options = self.args.map.options(&self.args.maze, &input)?;
        let Some(edits) = &self.edits else {
            return Ok((self.solver.read_for(input, &options)?, options));
        };
        let edits = &edits.fitted_to(&input)?;
        let options = edits.options(&options);
        Ok((self.solver.read_edited(input, edits, &options.settings)?, options))
    }
}

fn write_to(path: &Path, write: impl FnOnce(&mut output::Sink) -> io::Result<()>) -> Result<()> {
    if is_dash(path) { to_stdout(write) } else { output::write_file(path, write) }
}
