//! One byte a cell, and the filters that work on it.

use rayon::prelude::*;

use crate::{Grid, Point, Size, input::Cells};

/// Cells that one task takes: enough to pay for handing it to another core.
const TASK: usize = 1 << 16;

/// A grey picture, row-major.
#[derive(Clone)]
pub(crate) struct Plane {
    pub size: Size,
    pub values: Vec<u8>,
}

impl Plane {
    /// Fills each row by `fill(y, row)`, on all cores.
    pub(super) fn by_rows(size: Size, fill: impl Fn(u32, &mut [u8]) + Sync) -> Self {
        let (mut values, width) = (vec![0; size.area() as usize], size.width as usize);
        let rows = values.par_chunks_mut(width).with_min_len(TASK.div_ceil(width));
        rows.enumerate().for_each(|(y, row)| fill(y as u32, row));
        Self { size, values }
    }

    /// Each cell's (red + green + blue) / 3, or its negative.
    pub(super) fn tones(cells: &Cells, negative: bool) -> Self {
        let flip = if negative { u8::MAX } else { 0 };
        Self::by_rows(cells.size, |y, row| {
            tone_row(&cells.values[cells.size.index(Point::new(0, y))..], flip, row);
        })
    }

    #[inline]
    pub fn row(&self, y: u32) -> &[u8] {
        &self.values[self.size.index(Point::new(0, y))..][..self.size.width as usize]
    }

    /// Row `y + offset`, or the nearest that exists.
    #[inline]
    pub(super) fn row_near(&self, y: u32, offset: i32) -> &[u8] {
        self.row(y.saturating_add_signed(offset).min(self.size.height - 1))
    }

    #[inline]
    pub(super) fn at(&self, cell: Point) -> u8 {
        self.values[self.size.index(cell)]
    }

    /// The cells whose value is greater than `level`.
    pub(super) fn above(&self, level: u8) -> Grid {
        let mut grid = Grid::new(self.size);
        for y in 0..self.size.height {
            pack(self.row(y), grid.row_mut(y), |value| value > level);
        }
        grid
    }

    /// The greatest value within `radius` columns and rows.
    pub(super) fn lightest(&self, radius: u32) -> Self {
        self.extreme(radius, 0)
    }

    /// The least value within `radius` columns and rows.
    pub(super) fn darkest(&self, radius: u32) -> Self {
        self.extreme(radius, u8::MAX)
    }

    /// Fills every valley that is at most twice `radius` across, and leaves steps where they are.
    pub(super) fn closed(&self, radius: u32) -> Self {
        self.lightest(radius).darkest(radius)
    }

    fn extreme(&self, radius: u32, flip: u8) -> Self {
        let width = self.size.width as usize;
        let rows = TASK.div_ceil(width).max(6 * radius as usize);
        let mut values = vec![0; self.values.len()];
        let bands = values.par_chunks_mut(rows * width).enumerate();
        bands.for_each(|(band, into)| greatest_in_band(self, band * rows, radius as usize, flip, into));
        Self { size: self.size, values }
    }

    /// Smoothed by 1-2-1 both ways.
    pub(super) fn blurred(&self) -> Self {
        let mix = |before: u8, here: u8, after: u8| {
            ((u16::from(before) + 2 * u16::from(here) + u16::from(after) + 2) / 4) as u8
        };
        Self::by_rows(self.size, |y, row| {
            let lines = self.row_near(y, -1).iter().zip(self.row(y)).zip(self.row_near(y, 1));
            let down: Vec<u8> = lines.map(|((&above, &here), &below)| mix(above, here, below)).collect();
            row.copy_from_slice(&down);
            for (value, near) in row[1..].iter_mut().zip(down.windows(3)) {
                *value = mix(near[0], near[1], near[2]);
            }
        })
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn tone_row(cells: &[[u8; 4]], flip: u8, row: &mut [u8]) {
    for (tone, &cell) in row.iter_mut().zip(cells) {
        let cell = u32::from_le_bytes(cell);
        let sum = (cell & 255) + (cell >> 8 & 255) + (cell >> 16 & 255);
        *tone = (sum as u16 / 3) as u8 ^ flip;
    }
}

/// The sliding maximum of the values xor `flip`, by doubling the window, for the rows from `top`.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn greatest_in_band(plane: &Plane, top: usize, radius: usize, flip: u8, into: &mut [u8]) {
    let (width, height) = (plane.size.width as usize, plane.size.height as usize);
    let shifts = || {
        let reach = |done: &usize| Some(done * 2).filter(|&done| done <= 2 * radius);
        std::iter::successors(Some(1), reach).map(move |done| done.min(2 * radius + 1 - done))
    };
    let mut band = vec![0; into.len() + 2 * radius * width];
    let (mut line, mut next) = (vec![0; width + 2 * radius], vec![0; width + 2 * radius]);
    for (y, row) in
        (top..).zip(band.chunks_exact_mut(width)).filter(|(y, _)| (radius..height + radius).contains(y))
    {
        line.fill(0);
        line[radius..]
            .iter_mut()
            .zip(plane.row((y - radius) as u32))
            .for_each(|(to, from)| *to = from ^ flip);
        for shift in shifts() {
            next.iter_mut().zip(line.iter().zip(&line[shift..])).for_each(|(to, (&a, &b))| *to = a.max(b));
            std::mem::swap(&mut line, &mut next);
        }
        row.copy_from_slice(&line[..width]);
    }
    for shift in shifts().filter(|&shift| shift > 0) {
        for start in (0..band.len() - shift * width).step_by(width) {
            let (row, later) = band[start..].split_at_mut(shift * width);
            row[..width].iter_mut().zip(later).for_each(|(to, from)| *to = (*to).max(*from));
        }
    }
    into.iter_mut().zip(&band).for_each(|(to, from)| *to = from ^ flip);
}

/// Sets one bit of `words` for each of `values` that passes `test`.
#[inline(always)]
pub(super) fn pack(values: &[u8], words: &mut [u64], test: impl Fn(u8) -> bool) {
    // Moves the lowest bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    for (word, values) in words.iter_mut().zip(values.chunks(64)) {
        let mut flags = [0u8; 64];
        flags.iter_mut().zip(values).for_each(|(flag, &value)| *flag = u8::from(test(value)));
        let eights: [u64; 8] = bytemuck::cast(flags);
        *word =
            u64::from_le_bytes(eights.map(|eight| (u64::from_le(eight).wrapping_mul(GATHER) >> 56) as u8));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filters_equal_their_plain_definitions() {
        let mut random = fastrand::Rng::with_seed(4);
        for (width, height, radius) in [(1, 1, 3), (9, 4, 0), (70, 33, 6), (3000, 50, 2), (20, 20, 40)] {
            let size = Size::new(width, height);
            let plane = Plane { size, values: (0..size.area()).map(|_| random.u8(..)).collect() };
            let (lightest, darkest, light) = (plane.lightest(radius), plane.darkest(radius), plane.above(99));
            for cell in (!Grid::new(size)).ones() {
                let near = || light.around(cell, radius).map(|other| plane.at(other));
                assert_eq!((Some(lightest.at(cell)), Some(darkest.at(cell))), (near().max(), near().min()));
                assert_eq!(light.get(cell), plane.at(cell) > 99);
            }
        }
    }
}
