//! A 3×3 convolution in tiles of 2×2 results, by Winograd's F(2, 3): 16 products a tile instead of 36.
//!
//! Nothing is rounded on the way, so the sums are exactly four times those of the plain convolution.

use bytemuck::{cast_slice, cast_slice_mut};

use super::{
    cpu::{Band, Patch, Sums},
    plan::{BLOCK, Weights},
};

/// The products of a tile, for each pair of an input and an output.
const TERMS: usize = 16;

/// The term that counts once towards each result, and so carries the bias.
const MIDDLE: usize = 5;

/// From a step's weights: for each block, term and pair of inputs, the pair's factors for each output.
pub(super) fn factors(weights: &[Weights], pairs: usize) -> Vec<Weights> {
    let along = |[a, b, c]: [i16; 3]| [2 * a, a + b + c, a - b + c, 2 * c];
    let mut factors = vec![[[0; 2]; BLOCK]; weights.len() / 9 * TERMS];
    for (kernel, factors) in weights.chunks_exact(9 * pairs).zip(factors.chunks_exact_mut(TERMS * pairs)) {
        for pair in 0..pairs {
            let taps: [[i16; 2 * BLOCK]; 9] =
                std::array::from_fn(|tap| bytemuck::cast(kernel[tap * pairs + pair]));
            let mut terms = [[0; 2 * BLOCK]; TERMS];
            for lane in 0..2 * BLOCK {
                let row = |y: usize| along([taps[3 * y][lane], taps[3 * y + 1][lane], taps[3 * y + 2][lane]]);
                let rows = [row(0), row(1), row(2)];
                for x in 0..4 {
                    for (y, factor) in along([rows[0][x], rows[1][x], rows[2][x]]).into_iter().enumerate() {
                        terms[4 * y + x][lane] = factor;
                    }
                }
            }
            for (term, lanes) in terms.into_iter().enumerate() {
                factors[term * pairs + pair] = bytemuck::cast(lanes);
            }
        }
    }
    factors
}

/// Fills a band of two rows.
#[inline(always)]
pub(super) fn fill<const RUN: usize>(
    band: &mut Band,
    factors: &[Weights],
    sums: impl Fn(&Patch<RUN>) -> Sums<RUN>,
) {
    let (input, step) = (band.input, band.step);
    let (pairs, tiles) = (input.pairs, input.size.width as usize / 2);
    let (depth, rows) = (2 * pairs / BLOCK, cast_slice(&input.words[2 * band.index * input.stride()..]));
    let stride = input.stride() * 2 / BLOCK;
    let (mut words, mut products) = (vec![0; RUN * TERMS * pairs], [[[0; BLOCK]; RUN]; TERMS]);
    for first in (0..tiles).step_by(RUN) {
        for (tile, terms) in (first..tiles).zip(cast_slice_mut(&mut words).chunks_exact_mut(TERMS * depth)) {
            for block in 0..depth {
                terms_of(&rows[2 * tile * depth + block..], [depth, stride], &mut terms[block..]);
            }
        }
        for (block, factors) in factors.chunks_exact(TERMS * pairs).enumerate() {
            for (term, weights) in factors.chunks_exact(pairs).enumerate() {
                let starts = std::array::from_fn(|tile| (tile * TERMS + term) * pairs);
                let biases =
                    if term == MIDDLE { step.biases[block].map(|bias| bias << 2) } else { [0; BLOCK] };
                products[term] =
                    sums(&Patch { words: &words, starts, stride: 0, span: pairs, weights, biases });
            }
            for (own, tile) in (first..tiles).enumerate().take(RUN) {
                for (corner, sums) in results(&products, own).iter().enumerate() {
                    band.store([2 * tile + corner % 2, corner / 2], block, sums);
                }
            }
        }
    }
}

/// From one block of channels of the 4×4 pixels under a tile, which lie `across` and `down` apart.
#[inline(always)]
fn terms_of(pixels: &[[i16; BLOCK]], [across, down]: [usize; 2], terms: &mut [[i16; BLOCK]]) {
    #[inline(always)]
    fn along([a, b, c, d]: [[i16; BLOCK]; 4]) -> [[i16; BLOCK]; 4] {
        let mut terms = [[0; BLOCK]; 4];
        for lane in 0..BLOCK {
            terms[0][lane] = a[lane] - c[lane];
            terms[1][lane] = b[lane] + c[lane];
            terms[2][lane] = c[lane] - b[lane];
            terms[3][lane] = b[lane] - d[lane];
        }
        terms
    }
    let mut rows = [[[0; BLOCK]; 4]; 4];
    for (y, row) in rows.iter_mut().enumerate() {
        let line = &pixels[y * down..][..=3 * across];
        *row = along([line[0], line[across], line[2 * across], line[3 * across]]);
    }
    for x in 0..4 {
        for (y, term) in along([rows[0][x], rows[1][x], rows[2][x], rows[3][x]]).into_iter().enumerate() {
            terms[(4 * y + x) * across] = term;
        }
    }
}

/// Four times the sums of one tile's results.
#[inline(always)]
fn results<const RUN: usize>(products: &[Sums<RUN>; TERMS], tile: usize) -> Sums<4> {
    #[inline(always)]
    fn along([a, b, c, d]: Sums<4>) -> Sums<2> {
        let mut sums = [[0; BLOCK]; 2];
        for lane in 0..BLOCK {
            sums[0][lane] = a[lane].wrapping_add(b[lane]).wrapping_add(c[lane]);
            sums[1][lane] = b[lane].wrapping_sub(c[lane]).wrapping_sub(d[lane]);
        }
        sums
    }
    let mut rows = [[[0; BLOCK]; 2]; 4];
    for (row, [a, b, c, d]) in rows.iter_mut().zip(products.as_chunks().0) {
        *row = along([a[tile], b[tile], c[tile], d[tile]]);
    }
    let [top_left, bottom_left] = along([rows[0][0], rows[1][0], rows[2][0], rows[3][0]]);
    let [top_right, bottom_right] = along([rows[0][1], rows[1][1], rows[2][1], rows[3][1]]);
    [top_left, top_right, bottom_left, bottom_right]
}
