//! The `exact` preset's test of each pixel: the CPU twin of shaders/input/threshold.wgsl.

pub(super) mod gpu;

use multiversion::multiversion;
use rayon::prelude::*;

use super::{
    Depth,
    depth::{brightness, with_colours},
};
use crate::Grid;

/// Red + green + blue of mid-grey, the darkest colour that is open.
const MID_GREY: u16 = 3 * 128;
/// Less than this is done before another core would wake.
const BYTES_A_TASK: usize = 1 << 20;

#[inline(always)]
pub(super) fn is_light(colour: [u8; 3]) -> bool {
    brightness(colour) >= MID_GREY
}

/// Sets the bits of the light pixels among `rows`, from row `first` of `grid` on.
pub(crate) fn threshold(depth: Depth, first: u32, rows: &[u8], grid: &mut Grid) {
    let (stride, row_bytes) = (grid.stride(), depth.row_bytes(grid.size().width));
    let words = grid.words_mut()[first as usize * stride..].par_chunks_mut(stride);
    let pairs = words.zip(rows.par_chunks(row_bytes)).with_min_len(BYTES_A_TASK.div_ceil(row_bytes));
    pairs.for_each_init(Vec::new, |flags, (words, row)| threshold_row(depth, row, flags, words));
}

#[multiversion(targets("x86_64+avx2"))]
fn threshold_row(depth: Depth, row: &[u8], flags: &mut Vec<u8>, words: &mut [u64]) {
    flags.resize(words.len() * 64, 0);
    with_colours!(depth, row, |colours| {
        flags.iter_mut().zip(colours).for_each(|(flag, colour)| *flag = u8::from(is_light(colour)));
    });
    words.iter_mut().zip(flags.as_chunks().0).for_each(|(word, flags)| *word = gather(flags));
}

/// Sets the bit of each of `items` that passes `test`.
#[inline(always)]
pub(in crate::input) fn pack<T: Copy>(items: &[T], words: &mut [u64], test: impl Fn(T) -> bool) {
    for (word, items) in words.iter_mut().zip(items.chunks(64)) {
        let mut flags = [0; 64];
        flags.iter_mut().zip(items).for_each(|(flag, &item)| *flag = u8::from(test(item)));
        *word = gather(&flags);
    }
}

/// Bytes that are 0 or 1 become bits.
#[inline(always)]
fn gather(flags: &[u8; 64]) -> u64 {
    /// Multiplying by this moves the lowest bits of eight bytes into the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let eight = |index: usize| u64::from_le_bytes(flags.as_chunks().0[index]).wrapping_mul(GATHER);
    u64::from_le_bytes(std::array::from_fn(|index| (eight(index) >> 56) as u8))
}
