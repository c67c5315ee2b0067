//! A lower bound on the moves left, which knows that a stop in the open needs a robot to stop against.
//!
//! It thinks backwards from the goal about the first robot and at most one helper, the *blocker*, on a
//! board where nobody is ever in the way:
//!
//! - The first robot's last stop in the open calls for a blocker next to it. Its earlier ones are free.
//! - The blocker came to its cell by a slide. If neither a wall nor the first robot stopped it, another
//!   helper did, which was there earlier and takes over as the blocker.
//!
//! The moves of any real solution hold such a chain, so the shortest chain is no longer than it.

use bytemuck::{Pod, Zeroable};

use super::{
    cells::{CELLS, Cell, CellSet},
    position::Position,
    rules::Rules,
};
use crate::Direction;

/// Where the first robot may stand to be within some number of moves of the goal.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Reach {
    /// With no help.
    pub alone: CellSet,
    /// With a helper on each cell.
    pub helped: [CellSet; CELLS],
}

impl Reach {
    #[inline]
    pub fn with(&self, helpers: &[Cell]) -> CellSet {
        helpers.iter().fold(self.alone, |cells, &helper| cells | self.helped[usize::from(helper)])
    }

    fn add(&mut self, blocker: Cell, cells: CellSet) {
        self.helped[usize::from(blocker)] |= cells - CellSet::only(blocker);
    }
}

/// The [`Reach`] within no move, within one, and so on until it grows no more.
pub(super) struct Bound {
    pub reaches: Vec<Reach>,
}

impl Bound {
    pub fn new(rules: &Rules, goal: Cell) -> Self {
        let nothing = Reach { alone: CellSet::EMPTY, helped: [CellSet::EMPTY; CELLS] };
        let mut reaches = vec![Reach { alone: CellSet::only(goal), ..nothing }];
        loop {
            let last = &reaches[reaches.len() - 1];
            let before = reaches.iter().nth_back(1).unwrap_or(&nothing);
            let mut next = *last;
            undo_unhelped_moves(rules, last.alone - before.alone, &mut next);
            for blocker in 0..=Cell::MAX {
                let new = last.helped[usize::from(blocker)] - before.helped[usize::from(blocker)];
                undo_helped_moves(rules, blocker, new - last.alone, &mut next);
            }
            if next == *last {
                return Self { reaches };
            }
            reaches.push(next);
        }
    }

    /// The least number of moves that rules out only what has no way to the goal at all.
    pub fn horizon(&self) -> usize {
        self.reaches.len() - 1
    }

    pub fn within(&self, moves: usize) -> &Reach {
        &self.reaches[moves.min(self.horizon())]
    }

    /// At most the moves that `position` needs. `None` if it has no solution.
    pub fn of(&self, position: Position) -> Option<usize> {
        let moves =
            self.reaches.partition_point(|reach| !reach.with(position.helping()).contains(position.first));
        (moves <= self.horizon()).then_some(moves)
    }
}

/// Adds what comes one move before the first robot stands on one of `cells`.
fn undo_unhelped_moves(rules: &Rules, cells: CellSet, earlier: &mut Reach) {
    for cell in cells {
        for direction in Direction::ALL {
            let behind = rules.ray(cell, direction.opposite());
            match rules.neighbour(cell, direction) {
                Some(blocker) => earlier.add(blocker, behind),
                None => earlier.alone |= behind,
            }
        }
    }
}

/// The same while a helper stands on `blocker`, and either of the two moved.
fn undo_helped_moves(rules: &Rules, blocker: Cell, cells: CellSet, earlier: &mut Reach) {
    if cells.is_empty() {
        return;
    }
    let mut in_line = CellSet::EMPTY;
    cells
        .into_iter()
        .for_each(|cell| Direction::ALL.into_iter().for_each(|way| in_line |= rules.ray(cell, way)));
    earlier.add(blocker, in_line);
    for direction in Direction::ALL {
        let (behind, ahead) = (rules.ray(blocker, direction.opposite()), rules.neighbour(blocker, direction));
        let stopped = ahead.map_or(cells, |ahead| cells & CellSet::only(ahead));
        if !stopped.is_empty() {
            behind.into_iter().for_each(|origin| earlier.add(origin, stopped));
        }
        if let Some(ahead) = ahead.filter(|_| !behind.is_empty()) {
            earlier.add(ahead, cells);
        }
    }
}
