//! The inner loop of [`cpu`](super::cpu) with multiply-adds of pairs, which the compiler does not find.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::cpu::{Band, Patch, Sums};

/// False if the processor has no such instruction.
pub(super) fn fill(band: &mut Band) -> bool {
    #[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
    fn wide(band: &mut Band) {
        band.fill(|patch| wide_sums(patch));
    }
    #[target_feature(enable = "avx2")]
    fn narrow(band: &mut Band) {
        band.fill(|patch| narrow_sums(patch));
    }
    if has_wide() {
        // SAFETY: the processor has these instructions.
        unsafe { wide(band) };
    } else if is_x86_feature_detected!("avx2") {
        // SAFETY: as above.
        unsafe { narrow(band) };
    } else {
        return false;
    }
    true
}

fn has_wide() -> bool {
    is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni")
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
fn wide_sums(patch: &Patch<8>) -> Sums<8> {
    let mut sums: [__m512i; 8] = [cast(patch.biases); 8];
    for (weights, [a, b, c, d, e, f, g, h]) in patch.rows() {
        for pair in 0..weights.len() {
            let add = |sum, word: u32| {
                _mm512_dpwssd_epi32(sum, cast(weights[pair]), _mm512_set1_epi32(word as i32))
            };
            sums = [
                add(sums[0], a[pair]),
                add(sums[1], b[pair]),
                add(sums[2], c[pair]),
                add(sums[3], d[pair]),
                add(sums[4], e[pair]),
                add(sums[5], f[pair]),
                add(sums[6], g[pair]),
                add(sums[7], h[pair]),
            ];
        }
    }
    cast(sums)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn narrow_sums(patch: &Patch<4>) -> Sums<4> {
    let mut sums: [[__m256i; 2]; 4] = [cast(patch.biases); 4];
    for (weights, [a, b, c, d]) in patch.rows() {
        for pair in 0..weights.len() {
            let [low, high]: [__m256i; 2] = cast(weights[pair]);
            let add = |[first, second]: [__m256i; 2], word: u32| {
                let word = _mm256_set1_epi32(word as i32);
                [
                    _mm256_add_epi32(first, _mm256_madd_epi16(low, word)),
                    _mm256_add_epi32(second, _mm256_madd_epi16(high, word)),
                ]
            };
            sums =
                [add(sums[0], a[pair]), add(sums[1], b[pair]), add(sums[2], c[pair]), add(sums[3], d[pair])];
        }
    }
    cast(sums)
}
