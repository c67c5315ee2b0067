//! The host side of `purest.wgsl`.

use crate::{
    Result,
    gpu::{Gpu, Kernel, kernel},
    vision::purest::GROUP,
};

const PUREST: Kernel = kernel!("vision/purest");

/// The three keys of each group of cells, uploaded in bands that fit one binding.
pub(super) fn purest(gpu: &Gpu, cells: &[[u8; 4]]) -> Result<Vec<[u32; 3]>> {
    let groups_a_band = (gpu.binding_limit.min(32 << 20) as usize / (4 * GROUP)).max(1);
    let mut keys = Vec::new();
    for band in cells.chunks(groups_a_band * GROUP) {
        let groups = band.len().div_ceil(GROUP);
        let found = gpu.storage("purest keys", 12 * groups as u64)?;
        let kernel = gpu.bind(&PUREST, &[&gpu.upload("cells", band)?, &found])?;
        let mut batch = gpu.batch();
        batch.dispatch(&kernel, groups as u32);
        keys.extend_from_slice(&batch.read_all::<[u32; 3]>(&found)?);
    }
    Ok(keys)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_its_twin_in_any_bands() {
        let mut random = fastrand::Rng::with_seed(1);
        for (count, limit) in [(1, 1 << 20), (GROUP, 1 << 20), (5 * GROUP + 77, 8 * GROUP as u64)] {
            let mut colour = || if random.bool() { random.u32(..).to_le_bytes() } else { [255, 0, 0, 9] };
            let cells: Vec<_> = (0..count).map(|_| colour()).collect();
            let gpu = Gpu::for_tests().with_binding_limit(limit);
            assert_eq!(purest(&gpu, &cells).unwrap(), crate::vision::purest::on_cpu(&cells));
        }
    }
}
