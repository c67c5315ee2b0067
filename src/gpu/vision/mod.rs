//! The host side of the kernels that work on cells.

mod purest;
mod walls;

pub(crate) use purest::purest;
pub(crate) use walls::walls;
