//! A solution becomes files: pictures, data, directions and tool paths.
//!
//! ```no_run
//! use mazeflood::output::Style;
//!
//! let solution = mazeflood::solve("maze.jpg")?;
//! solution.save("route.svg")?;
//! solution.save_with("small.jpg", &Style { max_size: Some(1200), ..Style::default() })?;
//! # Ok::<(), mazeflood::Error>(())
//! ```

mod colour;
mod csv;
mod directions;
mod explain;
mod export;
mod format;
mod framing;
mod gcode;
mod gif;
mod grid;
mod in_order;
mod json;
#[cfg(feature = "pdf")]
mod key;
mod names;
mod picture;
mod question;
mod svg;
mod text;
mod units;

#[cfg(feature = "viewer")]
pub(crate) use explain::Layer;
pub use export::Export;
pub use format::{Format, Line, Style};
#[cfg(feature = "pdf")]
pub use key::Key;
pub use question::Question;

pub use crate::file::{Sink, check_destination, write_file};
// What only the program needs.
#[doc(hidden)]
pub use {
    crate::file::{abandon_drafts, before_named_drafts, is_stream, refuse_inputs, write_error},
    in_order::in_order,
    json::{JSON_VERSION, write_json_error},
    names::{labelled, solved_names},
    text::printable,
};

/// Magenta, which stands out on paper, ink, hedges and the dark.
pub(crate) const ROUTE_COLOUR: [u8; 3] = [226, 0, 150];
/// Red, like the dot that marks a start.
pub(crate) const START_COLOUR: [u8; 3] = [230, 40, 30];
/// Blue, like the dot that marks a finish.
pub(crate) const FINISH_COLOUR: [u8; 3] = [20, 100, 240];
