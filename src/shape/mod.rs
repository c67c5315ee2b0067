//! Geometry on bit grids, 64 cells at a time or a run at a time.

mod cheapest;
mod components;
mod morphology;
mod reduce;
mod runs;
mod sample;
mod sets;

pub(crate) use cheapest::cheapest;
pub(crate) use components::{Components, Part, Touch};
pub(crate) use morphology::{close, filled, fits, grow, regrow, shrink, without_specks};
pub(crate) use reduce::{euler_number, whole_blocks};
pub(crate) use runs::runs;
pub(crate) use sample::sampled;
pub(crate) use sets::centroid;

#[cfg(test)]
mod tests;
