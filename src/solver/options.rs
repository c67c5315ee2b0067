//! What the caller can choose.

use crate::{Point, strategy::Algorithm, vision::Settings};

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
}
