//! One bit a cell.

use std::{fmt, ops::Range};

use super::{Point, Size};

/// A rectangle of bits. As a maze, a set bit is an open cell and everything outside is wall.
///
/// Rows are whole `u64` words, the leftmost cell in the lowest bit. Bits past the width are zero.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    stride: usize,
    words: Vec<u64>,
}

impl Grid {
    /// A grid with every bit clear: all wall.
    pub fn new(size: Size) -> Self {
        let stride = size.width.div_ceil(64) as usize;
        Self { size, stride, words: vec![0; stride * size.height as usize] }
    }

    /// A grid whose cells are open where `is_open` says so.
    pub fn from_fn(size: Size, mut is_open: impl FnMut(Point) -> bool) -> Self {
        let mut grid = Self::new(size);
        for y in 0..size.height {
            let row = grid.row_mut(y);
            for x in 0..size.width {
                row[x as usize / 64] |= u64::from(is_open(Point::new(x, y))) << (x % 64);
            }
        }
        grid
    }

    /// Columns and rows.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the cell is set. Cells outside the grid are not.
    #[inline]
    pub fn get(&self, cell: Point) -> bool {
        self.size.contains(cell)
            && self.words[cell.y as usize * self.stride + cell.x as usize / 64] >> (cell.x % 64) & 1 == 1
    }

    /// Sets or clears one cell.
    ///
    /// # Panics
    /// If `cell` is outside the grid.
    #[inline]
    pub fn set(&mut self, cell: Point, value: bool) {
        assert!(self.size.contains(cell), "cell {cell} is outside the {} grid", self.size);
        let word = &mut self.words[cell.y as usize * self.stride + cell.x as usize / 64];
        *word = *word & !(1 << (cell.x % 64)) | u64::from(value) << (cell.x % 64);
    }

    /// How many cells are set.
    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Sets or clears the cells `columns` of row `y`.
    #[inline]
    pub(crate) fn fill(&mut self, y: u32, columns: Range<u32>, value: bool) {
        let columns = columns.start..columns.end.min(self.size.width);
        let row = self.row_mut(y);
        for (index, mask) in span_masks(columns) {
            row[index] = if value { row[index] | mask } else { row[index] & !mask };
        }
    }

    /// Whether all the cells `columns` of row `y` are set. They must lie inside the grid.
    #[inline]
    pub(crate) fn all(&self, y: u32, columns: Range<u32>) -> bool {
        let row = self.row(y);
        span_masks(columns).all(|(index, mask)| row[index] & mask == mask)
    }

    /// Whether all the cells `rows` of column `x` are set. They must lie inside the grid.
    #[inline]
    pub(crate) fn all_in_column(&self, x: u32, rows: Range<u32>) -> bool {
        let common =
            rows.fold(u64::MAX, |common, y| common & self.words[y as usize * self.stride + x as usize / 64]);
        common >> (x % 64) & 1 == 1
    }

    /// The `size` cells from `corner` on, whose column is a multiple of 64.
    pub(crate) fn part(&self, corner: Point, size: Size) -> Self {
        let mut part = Self::new(size);
        let words = corner.x as usize / 64..corner.x as usize / 64 + part.stride;
        (0..size.height)
            .for_each(|y| part.row_mut(y).copy_from_slice(&self.row(corner.y + y)[words.clone()]));
        part.clear_padding();
        part
    }

    /// Words in a row.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    pub(crate) fn row(&self, y: u32) -> &[u64] {
        &self.words[y as usize * self.stride..][..self.stride]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, y: u32) -> &mut [u64] {
        &mut self.words[y as usize * self.stride..][..self.stride]
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// For writing whole words. Follow with [`clear_padding`](Self::clear_padding) if they may overhang.
    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Clears the bits past the width in every row.
    pub(crate) fn clear_padding(&mut self) {
        let used = self.size.width % 64;
        if used != 0 {
            for row in self.words.chunks_exact_mut(self.stride) {
                row[self.stride - 1] &= (1 << used) - 1;
            }
        }
    }

    /// The set cells in row-major order.
    pub(crate) fn ones(&self) -> impl Iterator<Item = Point> + '_ {
        self.words.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(|(index, &word)| {
            let (x, y) = ((index % self.stride * 64) as u32, (index / self.stride) as u32);
            std::iter::successors(Some(word), |rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0))
                .map(move |rest| Point::new(x + rest.trailing_zeros(), y))
        })
    }
}

/// The words of a row that `columns` touches, each with the mask of those columns.
#[inline]
fn span_masks(columns: Range<u32>) -> impl Iterator<Item = (usize, u64)> {
    let words = if columns.is_empty() { 0..0 } else { columns.start / 64..columns.end.div_ceil(64) };
    words.map(move |word| {
        let from = columns.start.saturating_sub(word * 64);
        let to = (columns.end - word * 64).min(64);
        (word as usize, u64::MAX >> (64 - (to - from)) << from)
    })
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "Grid {}", self.size)?;
        for y in 0..self.size.height.min(100) {
            let cell = |x| if self.get(Point::new(x, y)) { '.' } else { '#' };
            writeln!(formatter, "{}", (0..self.size.width.min(200)).map(cell).collect::<String>())?;
        }
        Ok(())
    }
}
