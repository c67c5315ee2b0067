//! Cells, and how they lie over stored pixels.

use std::ops::Range;

use rayon::prelude::*;

use super::Orientation;
use crate::{Point, Size};

/// Fewer pixels than this are reduced before another core would wake.
const PIXELS_A_TASK: usize = 1 << 17;

/// The picture reduced to square cells, row-major, upright.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    pub size: Size,
    pub cell_size: u32,
    /// Mean red, green and blue, and a zero.
    pub values: Vec<[u8; 4]>,
}

impl Cells {
    pub fn blank(lattice: Lattice) -> Self {
        let (size, cell_size) = (lattice.cells(), lattice.cell_size);
        Self { size, cell_size, values: bytemuck::zeroed_vec(size.area() as usize) }
    }

    /// The mean colour of the cell that holds `pixel`.
    pub fn colour_at(&self, pixel: Point) -> [u8; 3] {
        let [red, green, blue, _] =
            self.values[self.size.index(Point::new(pixel.x / self.cell_size, pixel.y / self.cell_size))];
        [red, green, blue]
    }

    /// Has `write` make each row of cells from its rows of pixels, on all cores.
    pub(super) fn by_rows<Scratch>(
        lattice: Lattice,
        scratch: impl Fn() -> Scratch + Send + Sync,
        write: impl Fn(&mut Scratch, Range<usize>, &mut [[u8; 4]]) + Send + Sync,
    ) -> Self {
        let mut cells = Self::blank(lattice);
        let width = cells.size.width as usize;
        let rows_a_task = PIXELS_A_TASK.div_ceil(lattice.pixels.width as usize * lattice.cell_size as usize);
        let rows = cells.values.par_chunks_mut(width).enumerate().with_min_len(rows_a_task);
        rows.for_each_init(scratch, |scratch, (y, values)| write(scratch, lattice.rows_of(y), values));
        cells
    }

    pub(super) fn row_mut(&mut self, y: usize) -> &mut [[u8; 4]] {
        &mut self.values[y * self.size.width as usize..][..self.size.width as usize]
    }

    pub(super) fn turned(self, orientation: Orientation) -> Self {
        Self { size: orientation.size(self.size), values: orientation.turn(self.values, self.size), ..self }
    }
}

/// Square cells over pixels. Partial cells come last, or first along a side that has a lead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    pub pixels: Size,
    pub cell_size: u32,
    /// How far the first cell starts before the first pixel.
    pub lead: Point,
}

impl Lattice {
    pub fn upright(pixels: Size, cell_size: u32) -> Self {
        Self { pixels, cell_size, lead: Point::default() }
    }

    pub fn cells(self) -> Size {
        self.pixels.in_blocks(self.cell_size)
    }

    /// The row of cells that holds pixel row `y`.
    pub fn cell_row(self, y: u32) -> u32 {
        (y + self.lead.y) / self.cell_size
    }

    pub fn rows_of(self, cell_y: usize) -> Range<usize> {
        self.span(cell_y, self.lead.y, self.pixels.height)
    }

    #[inline]
    pub fn columns_of(self, cell_x: usize) -> Range<usize> {
        self.span(cell_x, self.lead.x, self.pixels.width)
    }

    #[inline]
    fn span(self, cell: usize, lead: u32, pixels: u32) -> Range<usize> {
        let edge = |cell: usize| (cell * self.cell_size as usize).saturating_sub(lead as usize);
        edge(cell)..edge(cell + 1).min(pixels as usize)
    }
}
