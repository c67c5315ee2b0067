//! The net as a list of convolutions, with the weights laid out as both backends read them.

use std::sync::LazyLock;

use super::tiles;
use crate::Size;

/// Output channels that are summed together.
pub(super) const BLOCK: usize = 16;

/// A weight has so many bits after the point.
pub(super) const WEIGHT_BITS: u32 = 12;

/// No value is larger than this, so that a sum of four fits 16 bits.
pub(super) const MOST: i16 = i16::MAX / 4;

/// A pair of inputs' weights for each output of a block.
pub(super) type Weights = [[i16; 2]; BLOCK];

const LEVELS: usize = 5;

pub(super) static PLAN: LazyLock<Vec<Step>> = LazyLock::new(|| plan(include_bytes!("weights.bin")));

/// One convolution. Tensor 0 is the net's input, and step `n` makes tensor `n + 1`.
#[derive(Default)]
pub(super) struct Step {
    pub input: usize,
    /// A tensor that is added to the result.
    pub base: Option<usize>,
    /// Whether a negative result becomes zero, before the base is added.
    pub rectified: bool,
    /// Each result fills a square of this side.
    pub spread: u32,
    pub side: u32,
    pub stride: u32,
    /// One for each output, in whole blocks, with the rounding of the sum.
    pub biases: Vec<[i32; BLOCK]>,
    /// By block, row, column and pair of inputs.
    pub weights: Vec<Weights>,
    /// What stands for them in [`tiles`], if the step can be taken that way.
    pub tile_factors: Option<Vec<Weights>>,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub weight_count: u64,
}

impl Step {
    /// The first row and column under the kernel, counted from the border.
    pub fn lead(&self) -> u32 {
        1 - (self.side - 1) / 2
    }

    /// The lowest result, before the base is added.
    pub fn least(&self) -> i16 {
        if self.rectified { 0 } else { i16::MIN }
    }

    pub fn channels(&self) -> usize {
        self.biases.len() * BLOCK
    }
}

/// The size of each tensor.
pub(super) fn sizes(input: Size) -> Vec<Size> {
    let mut sizes = vec![input];
    for step in PLAN.iter() {
        let Size { width, height } = sizes[step.input].in_blocks(step.stride);
        sizes.push(Size::new(width * step.spread, height * step.spread));
    }
    sizes
}

/// `Net.forward` of `training/net.py`. The last two steps make the outputs.
fn plan(file: &[u8]) -> Vec<Step> {
    let numbers: Vec<i16> = file.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect();
    let mut rest = &numbers[..];
    let [mut down, mut encode, mut deepen, mut narrow, mut decode, mut heads] =
        [5, 4, 3, 4, 4, 2].map(|count| Vec::from_iter((0..count).map(|_| layer(&mut rest))));
    let mut steps = Vec::new();
    let mut add = |layer: &mut Step, input, base, rectified, spread| {
        steps.push(Step { input, base, rectified, spread, ..std::mem::take(layer) });
        steps.len()
    };
    let (mut x, mut skips) = (0, Vec::new());
    for level in 0..LEVELS {
        x = add(&mut down[level], x, None, true, 1);
        for (layers, from) in [(&mut encode, 1), (&mut deepen, 2)].into_iter().filter(|own| level >= own.1) {
            x = add(&mut layers[level - from], x, Some(x), true, 1);
        }
        skips.push(x);
    }
    for level in (1..LEVELS - 1).rev() {
        x = add(&mut narrow[level], x, Some(skips[level]), false, 2);
        x = add(&mut decode[level], x, Some(x), true, 1);
    }
    let fine = add(&mut narrow[0], x, Some(skips[0]), false, 2);
    let fine = add(&mut decode[0], fine, None, true, 1);
    add(&mut heads[0], fine, None, false, 1);
    add(&mut heads[1], x, None, false, 1);
    steps
}

/// Takes one layer off the front of the file's numbers.
fn layer(rest: &mut &[i16]) -> Step {
    let mut take = |count| rest.split_off(..count).expect("weights.bin holds every layer");
    let header = take(4);
    let [outputs, side, inputs, stride] = std::array::from_fn(|index| header[index] as usize);
    let (taps, blocks) = (side * side * inputs, outputs.div_ceil(BLOCK));
    let mut step = Step {
        side: side as u32,
        stride: stride as u32,
        biases: vec![[0; BLOCK]; blocks],
        weights: vec![[[0; 2]; BLOCK]; blocks * taps / 2],
        weight_count: (outputs * taps) as u64,
        ..Step::default()
    };
    for (sum, &bias) in step.biases.as_flattened_mut().iter_mut().zip(take(outputs)) {
        // The file's biases have one more bit after the point than values have.
        *sum = (i32::from(bias) + 1) << (WEIGHT_BITS - 1);
    }
    for output in 0..outputs {
        for (slot, &pair) in
            step.weights[output / BLOCK * taps / 2..].iter_mut().zip(take(taps).as_chunks().0)
        {
            slot[output % BLOCK] = pair;
        }
    }
    step.tile_factors = (side == 3 && stride == 1).then(|| tiles::factors(&step.weights, inputs / 2));
    step
}
