//! Contracts corridors into weighted edges. The host side of `shaders/search/junctions.wgsl` and
//! `shaders/search/corridors.wgsl`.

use crate::{
    Result,
    gpu::{Kernel, Mapped, kernel},
    search::{junctions::Junction, moves::DeviceMaze},
};

pub(in crate::search) const JUNCTIONS: Kernel =
    kernel!("search/junctions", "search/maze", "search/numbering");
pub(in crate::search) const CORRIDORS: Kernel = kernel!("search/corridors", "search/maze");

/// Junctions and the corridors between them, read back from the device.
pub(in crate::search) struct Graph {
    corridors: Mapped<[u32; 2]>,
    /// Where each junction is.
    pub cells: Mapped<[u32; 2]>,
}

impl Graph {
    /// The junctions at the start and the finish.
    pub fn ends(&self) -> [u32; 2] {
        self.corridors[0]
    }

    pub fn junctions(&self) -> &[Junction] {
        bytemuck::cast_slice(&self.corridors[1..])
    }
}

impl DeviceMaze {
    pub(in crate::search) fn most_junctions(&self) -> u64 {
        self.gpu.binding_limit / size_of::<Junction>() as u64 - 1
    }

    /// The graph of the open moves, or its count of junctions if that is over `most_junctions`.
    pub(in crate::search) fn contract(&self, most_junctions: u64) -> Result<Result<Graph, u32>> {
        let gpu = &self.gpu;
        let most_junctions = most_junctions.min(self.most_junctions());
        let (total, cells) =
            (gpu.storage("junction count", 4)?, gpu.storage("junction cells", most_junctions.max(1) * 8)?);
        let junctions = gpu.storage("junctions", self.tiling.bytes())?;
        let find = gpu.bind(&JUNCTIONS, &[&total, &self.settings, &self.moves, &junctions, &cells])?;
        let mut batch = gpu.batch();
        batch.dispatch(&find, self.words.div_ceil(256));
        let total = batch.read_all::<u32>(&total)?[0];
        if u64::from(total) > most_junctions {
            return Ok(Err(total));
        }

        let graph = gpu.storage("corridors", 8 + u64::from(total) * 32)?;
        let follow = gpu.bind(&CORRIDORS, &[&self.settings, &self.moves, &junctions, &cells, &graph])?;
        let mut batch = gpu.batch();
        batch.dispatch(&follow, (total * 4).div_ceil(64));
        let corridors = batch.read(&graph, 0..graph.size())?;
        let cells = gpu.batch().read(&cells, 0..u64::from(total) * 8)?;
        Ok(Ok(Graph { corridors: corridors.wait()?, cells: cells.wait()? }))
    }
}
