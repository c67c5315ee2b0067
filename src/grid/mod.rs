//! Plain data that every stage shares: points, the bit grid, the puzzle and its route.

mod bits;
mod geometry;
mod puzzle;
mod route;

pub use bits::Grid;
pub(crate) use geometry::Frame;
pub use geometry::{Direction, Point, Rect, Size};
pub(crate) use puzzle::Puzzle;
pub use route::Route;
pub(crate) use route::RouteBuilder;
