//! Times one search, inside a child process.

use std::{
    fs::{self, File},
    hash::BuildHasher,
    io::Read,
    path::PathBuf,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::{Lab, Miss, Sample, opponent::Board, task::Task};
use crate::{
    Error, Grid, Point, Route, Size,
    backend::Backend,
    gpu::Counters,
    grid::Puzzle,
    robots,
    solver::{Options, Solver},
    strategy::{Algorithm, Effort, Strategy},
};

/// A quicker search is repeated until this much time has passed, and its median counts.
const SHORTEST_TIMING: Duration = Duration::from_millis(5);
/// Where a textbook search gives up: a second or so of work.
const STATE_LIMIT: u64 = 2_000_000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Searcher {
    QueueBfs,
    BranchFreeBfs,
    Cpu,
    /// The first search of a process: it starts the device and compiles the kernels.
    ColdGpu,
    WarmGpu,
    CpuAutomaton,
    GpuAutomaton,
    /// An index into [`Strategy::ALL`].
    Textbook(usize),
}

/// What is searched.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Subject {
    /// A file that holds a grid's words as they lie in memory.
    Maze { words: PathBuf, size: Size, ends: [Point; 2] },
    /// A Ricochet Robots position, as its text drawing.
    Robots(String),
}

/// What a search found, and what it cost.
#[derive(Serialize, Deserialize)]
pub(super) struct Finding {
    sample: Sample,
    /// Steps or moves; `None` if there is no way.
    length: Option<u64>,
    /// Tells one route of that length from another.
    pub fingerprint: u64,
    /// Whether the search claims that nothing is shorter.
    shortest: bool,
}

impl Finding {
    /// The sample, if the length is `least`, or above it from a search that promises no better.
    pub fn held_to(mut self, least: Option<u64>) -> Result<Sample, Miss> {
        match (self.length, least) {
            (length, least) if length == least => {}
            (Some(length), Some(least)) if length > least && !self.shortest => {
                self.sample.note += &format!(", length {length}");
            }
            _ => return Err(Miss::wrong()),
        }
        Ok(self.sample)
    }
}

pub(super) fn fingerprint(route: Option<&Route>) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(route.map(Route::corners))
}

impl Subject {
    /// Hands a puzzle over in a file.
    pub fn maze(lab: &Lab, puzzle: &Puzzle) -> crate::Result<Self> {
        let words = lab.path("grid");
        fs::write(&words, bytemuck::cast_slice(puzzle.open.words()))
            .map_err(|source| Error::Write { path: words.clone(), source })?;
        Ok(Self::Maze { words, size: puzzle.open.size(), ends: [puzzle.start, puzzle.finish] })
    }
}

impl Searcher {
    /// Searches in a new child process.
    pub fn run(self, lab: &Lab, subject: &Subject) -> Result<Finding, Miss> {
        let exit = lab.task(&Task::Search { subject: subject.clone(), searcher: self })?;
        let mut finding = exit.json::<Result<Finding, Miss>>()??;
        finding.sample.peak_bytes = exit.sample.peak_bytes;
        Ok(finding)
    }

    /// Searches in this process.
    pub fn time(self, subject: &Subject) -> Result<Finding, Miss> {
        match subject {
            Subject::Robots(drawing) => self.robots(&robots::Board::parse(drawing.as_bytes())?),
            Subject::Maze { words, size, ends } => {
                let mut open = Grid::new(*size);
                File::open(words)?.read_exact(bytemuck::cast_slice_mut(open.words_mut()))?;
                match self {
                    Self::QueueBfs => self.queue(open, *ends, Board::search),
                    Self::BranchFreeBfs => self.queue(open, *ends, Board::search_branch_free),
                    _ => self.maze(open, *ends),
                }
            }
        }
    }

    /// The opponent's clock starts at its finished byte grid, as the solver's does at its bit grid.
    fn queue(
        self,
        open: Grid,
        ends: [Point; 2],
        search: fn(&mut Board, [Point; 2]) -> Option<Vec<Point>>,
    ) -> Result<Finding, Miss> {
        let (time, cells) = self.repeat(|| Board::new(&open), |board| Ok(search(board, ends)))?;
        let (route, puzzle) = (cells.and_then(Route::through), Puzzle::new(open, ends[0], ends[1]));
        if route.as_ref().is_some_and(|route| !route.solves(&puzzle)) {
            return Err(Miss::Failed("its route crosses a wall".to_owned()));
        }
        Ok(found(Sample { time, ..Sample::default() }, route.as_ref(), true))
    }

    fn maze(self, open: Grid, [start, finish]: [Point; 2]) -> Result<Finding, Miss> {
        let (solver, algorithm) = self.solver();
        let (start, finish, state_limit) = (Some(start), Some(finish), Some(STATE_LIMIT));
        let options = Options { start, finish, algorithm, state_limit, ..Options::default() };
        let maze = Solver::new(Backend::Cpu).read(open, &options.settings)?;
        let (time, solution) = self.repeat(|| (), |()| solver.route(&maze, &options))?;
        let sample = Sample { time, peak_bytes: None, note: note(solution.counters, solution.effort) };
        Ok(found(sample, solution.route(), solution.effort.is_none_or(|effort| effort.shortest)))
    }

    fn robots(self, board: &robots::Board) -> Result<Finding, Miss> {
        let (solver, algorithm) = self.solver();
        let (time, answer) = self.repeat(|| (), |()| solver.robots(board, algorithm, Some(STATE_LIMIT)))?;
        if answer.moves.as_ref().is_some_and(|moves| !board.is_solved_by(moves)) {
            return Err(Miss::wrong());
        }
        Ok(Finding {
            sample: Sample { time, peak_bytes: None, note: note(answer.counters, answer.effort) },
            length: answer.moves.map(|moves| moves.len() as u64),
            fingerprint: 0,
            shortest: answer.effort.is_none_or(|effort| effort.shortest),
        })
    }

    fn solver(self) -> (Solver, Algorithm) {
        let algorithm = match self {
            Self::CpuAutomaton | Self::GpuAutomaton => Algorithm::Automaton,
            Self::Textbook(index) => Algorithm::Textbook(Strategy::ALL[index % Strategy::ALL.len()]),
            _ => Algorithm::Fast,
        };
        (Solver::new(if self.uses_gpu() { Backend::Gpu } else { Backend::Cpu }), algorithm)
    }

    /// Whether it promises the canonical route, and not merely a shortest one.
    pub fn is_canonical(self) -> bool {
        !matches!(self, Self::QueueBfs | Self::BranchFreeBfs | Self::Textbook(_))
    }

    pub fn uses_gpu(self) -> bool {
        matches!(self, Self::ColdGpu | Self::WarmGpu | Self::GpuAutomaton)
    }

    /// The median time of `search`, and its last result. `prepare` is not timed.
    fn repeat<Input, Output>(
        self,
        prepare: impl Fn() -> Input,
        search: impl Fn(&mut Input) -> crate::Result<Output>,
    ) -> Result<(Duration, Output), Miss> {
        let search = |input: &mut Input| {
            search(input).map_err(|error| match error {
                Error::Limit(_) => Miss::Skipped(format!("it gave up at {STATE_LIMIT} states")),
                other => other.into(),
            })
        };
        if self.uses_gpu() && self != Self::ColdGpu {
            search(&mut prepare())?;
        }
        let (first, mut times) = (Instant::now(), Vec::new());
        loop {
            let mut input = prepare();
            let began = Instant::now();
            let output = search(&mut input)?;
            times.push(began.elapsed());
            if self == Self::ColdGpu || first.elapsed() > SHORTEST_TIMING {
                times.sort();
                return Ok((times[times.len() / 2], output));
            }
        }
    }
}

fn found(sample: Sample, route: Option<&Route>, shortest: bool) -> Finding {
    Finding { sample, length: route.map(Route::steps), fingerprint: fingerprint(route), shortest }
}

fn note(counters: Counters, effort: Option<Effort>) -> String {
    match effort {
        Some(effort) => format!("{} states in {} kB", effort.expanded, effort.peak_bytes.div_ceil(1000)),
        None if counters.dispatches == 0 => String::new(),
        None => format!("{} dispatches, {} readbacks", counters.dispatches, counters.readbacks),
    }
}
