//! Pixels become cells: the CPU twin of shaders/reduce.wgsl.
//!
//! Rows are first added up column by column, which vectorises at any cell size. Only then, once for
//! each row of cells, are neighbouring columns joined.

use std::ops::Range;

use multiversion::multiversion;

use super::{
    Depth,
    cells::{CellRow, Cells, Lattice},
    depth::{brightness, with_colours},
};
use crate::Grid;

/// A column's 16-bit sums hold this many rows.
const ROWS_A_COLUMN: u32 = 256;

/// Reduces bands as they arrive.
pub(crate) struct Reducer {
    depth: Depth,
    totals: RowTotals,
    pub cells: Cells,
}

impl Reducer {
    pub fn new(lattice: Lattice, depth: Depth) -> Self {
        Self { depth, totals: RowTotals::new(lattice), cells: Cells::blank(lattice) }
    }

    pub fn push(&mut self, first: u32, rows: &[u8]) {
        let lattice = self.totals.lattice;
        let row_bytes = self.depth.row_bytes(lattice.pixels.width);
        let (mut y, mut rest) = (first as usize, rows);
        while !rest.is_empty() {
            let cell_y = lattice.cell_row(y as u32) as usize;
            let cell_end = lattice.rows_of(cell_y).end;
            let (taken, after) = rest.split_at(rest.len().min((cell_end - y) * row_bytes));
            add_rows(&mut self.totals, self.depth, taken);
            (y, rest) = (y + taken.len() / row_bytes, after);
            if y == cell_end {
                self.totals.finish(self.cells.row_mut(cell_y));
            }
        }
    }
}

/// Reduces a whole picture on all cores.
pub(super) fn reduce(lattice: Lattice, depth: Depth, pixels: &[u8]) -> Cells {
    let row_bytes = depth.row_bytes(lattice.pixels.width);
    Cells::by_rows(
        lattice,
        || RowTotals::new(lattice),
        |totals, rows, out| {
            add_rows(totals, depth, &pixels[rows.start * row_bytes..rows.end * row_bytes]);
            totals.finish(out);
        },
    )
}

/// Reduces an upright one-bit picture on all cores: a cell follows from its count of set bits.
pub(crate) fn reduce_bits(bits: &Grid, colours: [[u8; 3]; 2], cell_size: u32) -> Cells {
    /// Tables for larger cells would cost more than they save.
    const MOST_TABLED: u32 = 64 * 64;
    let lattice = Lattice::upright(bits.size(), cell_size);
    let cell = |set, area| Total::of_two(colours, set, area).cell(area);
    let whole = cell_size * cell_size;
    let table: Vec<_> = (0..=whole.min(MOST_TABLED)).map(|set| cell(set, whole)).collect();
    Cells::by_rows(lattice, Vec::new, |counts, rows, out| {
        counts.clear();
        counts.resize(out.values.len(), 0);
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
            (out.values[x], out.lightest[x]) = tabled.copied().unwrap_or_else(|| cell(set, area));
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

/// What is known of one cell so far.
#[derive(Clone, Copy)]
struct Total {
    sums: [u32; 3],
    darkest: u16,
    lightest: u16,
}

impl Total {
    const EMPTY: Self = Self { sums: [0; 3], darkest: u16::MAX, lightest: 0 };

    /// Of `area` pixels, `set` of them light and the others dark.
    fn of_two([dark, light]: [[u8; 3]; 2], set: u32, area: u32) -> Self {
        Self {
            sums: [0, 1, 2]
                .map(|index| u32::from(dark[index]) * (area - set) + u32::from(light[index]) * set),
            darkest: brightness(if set == area { light } else { dark }),
            lightest: brightness(if set == 0 { dark } else { light }),
        }
    }

    #[inline(always)]
    fn cell(self, area: u32) -> ([u8; 4], u8) {
        let mean = |index: usize| ((self.sums[index] + area / 2) / area) as u8;
        ([mean(0), mean(1), mean(2), (self.darkest / 3) as u8], (self.lightest / 3) as u8)
    }
}

/// For each column of pixels, the fields of a [`Total`] over the last few rows.
struct Columns {
    sums: [Vec<u16>; 3],
    darkest: Vec<u16>,
    lightest: Vec<u16>,
}

impl Columns {
    /// Adds a row so many `times`. With `FIRST`, it replaces what was there.
    #[inline(always)]
    fn add<const FIRST: bool>(&mut self, row: impl Iterator<Item = [u8; 3]>, times: u16) {
        let [red, green, blue] = &mut self.sums;
        let sums = red.iter_mut().zip(green.iter_mut()).zip(blue.iter_mut());
        let extremes = self.darkest.iter_mut().zip(&mut self.lightest);
        for ((((red, green), blue), (darkest, lightest)), colour) in sums.zip(extremes).zip(row) {
            let add =
                |sum: &mut u16, value: u8| *sum = if FIRST { 0 } else { *sum } + u16::from(value) * times;
            add(red, colour[0]);
            add(green, colour[1]);
            add(blue, colour[2]);
            let brightness = brightness(colour);
            *darkest = if FIRST { brightness } else { brightness.min(*darkest) };
            *lightest = if FIRST { brightness } else { brightness.max(*lightest) };
        }
    }

    #[inline(always)]
    fn join(&self, columns: Range<usize>, total: Total) -> Total {
        let sum =
            |index: usize| self.sums[index][columns.clone()].iter().map(|&sum| u32::from(sum)).sum::<u32>();
        Total {
            sums: [total.sums[0] + sum(0), total.sums[1] + sum(1), total.sums[2] + sum(2)],
            darkest: self.darkest[columns.clone()].iter().fold(total.darkest, |least, &next| least.min(next)),
            lightest: self.lightest[columns].iter().fold(total.lightest, |most, &next| most.max(next)),
        }
    }

    /// As [`join`](Self::join) and [`Total::cell`] for whole cells, at a size known to the compiler.
    #[inline(always)]
    fn write_small<const SIDE: usize>(&self, first_column: usize, out: CellRow) {
        let count = out.values.len();
        let [red, green, blue] = &self.sums;
        let [red, green, blue, darkest, lightest] = [red, green, blue, &self.darkest, &self.lightest]
            .map(|plane| &plane[first_column..].as_chunks::<SIDE>().0[..count]);
        let area = (SIDE * SIDE) as u16;
        let mean = |sums: &[u16; SIDE]| ((sums.iter().sum::<u16>() + area / 2) / area) as u8;
        for (x, value) in out.values.iter_mut().enumerate() {
            let darkest = darkest[x].iter().fold(u16::MAX, |least, &next| least.min(next));
            *value = [mean(&red[x]), mean(&green[x]), mean(&blue[x]), (darkest / 3) as u8];
        }
        for (out, columns) in out.lightest.iter_mut().zip(lightest) {
            *out = (columns.iter().fold(0, |most, &next| most.max(next)) / 3) as u8;
        }
    }
}

/// One row of cells in the making.
struct RowTotals {
    lattice: Lattice,
    rows: u32,
    columns: Columns,
    /// What very tall cells have had to move out of `columns`.
    earlier: Vec<Total>,
}

impl RowTotals {
    fn new(lattice: Lattice) -> Self {
        let plane = || vec![0; lattice.pixels.width as usize];
        let columns = Columns { sums: [plane(), plane(), plane()], darkest: plane(), lightest: plane() };
        Self { lattice, rows: 0, columns, earlier: Vec::new() }
    }

    #[inline(always)]
    fn add(&mut self, row: impl Iterator<Item = [u8; 3]>, times: u32) {
        if self.rows.is_multiple_of(ROWS_A_COLUMN) {
            if self.rows > 0 {
                self.earlier = (0..self.lattice.cells().width as usize).map(|x| self.total(x)).collect();
            }
            self.columns.add::<true>(row, times as u16);
        } else {
            self.columns.add::<false>(row, times as u16);
        }
        self.rows += times;
    }

    #[inline(always)]
    fn total(&self, cell_x: usize) -> Total {
        self.columns
            .join(self.lattice.columns_of(cell_x), self.earlier.get(cell_x).copied().unwrap_or(Total::EMPTY))
    }

    /// Writes the row of cells and starts the next.
    fn finish(&mut self, out: CellRow) {
        write_row(self, out);
        self.rows = 0;
        self.earlier.clear();
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add_rows(totals: &mut RowTotals, depth: Depth, rows: &[u8]) {
    let mut rows = rows.chunks_exact(depth.row_bytes(totals.lattice.pixels.width)).peekable();
    while let Some(row) = rows.next() {
        // Clean pictures repeat most rows, and those are read once.
        let (mut times, room) = (1, ROWS_A_COLUMN - totals.rows % ROWS_A_COLUMN);
        while times < room && rows.next_if_eq(&row).is_some() {
            times += 1;
        }
        with_colours!(depth, row, |colours| totals.add(colours, times));
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn write_row(totals: &RowTotals, out: CellRow) {
    let (lattice, columns) = (totals.lattice, &totals.columns);
    let first = usize::from(lattice.lead.x > 0);
    let mut written = first..first + (lattice.pixels.width / lattice.cell_size) as usize;
    let whole =
        CellRow { values: &mut out.values[written.clone()], lightest: &mut out.lightest[written.clone()] };
    let first_column = (lattice.pixels.width % lattice.cell_size) as usize * first;
    match (lattice.cell_size, totals.rows) {
        (1, 1) => columns.write_small::<1>(first_column, whole),
        (2, 2) => columns.write_small::<2>(first_column, whole),
        (3, 3) => columns.write_small::<3>(first_column, whole),
        (4, 4) => columns.write_small::<4>(first_column, whole),
        (5, 5) => columns.write_small::<5>(first_column, whole),
        (6, 6) => columns.write_small::<6>(first_column, whole),
        (7, 7) => columns.write_small::<7>(first_column, whole),
        (8, 8) => columns.write_small::<8>(first_column, whole),
        _ => written = 0..0,
    }
    for x in (0..written.start).chain(written.end..out.values.len()) {
        let area = lattice.columns_of(x).len() as u32 * totals.rows;
        (out.values[x], out.lightest[x]) = totals.total(x).cell(area);
    }
}
