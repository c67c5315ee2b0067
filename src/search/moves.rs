//! A puzzle on the device, as open cells and open moves. The host side of `shaders/search/moves.wgsl`.

use bytemuck::{Pod, Zeroable};
use wgpu::Buffer;

use crate::{
    Point, Result, Size,
    gpu::{Gpu, Kernel, Mapped, Tiling, kernel},
    grid::Puzzle,
};

pub(super) const MOVES: Kernel = kernel!("search/moves", "search/maze");
/// Cells along the side of a tile of the flood.
const TILE: u32 = 64;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Maze {
    start: [u32; 2],
    finish: [u32; 2],
    size: [u32; 2],
    stride: u32,
    corner_stride: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Rows {
    first_row: u32,
    end_row: u32,
    first_bound_row: u32,
}

/// What every search kernel starts from.
pub(super) struct DeviceMaze {
    pub gpu: Gpu,
    pub size: Size,
    pub start: Point,
    pub finish: Point,
    /// Words in a plane of cells, and in a plane of cell corners.
    pub words: u32,
    pub corner_words: u32,
    /// The layout of every buffer with two bits a cell.
    pub tiling: Tiling,
    pub settings: Buffer,
    pub open: Buffer,
    /// Those that are still open: east in the first word of each pair, south in the second.
    pub moves: Buffer,
}

impl DeviceMaze {
    pub fn upload(gpu: &Gpu, puzzle: &Puzzle) -> Result<Self> {
        let (size, stride) = (puzzle.open.size(), 2 * puzzle.open.stride() as u32);
        let corner_stride = size.width / 32 + 1;
        let tiling = Tiling {
            tiles: size.in_blocks(TILE),
            side: TILE,
            rows: size.height,
            row_bytes: u64::from(stride) * 8,
        };
        let maze = Maze {
            start: puzzle.start.into(),
            finish: puzzle.finish.into(),
            size: [size.width, size.height],
            stride,
            corner_stride,
        };
        let moves = gpu.storage("moves", tiling.bytes())?;
        let (settings, open) = (gpu.uniform("maze", &maze)?, gpu.upload("open cells", puzzle.open.words())?);
        for slab in tiling.slabs(gpu.binding_limit) {
            let rows = Rows {
                first_row: slab.written.start,
                end_row: slab.written.end,
                first_bound_row: slab.bound.start,
            };
            let rows = gpu.uniform("rows", &rows)?;
            let windows = [
                settings.as_entire_buffer_binding(),
                rows.as_entire_buffer_binding(),
                slab.window(&open, tiling.row_bytes / 2),
                slab.window(&moves, tiling.row_bytes),
            ];
            let kernel = gpu.bind_windows(&MOVES, &windows)?;
            let mut batch = gpu.batch();
            batch.dispatch(&kernel, (slab.written.len() as u32 * stride).div_ceil(256));
            batch.submit()?;
        }
        let (words, corner_words) = (stride * size.height, corner_stride * (size.height + 1));
        Ok(Self {
            gpu: gpu.clone(),
            size,
            start: puzzle.start,
            finish: puzzle.finish,
            words,
            corner_words,
            tiling,
            settings,
            open,
            moves,
        })
    }

    pub fn read(&self, buffer: &Buffer) -> Result<BitPairs> {
        Ok(BitPairs {
            words: self.gpu.batch().read_all(buffer)?,
            size: self.size,
            stride: (self.words / self.size.height) as usize,
        })
    }
}

/// Two bits a cell, read back from the device.
pub(super) struct BitPairs {
    words: Mapped<[u32; 2]>,
    size: Size,
    stride: usize,
}

impl BitPairs {
    /// A reader of each cell's two bits. Cells off the grid have neither.
    pub fn reader(&self) -> impl Fn(Point) -> [bool; 2] + Copy + '_ {
        let (words, size, stride) = (&*self.words, self.size, self.stride);
        move |cell| {
            if !size.contains(cell) {
                return [false; 2];
            }
            words[cell.y as usize * stride + cell.x as usize / 32].map(|word| word >> (cell.x % 32) & 1 == 1)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::assert_layout;

    #[test]
    fn layouts_match_the_shader() {
        assert_layout!(MOVES, Maze { start, finish, size, stride, corner_stride });
        assert_layout!(MOVES, Rows { first_row, end_row, first_bound_row });
    }
}
