//! The fast search. On either backend it returns the canonical route, as defined in [`oracle`].

mod device;
mod distances;
mod flood;
mod junctions;
mod meet;
pub(crate) mod oracle;
#[cfg(test)]
pub(crate) mod samples;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use device::on_gpu;
pub use distances::Distances;
pub(crate) use distances::reach;

use crate::{Result, Route, Watch, grid::Puzzle};

/// A search's answer.
pub(crate) struct Found {
    pub route: Option<Route>,
    pub generations: u64,
}

pub(crate) fn on_cpu(puzzle: &Puzzle, watch: &Watch) -> Result<Found> {
    meet::search(puzzle, meet::Pace::USUAL, watch)
}

impl Found {
    pub fn is_some(&self) -> bool {
        self.route.is_some()
    }
}
