//! The host side of `convolve.wgsl`. The input goes up, and only the two outputs come back.

use bytemuck::{Pod, Zeroable};

use super::{
    Tensor,
    plan::{PLAN, sizes},
};
use crate::{
    Result,
    gpu::{Gpu, Kernel, kernel},
};

pub(super) const CONVOLVE: Kernel = kernel!("net/convolve");
const LANES: u32 = 64;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Layer {
    pub width: u32,
    pub height: u32,
    pub pairs: u32,
    pub blocks: u32,
    pub side: u32,
    pub stride: u32,
    pub lead: u32,
    pub spread: u32,
    pub least: i32,
    pub has_base: u32,
}

pub(super) fn run(gpu: &Gpu, input: &Tensor) -> Result<[Tensor; 2]> {
    let sizes = sizes(input.size);
    let (mut tensors, mut kernels) =
        (vec![(gpu.upload("net input", &input.words)?, input.pairs)], Vec::new());
    for (step, &size) in PLAN.iter().zip(&sizes[1..]) {
        let (results, (source, pairs)) = (size.in_blocks(step.spread), &tensors[step.input]);
        let layer = Layer {
            width: results.width,
            height: results.height,
            pairs: *pairs as u32,
            blocks: step.biases.len() as u32,
            side: step.side,
            stride: step.stride,
            lead: step.lead(),
            spread: step.spread,
            least: step.least().into(),
            has_base: step.base.is_some().into(),
        };
        let output = gpu.storage("net layer", 4 * Tensor::words_for(size, step.channels() / 2) as u64)?;
        let (weights, biases) = (gpu.upload("weights", &step.weights)?, gpu.upload("biases", &step.biases)?);
        let (shape, base) = (gpu.uniform("layer", &layer)?, &tensors[step.base.unwrap_or(step.input)].0);
        let bound = gpu.bind(&CONVOLVE, &[&shape, &weights, &biases, source, base, &output])?;
        kernels.push((bound, (results.area() as u32).div_ceil(LANES) * layer.blocks));
        tensors.push((output, step.channels() / 2));
    }
    let mut batch = gpu.batch();
    kernels.iter().for_each(|(kernel, workgroups)| batch.dispatch(kernel, *workgroups));
    batch.submit()?;
    let read = |index: usize| {
        let (buffer, pairs) = &tensors[index];
        gpu.batch().read_all(buffer).map(|words| Tensor {
            size: sizes[index],
            pairs: *pairs,
            words: words.to_vec(),
        })
    };
    let outputs = [read(PLAN.len() - 1)?, read(PLAN.len())?];
    // A browser would keep them until it next collects garbage, which a camera's frames can outrun.
    tensors.iter().for_each(|(buffer, _)| buffer.destroy());
    Ok(outputs)
}
