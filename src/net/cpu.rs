//! The CPU twin of `convolve.wgsl`.

use rayon::prelude::*;

use super::{
    Tensor,
    plan::{BLOCK, MOST, PLAN, Step, WEIGHT_BITS, Weights, sizes},
    tiles,
};
use crate::{Error, Result, Watch};

/// Less work than this is done before another core would wake.
const MULTIPLY_ADDS_A_TASK: usize = 1 << 20;

/// One block of outputs for each of `RUN` pixels.
pub(super) type Sums<const RUN: usize> = [[i32; BLOCK]; RUN];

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
    let is_even = output.size.width.is_multiple_of(2) && output.size.height.is_multiple_of(2);
    let factors = step.tile_factors.as_deref().filter(|_| is_even);
    let (stride, rows) = (output.stride(), if factors.is_some() { 2 } else { step.spread as usize });
    let work = output.size.width as usize * step.weights.len() * 2 * BLOCK;
    let bands = output.words[stride..].par_chunks_mut(rows * stride).take(output.size.height as usize / rows);
    bands.enumerate().with_min_len(MULTIPLY_ADDS_A_TASK.div_ceil(work)).for_each(|(index, results)| {
        let base = base.map(|base| bytemuck::cast_slice(&base.words[(1 + index * rows) * stride..]));
        let (results, stride) = (bytemuck::cast_slice_mut(results), 2 * stride / BLOCK);
        let mut band = Band { step, factors, input, index, base, results, stride };
        #[cfg(target_arch = "x86_64")]
        if super::x86::fill(&mut band) {
            return;
        }
        cfg_select! {
            all(target_arch = "wasm32", target_feature = "simd128") => band.fill(super::wasm::sums),
            _ => band.fill::<4>(sums),
        }
    });
}

/// The one or two rows of the output that are made together.
pub(super) struct Band<'a> {
    pub step: &'a Step,
    /// Set if they are made in [`tiles`].
    factors: Option<&'a [Weights]>,
    pub input: &'a Tensor,
    pub index: usize,
    base: Option<&'a [[i16; BLOCK]]>,
    results: &'a mut [[i16; BLOCK]],
    /// Blocks in a row.
    stride: usize,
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

impl Band<'_> {
    #[inline(always)]
    pub fn fill<const RUN: usize>(&mut self, sums: impl Fn(&Patch<RUN>) -> Sums<RUN>) {
        if let Some(factors) = self.factors {
            return tiles::fill(self, factors, sums);
        }
        let (step, input) = (self.step, self.input);
        let [side, stride, spread, lead] =
            [step.side, step.stride, step.spread, step.lead()].map(|n| n as usize);
        let width = input.size.width as usize / stride;
        let words = &input.words[(self.index * stride + lead) * input.stride()..];
        let by_block = step.weights.chunks_exact(step.weights.len() / step.biases.len()).zip(&step.biases);
        for (block, (weights, &biases)) in by_block.enumerate() {
            for first in (0..width).step_by(RUN) {
                // A short last run repeats its last pixel.
                let start = |pixel: usize| ((first + pixel).min(width - 1) * stride + lead) * input.pairs;
                let (starts, span) = (std::array::from_fn(start), side * input.pairs);
                let sums = sums(&Patch { words, starts, stride: input.stride(), span, weights, biases });
                for (x, mut sums) in (first..width).zip(sums) {
                    sums.iter_mut().for_each(|sum| *sum <<= 2);
                    for copy in 0..spread * spread {
                        self.store([x * spread + copy % 2, copy / 2], block, &sums);
                    }
                }
            }
        }
    }

    /// Writes one block of a pixel, from four times its sums.
    #[inline(always)]
    pub fn store(&mut self, [x, y]: [usize; 2], block: usize, sums: &[i32; BLOCK]) {
        let at = y * self.stride + (1 + x) * self.step.biases.len() + block;
        let (under, least) = (self.base.map_or([0; BLOCK], |base| base[at]), self.step.least());
        let mut values = [0; BLOCK];
        for lane in 0..BLOCK {
            let value = (sums[lane] >> (WEIGHT_BITS + 2)).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            values[lane] = value.max(least).saturating_add(under[lane]).clamp(-MOST, MOST);
        }
        self.results[at] = values;
    }
}

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
#[inline(always)]
pub(super) fn sums<const RUN: usize>(patch: &Patch<RUN>) -> Sums<RUN> {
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
    sums
}
