//! Cells become texels on the device. The host side of `shaders/viewer/cell_colours.wgsl` and `cell_numbers.wgsl`.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use egui::Color32;
use rayon::prelude::*;
use wgpu::{Buffer, BufferBinding};

use crate::{
    Rect, Result, Size,
    automaton::{Automaton, Cell},
    gpu::{Gpu, Kernel, kernel, window},
    strategy::Show,
    viewer::theme,
};

const CELL_COLOURS: Kernel = kernel!("viewer/cell_colours", "automaton/cell", "viewer/cell_palette");
const CELL_NUMBERS: Kernel = kernel!("viewer/cell_numbers", "automaton/cell", "viewer/cell_palette");
const WORKGROUP: u32 = 64;
/// Rows of texels that one invocation writes.
const STRIP: u32 = 8;
/// Bindings and rows of a texture copy start on multiples of this many words.
const ALIGNMENT: u32 = 64;
/// The shader's loop bound.
pub const LARGEST_BLOCK: u32 = 4096;
/// The theme's colours, by the cell states of `shaders/automaton/cell.wgsl`, then that of an endpoint's mark.
const PALETTE: [Color32; 8] = {
    use theme::*;
    [EMPTY, WALL, START, FINISH, FLUX, DEAD, ROUTE, HAND_DRAWN]
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Params {
    palette: [[f32; 4]; 8],
    columns: u32,
    rows: u32,
    left: u32,
    top: u32,
    width: u32,
    first_row: u32,
    row_count: u32,
    pitch: u32,
    block: u32,
    magnify: u32,
    stride: u32,
    thinning: u32,
    skipped: u32,
    front: f32,
    padding: [u32; 2],
}

/// The part of the grid to colour, and at what scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    /// Counted in blocks.
    pub blocks: Rect,
    /// Cells along a block's side, a power of two.
    pub block: u32,
    /// Texels along a block's side. Above 1 only where a block is one cell.
    pub magnify: u32,
}

impl Patch {
    pub fn texels(&self) -> Size {
        Size::new(self.blocks.width * self.magnify, self.blocks.height * self.magnify)
    }

    /// Texels a row in the buffer.
    pub fn pitch(&self) -> u32 {
        self.texels().width.next_multiple_of(ALIGNMENT)
    }

    /// The rows of cells in some of the patch's rows of blocks.
    fn cell_rows(&self, band: &Range<u32>, grid: Size) -> Range<u32> {
        let row = |blocks: u32| ((self.blocks.y + blocks) * self.block).min(grid.height);
        row(band.start)..row(band.end)
    }
}

/// Writes the patch's texels to `texels`, shading the floods up to the metric `front`.
pub fn colour(gpu: &Gpu, show: &Show, patch: Patch, front: u64, texels: &Buffer) -> Result<()> {
    let (grid, blocks) = (show.size(), patch.blocks);
    let whole = Params {
        palette: PALETTE.map(|colour| colour.to_normalized_gamma_f32()),
        columns: grid.width,
        rows: grid.height,
        left: blocks.x * patch.block,
        top: blocks.y * patch.block,
        width: patch.texels().width,
        pitch: patch.pitch(),
        block: patch.block,
        magnify: patch.magnify,
        front: front.max(1) as f32,
        ..Params::zeroed()
    };
    let dispatch = |band: &Range<u32>, cells: BufferBinding, params: Params| {
        let (first_row, row_count) = (band.start * patch.magnify, band.len() as u32 * patch.magnify);
        let params = gpu.uniform("cell colours", &Params { first_row, row_count, ..params })?;
        let buffers = [params.as_entire_buffer_binding(), cells, texels.as_entire_buffer_binding()];
        let kernel = if patch.magnify > 1 { &CELL_NUMBERS } else { &CELL_COLOURS };
        let (kernel, mut batch) = (gpu.bind_windows(kernel, &buffers)?, gpu.batch());
        batch.dispatch(&kernel, (whole.width * row_count.div_ceil(STRIP)).div_ceil(WORKGROUP));
        batch.submit()
    };

    let on_device = show.automaton().and_then(Automaton::device_cells);
    let stride = on_device.as_ref().map_or(blocks.width, |cells| cells.stride);
    let room = (gpu.binding_limit / 4).saturating_sub(ALIGNMENT.into());
    let band_height = (room / (u64::from(stride) * u64::from(patch.block))).clamp(1, u32::MAX.into()) as u32;
    for first in (0..blocks.height).step_by(band_height as usize) {
        let band = first..first.saturating_add(band_height).min(blocks.height);
        let rows = patch.cell_rows(&band, grid);
        if let Some(cells) = &on_device {
            let skipped = rows.start * stride / ALIGNMENT * ALIGNMENT;
            let bytes = u64::from(skipped) * 4..u64::from(rows.end * stride) * 4;
            dispatch(&band, window(cells.buffer, bytes), Params { stride, skipped, ..whole })?;
        } else if let Some((cells, row_cells)) = show.host_cells() {
            let (skipped, thinning) = (rows.start * stride + blocks.x, patch.block.ilog2());
            let cells = gpu.upload("visible cells", &diagonals(cells, row_cells, patch, rows))?;
            dispatch(&band, cells.as_entire_buffer_binding(), Params { stride, skipped, thinning, ..whole })?;
        }
    }
    Ok(())
}

/// Of cells in host memory, only those that the shader reads: one in each row of each block.
fn diagonals(cells: &[Cell], stride: usize, patch: Patch, rows: Range<u32>) -> Vec<Cell> {
    let mut picked = vec![Cell::zeroed(); rows.len() * patch.blocks.width as usize];
    let picked_rows = picked.par_chunks_mut(patch.blocks.width as usize).zip(rows).with_min_len(256);
    picked_rows.for_each(|(picked, y)| {
        let first = (patch.blocks.x * patch.block + y % patch.block) as usize;
        let row = cells[y as usize * stride..][..stride].iter().skip(first).step_by(patch.block as usize);
        picked.iter_mut().zip(row).for_each(|(picked, &cell)| *picked = cell);
    });
    picked
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, Point, automaton::CellState, gpu::assert_layout, grid::Puzzle};

    const GRID: Size = Size::new(203, 150);

    /// A room with one thin wall, part of the way through its floods.
    fn flooding(gpu: Option<&Gpu>) -> Show {
        let open = Grid::from_fn(GRID, |cell| cell.x != 101 || cell.y < 3);
        let mut automaton =
            Automaton::new(&Puzzle::new(open, Point::new(9, 140), Point::new(190, 20)), gpu).unwrap();
        automaton.advance(40).unwrap();
        Show::Automaton(automaton)
    }

    fn coloured(gpu: &Gpu, show: &Show, patch: Patch) -> Vec<Vec<Color32>> {
        let texels = gpu.storage("texels", u64::from(patch.pitch() * patch.texels().height) * 4).unwrap();
        colour(gpu, show, patch, 40, &texels).unwrap();
        let texels = gpu.batch().read_all::<Color32>(&texels).unwrap();
        texels
            .chunks(patch.pitch() as usize)
            .map(|row| row[..patch.texels().width as usize].to_vec())
            .collect()
    }

    fn whole(block: u32) -> Patch {
        let Size { width, height } = GRID.in_blocks(block);
        Patch { blocks: Rect { x: 0, y: 0, width, height }, block, magnify: 1 }
    }

    #[test]
    fn the_layout_matches_the_shader() {
        assert_layout!(
            CELL_COLOURS,
            Params {
                palette,
                columns,
                rows,
                left,
                top,
                width,
                first_row,
                row_count,
                pitch,
                block,
                magnify,
                stride,
                thinning,
                skipped,
                front,
                padding
            }
        );
    }

    #[test]
    fn each_cell_has_the_colour_of_its_state() {
        let gpu = Gpu::for_tests();
        let show = flooding(Some(&gpu));
        for (cell, texel) in
            show.automaton().unwrap().cells().unwrap().iter().zip(coloured(&gpu, &show, whole(1)).concat())
        {
            match cell.state() {
                CellState::Start => assert!(texel.r() > texel.b().saturating_add(50), "{texel:?}"),
                CellState::Finish => assert!(texel.b() > texel.r().saturating_add(50), "{texel:?}"),
                CellState::Wall => assert_eq!(texel, theme::WALL),
                _ => assert_eq!(texel, theme::EMPTY),
            }
        }
    }

    #[test]
    fn a_thin_wall_shows_when_zoomed_out() {
        let gpu = Gpu::for_tests();
        let texels = coloured(&gpu, &flooding(Some(&gpu)), whole(16));
        assert!(texels[4][101 / 16].g() < 190);
        assert_eq!(texels[4][101 / 16 - 1], theme::EMPTY);
    }

    #[test]
    fn bands_and_host_cells_give_the_same_texels() {
        let gpu = Gpu::for_tests();
        let (narrow, on_device, on_host) =
            (gpu.clone().with_binding_limit(40_000), flooding(Some(&gpu)), flooding(None));
        let part = |x, y, width, height, block, magnify| Patch {
            blocks: Rect { x, y, width, height },
            block,
            magnify,
        };
        for patch in [
            whole(2),
            whole(8),
            whole(32),
            part(3, 7, 50, 143, 1, 1),
            part(1, 20, 50, 18, 4, 1),
            part(7, 139, 3, 2, 1, 30),
        ] {
            let narrow = narrow
                .clone()
                .with_binding_limit(40_000.max(u64::from(patch.pitch() * patch.texels().height) * 4));
            let expected = coloured(&gpu, &on_device, patch);
            assert!(coloured(&narrow, &on_device, patch) == expected, "{patch:?}");
            assert!(coloured(&narrow, &on_host, patch) == expected, "{patch:?}");
        }
    }
}
