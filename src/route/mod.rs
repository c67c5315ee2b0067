//! What is derived from a route: its turns, the centred and the straight line, and the gap when there is none.

mod centre;
mod chain;
mod clearance;
mod gap;
mod line;
mod nearest;
mod open_floor;
mod reach;
mod round;
mod simplify;
mod square;
mod straight;
#[cfg(test)]
mod tests;
mod turns;

pub(crate) use centre::{centred, corridor_width};
pub(crate) use clearance::keep_clear;
pub(crate) use gap::Floods;
pub(crate) use line::{Place, between, distance, nearest_share};
pub(crate) use nearest::nearest_reachable;
pub(crate) use square::has_any_room;
pub(crate) use straight::straight;
pub use turns::Turn;

use crate::Point;

#[inline]
pub(crate) fn place(point: Point) -> Place {
    [point.x.into(), point.y.into()]
}

/// The length of a polyline.
pub(crate) fn length(line: &[Place]) -> f64 {
    line.windows(2).map(|piece| distance(piece[0], piece[1])).fold(0.0, |sum, piece| sum + piece)
}
