//! The device, its buffers and dispatches, and the host side of each shader.

mod adapter;
mod batch;
mod device;
mod kernel;
pub(crate) mod pixels;
mod starter;
pub(crate) mod vision;

pub use adapter::{Adapter, adapters};
pub(crate) use batch::{Batch, Mapped, Pending};
pub(crate) use device::{Gpu, KernelTime};
#[cfg(test)]
pub(crate) use kernel::assert_layout;
pub(crate) use kernel::{Bound, Kernel, kernel, window};
pub(crate) use starter::Starter;
