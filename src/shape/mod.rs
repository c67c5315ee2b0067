//! Geometry on bit grids, 64 cells at a time or a run at a time.

mod components;
mod hull;
mod morphology;
mod reduce;
mod runs;
mod sets;

pub(crate) use components::{Components, Part, Touch};
pub(crate) use hull::Hull;
pub(crate) use morphology::{close, fits, grow, regrow, shrink};
pub(crate) use reduce::whole_blocks;
pub(crate) use runs::runs;
pub(crate) use sets::centroid;

#[cfg(test)]
mod tests;
