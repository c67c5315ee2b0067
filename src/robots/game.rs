//! A board made ready for searching. It is the problem that the textbook strategies are given.

use super::{
    Board,
    bound::Bound,
    cells::{Cell, cell_at},
    rules::{Helpers, Position, Rules, shifted},
};
use crate::{Direction, strategy::Problem};

pub(super) struct Game {
    pub rules: Rules,
    pub bound: Bound,
    pub start: Position,
    pub goal: Cell,
}

impl Game {
    pub fn new(board: &Board) -> Self {
        let (rules, goal) = (Rules::new(board), cell_at(board.goal()));
        Self { bound: Bound::new(&rules, goal), rules, start: Position::of(board.robots()), goal }
    }
}

impl Position {
    /// The helpers' cells and then the first robot's, which also fills the unused places.
    fn robots(self) -> [Cell; 4] {
        std::array::from_fn(|index| self.helpers.cells().get(index).copied().unwrap_or(self.first))
    }

    /// Each robot's place in [`robots`](Self::robots), the first robot first.
    fn movers(self) -> impl Iterator<Item = usize> {
        (0..=self.helpers.cells().len()).rev()
    }

    fn moved(self, mover: usize, cell: Cell) -> Self {
        if mover < self.helpers.cells().len() {
            Self { helpers: self.helpers.moved(mover, cell), ..self }
        } else {
            Self { first: cell, ..self }
        }
    }
}

impl Problem for Game {
    type State = Position;

    fn start(&self) -> Position {
        self.start
    }

    fn goal(&self) -> Position {
        Position { first: self.goal, helpers: Helpers::NONE }
    }

    fn is_goal(&self, position: Position) -> bool {
        position.first == self.goal
    }

    fn successors(&self, position: Position, mut visit: impl FnMut(Position)) {
        let robots = position.robots();
        for mover in position.movers() {
            let stops = self.rules.stops(robots[mover], &robots);
            stops
                .into_iter()
                .filter(|&stop| stop != robots[mover])
                .for_each(|stop| visit(position.moved(mover, stop)));
        }
    }

    fn lower_bound(&self, position: Position) -> Option<u32> {
        self.bound.of(position).map(|moves| moves as u32)
    }

    /// Takes back a slide. Where nothing in the outline stopped it, a helper that was left out did.
    fn predecessors(&self, outline: Position, mut visit: impl FnMut(Position)) {
        let robots = outline.robots();
        let helper_to_spare = outline.helpers.cells().len() < self.start.helpers.cells().len();
        for mover in outline.movers() {
            let (cell, steps) = (robots[mover], self.rules.steps(robots[mover], &robots));
            for direction in Direction::ALL {
                let (back, stopped) = (direction.opposite(), steps[direction as usize] == 0);
                for origin in (1..=steps[back as usize]).map(|steps| shifted(cell, back, steps)) {
                    let earlier = outline.moved(mover, origin);
                    if stopped {
                        visit(earlier);
                    } else if helper_to_spare {
                        visit(Position {
                            helpers: earlier.helpers.and(shifted(cell, direction, 1)),
                            ..earlier
                        });
                    }
                }
            }
        }
    }

    fn outlines(&self, position: Position) -> impl Iterator<Item = Position> {
        (0..1 << position.helpers.cells().len()).map(move |subset: usize| {
            let kept =
                position.helpers.cells().iter().enumerate().filter(|(index, _)| subset >> index & 1 == 1);
            Position {
                helpers: kept.fold(Helpers::NONE, |helpers, (_, &cell)| helpers.and(cell)),
                ..position
            }
        })
    }
}
