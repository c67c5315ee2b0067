//! A picture or grid that has been read, ready for any pair of endpoints.

use std::sync::Arc;

use crate::{
    Grid, Input, Options, Result, Size, Timings,
    grid::{Frame, Puzzle},
    vision::Reading,
};

/// The walls read from an input. Cloning is cheap.
#[derive(Clone)]
pub struct Maze {
    pub(crate) input: Input,
    pub(crate) reading: Arc<Reading>,
    /// What reading it cost.
    pub(crate) timings: Timings,
}

impl Maze {
    /// What the maze was read from.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The size of the upright picture in pixels, or of the grid in cells.
    pub fn size(&self) -> Size {
        self.frame().pixels
    }

    /// Pixels along a cell's side; 1 for a grid.
    pub fn cell_size(&self) -> u32 {
        self.frame().cell_size
    }

    /// The cells that are neither wall nor outside the maze.
    pub fn open_cells(&self) -> &Grid {
        self.reading.open()
    }

    pub(crate) fn frame(&self) -> Frame {
        self.reading.frame()
    }

    /// Settles the endpoints and the cells between them.
    pub(crate) fn pose(&self, options: &Options) -> Result<Puzzle> {
        let puzzle = self.reading.pose(options.start, options.finish)?;
        crate::route::keep_clear(puzzle, options.clearance, self.frame())
    }
}
