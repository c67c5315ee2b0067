//! Finds the route through a picture of a maze: a phone photo, a gigapixel scan, a bitmap or a grid.
//!
//! ```no_run
//! let solution = mazeflood::solve("maze.jpg")?;
//! println!("{:?} steps", solution.steps());
//! solution.save("maze.solved.png")?;
//! # Ok::<(), mazeflood::Error>(())
//! ```
//!
//! A [`Solver`] has the choices. It takes a path, an `image` buffer or a [`Grid`], and can read a
//! [`Maze`] once for any number of routes:
//!
//! ```
//! use mazeflood::{Backend, Grid, Options, Point, Settings, Size, Solver};
//!
//! let room = Grid::from_fn(Size::new(9, 9), |cell| cell.x != 4 || cell.y == 8);
//! let solver = Solver::new(Backend::Cpu);
//! let maze = solver.read(room, &Settings::default())?;
//! let ends = Options { start: Some(Point::new(0, 0)), finish: Some(Point::new(8, 0)), ..Options::default() };
//! assert_eq!(solver.route(&maze, &ends)?.steps(), Some(24));
//! # Ok::<(), mazeflood::Error>(())
//! ```
//!
//! The route is a shortest one, or over [`Costs`] a cheapest one, and the same on every [`Backend`]. A maze
//! without a route is a [`Solution`] too; an [`Error`] means that the question could not be answered.
//!
//! The default features are `cli`, the program, and `viewer`, the window. The library needs neither.

// The program names the library as any other user does.
#[cfg(feature = "cli")]
extern crate self as mazeflood;

pub mod automaton;
mod backend;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod bench;
#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub mod browser;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod coordinates;
mod doubt;
pub mod edits;
mod error;
mod file;
pub mod generate;
mod gpu;
mod grid;
pub mod input;
mod net;
pub mod output;
pub mod robots;
pub mod route;
mod search;
mod shape;
mod solver;
pub mod strategy;
mod structure;
#[cfg(feature = "viewer")]
pub mod viewer;
mod vision;
mod watch;

pub use backend::Backend;
pub use doubt::{Doubt, Guess, Why};
pub use error::{Error, Problem, Result, Setting};
pub use gpu::{Adapter, Counters, adapters};
pub use grid::{Costs, Direction, Grid, Heading, Moves, Point, Rect, Route, Size};
pub use input::{Input, IntoInput};
pub use search::Distances;
pub use solver::{Location, Maze, Options, Solution, Solver, Stats, Stops, Timings, solve};
pub use strategy::Algorithm;
pub use vision::{Preset, Settings};
pub use watch::{Progress, Stage, Watch};
/// The versions of `image` and `wgpu` whose types this crate takes.
pub use {image, wgpu};
