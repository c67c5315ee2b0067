//! Tiers go to the device once, and kernels run on each band of them while the next is decoded.

use std::ops::Range;

use wgpu::Buffer;

use super::{Depth, TIER_ROWS, tiers::Tier};
use crate::{
    Result, Size,
    gpu::{Gpu, Submission},
};

/// Large enough to fill a device, and far too small to trip a watchdog.
const BAND_PIXELS: u64 = 1 << 23;

pub(super) struct Upload {
    gpu: Gpu,
    pixels: Buffer,
    height: u32,
    band_rows: u32,
    /// The rows that the buffer holds.
    held: u32,
    earlier_band: Option<Submission>,
}

/// Rows on the device, until the next band replaces them.
pub(super) struct Band<'a> {
    pub gpu: &'a Gpu,
    pub pixels: &'a Buffer,
    pub rows: Range<u32>,
}

impl Upload {
    pub fn new(gpu: &Gpu, size: Size, depth: Depth) -> Result<Self> {
        // Neither a pixel nor what a kernel makes of it takes over four bytes.
        let fitting = (BAND_PIXELS.min(gpu.binding_limit / 4) / u64::from(size.width)) as u32 / TIER_ROWS;
        let band_rows = fitting.clamp(1, size.height.div_ceil(TIER_ROWS)) * TIER_ROWS;
        let pixels = gpu.storage("pixels", u64::from(band_rows) * depth.row_bytes(size.width) as u64)?;
        Ok(Self { gpu: gpu.clone(), pixels, height: size.height, band_rows, held: 0, earlier_band: None })
    }

    /// Has `run` submit its kernels if `tier` completes a band.
    pub fn push(&mut self, tier: &Tier, run: impl FnOnce(&Band) -> Result<()>) -> Result<()> {
        let (gpu, pixels) = (&self.gpu, &self.pixels);
        gpu.write(pixels, u64::from(self.held / TIER_ROWS) * tier.bytes.len() as u64, tier.bytes)?;
        let rows = tier.first_row - self.held..self.height.min(tier.first_row + TIER_ROWS);
        self.held += TIER_ROWS;
        if self.held == self.band_rows || rows.end == self.height {
            run(&Band { gpu, pixels, rows })?;
            self.held = 0;
            // Rows would pile up in staging memory if the device were slower than the decoder.
            self.earlier_band.replace(gpu.batch().submit()?).iter().try_for_each(Submission::wait)?;
        }
        Ok(())
    }
}
