//! The answer, and what it cost.

use std::time::Duration;

use super::Maze;
use crate::{
    Grid, Point, Route,
    backend::Backend,
    gpu::Counters,
    grid::Puzzle,
    route::{Floods, Place, centred, place},
    strategy::{Algorithm, Effort},
};

/// A maze with its route, or with the verdict that it has none.
#[derive(Clone)]
#[non_exhaustive]
pub struct Solution {
    pub(crate) maze: Maze,
    pub(crate) puzzle: Puzzle,
    pub(crate) route: Option<Route>,
    pub(crate) algorithm: Algorithm,
    /// Where the search ran: [`Backend::Gpu`] or [`Backend::Cpu`].
    pub backend: Backend,
    /// The adapter's name, if the search ran on one.
    pub adapter: Option<String>,
    /// The GPU fault that made [`Backend::Auto`] finish on the CPU.
    pub fallback: Option<String>,
    /// The work that the search issued.
    pub counters: Counters,
    /// What a textbook search expanded and held.
    pub effort: Option<Effort>,
    /// Wall time by stage.
    pub timings: Timings,
}

impl Solution {
    /// The maze that was searched.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The cells that the route was allowed to use.
    pub fn open_cells(&self) -> &Grid {
        &self.puzzle.open
    }

    /// The route in cells, or `None` if there is none.
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// Moves between cells, or `None` if there is no route.
    pub fn steps(&self) -> Option<u64> {
        self.route().map(Route::steps)
    }

    /// The start, in pixels.
    pub fn start(&self) -> Point {
        self.maze.frame().centre(self.puzzle.start)
    }

    /// The finish, in pixels.
    pub fn finish(&self) -> Point {
        self.maze.frame().centre(self.puzzle.finish)
    }

    /// The route's ends and corners in pixels, start first. Empty if there is no route.
    pub fn path(&self) -> Vec<Point> {
        let frame = self.maze.frame();
        self.route().map_or(&[][..], Route::corners).iter().map(|&cell| frame.centre(cell)).collect()
    }

    /// A short, smooth line down the middle of the route's corridors, which never touches a wall.
    ///
    /// It runs from [`start`](Self::start) to [`finish`](Self::finish), in pixels; whole numbers are pixel
    /// centres. It is empty if there is no route.
    pub fn vector(&self) -> Vec<[f64; 2]> {
        self.centred().unwrap_or_else(|| self.path().into_iter().map(place).collect())
    }

    /// Where there is no route: a pixel on each side of the weakest point of the barrier between start and finish.
    pub fn closest(&self) -> Option<[Point; 2]> {
        Some(self.floods()?.closest.map(|cell| self.maze.frame().centre(cell)))
    }

    /// The centred line, unless it is the route itself.
    pub(crate) fn centred(&self) -> Option<Vec<Place>> {
        centred(&self.puzzle.open, self.route()?, self.maze.frame())
    }

    pub(crate) fn floods(&self) -> Option<Floods> {
        self.route.is_none().then(|| Floods::of(&self.puzzle, self.maze.reading.strength()))
    }
}

/// Wall time by stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timings {
    /// Waiting for the device to start.
    pub startup: Duration,
    /// From the file to cells.
    pub decode: Duration,
    /// From cells to walls and endpoints.
    pub analyze: Duration,
    /// From the wall grid to the ordered route in host memory.
    pub search: Duration,
}
