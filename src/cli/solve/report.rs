//! One line for each answer: a sentence, or JSON.

use std::path::{Path, PathBuf};

use mazeflood::{
    Error, Location, Result,
    output::{self, Export, Format, printable},
};
use serde::Serialize;

use super::{Session, plan::is_dash};
use crate::cli::{
    Status,
    advice::advised,
    console::{is_closed_pipe, print, say, to_stdout},
};

/// How one maze ended, or an input or a page that gave none.
pub(super) struct Answer {
    pub place: Option<Place>,
    /// `None` if a heat map was all that there was to make.
    pub outcome: Result<Option<Export>>,
    /// After an error, these show its doubts or candidates.
    pub written: Vec<PathBuf>,
}

/// As much as is known of where an answer is from.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub(super) enum Place {
    Page { page: u32, pages: Option<u32> },
    Maze(Location),
}

impl Place {
    /// The page and the maze, each with how many there are, where there may be others.
    pub fn among_others(self) -> impl Iterator<Item = (&'static str, u32, Option<u32>)> {
        let counts = match self {
            Self::Page { page, pages } => [("page", page, pages), ("maze", 1, Some(1))],
            Self::Maze(at) => [("page", at.page, at.pages), ("maze", at.maze, Some(at.mazes))],
        };
        counts.into_iter().filter(|(_, _, count)| *count != Some(1))
    }
}

impl Answer {
    pub fn failed(place: Option<Place>, error: Error) -> Self {
        Self { place, outcome: Err(error), written: Vec::new() }
    }
}

impl Session {
    /// An error from here ends the whole command.
    pub(super) fn report(&self, input: &Path, Answer { place, outcome, written }: Answer) -> Result<Status> {
        let counted = |(noun, number, count): (_, _, Option<u32>)| match count {
            Some(count) => format!(", {noun} {number} of {count}"),
            None => format!(", frame {number}"),
        };
        let which = String::from_iter(place.into_iter().flat_map(Place::among_others).map(counted));
        let more = if self.args.all || which.is_empty() { "" } else { "; there is more, which --all solves" };
        let name = format!("{}{which}", input.display());
        let files = Vec::from_iter(written.iter().map(|path| path.display().to_string()));
        self.meter.aside(|| match outcome {
            Ok(Some(export)) => {
                let solution = export.solution();
                if let Some(fault) = &solution.fallback {
                    say(printable(format_args!("{name}: the GPU failed ({fault}), so the CPU finished")));
                }
                if self.args.json {
                    to_stdout(|out| export.write(Format::Json, out))?;
                } else {
                    let wrote = if files.is_empty() {
                        String::new()
                    } else {
                        format!("; wrote {}", files.join(", "))
                    };
                    self.tell(format_args!("{name}: {}{wrote}{more}", export.summary()))?;
                }
                Ok(if solution.is_solved() { Status::Done } else { Status::NoRoute })
            }
            Ok(None) => Ok(Status::Done),
            Err(error) if is_closed_pipe(&error) => Err(error),
            Err(error) => {
                let names_the_file = matches!(&error, Error::Read { path, .. } if path == input);
                let prefix = if names_the_file { String::new() } else { format!("{name}: ") };
                let shown = files.first().map(|file| format!("; see {file}")).unwrap_or_default();
                say(printable(format_args!("{prefix}{}{shown}{more}", advised(&error))));
                if self.args.json {
                    print_json_error(input, place, &error)?;
                }
                Ok(Status::Failed)
            }
        })
    }

    /// An output that is a stream may be standard output itself, and the line then goes to standard error.
    pub(super) fn tell(&self, line: std::fmt::Arguments) -> Result<()> {
        if self
            .args
            .output
            .iter()
            .chain(&self.args.save_grid)
            .any(|path| is_dash(path) || output::is_stream(path))
        {
            say(printable(line));
            return Ok(());
        }
        print(printable(line))
    }
}

pub(super) fn print_json_error(input: &Path, place: Option<Place>, error: &Error) -> Result<()> {
    to_stdout(|out| output::write_json_error(&input.to_string_lossy(), place, error, advised(error), out))
}
