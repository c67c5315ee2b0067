//! Runs child processes in turn, and gathers their times.

use std::{
    ffi::{OsStr, OsString},
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Cell, task::Task};
use crate::{Error, Result};

/// A contestant that has used this much time gets no more runs on that workload.
const PATIENCE: Duration = Duration::from_secs(15);

/// One run of one contestant, with a right answer.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sample {
    /// Wall time.
    pub time: Duration,
    /// The most memory that the process held, where the system tells.
    pub peak_bytes: Option<u64>,
    /// What else is worth showing, such as counters.
    pub note: String,
}

/// Why a contestant has no figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Miss {
    /// The column means nothing for this row.
    Inapplicable,
    /// It was not run, or gave up at a stated limit.
    Skipped(String),
    /// It failed, or its answer was wrong.
    Failed(String),
}

impl Miss {
    /// A wrong answer.
    pub fn wrong() -> Self {
        Self::Failed("its answer is wrong".to_owned())
    }
}

impl<Cause: std::error::Error> From<Cause> for Miss {
    fn from(cause: Cause) -> Self {
        Self::Failed(cause.to_string())
    }
}

/// Runs a contestant once and checks its answer.
pub type Trial<'a> = Box<dyn Fn() -> Result<Sample, Miss> + 'a>;

/// A child process that has ended with exit status 0 or 1.
pub struct Exit {
    /// What the whole process cost.
    pub sample: Sample,
    /// Whether the status was 0.
    pub succeeded: bool,
    /// Its standard output.
    pub output: Vec<u8>,
}

impl Exit {
    /// Standard output as JSON.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Miss> {
        Ok(serde_json::from_slice(&self.output)?)
    }
}

/// The program to measure, and a folder for its files.
pub struct Lab {
    program: PathBuf,
    folder: tempfile::TempDir,
    runs: u32,
}

impl Lab {
    /// A lab that gives each contestant `runs` runs.
    pub fn new(program: impl Into<PathBuf>, runs: u32) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("mazeflood-bench-").tempdir();
        let folder = folder.map_err(|source| Error::Write { path: std::env::temp_dir(), source })?;
        Ok(Self { program: program.into(), folder, runs })
    }

    /// A place in the lab's folder, which is also the children's current one.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs `mazeflood` with `arguments`.
    pub fn run(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Exit, Miss> {
        self.run_other(&self.program, arguments)
    }

    /// Runs `mazeflood` on a task of the benchmark's own.
    pub(super) fn task(&self, task: &Task) -> Result<Exit, Miss> {
        self.run(task.arguments()?)
    }

    /// Runs any program.
    pub fn run_other(
        &self,
        program: &Path,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Exit, Miss> {
        let output = self.path("standard-output");
        let arguments = arguments.into_iter().map(|argument| argument.as_ref().to_owned()).collect();
        let timed = Task::Stopwatch { program: program.into(), arguments, output: output.clone() };
        let mut stopwatch = Command::new(&self.program);
        let ended = stopwatch
            .args(timed.arguments()?)
            .current_dir(self.folder.path())
            .stdin(Stdio::null())
            .output()?;
        if !ended.status.success() {
            let message = String::from_utf8_lossy(&ended.stderr);
            return Err(Miss::Failed(message.trim().replace("mazeflood: ", "").replace('\n', "; ")));
        }
        let (sample, succeeded) = serde_json::from_slice(&ended.stdout)?;
        Ok(Exit { sample, succeeded, output: fs::read(output)? })
    }

    /// Runs the trials in turn, round after round, so that a change in the machine's load meets them all.
    pub fn alternate(&self, trials: &[Trial]) -> Vec<Cell> {
        let mut results: Vec<Result<Vec<Sample>, Miss>> = vec![Ok(Vec::new()); trials.len()];
        for _ in 0..self.runs {
            for (trial, result) in trials.iter().zip(&mut results) {
                let Ok(samples) = result else { continue };
                if samples.iter().map(|sample| sample.time).sum::<Duration>() < PATIENCE {
                    match trial() {
                        Ok(sample) => samples.push(sample),
                        Err(miss) => *result = Err(miss),
                    }
                }
            }
        }
        results.into_iter().map(Cell::of).collect()
    }
}

/// Times a process from a small parent of its own. A child's peak memory counts from its parent's, and the
/// system reports only the highest of all children.
pub(super) fn stopwatch(
    program: &OsStr,
    arguments: &[OsString],
    output: &Path,
) -> io::Result<(Sample, bool)> {
    let output = File::create(output)?;
    let began = Instant::now();
    let status = Command::new(program).args(arguments).stdout(output).status()?;
    let time = began.elapsed();
    if !matches!(status.code(), Some(0 | 1)) {
        return Err(io::Error::other(status.to_string()));
    }
    Ok((Sample { time, peak_bytes: peak_of_children(), note: String::new() }, status.success()))
}

#[cfg(unix)]
fn peak_of_children() -> Option<u64> {
    use nix::sys::resource::{UsageWho, getrusage};
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Some(getrusage(UsageWho::RUSAGE_CHILDREN).ok()?.max_rss() as u64 * unit)
}

#[cfg(not(unix))]
fn peak_of_children() -> Option<u64> {
    None
}
