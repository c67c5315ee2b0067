//! The device, its buffers and dispatches, and the host side of each shader.

pub(crate) mod adapter;
mod batch;
pub(crate) mod corridors;
pub(crate) mod cuts;
mod device;
pub(crate) mod flood;
pub(crate) mod generation;
mod kernel;
pub(crate) mod maze;
pub(crate) mod pixels;
mod starter;
mod tiles;
pub(crate) mod vision;

pub use adapter::{Adapter, adapters};
pub(crate) use batch::{Batch, Mapped, Pending};
pub(crate) use device::Gpu;
#[cfg(test)]
pub(crate) use kernel::assert_layout;
pub(crate) use kernel::{Bound, Kernel, kernel, window};
pub(crate) use starter::Starter;
