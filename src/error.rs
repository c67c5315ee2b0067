//! Everything that can go wrong. Each message says what to do about it.

use std::{io, path::PathBuf};

use crate::{Doubt, Guess, Point, Size, Why};

/// The result of any fallible call in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. A maze without a route is an answer, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be opened or read.
    #[error("cannot read {}: {source}; check the path and its permissions", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// An output could not be written. No part of it is left behind.
    #[error("cannot write {}: {source}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The format is unknown, or known and not handled.
    #[error("{0}")]
    Unsupported(String),
    /// The input is truncated, corrupt or breaks the rules of its format.
    #[error("{0}")]
    Malformed(String),
    /// The input or the search is past a stated limit.
    #[error("{0}")]
    Limit(String),
    /// An option's value cannot be used, or not with this input.
    #[error("{0}")]
    InvalidOption(String),
    /// A given point lies outside the picture or grid.
    #[error(
        "the point {point} is off the {size} image; give x from 0 to {} and y from 0 to {}",
        size.width - 1, size.height - 1
    )]
    PointOutside {
        /// The point as given.
        point: Point,
        /// The size of the upright picture, or of the grid.
        size: Size,
    },
    /// The input does not settle where the route starts and finishes.
    #[error("{reason}{}; pass --start X,Y and --finish X,Y", listed(candidates))]
    Endpoints {
        /// What was missing or ambiguous.
        reason: String,
        /// Places that could be an endpoint, in pixels.
        candidates: Vec<Point>,
    },
    /// The picture does not settle whether there is a route, or where it runs.
    #[error("unsure: {}", doubted(doubts))]
    Unsure {
        /// The best reading.
        guess: Box<Guess>,
        /// Where a person should look; at least one place.
        doubts: Vec<Doubt>,
    },
    /// No maze was seen in the picture.
    #[error(
        "no maze was found; pass --crop X,Y,W,H round it, or --preset exact to take every dark pixel as wall"
    )]
    NoMaze,
    /// The GPU was asked for and there is none.
    #[error("no GPU adapter was found; install a Vulkan, Metal or DirectX 12 driver, or use --backend cpu")]
    NoAdapter,
    /// The device would not start, ran out of memory or was lost.
    #[error("the GPU failed: {0}; use --backend cpu")]
    Gpu(String),
    /// The window could not open or draw.
    #[error("{0}; `mazeflood solve` works without a window")]
    Window(String),
    /// The caller cancelled the work through a [`Watch`](crate::Watch).
    #[error("cancelled")]
    Cancelled,
    /// A result failed its own check, so it was not reported.
    #[error("internal fault: {0}; please report this with the input")]
    Internal(String),
}

fn listed(candidates: &[Point]) -> String {
    if candidates.is_empty() {
        return String::new();
    }
    let places: Vec<String> = (1..).zip(candidates).map(|(number, at)| format!("{number} at {at}")).collect();
    format!(" (candidates: {})", places.join(", "))
}

fn doubted(doubts: &[Doubt]) -> String {
    let Some(first) = doubts.first() else { return String::new() };
    let others = match doubts.len() - 1 {
        0 => String::new(),
        1 => ", and 1 more place is doubtful".to_owned(),
        more => format!(", and {more} more places are doubtful"),
    };
    let advice = match first.why {
        Why::EndCutOff => "pass --start X,Y and --finish X,Y inside the corridors",
        Why::Tone => "pass --invert if the walls are light, or --no-invert if they are dark",
        Why::Covered | Why::Unclear => {
            "take the picture again, or settle it with a click in `mazeflood view`"
        }
        _ => "settle it with a click in `mazeflood view`",
    };
    format!("at {} {}{others}; {advice}", first.at, first.why)
}
