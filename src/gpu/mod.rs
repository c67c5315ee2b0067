//! The device, its buffers, dispatches and readbacks. Each stage keeps its own kernels.

pub(crate) mod adapter;
mod batch;
mod counters;
mod device;
mod faults;
mod kernel;
mod pipelines;
mod readback;
mod starter;
mod tiles;
pub(crate) mod wait;

pub use adapter::{Adapter, adapters};
pub(crate) use batch::{Batch, Submission};
pub use counters::Counters;
pub(crate) use counters::Tally;
pub(crate) use device::Gpu;
#[cfg(test)]
pub(crate) use kernel::assert_layout;
pub(crate) use kernel::{Bound, Kernel, WORDS_A_WORKGROUP, kernel, window};
pub(crate) use readback::{Mapped, Pending};
pub(crate) use starter::Starter;
pub(crate) use tiles::{PingPong, Sweep, Tiling};
