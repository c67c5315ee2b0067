//! Finds the route through a picture of a maze.
//!
//! ```no_run
//! let solution = mazeflood::solve("maze.jpg")?;
//! println!("{:?} steps", solution.steps());
//! # Ok::<(), mazeflood::Error>(())
//! ```

pub mod automaton;
mod backend;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod bench;
pub mod edits;
mod error;
pub mod generate;
mod gpu;
mod grid;
pub mod input;
mod job;
mod maze;
mod options;
pub mod output;
pub mod robots;
pub mod route;
mod search;
mod shape;
mod solution;
mod solver;
pub mod strategy;
#[cfg(feature = "viewer")]
pub mod viewer;
mod vision;
mod watch;

pub use error::{Error, Result};
pub use gpu::{Adapter, adapters};
pub use grid::{Direction, Grid, Point, Rect, Route, Size};
pub use input::{Input, IntoInput};
pub use maze::Maze;
pub use options::{Algorithm, Backend, Options, Preset, Settings};
pub use search::Distances;
pub use solution::{Counters, Solution, Timings};
pub use solver::{Solver, solve};
pub use watch::{Progress, Stage, Watch};
