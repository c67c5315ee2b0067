//! What the benchmark asks of its child processes.

use std::{
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
};

use serde::{Deserialize, Serialize};

use super::{
    lab, opponent,
    searcher::{Searcher, Subject},
};
use crate::{Error, Point, Result};

/// One job for a child process. It travels as JSON in the hidden option `--task`.
#[derive(Serialize, Deserialize)]
pub(super) enum Task {
    /// Time another process, whose standard output goes to `output`.
    Stopwatch { program: OsString, arguments: Vec<OsString>, output: PathBuf },
    /// Be the opponent, from file to JSON and perhaps to a picture.
    Opponent { input: OsString, ends: [Point; 2], picture: Option<PathBuf> },
    /// Time one search.
    Search { subject: Subject, searcher: Searcher },
}

impl Task {
    pub fn arguments(&self) -> serde_json::Result<[String; 3]> {
        Ok(["bench".to_owned(), "--task".to_owned(), serde_json::to_string(self)?])
    }

    fn perform(self, mut out: impl Write) -> io::Result<()> {
        match self {
            Self::Stopwatch { program, arguments, output } => {
                serde_json::to_writer(&mut out, &lab::stopwatch(&program, &arguments, &output)?)?;
            }
            Self::Opponent { input, ends, picture } => {
                opponent::solve(input.as_ref(), ends, picture.as_deref(), &mut out)?;
            }
            Self::Search { subject, searcher } => serde_json::to_writer(&mut out, &searcher.time(&subject))?,
        }
        out.flush()
    }
}

/// Does the job that the value of `--task` describes, and prints its result.
pub fn perform_task(json: &str) -> Result<()> {
    let perform = || serde_json::from_str::<Task>(json)?.perform(io::stdout().lock());
    perform().map_err(|cause| Error::Unsupported(cause.to_string()))
}
