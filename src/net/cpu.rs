//! The CPU twin of `convolve.wgsl`.

use rayon::prelude::*;

use super::{
    Tensor,
    plan::{BLOCK, PLAN, Step, sizes},
};
use crate::{Error, Result, Watch};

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
        let band = bytemuck::cast_slice_mut(band);
        #[cfg(target_arch = "x86_64")]
        if super::x86::fill(&row, band) {
            return;
        }
        cfg_select! {
            all(target_arch = "wasm32", target_feature = "simd128") => row.fill(band, super::wasm::sums),
            _ => row.fill::<4>(band, sums),
        }
    });
}

/// One row of results.
pub(super) struct Row<'a> {
    step: &'a Step,
    input: &'a Tensor,
    y: usize,
    base: Option<&'a [[i16; BLOCK]]>,
}

/// What one block of outputs is summed from, for `RUN` pixels whose sums stay in registers together.
pub(super) struct Patch<'a, const RUN: usize> {
    /// The input from the first row under the kernel, and where each pixel's part of that row begins.
    pub words: &'a [u32],
    pub starts: [usize; RUN],
    pub stride: usize,
    /// Words under one row of the kernel.
    pub span: usize,
    pub weights: &'a [Weights],
    pub biases: [i32; BLOCK],
}

impl<const RUN: usize> Patch<'_, RUN> {
    /// Each row of the kernel: its weights, and the words under it in each pixel.
    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = (&[Weights], [&[u32]; RUN])> {
        self.weights.chunks_exact(self.span).enumerate().map(
            #[inline(always)]
            |(row, weights)| {
                let mut lines = [&self.words[..0]; RUN];
                for (pixel, line) in lines.iter_mut().enumerate() {
                    *line = &self.words[row * self.stride + self.starts[pixel]..][..weights.len()];
                }
                (weights, lines)
            },
        )
    }
}

impl Row<'_> {
    #[inline(always)]
    pub fn fill<const RUN: usize>(
        &self,
        band: &mut [[i16; BLOCK]],
        sums: impl Fn(&Patch<RUN>) -> [[i16; BLOCK]; RUN],
    ) {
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
                let (starts, span) = (std::array::from_fn(start), side * input.pairs);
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

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
#[inline(always)]
pub(super) fn sums<const RUN: usize>(patch: &Patch<RUN>) -> [[i16; BLOCK]; RUN] {
    let mut sums = [patch.biases; RUN];
    for (weights, lines) in patch.rows() {
        for (sums, line) in sums.iter_mut().zip(lines) {
            for (weights, &word) in weights.iter().zip(line) {
                let [first, second] = bytemuck::cast::<u32, [i16; 2]>(word).map(i32::from);
                for (sum, &[a, b]) in sums.iter_mut().zip(weights) {
                    *sum = sum.wrapping_add(first * i32::from(a)).wrapping_add(second * i32::from(b));
                }
            }
        }
    }
    sums.map(|sums| {
        sums.map(|sum| (sum >> super::plan::WEIGHT_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    })
}
