//! Cells as bytes, and sets of them as 256 bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use bytemuck::{Pod, Zeroable};

use crate::Point;

/// The row in the high four bits and the column in the low four, whatever the board's size.
pub(super) type Cell = u8;

pub(super) const CELLS: usize = 256;

pub(super) fn cell_at(point: Point) -> Cell {
    (point.y << 4 | point.x) as Cell
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct CellSet([u64; 4]);

impl CellSet {
    pub const EMPTY: Self = Self([0; 4]);

    #[inline]
    pub fn only(cell: Cell) -> Self {
        // A table, because building the words one by one stalls the wide load that follows.
        static SINGLES: [CellSet; CELLS] = {
            let (mut sets, mut cell) = ([CellSet::EMPTY; CELLS], 0);
            while cell < CELLS {
                sets[cell].0[cell / 64] = 1 << (cell % 64);
                cell += 1;
            }
            sets
        };
        SINGLES[usize::from(cell)]
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| combine(self.0[index], other.0[index])))
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline(always)]
    fn into_iter(self) -> Cells {
        let filled = (0..4).fold(0, |bits, index| bits | u32::from(self.0[index] != 0) << index);
        Cells { words: self.0, filled }
    }
}

/// The cells of a set in rising order. It is one loop for all four words, since the end of each loop
/// costs a mispredicted branch.
pub(super) struct Cells {
    words: [u64; 4],
    /// A bit for each word that has cells left.
    filled: u32,
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.filled == 0 {
            return None;
        }
        let index = self.filled.trailing_zeros() as usize % 4;
        let word = self.words[index];
        self.words[index] = word & (word - 1);
        self.filled ^= u32::from(self.words[index] == 0) << index;
        Some((index as u32 * 64 + word.trailing_zeros()) as Cell)
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |left, right| left | right)
    }
}

impl BitOrAssign for CellSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |left, right| left & right)
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |left, right| left & !right)
    }
}
