//! A small convolutional net in 16-bit integers, so that every backend gives the same numbers.
//!
//! `training/net.py` defines the layers and writes `weights.bin`.

mod cpu;
mod gpu;
mod plan;
#[cfg(test)]
mod tests;
mod tiles;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use rayon::prelude::*;

use crate::{Result, Size, backend::Job};

pub(crate) const KERNELS: [crate::gpu::Kernel; 1] = [gpu::CONVOLVE];

/// The fixed point of a value.
pub(crate) const ONE: f32 = 128.0;

/// An input's sides are multiples of this.
pub(crate) const SIDE_STEP: u32 = 32;

/// Channels for each pixel, row-major, inside a border of one pixel of zeros.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Tensor {
    pub size: Size,
    /// Two channels a word, which one instruction multiplies and adds.
    pairs: usize,
    words: Vec<u32>,
}

impl Tensor {
    pub fn zeros(size: Size, channels: usize) -> Self {
        let zeros = rayon::iter::repeat_n(0, Self::words_for(size, channels / 2));
        Self { size, pairs: channels / 2, words: zeros.with_min_len(1 << 16).collect() }
    }

    fn words_for(size: Size, pairs: usize) -> usize {
        (size.width as usize + 2) * (size.height as usize + 2) * pairs
    }

    /// Words in a row, with its border.
    fn stride(&self) -> usize {
        (self.size.width as usize + 2) * self.pairs
    }

    /// The channels of each pixel in row `y`.
    pub fn row(&self, y: u32) -> std::slice::ChunksExact<'_, i16> {
        let words = &self.words[(y as usize + 1) * self.stride()..][self.pairs..self.stride() - self.pairs];
        bytemuck::cast_slice(words).chunks_exact(2 * self.pairs)
    }

    /// Each row's values, without the border.
    pub fn rows_mut(&mut self) -> impl IndexedParallelIterator<Item = &mut [i16]> {
        let (stride, pairs, height) = (self.stride(), self.pairs, self.size.height as usize);
        let rows = self.words[stride..].par_chunks_mut(stride).take(height);
        rows.map(move |row| bytemuck::cast_slice_mut(&mut row[pairs..stride - pairs]))
    }
}

/// From four channels a pixel: the net's outputs at half and at a quarter of the input's size.
pub(crate) fn run(input: Tensor, job: &Job) -> Result<[Tensor; 2]> {
    /// The net takes about as long over a pixel as a decoder does over this many.
    const EFFORT: u64 = 32;
    match job.gpu_for(EFFORT * input.size.area())? {
        Some(gpu) => gpu::run(&gpu, &input),
        None => cpu::run(input, &job.watch),
    }
}

/// The work that [`run`] does on an input of `size`, without the padding of its layers.
#[cfg(feature = "cli")]
pub(crate) fn multiply_adds(size: Size) -> u64 {
    let sizes = plan::sizes(size);
    let work =
        |step: &plan::Step| sizes[step.input].area() / u64::from(step.stride.pow(2)) * step.weight_count;
    plan::PLAN.iter().map(work).sum()
}
