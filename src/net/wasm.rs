//! The inner loop of [`cpu`](super::cpu) with WebAssembly's multiply-adds of pairs.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::cpu::{Patch, Sums};

/// Two pixels' sums take eight of x86's sixteen registers, and a third's would spill.
#[inline(always)]
pub(super) fn sums(patch: &Patch<2>) -> Sums<2> {
    let mut sums: [[v128; 4]; 2] = [cast(patch.biases); 2];
    for (weights, [left, right]) in patch.rows() {
        for ((&weights, &left), &right) in weights.iter().zip(left).zip(right) {
            let (weights, words): ([v128; 4], _) = (cast(weights), [u32x4_splat(left), u32x4_splat(right)]);
            for (quarter, weights) in weights.into_iter().enumerate() {
                for (sums, word) in sums.iter_mut().zip(words) {
                    sums[quarter] = i32x4_add(sums[quarter], i32x4_dot_i16x8(weights, word));
                }
            }
        }
    }
    cast(sums)
}
