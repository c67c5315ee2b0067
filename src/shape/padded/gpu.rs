//! The host side of `shaders/shape/padded.wgsl`.

use bytemuck::{Pod, Zeroable};
use wgpu::Buffer;

use super::{Bits, Move, Padded};
use crate::{
    Error, Grid, Result, Size,
    gpu::{Gpu, Kernel, kernel},
};

pub(in crate::shape) const PADDED: Kernel = kernel!("shape/padded");

/// Each pass makes a new plane. Larger ones than this are waited for, so that few exist at once.
const MOST_UNAWAITED_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy)]
enum Operation {
    Join,
    JoinBothWays,
    Remove,
    Flip,
    FromNorth,
    FromSouth,
    FromWest,
    FromEast,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Step {
    operation: u32,
    distance: u32,
    pitch: u32,
}

/// A padded grid on a device. Clones share their buffer, which no pass changes.
#[derive(Clone)]
pub(crate) struct DeviceBits {
    pub gpu: Gpu,
    pub size: Size,
    /// After a fault, its cause, which is passed on until the cells are asked for.
    buffer: Result<Buffer, String>,
}

impl DeviceBits {
    pub fn fits(gpu: &Gpu, size: Size) -> bool {
        8 * Padded::words_for(size) as u64 <= gpu.binding_limit
    }

    /// The first `rows` of `grid`, and nothing below them.
    pub fn upload(gpu: &Gpu, grid: &Grid, rows: u32) -> Result<Self> {
        let buffer = gpu.storage("plane", 8 * Padded::words_for(grid.size()) as u64)?;
        gpu.write(&buffer, 0, &Padded::of_rows(grid, 0..rows, 0).words)?;
        Ok(Self { gpu: gpu.clone(), size: grid.size(), buffer: Ok(buffer) })
    }

    pub fn buffer(&self) -> Result<&Buffer> {
        self.buffer.as_ref().map_err(|cause| Error::Gpu(cause.clone()))
    }

    /// Words of 32 bits from row to row.
    pub fn pitch(&self) -> u32 {
        2 * (self.size.width.div_ceil(64) + 1)
    }

    /// The word of 32 bits at which row `y` begins.
    pub fn row_start(&self, y: u32) -> u32 {
        (y + 1) * self.pitch() + 2
    }

    fn made(&self, fill: impl FnOnce(&Buffer) -> Result<()>) -> Self {
        let buffer = self.buffer().and_then(|own| self.gpu.storage("plane", own.size()));
        let buffer = buffer.and_then(|buffer| fill(&buffer).map(|()| buffer));
        let cause = |error| if let Error::Gpu(cause) = error { cause } else { error.to_string() };
        Self { buffer: buffer.map_err(cause), ..self.clone() }
    }

    fn pass(&self, operation: Operation, other: &Self, (dx, dy): Move) -> Self {
        let (gpu, pitch) = (&self.gpu, self.pitch());
        let step =
            Step { operation: operation as u32, distance: (dy * 32 * i64::from(pitch) + dx) as u32, pitch };
        self.made(|result| {
            let kernel =
                gpu.bind(&PADDED, &[&gpu.uniform("step", &step)?, self.buffer()?, other.buffer()?, result])?;
            let mut batch = gpu.batch();
            batch.dispatch(&kernel, (result.size() / 4).div_ceil(256) as u32);
            let submission = batch.submit()?;
            if result.size() > MOST_UNAWAITED_BYTES { submission.wait() } else { Ok(()) }
        })
    }
}

impl Bits for DeviceBits {
    fn add_moved(&mut self, other: Option<&Self>, ahead: Move, both_ways: bool) {
        let operation = if both_ways { Operation::JoinBothWays } else { Operation::Join };
        *self = self.pass(operation, other.unwrap_or(self), ahead);
    }

    fn add_layer(&mut self, room: &Self) -> bool {
        for side in [Operation::FromNorth, Operation::FromSouth, Operation::FromWest, Operation::FromEast] {
            *self = self.pass(side, room, (0, 0));
        }
        true
    }

    fn without(self, other: &Self) -> Self {
        self.pass(Operation::Remove, other, (0, 0))
    }

    fn flipped(self) -> Self {
        self.pass(Operation::Flip, &self, (0, 0))
    }

    fn blank(&self) -> Self {
        self.made(|_| Ok(()))
    }

    fn is_known_empty(&self) -> bool {
        false
    }
}

#[test]
fn the_step_matches_the_shader() {
    crate::gpu::assert_layout!(PADDED, Step { operation, distance, pitch });
}
