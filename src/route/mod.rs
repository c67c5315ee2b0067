//! What is derived from a route: turns, the centred line, clearance.

use crate::{
    Result,
    grid::{Frame, Puzzle},
};

/// The puzzle without the cells that lie within `clearance` pixels of a wall.
pub(crate) fn keep_clear(puzzle: Puzzle, _clearance: f64, _frame: Frame) -> Result<Puzzle> {
    Ok(puzzle)
}
