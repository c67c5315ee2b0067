//! The one message that lies over the canvas.

use std::{
    fmt::Display,
    path::PathBuf,
    time::{Duration, Instant},
};

use crate::output::printable;

const LIFE_OF_NEWS: Duration = Duration::from_secs(4);

pub struct Notice {
    pub text: String,
    pub kind: Kind,
}

pub enum Kind {
    /// Goes away by itself, at this time.
    News(Instant),
    Error,
    /// Offers to load this edits file.
    Offer(PathBuf),
}

impl Notice {
    pub fn news(text: impl Display) -> Self {
        Self { text: printable(text), kind: Kind::News(Instant::now() + LIFE_OF_NEWS) }
    }

    pub fn error(text: impl Display) -> Self {
        Self { text: printable(text), kind: Kind::Error }
    }
}

/// The library's messages follow "mazeflood: ". In the window they stand alone.
pub fn as_sentence(message: &str) -> String {
    // A file's name keeps its spelling.
    let is_word = message
        .split(' ')
        .next()
        .is_some_and(|first| first.chars().all(|letter| letter.is_ascii_alphabetic()));
    let (first, rest) = message.split_at(usize::from(is_word).min(message.len()));
    format!("{}{rest}", first.to_uppercase())
}
