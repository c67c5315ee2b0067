//! The host side of shaders/input/threshold.wgsl.

use bytemuck::{Pod, Zeroable};

use super::MID_GREY;
use crate::{
    Grid, Result, Size,
    gpu::{Kernel, Pending, WORDS_A_WORKGROUP, kernel},
    input::picture::{Depth, upload::Band},
};

pub(in crate::input) const THRESHOLD: Kernel = kernel!("input/threshold", "input/pixel", "gpu/words");

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Params {
    width: u32,
    rows: u32,
    row_bytes: u32,
    depth: u32,
    words_per_row: u32,
    mid_grey: u32,
}

/// Starts on one band, and on reading back its rows of bits.
pub(in crate::input) fn run(
    Band { gpu, pixels, rows }: &Band,
    width: u32,
    depth: Depth,
) -> Result<Pending<u64>> {
    let params = Params {
        width,
        rows: rows.len() as u32,
        row_bytes: depth.row_bytes(width) as u32,
        depth: depth.code(),
        words_per_row: 2 * width.div_ceil(64),
        mid_grey: MID_GREY.into(),
    };
    let words = params.rows * params.words_per_row;
    let bits = gpu.storage("light pixels", 4 * u64::from(words))?;
    let kernel = gpu.bind(&THRESHOLD, &[&gpu.uniform("band", &params)?, pixels, &bits])?;
    let mut batch = gpu.batch();
    batch.dispatch(&kernel, words.div_ceil(WORDS_A_WORKGROUP));
    batch.read(&bits, 0..bits.size())
}

pub(in crate::input) fn joined(bands: Vec<Pending<u64>>, size: Size) -> Result<Grid> {
    let (mut grid, mut done) = (Grid::new(size), 0);
    for band in bands {
        let words = band.wait()?;
        grid.words_mut()[done..][..words.len()].copy_from_slice(&words);
        done += words.len();
    }
    Ok(grid)
}

#[test]
fn layout_matches_the_shader() {
    crate::gpu::assert_layout!(THRESHOLD, Params { width, rows, row_bytes, depth, words_per_row, mid_grey });
}
