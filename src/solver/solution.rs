//! The answer, and what it cost.

use std::time::Duration;

use super::Maze;
use crate::{
    Grid, Moves, Point, Route,
    backend::Backend,
    gpu::Counters,
    grid::Puzzle,
    route::{Floods, Place, centred, place, straight},
    search::Terrain,
    strategy::{Algorithm, Effort},
};

/// A maze with its route, or with the verdict that it has none.
#[derive(Clone)]
#[non_exhaustive]
pub struct Solution {
    pub(crate) maze: Maze,
    pub(crate) puzzle: Puzzle,
    /// In cells.
    pub(super) via: Vec<Point>,
    pub(crate) terrain: Terrain,
    /// The route from stop to stop, if it has via points.
    pub(super) legs: Vec<Route>,
    /// The first stop that cannot be reached, counting the via points and then the finish.
    pub(super) missed: Option<usize>,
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

    /// Whether there is a route past every via point to a finish.
    pub fn is_solved(&self) -> bool {
        self.missed.is_none()
    }

    /// The route in cells, or `None` if there is none. [`Options::nearest`](crate::Options::nearest) always has one.
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// Moves between cells, or `None` if there is no route.
    pub fn steps(&self) -> Option<u64> {
        self.route().map(Route::steps)
    }

    /// The sum of each move's length in cells times the cost of the cell that it enters, which is 1 without costs.
    pub fn cost(&self) -> Option<f64> {
        Some(self.route()?.cost(self.terrain.costs.as_deref()))
    }

    /// The via points, in pixels.
    pub fn via(&self) -> Vec<Point> {
        self.via.iter().map(|&cell| self.maze.frame().centre(cell)).collect()
    }

    /// The start, in pixels.
    pub fn start(&self) -> Point {
        self.maze.frame().centre(self.puzzle.start)
    }

    /// The finish, in pixels; of several, the one that was reached.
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

    /// The route pulled taut at any angle, as near to the walls as its cells are. It is like [`vector`](Self::vector).
    pub fn straight_line(&self) -> Vec<[f64; 2]> {
        let (frame, costs) = (self.maze.frame(), self.terrain.varying_costs());
        let bends = self.legs().iter().flat_map(|leg| straight(&self.puzzle.open, costs, leg));
        let mut line = Vec::from_iter(bends.map(|cell| place(frame.centre(cell))));
        line.dedup();
        line
    }

    /// Where there is no route: a pixel on each side of the weakest point of the barrier between start and finish.
    pub fn closest(&self) -> Option<[Point; 2]> {
        Some(self.floods()?.closest.map(|cell| self.maze.frame().centre(cell)))
    }

    /// The centred line, unless it is the route itself.
    pub(crate) fn centred(&self) -> Option<Vec<Place>> {
        // Over costs, the middle of a corridor may be just what the route avoids.
        let has_a_middle = self.route.is_some() && self.terrain.varying_costs().is_none();
        has_a_middle.then(|| centred(&self.puzzle.open, self.legs(), self.maze.frame()))?
    }

    pub(crate) fn is_priced(&self) -> bool {
        self.maze.is_priced(self.terrain.moves)
    }

    /// Whether it is a way from end to end through corridors as a person sees them, if it is a way at all.
    pub(crate) fn follows_corridors(&self) -> bool {
        self.via.is_empty() && self.terrain.moves != Moves::EightCuttingCorners
    }

    /// The first via point or finish that cannot be reached, in cells.
    pub(crate) fn missed(&self) -> Option<Point> {
        Some(self.via.get(self.missed?).copied().unwrap_or(self.puzzle.finish))
    }

    pub(crate) fn floods(&self) -> Option<Floods> {
        let missed = self.missed().filter(|_| self.route.is_none())?;
        let blocked = Puzzle::new(self.puzzle.open.clone(), self.puzzle.start, missed);
        Some(Floods::of(&blocked, self.terrain.moves, self.maze.reading.strength()))
    }

    fn legs(&self) -> &[Route] {
        if self.via.is_empty() { self.route.as_slice() } else { &self.legs }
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
