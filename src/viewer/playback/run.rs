//! One run of a search. It goes to a thread for each slice of generations, and comes back to be drawn.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, Instant},
};

use crate::{
    Result, Watch,
    automaton::{Automaton, MachineState, Pace},
    backend::Backend,
    gpu::Gpu,
    grid::{Frame, Puzzle},
    search::Distances,
    solver::Solution,
    strategy::Show,
    viewer::task::Task,
};

/// A slice grows while it takes less than this, and shrinks above twice this. Frames wait behind it.
const SLICE_TIME: Duration = Duration::from_millis(40);
const SMALLEST_SLICE: u64 = 32;
/// A GPU takes one dispatch a generation, so a very long route outruns it. Under [`Backend::Auto`] the
/// CPU takes over when the run is this many seconds late.
const MOST_LATENESS: f64 = 0.4;
/// Columns in the plot of flips.
const PLOT_COLUMNS: u64 = 128;

pub struct Run {
    id: u64,
    puzzle: Puzzle,
    frame: Frame,
    pace: Pace,
    may_move_to_cpu: bool,
    /// Exactly one of these two holds the search.
    show: Option<Show>,
    slice: Option<Task<(Show, Duration)>>,
    largest_slice: u64,
    owed: f64,
    /// Each state so far, with the generation in which it was first seen.
    states: Vec<(MachineState, u64)>,
    report: Report,
}

/// What the panel shows of a run.
#[derive(Clone, Default)]
pub struct Report {
    pub generation: u64,
    pub flips: u32,
    pub is_on_gpu: bool,
    /// The most flips in each column's generations, and their state.
    pub plot: Vec<(u32, MachineState)>,
    /// The columns that the whole run is expected to fill.
    pub plot_columns: usize,
}

impl Run {
    /// Slow for a large grid, so it is called on a thread.
    pub fn new(solution: &Solution, backend: Backend, gpu: &Gpu, watch: &Watch) -> Result<Self> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let puzzle = solution.puzzle.clone();
        let on = |gpu| Show::new(solution.algorithm, &puzzle, gpu, watch);
        let show = match backend {
            Backend::Gpu => on(Some(gpu)),
            Backend::Cpu => on(None),
            Backend::Auto => on(Some(gpu)).or_else(|_| on(None)),
        }?;
        let depth = |end| Distances::from(&puzzle.open, end, watch).map(|field| field.farthest());
        let pace = match (show.length(), solution.steps()) {
            (Some(length), _) => Pace::for_seek_alone(length),
            (None, Some(steps)) => Pace::for_route(steps),
            (None, None) => Pace::for_seek_alone(depth(puzzle.start)?.max(depth(puzzle.finish)?).into()),
        };
        let mut run = Self {
            id: RUNS.fetch_add(1, Ordering::Relaxed),
            frame: solution.maze().frame(),
            may_move_to_cpu: backend == Backend::Auto,
            show: None,
            slice: None,
            largest_slice: 8 * SMALLEST_SLICE,
            owed: 0.0,
            states: Vec::new(),
            report: Report::default(),
            puzzle,
            pace,
        };
        run.take_back(show);
        Ok(run)
    }

    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// The search, while it is between slices.
    pub fn show(&self) -> Option<&Show> {
        self.show.as_ref()
    }

    pub fn state(&self) -> MachineState {
        self.latest().0
    }

    /// Whether the machine has been in `state`.
    pub fn has_reached(&self, state: MachineState) -> bool {
        self.states.iter().any(|&(seen, _)| seen == state)
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The largest metric so far.
    pub fn front(&self) -> u64 {
        if let Some(Show::Textbook(replay)) = &self.show {
            return replay.deepest.into();
        }
        let mut from_seek = self.states.iter().skip_while(|(state, _)| *state == MachineState::Blobs);
        let mut next_change = || from_seek.next().map_or(self.report.generation, |&(_, at)| at);
        let began = next_change();
        next_change() - began
    }

    /// Takes the search back if its slice has ended.
    pub fn collect(&mut self) -> Result<()> {
        if let Some((show, spent)) = Task::take_ended(&mut self.slice, Duration::ZERO).transpose()? {
            let ran = show.generation() - self.report.generation;
            if spent > 2 * SLICE_TIME {
                self.largest_slice = (ran.min(self.largest_slice) / 2).max(SMALLEST_SLICE);
            } else if spent < SLICE_TIME {
                self.largest_slice = self.largest_slice.max(2 * ran);
            }
            self.take_back(show);
        }
        Ok(())
    }

    /// Lets `seconds` of play go by. Infinity runs as fast as can be.
    pub fn play(&mut self, window: &egui::Context, seconds: f64) {
        let (state, began) = self.latest();
        let age = self.report.generation - began;
        let rate = self.pace.rate(state, age);
        let (is_hurried, is_late) = (seconds.is_infinite(), self.owed > rate * MOST_LATENESS + 2.0);
        self.owed = (self.owed + rate * seconds).min(rate * 2.0 * MOST_LATENESS + 3.0);
        let wanted =
            if is_hurried { u64::MAX } else { self.pace.most_at_once(state, age).min(self.owed as u64) };
        let generations = wanted.min(self.largest_slice);
        let is_outrun = is_late && generations < wanted && self.report.is_on_gpu && self.may_move_to_cpu;
        if generations > 0 && self.advance(window, generations, is_outrun) {
            self.owed = (self.owed - generations as f64).max(0.0);
        }
    }

    /// Sends the search off for one generation, or gives `false` if it is away already.
    pub fn step(&mut self, window: &egui::Context) -> bool {
        self.advance(window, 1, false)
    }

    fn advance(&mut self, window: &egui::Context, generations: u64, move_to_cpu: bool) -> bool {
        let Some(mut show) = self.show.take() else { return false };
        let puzzle = move_to_cpu.then(|| self.puzzle.clone());
        self.slice = Some(Task::spawn(window, move |_| {
            if let Some(puzzle) = puzzle {
                let generation = show.generation();
                show = Show::Automaton(Automaton::new(&puzzle, None)?);
                show.advance(generation)?;
            }
            let began = Instant::now();
            show.advance(generations)?;
            Ok((show, began.elapsed()))
        }));
        true
    }

    fn latest(&self) -> (MachineState, u64) {
        self.states[self.states.len() - 1]
    }

    fn take_back(&mut self, show: Show) {
        let (generation, flips) = (show.generation(), show.automaton().map_or(&[][..], Automaton::flips));
        if self.states.last().is_none_or(|&(state, _)| state != show.state()) {
            self.states.push((show.state(), generation));
            self.owed = 0.0;
        }
        let expected = if show.state().is_final() { 0 } else { self.pace.expected() };
        let span = generation.max(expected).max(1);
        let per_column = span.div_ceil(PLOT_COLUMNS);
        let column = |(first, flips): (u64, &[u32])| {
            let state = self.states[self.states.partition_point(|&(_, began)| began <= first) - 1].0;
            (flips.iter().copied().max().unwrap_or(0), state)
        };
        let columns = (0..).step_by(per_column as usize).zip(flips.chunks(per_column as usize));
        self.report = Report {
            generation,
            flips: flips.last().copied().unwrap_or(0),
            is_on_gpu: show.automaton().and_then(Automaton::device_cells).is_some(),
            plot: columns.map(column).collect(),
            plot_columns: span.div_ceil(per_column) as usize,
        };
        self.show = Some(show);
    }
}
