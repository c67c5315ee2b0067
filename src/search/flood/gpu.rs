//! The bit-packed flood from the finish. The host side of `shaders/search/flood.wgsl`.

use crate::{
    Point, Result, Stage, Watch,
    automaton::MachineState,
    gpu::{Kernel, PingPong, kernel},
    search::moves::{BitPairs, DeviceMaze},
};

pub(in crate::search) const FLOOD: Kernel =
    kernel!("search/flood", "search/maze", "gpu/tiles", "gpu/due_tiles");
const GENERATIONS_A_ROUND: u64 = 32;

/// A flood that has run.
pub(in crate::search) struct Flood<'a> {
    maze: &'a DeviceMaze,
    frames: PingPong,
    /// `Retrace` once the start is reached, `Failed` if it cannot be, and `Seek` if the limit came first.
    pub state: MachineState,
    pub generations: u64,
}

impl<'a> Flood<'a> {
    /// Floods for at most `limit` generations, rounded down to whole rounds.
    pub fn run(maze: &'a DeviceMaze, limit: u64, watch: &Watch) -> Result<Self> {
        let (finish, side) = (maze.finish, maze.tiling.side);
        let mut frames = PingPong::new(&maze.gpu, &FLOOD, maze.tiling, &maze.settings, Some(&maze.moves))?;
        let seed = u64::from(finish.y) * maze.tiling.row_bytes + u64::from(finish.x / 32) * 8;
        maze.gpu.write(frames.current(), seed, &[1u32 << (finish.x % 32)])?;
        frames.wake_around(Point::new(finish.x / side, finish.y / side))?;

        let fewest = u64::from(maze.start.manhattan(finish)).div_ceil(GENERATIONS_A_ROUND);
        let report = |rounds| watch.report(Stage::Search, rounds * GENERATIONS_A_ROUND, None);
        let sweeps = frames.run(fewest, limit / GENERATIONS_A_ROUND, report)?;
        let state = sweeps.iter().fold(MachineState::Seek, |state, &sweep| state.after(sweep));
        Ok(Self { maze, frames, state, generations: sweeps.len() as u64 * GENERATIONS_A_ROUND })
    }

    /// Which cells are reached, and bit 1 of their distance from the finish.
    pub fn read(&self) -> Result<BitPairs> {
        self.maze.read(self.frames.current())
    }
}
