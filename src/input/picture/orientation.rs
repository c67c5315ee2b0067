//! Turning stored pixels, cells and bits upright.

use rayon::prelude::*;

use crate::{Grid, Point, Size};

/// Upright rows made together, so that a turned picture is read a cache line at a time.
const BLOCK_ROWS: usize = 32;
const ORIENTATION_TAG: usize = 0x112;
const LONG_TYPE: usize = 4;

/// The stored picture is mirrored as said, and then transposed, to stand upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::input) struct Orientation {
    mirror_x: bool,
    mirror_y: bool,
    transpose: bool,
}

impl Orientation {
    /// From the value of the EXIF and TIFF tag. Unknown values mean upright.
    pub fn from_tag(value: u8) -> Self {
        Self {
            mirror_x: matches!(value, 2 | 3 | 7 | 8),
            mirror_y: matches!(value, 3 | 4 | 6 | 7),
            transpose: matches!(value, 5..=8),
        }
    }

    /// `None` if the Exif data do not say. The `image` crate would miss a tag of the type LONG.
    pub fn from_exif(exif: &[u8]) -> Option<Self> {
        let exif = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
        let number = |at: usize, length: usize| {
            let (bytes, append) =
                (exif.get(at..)?.get(..length)?.iter(), |high, low: &u8| high << 8 | usize::from(*low));
            Some(if exif.starts_with(b"MM") { bytes.fold(0, append) } else { bytes.rfold(0, append) })
        };
        let directory = number(4, 4)?;
        let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + 12 * index);
        let entry = entries.find(|&entry| number(entry, 2) == Some(ORIENTATION_TAG))?;
        let value = number(entry + 8, if number(entry + 2, 2)? == LONG_TYPE { 4 } else { 2 })?;
        value.try_into().ok().map(Self::from_tag)
    }

    pub fn is_upright(self) -> bool {
        self == Self::default()
    }

    /// A stored pair of across and down, as it is upright.
    pub fn pair<T>(self, [across, down]: [T; 2]) -> [T; 2] {
        if self.transpose { [down, across] } else { [across, down] }
    }

    pub fn size(self, stored: Size) -> Size {
        let [width, height] = self.pair([stored.width, stored.height]);
        Size::new(width, height)
    }

    /// Where a stored pixel is in the upright picture.
    pub fn place(self, pixel: Point, stored: Size) -> Point {
        let along = |at: u32, end: u32, is_mirrored| mirrored(at as usize, end as usize, is_mirrored) as u32;
        self.pair([along(pixel.x, stored.width, self.mirror_x), along(pixel.y, stored.height, self.mirror_y)])
            .into()
    }

    /// The pixels that the first stored cell lacks, when the upright cells start at the top left.
    pub fn lead(self, stored: Size, cell_size: u32) -> Point {
        let lead =
            |mirrored, pixels: u32| if mirrored { pixels.next_multiple_of(cell_size) - pixels } else { 0 };
        Point::new(lead(self.mirror_x, stored.width), lead(self.mirror_y, stored.height))
    }

    /// Fills `out` with upright rows, from row `first` on.
    pub fn copy_rows<T: Copy + Send + Sync>(self, stored: &[T], size: Size, first: usize, out: &mut [T]) {
        let (width, height) = (size.width as usize, size.height as usize);
        let upright_width = self.size(size).width as usize;
        let stored_row = |y| &stored[mirrored(y, height, self.mirror_y) * width..][..width];
        out.par_chunks_mut(BLOCK_ROWS * upright_width).enumerate().for_each(|(index, block)| {
            let first = first + index * BLOCK_ROWS;
            if self.transpose {
                for x in 0..upright_width {
                    let source = stored_row(x);
                    for (y, row) in (first..).zip(block.chunks_exact_mut(upright_width)) {
                        row[x] = source[mirrored(y, width, self.mirror_x)];
                    }
                }
            } else {
                for (y, row) in (first..).zip(block.chunks_exact_mut(width)) {
                    row.copy_from_slice(stored_row(y));
                    if self.mirror_x {
                        row.reverse();
                    }
                }
            }
        });
    }

    pub fn turn<T: bytemuck::Pod + Send + Sync>(self, stored: Vec<T>, size: Size) -> Vec<T> {
        if self.is_upright() {
            return stored;
        }
        let mut upright = bytemuck::zeroed_vec(stored.len());
        self.copy_rows(&stored, size, 0, &mut upright);
        upright
    }

    pub fn turn_grid(self, stored: Grid) -> Grid {
        if self.is_upright() {
            return stored;
        }
        if stored.is_empty() {
            return Grid::new(self.size(stored.size()));
        }
        let turned = transposed(stored, self.mirror_x, self.mirror_y);
        if self.transpose { turned } else { transposed(turned, false, false) }
    }
}

#[inline]
fn mirrored(index: usize, length: usize, mirror: bool) -> usize {
    if mirror { length - 1 - index } else { index }
}

/// Mirrors and transposes, in squares of 64 by 64 bits.
fn transposed(grid: Grid, mirror_x: bool, mirror_y: bool) -> Grid {
    let (width, height) = (grid.size().width as usize, grid.size().height as usize);
    let mut out = Grid::new(Size::new(height as u32, width as u32));
    for top in (0..height).step_by(64) {
        for left in (0..width).step_by(64) {
            let mut square = [0; 64];
            for (word, y) in square.iter_mut().zip(top..height) {
                *word = grid.row(mirrored(y, height, mirror_y) as u32)[left / 64];
            }
            transpose_square(&mut square);
            for (word, x) in square.into_iter().zip(left..width) {
                out.row_mut(mirrored(x, width, mirror_x) as u32)[top / 64] = word;
            }
        }
    }
    out
}

/// Swaps the off-diagonal quarters of the square, then those of its quarters, and so on down.
fn transpose_square(square: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for block in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = block.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> half ^ *lower) & low_halves;
                *upper ^= difference << half;
                *lower ^= difference;
            }
        }
    }
}
