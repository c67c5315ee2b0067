//! A bit grid inside a frame of wall, so that a neighbour is always a fixed offset away.

use rayon::prelude::*;

use crate::{Grid, Point, Size};

/// Rows that one task works on. They stay in its core's cache from pass to pass.
pub(super) const BAND: usize = 128;
/// Rows around a band that are filled with it, so that dead ends across its border shrink too.
const OVERLAP: usize = 8;

/// Each row begins with a word of wall, and there are rows of wall above and below.
pub(super) struct Bordered {
    pub words: Vec<u64>,
    pub stride: usize,
    pub size: Size,
}

impl Bordered {
    fn new(size: Size) -> Self {
        let stride = size.width.div_ceil(64) as usize + 1;
        Self { words: vec![0; stride * (size.height as usize + 2) + 1], stride, size }
    }

    fn rows_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.stride..][..self.stride * self.size.height as usize]
    }

    /// The position of a cell's bit among all the bits. The cell may be in the frame.
    #[inline(always)]
    pub fn address(&self, cell: Point) -> usize {
        (cell.y.wrapping_add(1) as usize * self.stride * 64 + 63) + cell.x.wrapping_add(1) as usize
    }

    #[inline(always)]
    pub fn get(&self, cell: Point) -> bool {
        let address = self.address(cell);
        self.words[address / 64] >> (address % 64) & 1 == 1
    }

    /// The grid without the last `passes` cells of each dead end. No route between `ends` uses those.
    pub fn without_dead_ends(open: &Grid, ends: [Point; 2], passes: usize) -> Self {
        let mut plane = Self::new(open.size());
        let (stride, height) = (plane.stride, open.size().height as usize);
        let fill_band = |(band, rows): (usize, &mut [u64])| {
            let first = (band * BAND).saturating_sub(OVERLAP);
            let end = (band * BAND + BAND + OVERLAP).min(height);
            // One more row on each side stays as it is, so nothing is filled for being cut off.
            let mut copy = vec![0; (end - first + 2) * stride + 1];
            for y in first.saturating_sub(1)..(end + 1).min(height) {
                copy[(y + 1 - first) * stride + 1..][..stride - 1].copy_from_slice(open.row(y as u32));
            }
            let kept = ends.map(|end_cell| match end_cell.y as usize {
                y if (first..end).contains(&y) => {
                    ((y + 1 - first) * stride + 1 + end_cell.x as usize / 64, 1 << (end_cell.x % 64))
                }
                _ => (0, 0),
            });
            let filled = fill_dead_ends(copy, stride, kept, passes);
            rows.copy_from_slice(&filled[(band * BAND + 1 - first) * stride..][..rows.len()]);
        };
        plane
            .rows_mut()
            .par_chunks_mut(BAND * stride)
            .enumerate()
            .with_min_len(bands_a_task(stride))
            .for_each(fill_band);
        plane
    }

    /// The same cells with x and y exchanged.
    pub fn transposed(&self) -> Self {
        let mut turned = Self::new(Size::new(self.size.height, self.size.width));
        let stride = turned.stride;
        let turn_column = |(column, rows): (usize, &mut [u64])| {
            for block in 0..stride - 1 {
                let mut square = [0; 64];
                let words =
                    self.words[(block * 64 + 1) * self.stride + 1 + column..].iter().step_by(self.stride);
                square.iter_mut().zip(words).for_each(|(row, word)| *row = *word);
                transpose(&mut square);
                rows[1 + block..].iter_mut().step_by(stride).zip(square).for_each(|(word, row)| *word = row);
            }
        };
        turned
            .rows_mut()
            .par_chunks_mut(64 * stride)
            .enumerate()
            .with_min_len(8 * bands_a_task(stride))
            .for_each(turn_column);
        turned
    }
}

/// Enough bands to be worth handing to another thread.
pub(super) fn bands_a_task(stride: usize) -> usize {
    4096usize.div_ceil(BAND * stride)
}

/// A word's neighbours to the north, west, east and south, given the words around it.
#[inline(always)]
pub(super) fn neighbours(above: u64, before: u64, word: u64, after: u64, below: u64) -> [u64; 4] {
    [above, word << 1 | before >> 63, word >> 1 | after << 63, below]
}

/// Each pass closes the cells that have fewer than two open neighbours, but for the bits in `kept`.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn fill_dead_ends(mut current: Vec<u64>, stride: usize, kept: [(usize, u64); 2], passes: usize) -> Vec<u64> {
    let mut next = current.clone();
    let inner = current.len() - 2 * stride - 1;
    for _ in 0..passes {
        let from = |offset: usize| &current[offset..][..inner];
        let (above, before, words, after, below) =
            (from(0), from(stride - 1), from(stride), from(stride + 1), from(2 * stride));
        let results = &mut next[stride..][..inner];
        for index in 0..inner {
            let [north, west, east, south] =
                neighbours(above[index], before[index], words[index], after[index], below[index]);
            results[index] = words[index] & (north & south | west & east | (north | south) & (west | east));
        }
        kept.iter().for_each(|&(index, bit)| next[index] |= bit);
        std::mem::swap(&mut current, &mut next);
    }
    current
}

/// Transposes 64×64 bits by exchanging ever smaller squares across the diagonal.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn transpose(rows: &mut [u64; 64]) {
    exchange::<32, 32>(rows);
    exchange::<16, 16>(rows);
    exchange::<8, 8>(rows);
    exchange::<4, 4>(rows);
    exchange::<2, 2>(rows);
    exchange::<1, 1>(rows);
}

/// One step of a transposition: in each pair of words `APART` apart, the first one's high groups of
/// `BITS` bits change places with the second one's low groups.
#[inline(always)]
pub(super) fn exchange<const APART: usize, const BITS: u32>(words: &mut [u64; 64]) {
    let low_groups = u64::MAX / ((1 << BITS) + 1);
    for pairs in words.chunks_exact_mut(2 * APART) {
        let (firsts, seconds) = pairs.split_at_mut(APART);
        for (first, second) in firsts.iter_mut().zip(seconds) {
            let difference = (*first >> BITS ^ *second) & low_groups;
            *first ^= difference << BITS;
            *second ^= difference;
        }
    }
}
