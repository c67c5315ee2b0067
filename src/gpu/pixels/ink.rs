//! The host side of shaders/ink.wgsl.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::bands::{BandKernel, Upload};
use crate::{
    Grid, Size,
    gpu::{Kernel, kernel},
    input::{Depth, InkTest, Inks, TIER_ROWS},
    job::Job,
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Params {
    width: u32,
    flip: u32,
    row_bytes: u32,
    depth: u32,
    shares: [u32; 3],
    vivid: u32,
}

pub(crate) struct Ink {
    test: InkTest,
    depth: Depth,
    width: u32,
    inks: Inks,
}

impl<'a> Upload<'a, Ink> {
    /// It takes whole tiers.
    pub fn new(job: &'a Job, size: Size, depth: Depth, test: InkTest) -> Self {
        let ink = Ink { test, depth, width: size.width, inks: std::array::from_fn(|_| Grid::new(size)) };
        Self::of(ink, job, Size::new(size.width, size.height.next_multiple_of(TIER_ROWS)), depth)
    }
}

impl BandKernel for Ink {
    const KERNEL: Kernel = kernel!("ink", "pixel");
    const ROW_STEP: u32 = TIER_ROWS;
    type Params = Params;
    type Element = [u32; 4];
    type Output = Inks;

    fn most_rows(&self, bytes: u64) -> u64 {
        bytes / (self.invocations(1) * size_of::<Self::Element>()) as u64
    }

    fn invocations(&self, rows: u32) -> usize {
        rows as usize * self.width.div_ceil(32) as usize
    }

    fn params(&self, _band: usize, _rows: Range<u32>) -> Params {
        let InkTest { shares, vivid, negative } = self.test;
        Params {
            width: self.width,
            row_bytes: self.depth.row_bytes(self.width) as u32,
            depth: self.depth.code(),
            shares,
            vivid: vivid.into(),
            flip: if negative { u8::MAX.into() } else { 0 },
        }
    }

    fn store(&mut self, rows: Range<u32>, results: &[Self::Element]) {
        let words_a_row = self.invocations(1);
        for (plane, grid) in self.inks.iter_mut().enumerate() {
            for (y, row) in (rows.start..grid.size().height).zip(results.chunks_exact(words_a_row)) {
                let words: &mut [u32] = bytemuck::cast_slice_mut(grid.row_mut(y));
                words.iter_mut().zip(row).for_each(|(word, result)| *word = result[plane]);
            }
        }
    }

    fn output(self) -> Inks {
        self.inks
    }
}

#[test]
fn layout_matches_the_shader() {
    crate::gpu::assert_layout!(Ink::KERNEL, Params { width, flip, row_bytes, depth, shares, vivid });
}
