//! Labels the faces and judges the runs between them. The host side of `shaders/search/face_*.wgsl` and
//! `shaders/search/cuts.wgsl`.

use super::moves::DeviceMaze;
use crate::{
    Result,
    gpu::{Kernel, Pending, kernel},
};

pub(super) const FACE_COUNT: Kernel =
    kernel!("search/face_count", "search/maze", "search/numbering", "search/corners");
pub(super) const FACE_JOIN: Kernel = kernel!("search/face_join", "search/maze", "search/corners");
pub(super) const FACE_FLATTEN: Kernel = kernel!("search/face_flatten");
pub(super) const CUTS: Kernel = kernel!("search/cuts", "search/maze", "search/corners");
/// A label has 31 bits for its parent.
const MOST_STRETCHES: u32 = (1 << 31) - 1;

/// At most so many stretches begin in a word of corners.
const STRETCHES_A_WORD: u32 = 17;
/// Room for so many labels costs less than waiting for their count.
const MOST_UNCOUNTED_BYTES: u64 = 64 << 20;

/// Cuts that are being made. They close the moves that no shortest route uses.
pub(super) struct Cuts {
    separated: Pending<u32>,
    forced: wgpu::Buffer,
}

impl Cuts {
    /// The moves of the runs that every shortest route crosses, or `None` if a wall surrounds one endpoint.
    pub fn forced(self) -> Result<Option<wgpu::Buffer>> {
        Ok((self.separated.wait()?[0] == 0).then_some(self.forced))
    }
}

impl DeviceMaze {
    /// `None` if the labels do not fit one binding.
    pub fn cut(&self) -> Result<Option<Cuts>> {
        let gpu = &self.gpu;
        let (corner_bytes, corner_groups) =
            (u64::from(self.corner_words) * 8, self.corner_words.div_ceil(256));
        if corner_bytes.max(self.tiling.bytes()) > gpu.binding_limit {
            return Ok(None);
        }
        let (total, stretches) = (gpu.storage("stretch count", 4)?, gpu.storage("stretches", corner_bytes)?);
        let count = gpu.bind(&FACE_COUNT, &[&total, &self.settings, &self.open, &stretches])?;
        let mut batch = gpu.batch();
        batch.dispatch(&count, corner_groups);
        let most = u64::from(self.corner_words) * u64::from(STRETCHES_A_WORD);
        let total = match 4 * most <= MOST_UNCOUNTED_BYTES.min(gpu.binding_limit) {
            true => batch.submit().map(|_| most as u32)?,
            false => batch.read_all::<u32>(&total)?[0],
        };
        if u64::from(total) * 4 > gpu.binding_limit || total > MOST_STRETCHES {
            return Ok(None);
        }

        let (labels, separated) =
            (gpu.storage("labels", u64::from(total) * 4)?, gpu.storage("separated", 4)?);
        let forced = gpu.storage("forced moves", self.tiling.bytes())?;
        let join = gpu.bind(&FACE_JOIN, &[&self.settings, &self.open, &stretches, &labels, &separated])?;
        let flatten = gpu.bind(&FACE_FLATTEN, &[&labels])?;
        let cuts =
            gpu.bind(&CUTS, &[&self.settings, &self.open, &stretches, &labels, &self.moves, &forced])?;
        let mut batch = gpu.batch();
        batch.dispatch(&join, corner_groups);
        let separated = batch.read::<u32>(&separated, 0..4)?;
        let mut batch = gpu.batch();
        batch.dispatch(&flatten, total.div_ceil(256));
        batch.dispatch(&cuts, self.words.div_ceil(64));
        batch.submit()?;
        Ok(Some(Cuts { separated, forced }))
    }
}
