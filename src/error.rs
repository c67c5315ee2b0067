//! Everything that can go wrong. The messages name no option of any one interface.

use std::{fmt, io, path::PathBuf};

use crate::{Doubt, Guess, Point, Size};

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
    Limit(Problem),
    /// An option's value cannot be used, or not with this input.
    #[error("{0}")]
    InvalidOption(Problem),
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
    #[error("{reason}{}", listed(candidates))]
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
    #[error("no maze was found")]
    NoMaze,
    /// The GPU was asked for and there is none.
    #[error("no GPU adapter was found; install a Vulkan, Metal or DirectX 12 driver")]
    NoAdapter,
    /// The device would not start, ran out of memory or was lost.
    #[error("the GPU failed: {0}")]
    Gpu(String),
    /// The window could not open or draw.
    #[error("{0}")]
    Window(String),
    /// The caller cancelled the work through a [`Watch`](crate::Watch).
    #[error("cancelled")]
    Cancelled,
    /// A result failed its own check, so it was not reported.
    #[error("internal fault: {0}; please report this with the input")]
    Internal(String),
}

/// What is wrong with a request, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    text: String,
    /// What to change, where one setting would mend it.
    pub setting: Option<Setting>,
    /// The point that the text names, where that is what is wrong.
    pub point: Option<Point>,
}

/// A setting that a [`Problem`] can point to. Each interface has its own name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// [`Settings::cell_size`](crate::Settings::cell_size).
    CellSize,
    /// [`Settings::invert`](crate::Settings::invert).
    Invert,
    /// The page of [`Input::open_page`](crate::Input::open_page).
    Page,
    /// [`Options::algorithm`](crate::Options::algorithm).
    Algorithm,
    /// [`Options::state_limit`](crate::Options::state_limit).
    StateLimit,
    /// [`Style::max_size`](crate::output::Style::max_size).
    MaxSize,
    /// [`Style::zoom`](crate::output::Style::zoom).
    Zoom,
    /// [`Style::mm_per_pixel`](crate::output::Style::mm_per_pixel).
    MmPerPixel,
}

impl From<String> for Problem {
    fn from(text: String) -> Self {
        Self { text, setting: None, point: None }
    }
}

impl std::ops::Deref for Problem {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Error {
    #[doc(hidden)]
    pub fn limit(text: impl Into<String>) -> Self {
        Self::Limit(text.into().into())
    }

    #[doc(hidden)]
    pub fn invalid_option(text: impl Into<String>) -> Self {
        Self::InvalidOption(text.into().into())
    }

    /// A stop of a grid's route, such as the start, lies on a wall.
    pub(crate) fn on_wall(name: &str, cell: Point) -> Self {
        let text = format!("the {name} {cell} is a wall; give an open cell");
        Self::InvalidOption(Problem { text, setting: None, point: Some(cell) })
    }

    /// This error with its [point](Problem::point) in the caller's own units, where `name` has those.
    pub fn with_point_named(mut self, name: impl FnOnce(Point) -> Option<String>) -> Self {
        if let Self::InvalidOption(Problem { text, point: Some(point), .. }) = &mut self
            && let Some(name) = name(*point)
        {
            *text = text.replacen(&point.to_string(), &name, 1);
        }
        self
    }

    pub(crate) fn mended_by(mut self, setting: Setting) -> Self {
        if let Self::Limit(problem) | Self::InvalidOption(problem) = &mut self {
            problem.setting = Some(setting);
        }
        self
    }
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
    format!("at {} {}{others}", first.at, first.why)
}
