//! A coarser grid that keeps corridors as wide as they are, and still loses no wall: the CPU twin of
//! `shaders/shape/sample.wgsl`.

pub(super) mod gpu;

use rayon::prelude::*;

use super::{
    Filter,
    padded::{BAND_WORDS, Padded},
};
use crate::Grid;

pub(super) fn sampled<const MADE: usize>(
    planes: &[Grid],
    side: u32,
    filter: &impl Filter<MADE>,
) -> [Option<Grid>; MADE] {
    let reach = filter.reach();
    let (size, cells) = (planes[0].size(), planes[0].size().in_blocks(side));
    let band_cells = ((BAND_WORDS / planes[0].stride()) as u32).max(8 * (reach + side)).div_ceil(side);
    let band = |first: u32| {
        let rows = first..cells.height.min(first + band_cells);
        let (top, end) =
            ((first * side).saturating_sub(reach), size.height.min((rows.end + 1) * side + reach));
        let made = filter.apply(&|plane| Padded::of_rows(&planes[plane], top..end, 0));
        made.map(|made| {
            made.map(|made| sample_rows(&made.to_grid(0), first * side + side / 2 - top, side, rows.len()))
        })
    };
    let bands: Vec<_> = (0..cells.height).into_par_iter().step_by(band_cells as usize).map(band).collect();
    std::array::from_fn(|made| {
        let mut grid = bands.iter().any(|band| band[made].is_some()).then(|| Grid::new(cells))?;
        let parts = grid.words_mut().chunks_mut(cells.width.div_ceil(64) as usize * band_cells as usize);
        for (words, band) in parts.zip(&bands) {
            match &band[made] {
                Some(own) => words.copy_from_slice(own),
                None => words.fill(u64::MAX),
            }
        }
        grid.clear_padding();
        Some(grid)
    })
}

/// The words of `count` rows of cells, of which the first has its middles in row `first`.
///
/// A cell is set where its middle is, unless something lies between that and the set middle of the next cell to the
/// east or the south. So neighbouring set cells are always joined by a straight line of set pixels.
#[multiversion::multiversion(targets("x86_64+avx2+bmi2"))]
fn sample_rows(pixels: &Grid, first: u32, side: u32, count: usize) -> Vec<u64> {
    let (size, stride, step) = (pixels.size(), pixels.stride(), side as usize);
    if side == 1 {
        return pixels.words()[first as usize * stride..][..count * stride].to_vec();
    }
    let columns = size.width.div_ceil(side) as usize;
    let mut words = vec![0; count * columns.div_ceil(64)];
    let (mut middles, mut set) = (vec![0u64; stride + step / 64 + 2], vec![0u64; stride + step]);
    let (mut eastward, mut southward) = (vec![0; stride], vec![0; stride]);
    for (y, out) in (first..size.height).step_by(step).zip(words.chunks_exact_mut(columns.div_ceil(64))) {
        middles[..stride].copy_from_slice(pixels.row(y));
        let east = |by: usize| {
            let pairs = middles[by / 64..].iter().zip(&middles[by / 64 + 1..]);
            pairs.map(move |(low, high)| low >> (by % 64) | high << 1 << (63 - by % 64))
        };
        eastward.fill(u64::MAX);
        southward.fill(u64::MAX);
        (1..step).for_each(|by| eastward.iter_mut().zip(east(by)).for_each(|(all, word)| *all &= word));
        if y + side < size.height {
            (1..side).for_each(|by| {
                southward.iter_mut().zip(pixels.row(y + by)).for_each(|(all, word)| *all &= word)
            });
            southward.iter_mut().zip(pixels.row(y + side)).for_each(|(all, next)| *all |= !next);
        }
        let links = eastward.iter().zip(east(step)).zip(&southward);
        for ((set, middle), ((eastward, next), southward)) in set.iter_mut().zip(&middles).zip(links) {
            *set = middle & (eastward | !next) & southward;
        }
        for (word, span) in out.iter_mut().zip(set.chunks_exact(step)) {
            *word = match step {
                2 => every(span, 2),
                3 => every(span, 3),
                4 => every(span, 4),
                _ => every(span, step),
            };
        }
    }
    words
}

/// The middle bit of each `step` bits of as many words.
#[inline(always)]
fn every(span: &[u64], step: usize) -> u64 {
    let span = &span[..step];
    let bit = |cell: usize| span[(cell * step + step / 2) / 64] >> ((cell * step + step / 2) % 64) & 1;
    (0..64).fold(0, |word, cell| word | bit(cell) << cell)
}
