//! The fast search. On either backend it returns the canonical route, as defined in [`oracle`] and [`relax`].

mod bordered;
mod changes;
mod corridors;
mod cuts;
mod dead_ends;
mod device;
mod distances;
mod flood;
mod host;
mod junctions;
mod meet;
mod moves;
mod nearest;
pub(crate) mod oracle;
mod relax;
mod rooms;
#[cfg(test)]
pub(crate) mod samples;
#[cfg(test)]
mod tests;
mod walk;
mod waves;

pub(crate) use device::on_gpu;
pub use distances::Distances;
pub(crate) use distances::first_reached;
pub(crate) use host::on_cpu;
pub(crate) use relax::{Terrain, Trip};

use crate::{Route, gpu::Kernel};

pub(crate) const KERNELS: [Kernel; 8] = [
    moves::MOVES,
    cuts::FACE_COUNT,
    cuts::FACE_JOIN,
    cuts::FACE_FLATTEN,
    cuts::CUTS,
    corridors::gpu::JUNCTIONS,
    corridors::gpu::CORRIDORS,
    flood::gpu::FLOOD,
];

/// A search's answer.
pub(crate) struct Found {
    pub route: Option<Route>,
    pub generations: u64,
}
