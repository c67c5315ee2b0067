//! The learned reader's net alone, for `cargo bench`.

use crate::{Result, Size, backend::Job, net};

/// Runs the net on the CPU, on a blank input of `size`.
pub fn run(size: Size) -> Result<()> {
    net::run(net::Tensor::zeros(size, 4), &Job::default()).map(drop)
}

/// The work that this takes.
pub fn multiply_adds(size: Size) -> u64 {
    net::multiply_adds(size)
}
