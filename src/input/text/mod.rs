//! Grids written as text, which need no vision.

mod ascii;
mod lists;
mod micromouse;
mod moving_ai;
mod num;
mod numbers;
mod ros;
mod rows;
mod scenario;
mod table;
mod underscores;
mod world;

use std::{borrow::Cow, path::Path};

pub(super) use ros::image_path as ros_image;
pub use scenario::Scenario;
pub use world::World;

use super::{Input, Meaning, source::Source};
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GridFormat {
    MovingAi,
    Ros,
    Micromouse,
    Num,
    Lists,
    Table,
    Underscores,
    Ascii,
}

impl GridFormat {
    /// The format of a text that opens with `head`.
    pub fn of(head: &str) -> Result<Option<Self>> {
        let first = lines(head).next().map_or("", |line| line.text.trim());
        Ok(if scenario::is_header(first) {
            return Err(Error::Unsupported(
                "this is a Moving AI scenario file; give its map as the input and this file as its scenarios"
                    .to_owned(),
            ));
        } else if head.contains('\0') {
            None
        } else if moving_ai::is_map_header(first) {
            Some(Self::MovingAi)
        } else if ros::is_map(head) {
            Some(Self::Ros)
        } else if micromouse::is_border(first) {
            Some(Self::Micromouse)
        } else if num::is_maze(head) {
            Some(Self::Num)
        } else if lists::is_list(head) {
            Some(Self::Lists)
        } else if table::is_table(head) {
            Some(Self::Table)
        } else if underscores::is_maze(head) {
            Some(Self::Underscores)
        } else {
            ascii::is_grid(head).then_some(Self::Ascii)
        })
    }
}

pub(super) fn open(format: GridFormat, source: &Source, folder: &Path, meaning: Meaning) -> Result<Input> {
    let text = decode_text(source.bytes()?);
    let map = match format {
        GridFormat::Ros => return ros::open(&text, folder, meaning.allow_unknown),
        GridFormat::MovingAi => moving_ai::parse_map(&text),
        GridFormat::Micromouse => micromouse::parse(&text),
        GridFormat::Num => num::parse(&text),
        GridFormat::Lists => lists::parse(&text, meaning),
        GridFormat::Table => table::parse(&text, meaning),
        GridFormat::Underscores => underscores::parse(&text),
        // The head of a wide table may be all ones.
        GridFormat::Ascii if table::is_table(&text) => table::parse(&text, meaning),
        GridFormat::Ascii => micromouse::with_plus_posts(&text).map_or_else(|| ascii::parse(&text), Ok),
    };
    map.map(Input::of_grid)
}

/// UTF-8, or what a byte-order mark says. Bytes that are not text become U+FFFD.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

#[derive(Clone, Copy)]
struct Line<'a> {
    /// From one, as an editor counts.
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn fault(self, what: impl std::fmt::Display) -> Error {
        Error::Malformed(format!("line {}: {what}", self.number))
    }

    fn is_blank(self) -> bool {
        self.text.trim().is_empty()
    }
}

/// The lines from the first to the last that is not blank, however they end.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let ending = if text.trim_end().contains('\n') { '\n' } else { '\r' };
    let content = text.trim_end_matches(|last: char| last.is_whitespace() || last == '\x1a').len();
    let end = text[content..].find(['\r', '\n', '\x1a']).map_or(text.len(), |found| content + found);
    let numbered = text[..end].split(ending).zip(1..);
    numbered
        .map(|(text, number)| Line { number, text: text.trim_end_matches('\r') })
        .skip_while(|line| line.is_blank())
}

/// The start of a text, for a message.
pub(super) fn excerpt(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
