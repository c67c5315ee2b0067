//! `mazeflood bench`: times the solver against tuned textbook code, and checks every answer.
//!
//! Each run is a child process, so that runs share no caches and each has its own peak memory.
//! This module serves the program and the benchmarks; it is no part of the library's interface.

mod chart;
mod lab;
pub mod net;
pub mod opponent;
mod render;
mod searcher;
mod suites;
mod table;
mod task;
pub mod workloads;

pub use lab::{Exit, Lab, Miss, Sample, Trial};
pub use suites::{Plan, Suite};
pub use table::{Cell, Figure, Report, Row, Table};
pub use task::perform_task;
