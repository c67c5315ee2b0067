//! The host side of `summed_rows.wgsl`, `summed_columns.wgsl` and `walls.wgsl`.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::{
    Grid, Result,
    gpu::{Gpu, Kernel, Mapped, WORDS_A_WORKGROUP, kernel},
    vision::{Plane, WallTest},
};

const SUMMED_ROWS: Kernel = kernel!("vision/summed_rows", "vision/tile");
const SUMMED_COLUMNS: Kernel = kernel!("vision/summed_columns", "vision/tile");
const WALLS: Kernel = kernel!("vision/walls", "vision/tile", "gpu/words");

pub(crate) const KERNELS: [Kernel; 3] = [SUMMED_ROWS, SUMMED_COLUMNS, WALLS];

/// As in `summed_columns.wgsl`.
const COLUMNS_A_WORKGROUP: u32 = 16;

/// Keeps the kernels' loops short, and one table at 64 MiB.
const LARGEST_TILE: u32 = 4096;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Tile {
    width: u32,
    height: u32,
    inner_x: u32,
    inner_y: u32,
    inner_width: u32,
    inner_height: u32,
    radius: u32,
    threshold: u32,
}

/// The wall cells, decided in overlapping tiles whose tables each fit one binding.
pub(super) fn walls(gpu: &Gpu, tones: &Plane, test: WallTest) -> Result<Grid> {
    let size = tones.size;
    let side = (gpu.binding_limit / 4).isqrt().min(LARGEST_TILE.into()) as u32;
    let step = (side.saturating_sub(2 * test.radius) / 64).max(1) * 64;
    let pieces = |end: u32| (0..end).step_by(step as usize).map(move |start| start..end.min(start + step));
    let mut walls = Grid::new(size);
    for rows in pieces(size.height) {
        for columns in pieces(size.width) {
            let words = columns.start as usize / 64..columns.end.div_ceil(64) as usize;
            let bits = decide(gpu, tones, test, columns, rows.clone())?;
            for (y, row) in rows.clone().zip(bits.chunks_exact(words.len())) {
                walls.row_mut(y)[words.clone()].copy_from_slice(row);
            }
        }
    }
    Ok(walls)
}

fn decide(
    gpu: &Gpu,
    tones: &Plane,
    test: WallTest,
    columns: Range<u32>,
    rows: Range<u32>,
) -> Result<Mapped<u64>> {
    let widened =
        |inner: &Range<u32>, end| inner.start.saturating_sub(test.radius)..(inner.end + test.radius).min(end);
    let (across, down) = (widened(&columns, tones.size.width), widened(&rows, tones.size.height));
    let tile = Tile {
        width: across.len() as u32,
        height: down.len() as u32,
        inner_x: columns.start - across.start,
        inner_y: rows.start - down.start,
        inner_width: columns.len() as u32,
        inner_height: rows.len() as u32,
        radius: test.radius,
        threshold: test.threshold,
    };
    let mut bytes = Vec::new();
    down.for_each(|y| bytes.extend_from_slice(&tones.row(y)[across.start as usize..across.end as usize]));
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    let words = 2 * tile.inner_width.div_ceil(64) * tile.inner_height;

    let (shape, tones) = (gpu.uniform("tile", &tile)?, gpu.upload("tones", &bytes)?);
    let table = gpu.storage("summed-area table", 4 * u64::from(tile.width * tile.height))?;
    let bits = gpu.storage("walls", 4 * u64::from(words))?;
    let sum_rows = gpu.bind(&SUMMED_ROWS, &[&shape, &tones, &table])?;
    let sum_columns = gpu.bind(&SUMMED_COLUMNS, &[&shape, &table])?;
    let compare = gpu.bind(&WALLS, &[&shape, &tones, &table, &bits])?;
    let mut batch = gpu.batch();
    batch.dispatch(&sum_rows, tile.height);
    batch.dispatch(&sum_columns, tile.width.div_ceil(COLUMNS_A_WORKGROUP));
    batch.dispatch(&compare, words.div_ceil(WORDS_A_WORKGROUP));
    batch.read_all(&bits)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Size, gpu::assert_layout};

    #[test]
    fn the_tile_matches_the_shaders() {
        for kernel in KERNELS {
            assert_layout!(
                kernel,
                Tile { width, height, inner_x, inner_y, inner_width, inner_height, radius, threshold }
            );
        }
    }

    #[test]
    fn equals_its_twin_in_any_tiles() {
        let mut random = fastrand::Rng::with_seed(2);
        let cases =
            [(1, 1, 5, 1 << 27), (64, 3, 1, 1 << 27), (517, 90, 1000, 1 << 27), (301, 203, 7, 40_000)];
        for (width, height, radius, limit) in cases {
            let size = Size::new(width, height);
            let tones = Plane { size, values: (0..size.area()).map(|_| random.u8(..)).collect() };
            let gpu = Gpu::for_tests().with_binding_limit(limit);
            for threshold in [0, 20, 765] {
                let test = WallTest { radius, threshold };
                assert_eq!(walls(&gpu, &tones, test).unwrap(), test.on_cpu(&tones));
            }
        }
    }
}
