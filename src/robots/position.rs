//! Positions as the searches hold them. The *first* robot is the one that is to reach the goal.

use std::hash::{Hash, Hasher};

use bytemuck::{Pod, Zeroable};

use super::cells::{Cell, cell_at};
use crate::{Direction, Point};

/// A bit for moving up or down, and one for moving left or right.
pub(super) type Axes = u8;

#[inline]
pub(super) const fn axis(direction: Direction) -> Axes {
    match direction {
        Direction::North | Direction::South => 1,
        Direction::West | Direction::East => 2,
    }
}

/// The robots that only help. Which is which does not matter, so their cells are kept in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C, align(4))]
pub(super) struct Helpers {
    /// Unused places hold the highest cell, which sorts last.
    pub places: [Cell; Helpers::MOST],
}

impl Helpers {
    pub const MOST: usize = 4;
    pub const NONE: Self = Self { places: [Cell::MAX; Self::MOST] };

    /// With the helper at `index` on `cell`.
    #[inline]
    pub fn moved(self, index: usize, cell: Cell) -> Self {
        let other = |rank: usize| if rank < index { self.places[rank] } else { self.places[rank + 1] };
        let (low, middle, high) = (other(0), other(1), other(2));
        Self {
            places: [cell.min(low), cell.max(low).min(middle), cell.max(middle).min(high), cell.max(high)],
        }
    }
}

/// Where the robots stand. As an outline it may leave helpers out, and stands for owing less too.
#[derive(Clone, Copy, Debug, Eq, PartialOrd, Ord)]
pub(super) struct Position {
    pub first: Cell,
    pub helpers: Helpers,
    /// How many of the helpers' places are used.
    pub count: u8,
    /// The axes that the first robot has yet to move along, if it must turn.
    pub owed: Axes,
    /// Whether this is the start of a game in which any robot may yet become the first.
    pub undecided: bool,
}

impl Position {
    pub fn alone(first: Cell) -> Self {
        Self { first, helpers: Helpers::NONE, count: 0, owed: 0, undecided: false }
    }

    /// Of that many `robots`, each on its `cell`.
    pub fn of(robots: usize, cell: impl Fn(usize) -> Point, first: usize) -> Self {
        let helpers = (0..robots).filter(|&robot| robot != first).map(|robot| cell_at(cell(robot)));
        helpers.fold(Self::alone(cell_at(cell(first))), Self::and)
    }

    /// With one more helper. There must be room for it.
    #[inline]
    pub fn and(self, cell: Cell) -> Self {
        Self { helpers: self.helpers.moved(Helpers::MOST - 1, cell), count: self.count + 1, ..self }
    }

    #[inline]
    pub fn helping(&self) -> &[Cell] {
        &self.helpers.places[..usize::from(self.count).min(Helpers::MOST)]
    }

    /// All of it as one number, which is quicker to compare and to hash than its fields are.
    #[inline(always)]
    fn packed(self) -> u64 {
        let rest = u32::from_le_bytes([self.first, self.count, self.owed, self.undecided.into()]);
        u64::from(rest) << 32 | u64::from(u32::from_le_bytes(self.helpers.places))
    }
}

impl PartialEq for Position {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.packed() == other.packed()
    }
}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.packed());
    }
}
