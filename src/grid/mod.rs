//! Plain data that every stage shares: points, the bit grid, costs, moves, the puzzle and its route.

mod bits;
mod costs;
mod geometry;
mod moves;
mod puzzle;
mod route;

pub use bits::Grid;
pub use costs::Costs;
pub(crate) use geometry::Frame;
pub use geometry::{Direction, Point, Rect, Size};
pub use moves::{Heading, Moves};
pub(crate) use puzzle::Puzzle;
pub use route::Route;
pub(crate) use route::RouteBuilder;
