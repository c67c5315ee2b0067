//! The automaton's frames on the device. The host side of `shaders/automaton/generation.wgsl`.

use wgpu::Buffer;

use crate::{
    Result, Size,
    automaton::{Cell, MachineState, TILE},
    gpu::{Gpu, Kernel, Mapped, PingPong, Sweep, Tiling, kernel},
};

const GENERATION: Kernel = kernel!("automaton/generation", "automaton/cell", "gpu/tiles");

pub(crate) struct Generations {
    gpu: Gpu,
    frames: PingPong,
    machine: Buffer,
    /// Generations run in this machine state. An old state is likely to go on, so its batches start larger.
    age: u64,
}

/// The current frame: one word a cell as in `shaders/automaton/cell.wgsl`, `stride` cells a row.
#[cfg(feature = "viewer")]
pub(crate) struct DeviceCells<'a> {
    pub buffer: &'a Buffer,
    pub stride: u32,
}

impl Generations {
    pub fn new(gpu: &Gpu, tiles: Size, first_frame: &[u32]) -> Result<Self> {
        let tiling = Tiling {
            tiles,
            side: TILE,
            rows: tiles.height * TILE,
            row_bytes: u64::from(tiles.width * TILE) * 4,
        };
        let machine = gpu.uniform("machine state", &0i32)?;
        let frames = PingPong::new(gpu, &GENERATION, tiling, &machine, None)?;
        gpu.write(frames.current(), 0, first_frame)?;
        Ok(Self { gpu: gpu.clone(), frames, machine, age: 0 })
    }

    pub fn enter(&mut self, state: MachineState) -> Result<()> {
        self.age = 0;
        self.gpu.write(&self.machine, 0, &[state.number()])?;
        self.frames.wake_all()
    }

    pub fn sweep(&mut self, limit: u64) -> Result<Vec<Sweep>> {
        let sweeps = self.frames.run(self.age / 4, limit, |_| Ok(()))?;
        self.age += sweeps.len() as u64;
        Ok(sweeps)
    }

    pub fn current(&self) -> &Buffer {
        self.frames.current()
    }

    pub fn frame(&self) -> Result<Mapped<Cell>> {
        self.gpu.batch().read_all(self.current())
    }
}
