//! The host side of shaders/threshold.wgsl.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::bands::{BandKernel, Upload};
use crate::{
    Grid, Size,
    gpu::{Kernel, kernel},
    input::{Depth, MID_GREY},
    job::Job,
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Params {
    width: u32,
    rows: u32,
    row_bytes: u32,
    depth: u32,
    words_per_row: u32,
    mid_grey: u32,
}

pub(crate) struct Threshold {
    depth: Depth,
    grid: Grid,
}

impl<'a> Upload<'a, Threshold> {
    pub fn new(job: &'a Job, size: Size, depth: Depth) -> Self {
        Self::of(Threshold { depth, grid: Grid::new(size) }, job, size, depth)
    }
}

impl BandKernel for Threshold {
    const KERNEL: Kernel = kernel!("threshold", "pixel");
    type Params = Params;
    type Element = u32;
    type Output = Grid;

    fn most_rows(&self, bytes: u64) -> u64 {
        bytes / size_of_val(self.grid.row(0)) as u64
    }

    fn invocations(&self, rows: u32) -> usize {
        rows as usize * self.grid.stride() * 2
    }

    fn params(&self, _band: usize, rows: Range<u32>) -> Params {
        let width = self.grid.size().width;
        Params {
            width,
            rows: rows.len() as u32,
            row_bytes: self.depth.row_bytes(width) as u32,
            depth: self.depth.code(),
            words_per_row: self.invocations(1) as u32,
            mid_grey: MID_GREY.into(),
        }
    }

    fn store(&mut self, rows: Range<u32>, results: &[u32]) {
        let first = self.invocations(rows.start);
        bytemuck::cast_slice_mut(self.grid.words_mut())[first..][..results.len()].copy_from_slice(results);
    }

    fn output(self) -> Grid {
        self.grid
    }
}

#[test]
fn layout_matches_the_shader() {
    crate::gpu::assert_layout!(
        Threshold::KERNEL,
        Params { width, rows, row_bytes, depth, words_per_row, mid_grey }
    );
}
