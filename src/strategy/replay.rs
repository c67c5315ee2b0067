//! A search that can be watched: the automaton, or a textbook search played back in the automaton's cells.

use std::cell::RefCell;

use super::{Algorithm, Problem, Strategy};
use crate::{
    Direction, Point, Result, Size, Watch,
    automaton::{Automaton, Cell, CellState, MachineState},
    gpu::Gpu,
    grid::Puzzle,
};

/// The share of the cells visited that show as the search's front.
const FRONT: usize = 40;

pub(crate) enum Show {
    Automaton(Automaton),
    Textbook(Replay),
}

impl Show {
    /// The fast search finds the automaton's route, and is shown as that.
    pub fn new(algorithm: Algorithm, puzzle: &Puzzle, gpu: Option<&Gpu>, watch: &Watch) -> Result<Self> {
        match algorithm {
            Algorithm::Textbook(strategy) => Replay::new(strategy, puzzle, watch).map(Self::Textbook),
            Algorithm::Fast | Algorithm::Automaton => Automaton::new(puzzle, gpu).map(Self::Automaton),
        }
    }

    #[cfg(feature = "viewer")]
    pub fn size(&self) -> Size {
        match self {
            Self::Automaton(automaton) => automaton.size(),
            Self::Textbook(replay) => replay.size,
        }
    }

    #[cfg(feature = "viewer")]
    pub fn automaton(&self) -> Option<&Automaton> {
        if let Self::Automaton(automaton) = self { Some(automaton) } else { None }
    }

    /// How many generations there are, if that is known beforehand. In a textbook search, each expands one state.
    pub fn length(&self) -> Option<u64> {
        if let Self::Textbook(replay) = self { Some(replay.visits.len() as u64) } else { None }
    }

    pub fn state(&self) -> MachineState {
        match self {
            Self::Automaton(automaton) => automaton.state(),
            Self::Textbook(replay) if replay.done < replay.visits.len() => MachineState::Seek,
            Self::Textbook(replay) if replay.route.is_empty() => MachineState::Failed,
            Self::Textbook(_) => MachineState::Solved,
        }
    }

    pub fn generation(&self) -> u64 {
        match self {
            Self::Automaton(automaton) => automaton.generation(),
            Self::Textbook(replay) => replay.done as u64,
        }
    }

    pub fn advance(&mut self, generations: u64) -> Result<()> {
        match self {
            Self::Automaton(automaton) => automaton.advance(generations)?,
            Self::Textbook(replay) => replay.advance(generations),
        }
        Ok(())
    }

    /// The cells, if they are in host memory, and how many make a row.
    pub fn host_cells(&self) -> Option<(&[Cell], usize)> {
        match self {
            Self::Automaton(automaton) => Some((automaton.host_cells()?, automaton.stride())),
            Self::Textbook(replay) => Some((&replay.cells, replay.size.width as usize)),
        }
    }
}

pub(crate) struct Replay {
    size: Size,
    /// Each cell as it was expanded, with the end that it was reached from.
    visits: Vec<(Point, CellState)>,
    route: Vec<Point>,
    done: usize,
    /// The first visit that still shows as the front.
    front: usize,
    cells: Vec<Cell>,
    /// The largest metric so far.
    pub deepest: u32,
}

impl Replay {
    fn new(strategy: Strategy, puzzle: &Puzzle, watch: &Watch) -> Result<Self> {
        let (recorded, size) = (Recorded { puzzle, visits: RefCell::default() }, puzzle.open.size());
        Automaton::check_size(size)?;
        // It has been seen to end, under whatever limit the caller set.
        let route = strategy.search(&recorded, Some(u64::MAX), watch)?.0.unwrap_or_default();
        let mut cells = vec![Cell::new(CellState::Wall, 0); size.area() as usize];
        puzzle.open.ones().for_each(|cell| cells[size.index(cell)] = Cell::new(CellState::Empty, 0));
        let mut replay =
            Self { size, visits: recorded.visits.take(), route, done: 0, front: 0, cells, deepest: 0 };
        replay.advance(0);
        Ok(replay)
    }

    fn advance(&mut self, count: u64) {
        let (size, end) =
            (self.size, (self.done as u64).saturating_add(count).min(self.visits.len() as u64) as usize);
        let is_visited = |cell: &Cell| !matches!(cell.state(), CellState::Empty | CellState::Wall);
        for &(cell, _) in &self.visits[self.done..end] {
            let beside =
                Direction::ALL.into_iter().map(|way| cell.step(way)).filter(|&next| size.contains(next));
            let nearest =
                beside.map(|next| self.cells[size.index(next)]).filter(is_visited).map(Cell::metric).min();
            let own = &mut self.cells[size.index(cell)];
            let metric = if is_visited(own) { own.metric() } else { nearest.map_or(0, |metric| metric + 1) };
            (*own, self.deepest) = (Cell::new(CellState::Flux, metric), self.deepest.max(metric));
        }
        let is_over = end == self.visits.len();
        let front = if is_over { end } else { end.saturating_sub(1 + end.min(self.cells.len()) / FRONT) };
        let mut set = |cell: Point, state| {
            self.cells[size.index(cell)] = Cell::new(state, self.cells[size.index(cell)].metric())
        };
        self.visits[self.front..front].iter().for_each(|&(cell, side)| set(cell, side));
        self.visits[front..end].iter().for_each(|&(cell, _)| set(cell, CellState::Flux));
        self.route.iter().filter(|_| is_over).for_each(|&cell| set(cell, CellState::Path));
        (self.done, self.front) = (end, front);
    }
}

/// A maze that notes each cell that a search expands.
struct Recorded<'a> {
    puzzle: &'a Puzzle,
    visits: RefCell<Vec<(Point, CellState)>>,
}

impl Problem for Recorded<'_> {
    type State = Point;

    fn start(&self) -> Point {
        self.puzzle.start()
    }

    fn goal(&self) -> Point {
        self.puzzle.goal()
    }

    fn is_goal(&self, cell: Point) -> bool {
        self.puzzle.is_goal(cell)
    }

    fn successors(&self, cell: Point, visit: impl FnMut(Point)) {
        self.visits.borrow_mut().push((cell, CellState::Start));
        self.puzzle.successors(cell, visit);
    }

    fn lower_bound(&self, cell: Point) -> Option<u32> {
        self.puzzle.lower_bound(cell)
    }

    fn predecessors(&self, cell: Point, visit: impl FnMut(Point)) {
        self.visits.borrow_mut().push((cell, CellState::Finish));
        self.puzzle.predecessors(cell, visit);
    }
}
