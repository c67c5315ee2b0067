//! Two storage buffers in ping-pong, visited tile by tile. The host side of `shaders/gpu/tiles.wgsl`.

use std::{collections::VecDeque, ops::Range};

use bytemuck::{Pod, Zeroable};
use wgpu::{Buffer, BufferBinding};

use super::{Bound, Gpu, Kernel, Pending, batch::WORKGROUPS_A_ROW, window};
use crate::{Point, Result, Size};

const TURNS: u32 = 4;
const LOG_ROUNDS: u32 = 4096;
const JOINED: u32 = 1 << 31;
const WORKGROUPS_AT: u64 = (TURNS as usize * size_of::<Turn>()) as u64;
const LOG: Range<u64> = WORKGROUPS_AT + 4..WORKGROUPS_AT + 4 + LOG_ROUNDS as u64 * 4;
/// Enough to fill a large device, and as few as cost it nothing.
const WORKGROUPS: Range<u32> = 32..2048;
/// Keeps an invocation's loops far below the 65,535 iterations at which lavapipe silently ends them.
const MOST_TILES_A_WORKGROUP: u32 = 512;
const SMALLEST_BATCH: u64 = 16;
/// Even if every tile were due in every round, a batch would stay within a desktop watchdog's patience.
const MOST_CELLS_A_BATCH: u64 = 1 << 36;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Slab {
    tiles_across: u32,
    tiles_down: u32,
    first_tile_row: u32,
    end_tile_row: u32,
    first_bound_row: u32,
    turn: u32,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Turn {
    round: u32,
    listed: u32,
    everywhere: u32,
    joined: u32,
}

/// What one sweep of the grid reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sweep {
    pub flips: u32,
    /// The kernel has found what it was run for.
    pub joined: bool,
}

impl Sweep {
    pub fn ends_state(self) -> bool {
        self.joined || self.flips == 0
    }
}

/// How a frame lies in its buffer.
#[derive(Clone, Copy)]
pub(crate) struct Tiling {
    pub tiles: Size,
    /// Cells along a tile's side.
    pub side: u32,
    /// Rows of cells in the buffer; the last row of tiles may be partial.
    pub rows: u32,
    pub row_bytes: u64,
}

/// The rows that one dispatch writes, and those that it binds: one more row of tiles on each side.
pub(crate) struct SlabRows {
    pub written: Range<u32>,
    pub bound: Range<u32>,
}

impl SlabRows {
    pub fn window<'a>(&self, buffer: &'a Buffer, row_bytes: u64) -> BufferBinding<'a> {
        window(buffer, u64::from(self.bound.start) * row_bytes..u64::from(self.bound.end) * row_bytes)
    }
}

impl Tiling {
    pub fn bytes(&self) -> u64 {
        u64::from(self.rows) * self.row_bytes
    }

    /// As few slabs as fit the binding limit.
    pub fn slabs(&self, binding_limit: u64) -> Vec<SlabRows> {
        let tile_rows = binding_limit / (self.row_bytes * u64::from(self.side));
        let rows =
            if self.bytes() <= binding_limit { self.rows } else { (tile_rows.max(3) - 2) as u32 * self.side };
        let slab = |first: u32| {
            let end = (first + rows).min(self.rows);
            SlabRows {
                written: first..end,
                bound: first.saturating_sub(self.side)..(end + self.side).min(self.rows),
            }
        };
        (0..self.rows).step_by(rows as usize).map(slab).collect()
    }
}

/// A kernel that reads one frame and writes the other, round after round.
pub(crate) struct PingPong {
    gpu: Gpu,
    tiling: Tiling,
    frames: [Buffer; 2],
    schedule: Buffer,
    /// For each turn, one dispatch a slab.
    turns: Vec<Vec<Bound>>,
    round: u32,
}

impl PingPong {
    /// Bindings 0 to 3 are the slab, the schedule and the two frames; `settings` is binding 4, and
    /// `fixed`, which is laid out like a frame, is binding 5.
    pub fn new(
        gpu: &Gpu,
        kernel: &Kernel,
        tiling: Tiling,
        settings: &Buffer,
        fixed: Option<&Buffer>,
    ) -> Result<Self> {
        let frames = [gpu.storage("even frame", tiling.bytes())?, gpu.storage("odd frame", tiling.bytes())?];
        let schedule = gpu.storage("schedule", LOG.end + 3 * 4 * tiling.tiles.area())?;
        let bind = |turn: u32, rows: &SlabRows| {
            let slab = Slab {
                tiles_across: tiling.tiles.width,
                tiles_down: tiling.tiles.height,
                first_tile_row: rows.written.start / tiling.side,
                end_tile_row: rows.written.end.div_ceil(tiling.side),
                first_bound_row: rows.bound.start,
                turn,
            };
            let slab = gpu.uniform("slab", &slab)?;
            let mut windows = vec![
                slab.as_entire_buffer_binding(),
                schedule.as_entire_buffer_binding(),
                rows.window(&frames[turn as usize % 2], tiling.row_bytes),
                rows.window(&frames[1 - turn as usize % 2], tiling.row_bytes),
                settings.as_entire_buffer_binding(),
            ];
            windows.extend(fixed.map(|buffer| rows.window(buffer, tiling.row_bytes)));
            gpu.bind_windows(kernel, &windows)
        };
        let slabs = tiling.slabs(gpu.binding_limit);
        let turns = (0..TURNS)
            .map(|turn| slabs.iter().map(|rows| bind(turn, rows)).collect())
            .collect::<Result<_>>()?;
        Ok(Self { gpu: gpu.clone(), tiling, frames, schedule, turns, round: 0 })
    }

    /// The frame that the last round wrote, and the next one reads.
    pub fn current(&self) -> &Buffer {
        &self.frames[self.round as usize % 2]
    }

    /// Makes every tile due in the next round.
    pub fn wake_all(&self) -> Result<()> {
        self.restart(Turn { listed: self.tiling.tiles.area() as u32, everywhere: 1, ..Turn::default() })
    }

    /// Makes only `tile` and its eight neighbours due in the next round.
    pub fn wake_around(&self, tile: Point) -> Result<()> {
        let tiles = self.tiling.tiles;
        let near = |at: u32, end: u32| at.saturating_sub(1)..(at + 2).min(end);
        let list: Vec<u32> = near(tile.y, tiles.height)
            .flat_map(|y| near(tile.x, tiles.width).map(move |x| y * tiles.width + x))
            .collect();
        self.gpu.write(&self.schedule, LOG.end + u64::from(1 + self.round % 2) * 4 * tiles.area(), &list)?;
        self.restart(Turn { listed: list.len() as u32, ..Turn::default() })
    }

    fn restart(&self, first: Turn) -> Result<()> {
        let mut turns = [Turn::default(); TURNS as usize];
        turns[(self.round % TURNS) as usize] = Turn { round: self.round, ..first };
        self.gpu.write(&self.schedule, 0, &turns)
    }

    /// Runs up to `limit` rounds, and none past one that ends the machine state; at least `expected`
    /// are thought to be needed. Each batch's flip counts are read while the next batch runs.
    pub fn run(
        &mut self,
        expected: u64,
        limit: u64,
        mut report: impl FnMut(u64) -> Result<()>,
    ) -> Result<Vec<Sweep>> {
        let cells = self.tiling.tiles.area() * u64::from(self.tiling.side).pow(2);
        let largest = (MOST_CELLS_A_BATCH / cells).clamp(SMALLEST_BATCH, LOG_ROUNDS.into());
        let (first_round, mut issued) = (self.round, 0);
        let (mut sweeps, mut running) = (Vec::<Sweep>::new(), VecDeque::new());
        loop {
            while running.len() < 2 && issued < limit {
                // Growing by a quarter keeps the idle rounds after the stop to about half of the useful ones.
                let rounds = expected
                    .saturating_sub(issued)
                    .max(issued / 4)
                    .clamp(SMALLEST_BATCH, largest)
                    .min(limit - issued);
                let flips = sweeps.last().map_or(u32::MAX, |sweep| sweep.flips);
                running.push_back((rounds, self.submit(first_round + issued as u32, rounds as u32, flips)?));
                issued += rounds;
            }
            let Some((rounds, log)) = running.pop_front() else { return Ok(sweeps) };
            let log = log.wait()?;
            for _ in 0..rounds {
                let entry = log[(self.round % LOG_ROUNDS) as usize];
                let sweep = Sweep { flips: entry & !JOINED, joined: entry & JOINED != 0 };
                sweeps.push(sweep);
                self.round += 1;
                if sweep.ends_state() {
                    return Ok(sweeps);
                }
            }
            report(sweeps.len() as u64)?;
        }
    }

    /// The `flips` of a recent round tell about how many tiles will be due.
    fn submit(&self, first_round: u32, rounds: u32, flips: u32) -> Result<Pending<u32>> {
        let tiles = self.tiling.tiles.area() as u32;
        // A software adapter pays for every idle workgroup.
        let busy = match self.gpu.adapter.software {
            true => 2 * rayon::current_num_threads() as u32,
            false => flips.clamp(WORKGROUPS.start, WORKGROUPS.end),
        };
        let wanted = tiles.min(busy.max(tiles.div_ceil(MOST_TILES_A_WORKGROUP)));
        let workgroups = wanted.next_multiple_of(wanted.min(WORKGROUPS_A_ROW));
        self.gpu.write(&self.schedule, WORKGROUPS_AT, &[workgroups])?;
        let mut batch = self.gpu.batch();
        batch.clear(&self.schedule, LOG);
        for round in first_round..first_round + rounds {
            self.turns[(round % TURNS) as usize].iter().for_each(|slab| batch.dispatch(slab, workgroups));
        }
        batch.read(&self.schedule, LOG)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::{assert_layout, kernel};

    const TILES: Kernel = kernel!("gpu/tiles");

    #[test]
    fn layouts_match_the_shader() {
        assert_layout!(
            TILES,
            Slab { tiles_across, tiles_down, first_tile_row, end_tile_row, first_bound_row, turn }
        );
        assert_layout!(TILES, Turn { round, listed, everywhere, joined });
        let offsets: Vec<u64> = TILES.layout_of("Schedule").1.iter().map(|member| member.1 as u64).collect();
        assert_eq!(offsets, [0, WORKGROUPS_AT, LOG.start, LOG.end]);
    }
}
