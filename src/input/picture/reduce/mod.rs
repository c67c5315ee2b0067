//! Pixels become cells: the CPU twin of shaders/input/reduce.wgsl.
//!
//! Rows are first added up column by column, which vectorises at any cell size. Only then, once for
//! each row of cells, are neighbouring columns joined.

pub(super) mod gpu;

use multiversion::multiversion;

use super::{
    Depth,
    cells::{Cells, Lattice},
    depth::{from_ycbcr, with_colours},
};
use crate::Grid;

/// A column's 16-bit sums hold this many rows.
const ROWS_A_COLUMN: u32 = 256;

/// Reduces bands as they arrive.
pub(crate) struct Reducer {
    totals: RowTotals,
    pub cells: Cells,
}

impl Reducer {
    pub fn new(lattice: Lattice, depth: Depth) -> Self {
        Self { totals: RowTotals::new(lattice, depth), cells: Cells::blank(lattice) }
    }

    pub fn push(&mut self, first: u32, rows: &[u8]) {
        let lattice = self.totals.lattice;
        let row_bytes = self.totals.columns.len();
        let (mut y, mut rest) = (first as usize, rows);
        while !rest.is_empty() {
            let cell_y = lattice.cell_row(y as u32) as usize;
            let cell_end = lattice.rows_of(cell_y).end;
            let (taken, after) = rest.split_at(rest.len().min((cell_end - y) * row_bytes));
            add_rows(&mut self.totals, taken);
            (y, rest) = (y + taken.len() / row_bytes, after);
            if y == cell_end {
                finish_row(&mut self.totals, self.cells.row_mut(cell_y));
            }
        }
    }
}

/// Reduces a whole picture on all cores.
pub(super) fn reduce(lattice: Lattice, depth: Depth, pixels: &[u8]) -> Cells {
    let row_bytes = depth.row_bytes(lattice.pixels.width);
    Cells::by_rows(
        lattice,
        || RowTotals::new(lattice, depth),
        |totals, rows, out| {
            add_rows(totals, &pixels[rows.start * row_bytes..rows.end * row_bytes]);
            finish_row(totals, out);
        },
    )
}

/// Reduces an upright one-bit picture on all cores: a cell follows from its count of set bits.
pub(crate) fn reduce_bits(bits: &Grid, colours: [[u8; 3]; 2], cell_size: u32) -> Cells {
    /// Tables for larger cells would cost more than they save.
    const MOST_TABLED: u32 = 64 * 64;
    let lattice = Lattice::upright(bits.size(), cell_size);
    let cell = |set: u32, area: u32| {
        let sum = |channel: usize| {
            u32::from(colours[0][channel]) * (area - set) + u32::from(colours[1][channel]) * set
        };
        padded(means([0, 1, 2].map(sum), area))
    };
    let whole = cell_size * cell_size;
    let table: Vec<_> = (0..=whole.min(MOST_TABLED)).map(|set| cell(set, whole)).collect();
    Cells::by_rows(lattice, Vec::new, |counts, rows, out| {
        counts.clear();
        counts.resize(out.len(), 0);
        // Clean pictures repeat most rows, and those are counted once.
        let mut rest = rows.start as u32..rows.end as u32;
        while let Some(y) = rest.next() {
            let repeats = rest.clone().take_while(|&next| bits.row(next) == bits.row(y)).count() as u32;
            count_bits(bits.row(y), cell_size as usize, repeats + 1, counts);
            rest.start += repeats;
        }
        for (x, &set) in counts.iter().enumerate() {
            let area = (lattice.columns_of(x).len() * rows.len()) as u32;
            let tabled = table.get(set as usize).filter(|_| area == whole);
            out[x] = tabled.copied().unwrap_or_else(|| cell(set, area));
        }
    })
}

/// Adds `weight` times the set bits of each cell's stretch of `row` to its count.
#[multiversion(targets("x86_64+avx2+bmi2+popcnt"))]
fn count_bits(row: &[u64], cell_size: usize, weight: u32, counts: &mut [u32]) {
    let word = |index: usize| row.get(index).copied().unwrap_or(0);
    let stretch = |from: usize, length: usize| {
        let pair = u128::from(word(from / 64)) | u128::from(word(from / 64 + 1)) << 64;
        ((pair >> (from % 64)) as u64) << (64 - length)
    };
    for offset in (0..cell_size).step_by(64) {
        let length = (cell_size - offset).min(64);
        for (x, count) in counts.iter_mut().enumerate() {
            *count += weight * stretch(x * cell_size + offset, length).count_ones();
        }
    }
}

#[inline(always)]
fn means(sums: [u32; 3], area: u32) -> [u8; 3] {
    sums.map(|sum| ((sum + area / 2) / area) as u8)
}

#[inline(always)]
fn padded([red, green, blue]: [u8; 3]) -> [u8; 4] {
    [red, green, blue, 0]
}

/// One row of cells in the making.
struct RowTotals {
    lattice: Lattice,
    depth: Depth,
    rows: u32,
    /// For each byte of a row of pixels, its sum over the last few rows.
    columns: Vec<u16>,
    /// What very tall cells have had to move out of `columns`.
    earlier: Vec<[u32; 3]>,
    /// Whole cells' means, laid out as a row of pixels.
    means: Vec<u8>,
}

impl RowTotals {
    fn new(lattice: Lattice, depth: Depth) -> Self {
        let columns = vec![0; depth.row_bytes(lattice.pixels.width)];
        Self { lattice, depth, rows: 0, columns, earlier: Vec::new(), means: Vec::new() }
    }

    /// The sums of one cell's stored channels.
    #[inline(always)]
    fn sums(&self, cell_x: usize) -> [u32; 3] {
        let (column_step, channel_step) = match self.depth {
            Depth::Rgb => (3, 1),
            Depth::YCbCr => (1, self.columns.len() / 3),
            _ => (1, 0),
        };
        let add = |sums: [u32; 3], x: usize| {
            let column = |channel: usize| u32::from(self.columns[x * column_step + channel * channel_step]);
            [sums[0] + column(0), sums[1] + column(1), sums[2] + column(2)]
        };
        self.lattice.columns_of(cell_x).fold(self.earlier.get(cell_x).copied().unwrap_or_default(), add)
    }

    /// As [`sums`](Self::sums) and [`means`] for whole cells, at a size known to the compiler.
    #[inline(always)]
    fn write_small<const SIDE: usize>(&mut self, first_column: usize, out: &mut [[u8; 4]]) {
        let (area, width) = ((SIDE * SIDE) as u16, self.lattice.pixels.width as usize);
        let mean = |sums: &[u16; SIDE]| ((sums.iter().sum::<u16>() + area / 2) / area) as u8;
        self.means.resize(self.depth.row_bytes(out.len() as u32), 0);
        if self.depth == Depth::Rgb {
            let cells = self.columns.as_chunks::<3>().0[first_column..].as_chunks::<SIDE>().0;
            for (means, cell) in self.means.as_chunks_mut().0.iter_mut().zip(cells) {
                let channel = |channel: usize| mean(&std::array::from_fn(|x| cell[x][channel]));
                *means = [channel(0), channel(1), channel(2)];
            }
        } else {
            for (means, plane) in
                self.means.chunks_exact_mut(out.len().max(1)).zip(self.columns.chunks_exact(width))
            {
                means
                    .iter_mut()
                    .zip(plane[first_column..].as_chunks().0)
                    .for_each(|(out, sums)| *out = mean(sums));
            }
        }
        with_colours!(self.depth, &self.means, |colours| {
            let whole =
                |[red, green, blue]: [u8; 3]| u32::from(red) | u32::from(green) << 8 | u32::from(blue) << 16;
            out.iter_mut().zip(colours).for_each(|(out, colour)| *out = whole(colour).to_le_bytes());
        });
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add_rows(totals: &mut RowTotals, rows: &[u8]) {
    let mut rows = rows.chunks_exact(totals.columns.len()).peekable();
    while let Some(row) = rows.next() {
        // Clean pictures repeat most rows, and those are read once.
        let (mut times, room) = (1, ROWS_A_COLUMN - totals.rows % ROWS_A_COLUMN);
        while times < room && rows.next_if_eq(&row).is_some() {
            times += 1;
        }
        if totals.rows > 0 && room == ROWS_A_COLUMN {
            totals.earlier = (0..totals.lattice.cells().width as usize).map(|x| totals.sums(x)).collect();
        }
        let kept = if room == ROWS_A_COLUMN { 0 } else { u16::MAX };
        let pairs = totals.columns.iter_mut().zip(row);
        pairs.for_each(|(sum, &byte)| *sum = (*sum & kept) + u16::from(byte) * times as u16);
        totals.rows += times;
    }
}

/// Writes the row of cells and starts the next.
#[multiversion(targets("x86_64+avx2"))]
fn finish_row(totals: &mut RowTotals, out: &mut [[u8; 4]]) {
    let lattice = totals.lattice;
    let first = usize::from(lattice.lead.x > 0);
    let mut written = first..first + (lattice.pixels.width / lattice.cell_size) as usize;
    let (whole, first_column) =
        (&mut out[written.clone()], (lattice.pixels.width % lattice.cell_size) as usize * first);
    match (lattice.cell_size, totals.rows) {
        (1, 1) => totals.write_small::<1>(first_column, whole),
        (2, 2) => totals.write_small::<2>(first_column, whole),
        (3, 3) => totals.write_small::<3>(first_column, whole),
        (4, 4) => totals.write_small::<4>(first_column, whole),
        (5, 5) => totals.write_small::<5>(first_column, whole),
        (6, 6) => totals.write_small::<6>(first_column, whole),
        (7, 7) => totals.write_small::<7>(first_column, whole),
        (8, 8) => totals.write_small::<8>(first_column, whole),
        _ => written = 0..0,
    }
    for x in (0..written.start).chain(written.end..out.len()) {
        let means = means(totals.sums(x), lattice.columns_of(x).len() as u32 * totals.rows);
        out[x] = padded(if totals.depth == Depth::YCbCr { from_ycbcr(means) } else { means });
    }
    totals.rows = 0;
    totals.earlier.clear();
}
