//! Ricochet Robots: slide robots until the right one stops on the goal, in the fewest moves.
//!
//! ```
//! use mazeflood::{Algorithm, Solver, robots::Board};
//!
//! let board = Board::parse(b"
//!     +---+---+---+
//!     | A   *     |
//!     +   +   +   +
//!     |         B |
//!     +---+---+---+")?;
//! let answer = Solver::default().robots(&board, Algorithm::Fast, None)?;
//! assert_eq!(answer.moves.unwrap().len(), 2);
//! # Ok::<(), mazeflood::Error>(())
//! ```

mod arrows;
mod board;
mod bound;
mod cells;
mod colour;
mod deal;
mod flood;
mod game;
mod glyphs;
mod json;
mod list;
mod picture;
mod position;
mod read;
mod rules;
mod setup;
mod solve;
#[cfg(test)]
mod tests;
mod text;

pub use board::{Board, Move};
pub use colour::{Colour, GoalRobot};
pub use deal::{Sample, samples};
pub use setup::Setup;
pub use solve::Answer;
pub(crate) use solve::solve;
