//! The host side of shaders/reduce.wgsl.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::bands::{BandKernel, Upload};
use crate::{
    gpu::{Kernel, kernel},
    input::{Cells, Depth, Lattice},
    job::Job,
};

/// Pixels that one invocation may visit. Some drivers silently end its loops at 65,535 turns in all.
const PIXELS_AN_INVOCATION: u32 = 128 * 128;
/// The size of a cell's carried sums, which the host never reads.
const TOTAL_BYTES: u64 = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Params {
    width: u32,
    height: u32,
    cell_size: u32,
    lead_x: u32,
    lead_y: u32,
    columns: u32,
    first_row: u32,
    rows: u32,
    row_bytes: u32,
    depth: u32,
    clear_colour: [u8; 4],
    set_colour: [u8; 4],
    parity: u32,
}

type Cell = [u8; 4];

pub(crate) struct Reduce {
    lattice: Lattice,
    depth: Depth,
    cells: Cells,
}

impl<'a> Upload<'a, Reduce> {
    pub fn new(job: &'a Job, lattice: Lattice, depth: Depth) -> Self {
        Self::of(Reduce { lattice, depth, cells: Cells::blank(lattice) }, job, lattice.pixels, depth)
    }
}

impl BandKernel for Reduce {
    const KERNEL: Kernel = kernel!("reduce", "pixel");
    type Params = Params;
    type Element = Cell;
    type Output = Cells;

    fn most_rows(&self, bytes: u64) -> u64 {
        let side = self.lattice.cell_size;
        let cell_rows = bytes / (size_of::<Cell>() as u64 * u64::from(self.cells.size.width));
        let fitting = cell_rows.saturating_sub(1) * u64::from(side);
        if side * side > PIXELS_AN_INVOCATION {
            fitting.min((PIXELS_AN_INVOCATION / side).into())
        } else {
            fitting
        }
    }

    fn invocations(&self, rows: u32) -> usize {
        let cell_rows_touched = (rows - 1).div_ceil(self.lattice.cell_size) + 1;
        cell_rows_touched as usize * self.cells.size.width as usize
    }

    fn carried_bytes(&self) -> Option<u64> {
        Some(2 * u64::from(self.cells.size.width) * TOTAL_BYTES)
    }

    fn params(&self, band: usize, rows: Range<u32>) -> Params {
        let Lattice { pixels, cell_size, lead } = self.lattice;
        let colours = if let Depth::Bits(colours) = self.depth { colours } else { [[0; 3]; 2] };
        let [clear_colour, set_colour] = colours.map(|[red, green, blue]| [red, green, blue, 0]);
        Params {
            width: pixels.width,
            height: pixels.height,
            cell_size,
            lead_x: lead.x,
            lead_y: lead.y,
            columns: self.cells.size.width,
            first_row: rows.start,
            rows: rows.len() as u32,
            row_bytes: self.depth.row_bytes(pixels.width) as u32,
            depth: self.depth.code(),
            clear_colour,
            set_colour,
            parity: band as u32 % 2,
        }
    }

    /// An unfinished last row of cells is stored too, and the band that finishes it overwrites that.
    fn store(&mut self, rows: Range<u32>, results: &[Cell]) {
        let first = (self.lattice.cell_row(rows.start) * self.cells.size.width) as usize;
        self.cells.values[first..].iter_mut().zip(results).for_each(|(cell, result)| *cell = *result);
    }

    fn output(self) -> Cells {
        self.cells
    }
}

#[test]
fn layouts_match_the_shader() {
    use crate::gpu::assert_layout;
    assert_layout!(
        Reduce::KERNEL,
        Params {
            width,
            height,
            cell_size,
            lead_x,
            lead_y,
            columns,
            first_row,
            rows,
            row_bytes,
            depth,
            clear_colour,
            set_colour,
            parity
        }
    );
}
