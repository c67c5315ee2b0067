//! A board made ready for searching. It is the problem that the textbook strategies are given.

use super::{
    Board,
    bound::Bound,
    cells::{Cell, cell_at},
    position::{Axes, Helpers, Position, axis},
    rules::{Rules, shifted},
};
use crate::{Direction, strategy::Problem};

pub(super) struct Game {
    pub rules: Rules,
    pub bound: Bound,
    /// One for each robot that may reach the goal, with that robot as the first.
    pub starts: Vec<Position>,
    pub goal: Cell,
    pub helpers: usize,
    /// All that any position can owe.
    pub owed: Axes,
}

impl Game {
    pub fn new(board: &Board) -> Self {
        let (rules, goal) = (Rules::new(board), cell_at(board.goal()));
        let start = |robot| {
            let position = Position::of(board.robots().len(), |robot| board.robots()[robot], robot);
            Position {
                owed: if board.must_turn() { owed(&rules, position.first, goal) } else { 0 },
                ..position
            }
        };
        let starts: Vec<Position> = board.finishers().map(start).collect();
        let owed = starts.iter().fold(0, |owed, start| owed | start.owed);
        Self { bound: Bound::new(&rules, goal), rules, starts, goal, helpers: board.robots().len() - 1, owed }
    }

    /// The positions that `position` stands for: itself, or every start.
    #[inline]
    fn decided(&self, position: Position) -> impl Iterator<Item = Position> {
        let count = if position.undecided { self.starts.len() } else { 1 };
        (0..count).map(move |index| if position.undecided { self.starts[index] } else { position })
    }

    /// The number of helpers is a constant so that every loop over them unrolls.
    #[inline(always)]
    fn slides<const HELPERS: usize>(&self, position: Position, visit: &mut impl FnMut(Position)) {
        let (Position { first, helpers, owed, .. }, robots) = (position, position.robots());
        for (direction, stop) in Direction::ALL.into_iter().zip(self.rules.stops(first, &robots[..HELPERS])) {
            if stop != first {
                visit(Position { first: stop, owed: owed & !axis(direction), ..position });
            }
        }
        for index in (0..HELPERS).rev() {
            for stop in self.rules.stops(robots[index], &robots[..=HELPERS]) {
                if stop != robots[index] {
                    visit(Position { helpers: helpers.moved(index, stop), ..position });
                }
            }
        }
    }
}

/// The axes that a robot which must turn has to be held to. It cannot avoid one unless the goal lies
/// in plain sight along the other, so most robots owe nothing and the rule costs nothing.
fn owed(rules: &Rules, robot: Cell, goal: Cell) -> Axes {
    let in_sight = |&way: &Direction| robot == goal || rules.ray(robot, way).contains(goal);
    Direction::ALL.into_iter().filter(in_sight).fold(0, |owed, way| owed | (axis(way) ^ 3))
}

impl Position {
    /// The helpers' cells and then the first robot's, which also fills the unused places.
    #[inline(always)]
    fn robots(self) -> [Cell; Helpers::MOST + 1] {
        std::array::from_fn(|index| self.helping().get(index).copied().unwrap_or(self.first))
    }

    /// With only the helpers whose bits are set in `subset`.
    #[inline(always)]
    fn keeping(self, subset: usize) -> Self {
        let (mut places, mut count) = (u32::MAX, 0);
        // The helpers are in order already, so each one that is kept goes in front of the later ones.
        for (index, &cell) in self.helping().iter().enumerate().rev() {
            if subset >> index & 1 == 1 {
                (places, count) = (places << 8 | u32::from(cell), count + 1);
            }
        }
        Self { helpers: Helpers { places: places.to_le_bytes() }, count, ..self }
    }
}

impl Problem for Game {
    type State = Position;

    fn start(&self) -> Position {
        Position { undecided: self.starts.len() > 1, ..self.starts[0] }
    }

    fn goal(&self) -> Position {
        Position::alone(self.goal)
    }

    fn is_goal(&self, position: Position) -> bool {
        self.decided(position).any(|position| position.first == self.goal && position.owed == 0)
    }

    fn successors(&self, position: Position, mut visit: impl FnMut(Position)) {
        for position in self.decided(position) {
            match position.count {
                0 => self.slides::<0>(position, &mut visit),
                1 => self.slides::<1>(position, &mut visit),
                2 => self.slides::<2>(position, &mut visit),
                3 => self.slides::<3>(position, &mut visit),
                _ => self.slides::<4>(position, &mut visit),
            }
        }
    }

    fn lower_bound(&self, position: Position) -> Option<u32> {
        self.decided(position).filter_map(|position| self.bound.of(position)).min().map(|moves| moves as u32)
    }

    /// Takes back a slide. Where nothing in the outline stopped it, a helper that was left out did.
    fn predecessors(&self, outline: Position, mut visit: impl FnMut(Position)) {
        let (robots, helpers) = (outline.robots(), outline.helping().len());
        for mover in (0..=helpers).rev() {
            let (cell, steps) = (robots[mover], self.rules.steps(robots[mover], &robots));
            for direction in Direction::ALL {
                let (back, stopped) = (direction.opposite(), steps[direction as usize] == 0);
                for origin in (1..=steps[back as usize]).map(|steps| shifted(cell, back, steps)) {
                    let earlier = if mover < helpers {
                        Position { helpers: outline.helpers.moved(mover, origin), ..outline }
                    } else {
                        Position {
                            first: origin,
                            owed: outline.owed | (axis(direction) & self.owed),
                            ..outline
                        }
                    };
                    if stopped {
                        visit(earlier);
                    } else if helpers < self.helpers {
                        visit(earlier.and(shifted(cell, direction, 1)));
                    }
                }
            }
        }
    }

    fn outlines(&self, position: Position) -> impl Iterator<Item = Position> {
        // One count runs through the subsets, the greater debts and the starts. Nested loops are slower.
        let (subset_bits, debt_bits) = (position.count, if self.owed == 0 { 0 } else { 2 });
        let starts = if position.undecided { self.starts.len() } else { 1 };
        (0..starts << (subset_bits + debt_bits)).map(move |index| {
            let position =
                if position.undecided { self.starts[index >> (subset_bits + debt_bits)] } else { position };
            let owed = position.owed | ((index >> subset_bits) as Axes & self.owed);
            Position { owed, ..position.keeping(index) }
        })
    }
}
