//! The window: watch a maze being solved, and correct it by hand.
//!
//! It holds no solving logic. Each frame it takes in finished work, turns input into commands and
//! [`Edits`](crate::edits::Edits), draws, and hands anything slow to a thread.
//!
//! ```no_run
//! use mazeflood::{Input, viewer::{self, Launch, Source}};
//!
//! let source = Source::Input { input: Input::open("maze.jpg")?, page: 1 };
//! let last_solution = viewer::run(Launch { source, ..Launch::default() })?;
//! # Ok::<(), mazeflood::Error>(())
//! ```

mod answer;
mod app;
mod canvas;
mod command;
mod document;
mod files;
mod mesh;
mod notice;
mod panels;
mod playback;
mod screen;
mod stream;
mod subject;
mod surface;
mod task;
mod theme;
mod window;

use std::{io::BufRead, path::PathBuf};

use crate::{
    Result,
    backend::Backend,
    input::Input,
    output::Style,
    solver::{Options, Solution},
};

/// What the window shows first.
#[derive(Default)]
pub enum Source {
    /// A welcome, which offers a sample.
    #[default]
    Nothing,
    /// A picture or a grid.
    Input {
        /// The opened input.
        input: Input,
        /// Which page of its file it is, from 1.
        page: u32,
    },
    /// A stream of JPEG, PNG or PPM frames, of which the newest is solved.
    Frames(Box<dyn BufRead + Send>),
}

/// How the window starts.
#[derive(Default)]
pub struct Launch {
    /// What it shows first.
    pub source: Source,
    /// The endpoints are for the first maze only. The rest holds for every maze.
    pub options: Options,
    /// An edits file for the first maze. Saving writes it again.
    pub edits: Option<PathBuf>,
    /// Where the search and the automaton run.
    pub backend: Backend,
    /// How exports are drawn.
    pub style: Style,
}

/// Shows the window until the user closes it, and gives the solution that it then held.
///
/// Call it once, on the main thread.
pub fn run(launch: Launch) -> Result<Option<Solution>> {
    let first = document::FirstEdits::load(launch.edits.as_deref(), launch.options)?;
    if let Source::Input { input, .. } = &launch.source {
        first.history_for(input)?;
    }
    window::run(launch, first)
}
