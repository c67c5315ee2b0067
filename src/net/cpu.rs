//! The CPU twin of `convolve.wgsl`.

use rayon::prelude::*;

use super::{
    Tensor,
    plan::{BLOCK, PLAN, Step, WEIGHT_BITS, sizes},
};
use crate::{Error, Result, Watch};

/// Pixels whose sums stay in registers together.
const RUN: usize = 4;

/// Less work than this is done before another core would wake.
const MULTIPLY_ADDS_A_TASK: usize = 1 << 20;

type Weights = [[i16; 2]; BLOCK];

pub(super) fn run(input: Tensor, watch: &Watch) -> Result<[Tensor; 2]> {
    let (sizes, mut tensors) = (sizes(input.size), vec![input]);
    for (index, step) in PLAN.iter().enumerate() {
        if watch.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let mut output = Tensor::zeros(sizes[index + 1], step.channels());
        convolve(step, &tensors[step.input], step.base.map(|base| &tensors[base]), &mut output);
        tensors.push(output);
        for used in step.base.into_iter().chain([step.input]) {
            if !PLAN[index + 1..].iter().any(|later| later.input == used || later.base == Some(used)) {
                tensors[used].words = Vec::new();
            }
        }
    }
    Ok(tensors.split_off(PLAN.len() - 1).try_into().expect("two steps follow"))
}

fn convolve(step: &Step, input: &Tensor, base: Option<&Tensor>, output: &mut Tensor) {
    let (stride, spread) = (output.stride(), step.spread as usize);
    let size = input.size.in_blocks(step.stride);
    let row_work = size.width as usize * step.weights.len() * 2 * BLOCK;
    let bands = output.words[stride..].par_chunks_mut(spread * stride).take(size.height as usize).enumerate();
    bands.with_min_len(MULTIPLY_ADDS_A_TASK.div_ceil(row_work)).for_each(|(y, band)| {
        let base = base.map(|base| bytemuck::cast_slice(&base.words[(1 + y * spread) * stride..]));
        let row = Row { step, input, y, base };
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            return unsafe { avx2::fill(&row, bytemuck::cast_slice_mut(band)) };
        }
        row.fill(bytemuck::cast_slice_mut(band), sums);
    });
}

/// One row of results.
struct Row<'a> {
    step: &'a Step,
    input: &'a Tensor,
    y: usize,
    base: Option<&'a [[i16; BLOCK]]>,
}

/// What [`RUN`] pixels and one block of outputs are summed from.
pub(super) struct Patch<'a> {
    /// The input from the first row under the kernel, and where each pixel's part of that row begins.
    pub words: &'a [u32],
    pub starts: [usize; RUN],
    pub stride: usize,
    /// Words under one row of the kernel.
    pub span: usize,
    pub weights: &'a [Weights],
    pub biases: [i32; BLOCK],
}

impl Patch<'_> {
    /// Calls `add` with each pair's weights, and that pair in each pixel.
    #[inline(always)]
    fn for_each(&self, mut add: impl FnMut(&Weights, [u32; RUN])) {
        for (row, weights) in self.weights.chunks_exact(self.span).enumerate() {
            let line = |pixel: usize| &self.words[row * self.stride + self.starts[pixel]..][..self.span];
            let (a, b, c, d) = (line(0), line(1), line(2), line(3));
            for pair in 0..self.span {
                add(&weights[pair], [a[pair], b[pair], c[pair], d[pair]]);
            }
        }
    }
}

impl Row<'_> {
    #[inline(always)]
    fn fill(&self, band: &mut [[i16; BLOCK]], sums: impl Fn(&Patch) -> [[i16; BLOCK]; RUN]) {
        let Self { step, input, y, base } = *self;
        let [side, stride, spread, lead] =
            [step.side, step.stride, step.spread, step.lead()].map(|n| n as usize);
        let (width, blocks) = (input.size.width as usize / stride, step.biases.len());
        let words = &input.words[(y * stride + lead) * input.stride()..];
        let (least, band_stride) = (if step.rectified { 0 } else { i16::MIN }, band.len() / spread);
        let by_block = step.weights.chunks_exact(step.weights.len() / blocks).zip(&step.biases);
        for (block, (weights, &biases)) in by_block.enumerate() {
            for first in (0..width).step_by(RUN) {
                // A short last run repeats its last pixel.
                let start = |pixel: usize| ((first + pixel).min(width - 1) * stride + lead) * input.pairs;
                let (starts, span) = ([start(0), start(1), start(2), start(3)], side * input.pairs);
                let results = sums(&Patch { words, starts, stride: input.stride(), span, weights, biases });
                for (x, result) in (first..width).zip(&results) {
                    for copy in 0..spread * spread {
                        let at = (copy >> 1) * band_stride + (1 + x * spread + (copy & 1)) * blocks + block;
                        let under = base.map_or([0; BLOCK], |base| base[at]);
                        let mut sum = [0; BLOCK];
                        for lane in 0..BLOCK {
                            sum[lane] = result[lane].max(least).saturating_add(under[lane]);
                        }
                        band[at] = sum;
                    }
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn sums(patch: &Patch) -> [[i16; BLOCK]; RUN] {
    let mut sums = [patch.biases; RUN];
    patch.for_each(|weights, words| {
        for (sums, word) in sums.iter_mut().zip(words) {
            let [first, second] = bytemuck::cast::<u32, [i16; 2]>(word).map(i32::from);
            for (sum, &[a, b]) in sums.iter_mut().zip(weights) {
                *sum = sum.wrapping_add(first * i32::from(a)).wrapping_add(second * i32::from(b));
            }
        }
    });
    sums.map(|sums| sums.map(|sum| (sum >> WEIGHT_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16))
}

/// The compiler does not find the paired multiply-add, which doubles the speed.
#[cfg(target_arch = "x86_64")]
pub(super) mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{BLOCK, Patch, RUN, Row, WEIGHT_BITS};

    #[target_feature(enable = "avx2")]
    pub(super) fn fill(row: &Row, band: &mut [[i16; BLOCK]]) {
        row.fill(band, |patch| sums(patch));
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn sums(patch: &Patch) -> [[i16; BLOCK]; RUN] {
        let mut sums: [[__m256i; 2]; RUN] = [cast(patch.biases); RUN];
        patch.for_each(|weights, words| {
            let [low, high]: [__m256i; 2] = cast(*weights);
            for pixel in 0..RUN {
                let pair = _mm256_set1_epi32(words[pixel] as i32);
                sums[pixel][0] = _mm256_add_epi32(sums[pixel][0], _mm256_madd_epi16(low, pair));
                sums[pixel][1] = _mm256_add_epi32(sums[pixel][1], _mm256_madd_epi16(high, pair));
            }
        });
        let narrowed = |[low, high]: [__m256i; 2]| {
            const BITS: i32 = WEIGHT_BITS as i32;
            let packed = _mm256_packs_epi32(_mm256_srai_epi32::<BITS>(low), _mm256_srai_epi32::<BITS>(high));
            cast(_mm256_permute4x64_epi64::<0b11_01_10_00>(packed))
        };
        [narrowed(sums[0]), narrowed(sums[1]), narrowed(sums[2]), narrowed(sums[3])]
    }
}
