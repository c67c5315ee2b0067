//! What the caller can choose.

use crate::{Moves, Point, strategy::Algorithm, vision::Settings};

/// What to solve and how. The default needs no tuning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// The start, in pixels of the upright picture or cells of a grid. `None` looks for it.
    pub start: Option<Point>,
    /// The finish, as for `start`.
    pub finish: Option<Point>,
    /// How a picture is read. Grids ignore it.
    pub settings: Settings,
    /// How the route is searched for.
    pub algorithm: Algorithm,
    /// How far the route stays from walls, in pixels of a picture or cells of a grid.
    pub clearance: f64,
    /// The most states that a textbook search may expand. `None` takes its default.
    pub state_limit: Option<u64>,
    /// Whether the route may go diagonally.
    pub moves: Moves,
    /// With no route, go to the reachable cell that is nearest to the finish, which may then be a wall.
    pub nearest: bool,
}

/// More places for a route than its two ends, in the same units. Write it with `..Default::default()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stops {
    /// The route passes these in order.
    pub via: Vec<Point>,
    /// It ends at the nearest of these and [`Options::finish`].
    pub finishes: Vec<Point>,
}

impl Stops {
    pub(super) fn first_finish(&self, options: &Options) -> Option<Point> {
        options.finish.or(self.finishes.first().copied())
    }
}
