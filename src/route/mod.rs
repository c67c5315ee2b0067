//! What is derived from a route: its turns, the centred line, and the gap when there is none.

mod centre;
mod chain;
mod clearance;
mod gap;
mod plane;
mod reach;
mod round;
mod simplify;
mod square;
#[cfg(test)]
mod tests;
mod turns;

pub(crate) use centre::{centred, corridor_width};
pub(crate) use clearance::keep_clear;
pub(crate) use gap::Floods;
pub(crate) use plane::{Place, between, distance, nearest_share};
pub use turns::Turn;

use crate::{Point, Solution};

impl Solution {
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

#[inline]
pub(crate) fn place(point: Point) -> Place {
    [point.x.into(), point.y.into()]
}

/// The length of a polyline.
pub(crate) fn length(line: &[Place]) -> f64 {
    line.windows(2).map(|piece| distance(piece[0], piece[1])).fold(0.0, |sum, piece| sum + piece)
}
