//! The fast search. On either backend it returns the canonical route, as defined in [`oracle`].

mod changes;
mod corridors;
mod device;
mod distances;
mod flood;
mod host;
mod junctions;
mod meet;
mod nearest;
pub(crate) mod oracle;
mod plane;
mod rooms;
#[cfg(test)]
pub(crate) mod samples;
#[cfg(test)]
mod tests;
mod walk;
mod waves;

pub(crate) use device::on_gpu;
pub use distances::Distances;
pub(crate) use host::on_cpu;
pub(crate) use junctions::Junction;

use crate::Route;

/// A search's answer.
pub(crate) struct Found {
    pub route: Option<Route>,
    pub generations: u64,
}
