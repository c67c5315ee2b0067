use rayon::prelude::*;

use super::{
    gpu::{CONVOLVE, Layer},
    *,
};
use crate::gpu::{Gpu, assert_layout};

fn noise(size: Size, loudest: i16) -> Tensor {
    let mut input = Tensor::zeros(size, 4);
    input.rows_mut().enumerate().for_each(|(y, row)| {
        let mut random = fastrand::Rng::with_seed(y as u64);
        row.fill_with(|| random.i16(-loudest..=loudest));
    });
    input
}

#[test]
fn the_layer_matches_the_shader() {
    assert_layout!(
        CONVOLVE,
        Layer { width, height, pairs, blocks, side, stride, lead, spread, least, has_base }
    );
}

#[test]
fn both_backends_give_the_same_numbers_even_where_sums_overflow() {
    for (width, height, loudest) in [(32, 32, 400), (160, 96, 400), (64, 224, i16::MAX)] {
        let [on_cpu, on_gpu] = [Job::default(), Job::on(Gpu::for_tests())]
            .map(|job| run(noise(Size::new(width, height), loudest), &job).unwrap());
        assert!(on_cpu == on_gpu, "{width} by {height}");
        assert_eq!(on_cpu.each_ref().map(|output| output.size.width), [width / 2, width / 4]);
        assert!(on_cpu[0].row(0).any(|pixel| pixel[0] != 0));
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn the_vector_sums_equal_the_plain_ones() {
    assert!(is_x86_feature_detected!("avx2"));
    for loudest in [300, i16::MAX] {
        let (input, step) = (noise(Size::new(64, 8), loudest), &plan::PLAN[0]);
        let (weights, biases) = (&step.weights[..32], step.biases[0]);
        let patch = cpu::Patch {
            words: &input.words,
            starts: [0, 4, 8, 12],
            stride: input.stride(),
            span: 8,
            weights,
            biases,
        };
        // SAFETY: the processor has AVX2.
        assert_eq!(unsafe { x86::narrow_sums(&patch) }, cpu::sums(&patch));
    }
}
