//! Rows in groups of a fixed height, as the ink test and the device take them.

use super::Depth;
use crate::{Result, Size};

/// The rows that share their paper.
pub(crate) const TIER_ROWS: u32 = 64;

pub(super) struct Tier<'a> {
    pub first_row: u32,
    /// Always a whole tier's. The last is made up with rows of the one before, or else with blank ones.
    pub bytes: &'a [u8],
    /// Those of them that are the picture's next rows.
    pub own: &'a [u8],
}

pub(super) struct Tiers {
    first_row: u32,
    rows_left: u32,
    row_bytes: usize,
    gathered: Vec<u8>,
    filled: usize,
}

impl Tiers {
    pub fn new(size: Size, depth: Depth, blank: u8) -> Self {
        let row_bytes = depth.row_bytes(size.width);
        let gathered = vec![blank; TIER_ROWS as usize * row_bytes];
        Self { first_row: 0, rows_left: size.height, row_bytes, gathered, filled: 0 }
    }

    pub fn push(&mut self, mut rows: &[u8], mut sink: impl FnMut(Tier) -> Result<()>) -> Result<()> {
        while !rows.is_empty() {
            let taken;
            (taken, rows) = rows.split_at(rows.len().min(self.gathered.len() - self.filled));
            self.rows_left -= (taken.len() / self.row_bytes) as u32;
            self.filled += taken.len();
            let mut bytes = taken;
            if taken.len() < self.gathered.len() || self.rows_left < TIER_ROWS {
                self.gathered[self.filled - taken.len()..self.filled].copy_from_slice(taken);
                bytes = &self.gathered;
            }
            if self.filled == bytes.len() || self.rows_left == 0 {
                sink(Tier { first_row: self.first_row, bytes, own: &bytes[..self.filled] })?;
                (self.first_row, self.filled) = (self.first_row + TIER_ROWS, 0);
            }
        }
        Ok(())
    }
}
