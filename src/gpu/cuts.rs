//! Labels the faces and judges the runs between them. The host side of `shaders/face_*.wgsl` and
//! `shaders/cuts.wgsl`.

use super::{
    Kernel, kernel,
    maze::{DeviceMaze, Planes},
};
use crate::Result;

const FACE_COUNT: Kernel = kernel!("face_count", "maze", "numbering", "corners");
const FACE_JOIN: Kernel = kernel!("face_join", "maze", "corners");
const FACE_FLATTEN: Kernel = kernel!("face_flatten");
const CUTS: Kernel = kernel!("cuts", "maze", "corners");
/// A label has 31 bits for its parent.
const MOST_STRETCHES: u32 = (1 << 31) - 1;

/// What the cuts found.
pub(crate) enum Cuts {
    /// The labels do not fit one binding, and nothing was changed.
    TooLarge,
    /// A wall surrounds one endpoint.
    Separated,
    /// The moves that no shortest route uses are closed.
    Made(Forced),
}

/// The moves of the runs that every shortest route crosses.
pub(crate) struct Forced(wgpu::Buffer);

impl Forced {
    pub fn read(&self, maze: &DeviceMaze) -> Result<Planes> {
        maze.read_planes(&self.0)
    }
}

impl DeviceMaze {
    pub fn cut(&self) -> Result<Cuts> {
        let gpu = &self.gpu;
        let (corner_bytes, corner_groups) =
            (u64::from(self.corner_words) * 8, self.corner_words.div_ceil(256));
        if corner_bytes.max(self.tiling.bytes()) > gpu.binding_limit {
            return Ok(Cuts::TooLarge);
        }
        let (total, stretches) = (gpu.storage("stretch count", 4)?, gpu.storage("stretches", corner_bytes)?);
        let count = gpu.bind(&FACE_COUNT, &[&total, &self.settings, &self.open, &stretches])?;
        let mut batch = gpu.batch();
        batch.dispatch(&count, corner_groups);
        let total = batch.read_all::<u32>(&total)?[0];
        if u64::from(total) * 4 > gpu.binding_limit || total > MOST_STRETCHES {
            return Ok(Cuts::TooLarge);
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
        Ok(if separated.wait()?[0] == 0 { Cuts::Made(Forced(forced)) } else { Cuts::Separated })
    }
}
