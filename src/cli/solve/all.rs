//! `--all`: every maze on every page. Pages are solved at once, and answered in order.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, BufReader},
    path::PathBuf,
    sync::mpsc,
};

use mazeflood::{
    Error, Input, Maze, Result,
    input::Page,
    output::{self, Format, Style, printable},
};

use super::{
    Session, Target,
    plan::{Task, is_dash},
    report::{Answer, Place},
};
use crate::cli::{Status, console::say};

/// A frame starts from what was seen so many frames before. As many are read at once, on any machine.
const LAG: usize = 4;

enum Item<'a> {
    Page { task: &'a Task, page: Page, earlier: Option<mpsc::Receiver<Maze>>, later: mpsc::Sender<Maze> },
    End(&'a Task, Option<Error>),
}

enum Done<'a> {
    Page { task: &'a Task, input: Option<Input>, answers: Vec<(Answer, Style)> },
    End(&'a Task, Option<Error>),
}

/// What one input has given so far.
#[derive(Default)]
struct Tally {
    answers: usize,
    #[cfg(feature = "pdf")]
    keys: Vec<output::Key>,
}

impl Session {
    pub(super) fn all(&self, mut tasks: Vec<Task>) -> Result<Status> {
        let faults = Vec::from_iter(tasks.iter_mut().map(|task| task.fault.take()));
        // A pipe's reader would take the end of the first answer for the end of all.
        let pipes = self.args.output.iter().filter(|path| !is_dash(path) && output::is_stream(path));
        let _held_open = Vec::from_iter(pipes.map(|pipe| File::options().append(true).open(pipe)));
        let (mut worst, mut tally) = (Status::Done, Tally::default());
        output::in_order(
            rayon::current_num_threads() + 1,
            |submit| {
                tasks.iter().zip(faults).try_for_each(|(task, fault)| self.submit_pages(task, fault, submit))
            },
            |item| match item {
                Item::Page { task, page, earlier, later } => self.solve_page(task, page, earlier, later),
                Item::End(task, fault) => Done::End(task, fault),
            },
            |done| {
                let status = match done {
                    Done::Page { task, input, answers } => self.take_page(task, input, answers, &mut tally),
                    Done::End(task, fault) => self.end(task, fault, std::mem::take(&mut tally)),
                };
                worst = worst.max(status.map_err(io::Error::other)?);
                Ok(())
            },
        )
        .map_err(|cause| output::write_error("standard output".as_ref(), cause))?;
        Ok(worst)
    }

    fn submit_pages<'a>(
        &self,
        task: &'a Task,
        mut fault: Option<Error>,
        submit: &mut dyn FnMut(Item<'a>) -> Result<()>,
    ) -> Result<()> {
        let pages: Box<dyn Iterator<Item = Page>> = match &task.input {
            _ if fault.is_some() => Box::new(std::iter::empty()),
            path if is_dash(path) => Box::new(Page::all_from(io::stdin().lock())),
            path => match (!path.is_file()).then(|| File::open(path)) {
                Some(Ok(pipe)) => Box::new(Page::all_from(BufReader::new(pipe))),
                _ => Box::new(Page::all_of(path).into_iter()),
            },
        };
        let (wanted, mut seen, mut last) = (self.args.maze.page, VecDeque::new(), 0);
        for page in pages.take(wanted.map_or(usize::MAX, |page| page as usize)) {
            last = page.number;
            if wanted.is_none_or(|wanted| wanted == last) {
                let (later, own) = mpsc::channel();
                let earlier = if seen.len() == LAG { seen.pop_front() } else { None };
                seen.extend(page.count.is_none().then_some(own));
                submit(Item::Page { task, page, earlier, later })?;
            }
        }
        if let Some(page) = wanted.filter(|&page| page > last) {
            fault
                .get_or_insert(Error::invalid_option(format!("there is no page {page}: the last is {last}")));
        }
        submit(Item::End(task, fault))
    }

    fn solve_page<'a>(
        &self,
        task: &'a Task,
        page: Page,
        earlier: Option<mpsc::Receiver<Maze>>,
        later: mpsc::Sender<Maze>,
    ) -> Done<'a> {
        let place = Place::Page { page: page.number, pages: page.count };
        let solve = || {
            let input = page.open()?;
            self.check(task, &input)?;
            let options = self.args.map.options(&self.args.maze, &input)?;
            let earlier = earlier.and_then(|earlier| earlier.recv().ok());
            let mazes = self.solver.solve_all(&input, &options, earlier.as_ref())?;
            mazes.iter().take(1).for_each(|(maze, _)| _ = later.send(maze.clone()));
            let answer = |(maze, solved): (Maze, _)| {
                let target = self.target(task, &maze);
                (self.answer(&task.input, &maze, &options, solved, &target), target.style)
            };
            Ok((Some(input), mazes.into_iter().map(answer).collect()))
        };
        let failed = |error| (None, vec![(Answer::failed(Some(place), error), self.args.style())]);
        let (input, answers) = solve().unwrap_or_else(failed);
        Done::Page { task, input, answers }
    }

    /// Each maze gets files of its own, whose pictures show no other.
    fn target(&self, task: &Task, maze: &Maze) -> Target {
        let (location, style) = (maze.location(), self.args.style());
        let own_window = maze.windows().get(location.maze as usize - 1).filter(|_| location.mazes > 1);
        let label = |(noun, number, _)| format!(".{noun}-{number}");
        Target {
            outputs: task.outputs.iter().filter(|output| !is_shared(output)).cloned().collect(),
            label: Place::Maze(location).among_others().map(label).collect(),
            style: Style { crop: own_window.copied().or(style.crop), ..style },
        }
    }

    fn take_page(
        &self,
        task: &Task,
        input: Option<Input>,
        answers: Vec<(Answer, Style)>,
        tally: &mut Tally,
    ) -> Result<Status> {
        tally.answers += answers.len();
        if let Some(input) = &input {
            if answers.is_empty() && input.pages() > 1 {
                let (name, page) = (task.input.display(), input.page());
                self.meter.aside(|| say(printable(format_args!("{name}, page {page}: no maze"))));
            }
            #[cfg(feature = "pdf")]
            self.add_to_keys(task, input, &answers, &mut tally.keys)?;
        }
        let streams = task.outputs.iter().filter(|output| is_shared(output) && output.1 != Format::Pdf);
        let (outputs, mut worst) = (Vec::from_iter(streams.cloned()), Status::Done);
        for (answer, style) in answers {
            if let Some(input) = &input {
                let target = Target { outputs: outputs.clone(), label: String::new(), style };
                self.write(input, answer.outcome.as_ref().map(Option::as_ref), &target)?;
            }
            worst = worst.max(self.report(&task.input, answer)?);
        }
        Ok(worst)
    }

    #[cfg(feature = "pdf")]
    fn add_to_keys(
        &self,
        task: &Task,
        page: &Input,
        answers: &[(Answer, Style)],
        keys: &mut Vec<output::Key>,
    ) -> Result<()> {
        keys.resize_with(key_paths(task).count(), || output::Key::new(self.args.style()));
        let solved =
            Vec::from_iter(answers.iter().filter_map(|(answer, _)| answer.outcome.as_ref().ok()?.as_ref()));
        let asked = answers.iter().filter_map(|(answer, style)| {
            output::Question::new(page, answer.outcome.as_ref().err()?, *style)
        });
        let asked = Vec::from_iter(asked);
        keys.iter_mut().try_for_each(|key| key.add(page, &solved, &asked))
    }

    fn end(&self, task: &Task, fault: Option<Error>, tally: Tally) -> Result<Status> {
        self.meter.file_done();
        if let Some(fault) = fault {
            return self.report(&task.input, Answer::failed(None, fault));
        }
        if tally.answers == 0 {
            say(printable(format_args!("{}: {}", task.input.display(), super::advised(&Error::NoMaze))));
            return Ok(Status::Failed);
        }
        #[cfg(feature = "pdf")]
        for (key, path) in tally.keys.into_iter().zip(key_paths(task)) {
            super::write_to(path, |out| key.write(out))?;
            if !self.args.json {
                self.meter.aside(|| {
                    self.tell(format_args!("{}: wrote {}", task.input.display(), path.display()))
                })?;
            }
        }
        Ok(Status::Done)
    }
}

/// Whether all answers go to it, one after another.
fn is_shared((path, format): &(PathBuf, Format)) -> bool {
    *format == Format::Pdf || is_dash(path) || output::is_stream(path)
}

#[cfg(feature = "pdf")]
fn key_paths(task: &Task) -> impl Iterator<Item = &PathBuf> {
    task.outputs.iter().filter(|(_, format)| *format == Format::Pdf).map(|(path, _)| path)
}
