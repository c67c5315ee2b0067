//! The host side of `shaders/shape/sample.wgsl`.

use bytemuck::{Pod, Zeroable};

use crate::{
    Grid, Point, Result, Size,
    gpu::{Kernel, WORDS_A_WORKGROUP, kernel},
    shape::DeviceBits,
};

pub(in crate::shape) const SAMPLE: Kernel = kernel!("shape/sample", "gpu/words");

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Sampling {
    pixels: [u32; 2],
    cells: [u32; 2],
    side: u32,
    pitch: u32,
}

/// Patches of `cells` from each of `corners`, one above the other, with a cell for each `side` × `side` pixels.
pub(in crate::shape) fn sample(
    plane: &DeviceBits,
    corners: &[Point],
    cells: Size,
    side: u32,
) -> Result<Grid> {
    let (gpu, mut grid) =
        (&plane.gpu, Grid::new(Size::new(cells.width, cells.height * corners.len() as u32)));
    let [pixels, cells] = [plane.size, cells].map(|size| [size.width, size.height]);
    let sampling = gpu.uniform("sampling", &Sampling { pixels, cells, side, pitch: plane.pitch() })?;
    let corners =
        gpu.upload("corners", &Vec::from_iter(corners.iter().map(|&corner| <[u32; 2]>::from(corner))))?;
    let words = gpu.storage("sample", size_of_val(grid.words()) as u64)?;
    let kernel = gpu.bind(&SAMPLE, &[&sampling, plane.buffer()?, &corners, &words])?;
    let mut batch = gpu.batch();
    batch.dispatch(&kernel, (2 * grid.words().len() as u32).div_ceil(WORDS_A_WORKGROUP));
    grid.words_mut().copy_from_slice(&batch.read_all(&words)?);
    Ok(grid)
}

#[test]
fn the_sampling_matches_the_shader() {
    crate::gpu::assert_layout!(SAMPLE, Sampling { pixels, cells, side, pitch });
}
