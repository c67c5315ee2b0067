//! The tuned searches.

pub(crate) mod oracle;

use crate::{Result, Route, Watch, grid::Puzzle};

pub(crate) fn on_cpu(puzzle: &Puzzle, _watch: &Watch) -> Result<Option<Route>> {
    Ok(oracle::canonical_route(puzzle))
}
