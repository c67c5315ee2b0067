//! Justin Parr's cellular automaton, generation by generation.
//!
//! [`Solver::automaton`](crate::Solver::automaton) makes one that can be stepped and inspected.

mod cell;
mod generation;
mod machine;
mod pace;
mod rule;
#[cfg(test)]
mod tests;

pub use cell::{Cell, CellState};
pub use machine::MachineState;
#[doc(hidden)]
pub use pace::Pace;
use rayon::prelude::*;

use crate::{
    Error, Point, Result, Route, Setting, Size, Stage, Watch,
    gpu::{Gpu, Sweep},
    grid::Puzzle,
};

/// Cells along the side of the tiles that are visited or skipped as one.
pub(crate) const TILE: u32 = 16;
/// Two frames of this many cells take 2 GiB.
const MOST_CELLS: u64 = 1 << 28;
/// Generations between progress reports.
const STRIDE_OF_A_RUN: u64 = 4096;

/// The machine and its cells, on the GPU or the CPU.
pub struct Automaton {
    size: Size,
    start: Point,
    frames: Frames,
    state: MachineState,
    flips: Vec<u32>,
    /// The machine state has just changed, so any cell may flip.
    fresh_state: bool,
}

enum Frames {
    Cpu(generation::Generations),
    Gpu(Box<generation::gpu::Generations>),
}

impl Automaton {
    pub(crate) fn new(puzzle: &Puzzle, gpu: Option<&Gpu>) -> Result<Self> {
        let (size, tiles) = (puzzle.open.size(), puzzle.open.size().in_blocks(TILE));
        Self::check_size(size)?;
        let first_frame = first_frame(puzzle, tiles);
        let frames = match gpu {
            Some(gpu) => Frames::Gpu(Box::new(generation::gpu::Generations::new(gpu, tiles, &first_frame)?)),
            None => Frames::Cpu(generation::Generations::new(tiles, first_frame)),
        };
        // One cell cannot meet itself, so it begins as the join.
        let state = if puzzle.start == puzzle.finish { MachineState::Retrace } else { MachineState::Blobs };
        Ok(Self { size, start: puzzle.start, frames, state, flips: Vec::new(), fresh_state: true })
    }

    pub(crate) fn check_size(size: Size) -> Result<()> {
        if size.in_blocks(TILE).area() * u64::from(TILE * TILE) > MOST_CELLS {
            return Err(Error::limit(format!(
                "the automaton takes at most {MOST_CELLS} cells, and this grid is {size}; use the fast search or larger cells"
            )).mended_by(Setting::CellSize));
        }
        Ok(())
    }

    /// The grid's columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The state that the next generation runs in.
    pub fn state(&self) -> MachineState {
        self.state
    }

    /// How many generations have run.
    pub fn generation(&self) -> u64 {
        self.flips.len() as u64
    }

    /// How many cells changed in each generation so far.
    pub fn flips(&self) -> &[u32] {
        &self.flips
    }

    /// Runs `generations` more, or until the machine stops.
    pub fn advance(&mut self, generations: u64) -> Result<()> {
        let goal = self.generation().saturating_add(generations);
        while !self.state.is_final() && self.generation() < goal {
            for sweep in self.sweep(goal - self.generation())? {
                self.flips.push(sweep.flips);
                self.state = self.state.after(sweep);
                self.fresh_state = sweep.ends_state();
            }
            if self.state == MachineState::Solved {
                // The survivors become path as the machine stops.
                self.sweep(1)?;
            }
        }
        Ok(())
    }

    /// Runs to the end.
    pub(crate) fn run(&mut self, watch: &Watch) -> Result<Option<Route>> {
        while !self.state.is_final() {
            watch.report(Stage::Search, self.generation(), None)?;
            self.advance(STRIDE_OF_A_RUN)?;
        }
        self.route()
    }

    /// At most `limit` generations, and none past the one that ends the machine state.
    fn sweep(&mut self, limit: u64) -> Result<Vec<Sweep>> {
        match &mut self.frames {
            Frames::Gpu(frames) => {
                if self.fresh_state {
                    frames.enter(self.state)?;
                }
                frames.sweep(limit)
            }
            Frames::Cpu(frames) => {
                if self.fresh_state {
                    frames.wake_all();
                }
                Ok(vec![frames.sweep(self.state)])
            }
        }
    }

    /// Every cell, row by row. On the GPU this reads the whole frame back.
    pub fn cells(&self) -> Result<Vec<Cell>> {
        self.rows(|rows| rows.concat())
    }

    /// Shows `look` the rows of cells where they lie.
    #[doc(hidden)]
    pub fn rows<T>(&self, look: impl FnOnce(&[&[Cell]]) -> T) -> Result<T> {
        let (stride, Size { width, height }) = (self.stride(), self.size);
        self.with_frame(|frame| {
            let rows = frame.chunks(stride).take(height as usize);
            look(&Vec::from_iter(rows.map(|row| &row[..width as usize])))
        })
    }

    /// The route, once the machine has stopped in [`MachineState::Solved`].
    pub fn route(&self) -> Result<Option<Route>> {
        if self.state != MachineState::Solved {
            return Ok(None);
        }
        self.with_frame(|frame| {
            let onward =
                |at: &Point| Some(at.step(frame[at.y as usize * self.stride() + at.x as usize].exit()?));
            Route::through(std::iter::successors(Some(self.start), onward))
        })
    }

    /// The generations on the device, for drawing straight from their buffer.
    #[cfg(feature = "viewer")]
    pub(crate) fn device_cells(&self) -> Option<generation::gpu::DeviceCells<'_>> {
        match &self.frames {
            Frames::Gpu(frames) => {
                Some(generation::gpu::DeviceCells { buffer: frames.current(), stride: self.stride() as u32 })
            }
            Frames::Cpu(_) => None,
        }
    }

    /// The current frame where it is in host memory: [`stride`](Self::stride) cells a row.
    pub(crate) fn host_cells(&self) -> Option<&[Cell]> {
        match &self.frames {
            Frames::Cpu(frames) => Some(bytemuck::cast_slice(frames.frame())),
            Frames::Gpu(_) => None,
        }
    }

    pub(crate) fn stride(&self) -> usize {
        self.size.width.next_multiple_of(TILE) as usize
    }

    fn with_frame<T>(&self, read: impl FnOnce(&[Cell]) -> T) -> Result<T> {
        Ok(match &self.frames {
            Frames::Cpu(frames) => read(bytemuck::cast_slice(frames.frame())),
            Frames::Gpu(frames) => read(&frames.frame()?),
        })
    }
}

/// The walls, the marks and the two seeds, padded with wall to whole tiles.
fn first_frame(puzzle: &Puzzle, tiles: Size) -> Vec<u32> {
    use cell::*;
    let padded = Size::new(tiles.width * TILE, tiles.height * TILE);
    let mut frame = vec![EMPTY; padded.area() as usize];
    frame.par_chunks_mut(padded.width as usize).enumerate().with_min_len(64).for_each(|(y, row)| {
        for (x, cell) in (0..).zip(row) {
            *cell = if puzzle.open.get(Point::new(x, y as u32)) { EMPTY } else { WALL };
        }
    });
    for &blob in &puzzle.blobs {
        frame[padded.index(blob)] = WALL | MARKER;
    }
    frame[padded.index(puzzle.finish)] = FINISH | FINISH_SIDE | SEED;
    frame[padded.index(puzzle.start)] = if puzzle.start == puzzle.finish { FLUX } else { START } | SEED;
    frame
}
