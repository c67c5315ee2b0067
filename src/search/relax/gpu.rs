//! The host side of `shaders/search/relax.wgsl`.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use super::{Terrain, Trip, field::ORIGIN, weights::Weights};
use crate::{
    Moves, Point, Result, Size, Stage, Watch,
    gpu::{Gpu, Kernel, PingPong, Tiling, kernel},
    search::Found,
};

const RELAX: Kernel = kernel!("search/relax", "gpu/tiles", "gpu/due_tiles");
const TILE: u32 = 16;
/// The weights go up in bands of about so many cells, so that the host never holds them all.
const CELLS_A_BAND: u32 = 1 << 21;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Ground {
    size: [u32; 2],
    has_diagonals: u32,
    cuts_corners: u32,
}

pub(super) fn search(gpu: &Gpu, trip: &Trip, weights: Weights, watch: &Watch) -> Result<Found> {
    let Terrain { open, moves, .. } = &trip.terrain;
    let tiles = open.size().in_blocks(TILE);
    // A frame is whole tiles, with wall past the grid's edge.
    let size = Size::new(tiles.width * TILE, tiles.height * TILE);
    let tiling = Tiling { tiles, side: TILE, rows: size.height, row_bytes: u64::from(size.width) * 8 };
    let fixed = gpu.storage("weights", tiling.bytes())?;
    let rows_a_band = CELLS_A_BAND.div_ceil(size.width);
    for top in (0..size.height).step_by(rows_a_band as usize) {
        watch.report(Stage::Search, 0, None)?;
        let mut band = vec![[0.0; 2]; (rows_a_band.min(size.height - top) * size.width) as usize];
        band.par_chunks_mut(size.width as usize).enumerate().for_each(|(row, packed)| {
            let cells = (0..size.width).map(|x| Point::new(x, top + row as u32));
            let open_cells = packed.iter_mut().zip(cells).filter(|(_, cell)| open.get(*cell));
            open_cells.for_each(|(packed, cell)| *packed = weights.packed(cell));
        });
        gpu.write(&fixed, u64::from(top) * tiling.row_bytes, &band)?;
    }
    let ground = Ground {
        size: [size.width, size.height],
        has_diagonals: (*moves != Moves::Four).into(),
        cuts_corners: (*moves == Moves::EightCuttingCorners).into(),
    };
    let mut frames = PingPong::new(gpu, &RELAX, tiling, &gpu.uniform("ground", &ground)?, Some(&fixed))?;
    for &finish in &trip.finishes {
        gpu.write(frames.current(), size.index(finish) as u64 * 8, &[!ORIGIN])?;
    }
    match trip.finishes[..] {
        [finish] => frames.wake_around(Point::new(finish.x / TILE, finish.y / TILE)),
        _ => frames.wake_all(),
    }?;
    let report = |rounds| watch.report(Stage::Search, rounds, None);
    let rounds = frames.run(tiles.width.max(tiles.height).into(), u64::MAX, report)?.len() as u64;
    let field = gpu.batch().read_all::<[u32; 2]>(frames.current())?;
    let distance = |cell| !bytemuck::cast::<_, u64>(field[size.index(cell)]);
    Ok(Found { route: trip.downhill(weights, distance)?, generations: rounds })
}

#[test]
fn the_layout_matches_the_shader() {
    crate::gpu::assert_layout!(RELAX, Ground { size, has_diagonals, cuts_corners });
}
