//! What the cells of a grid file stand for, where the file does not say.

use std::{io::Read, path::Path};

use super::{
    Input,
    kind::Kind,
    limits, npy,
    source::{self, Source},
    text::{self, GridFormat},
};
use crate::{Error, Result};

/// How a grid file is understood. Write it with `..Default::default()`, since it may gain fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Meaning {
    /// The numbers of a table, a list of rows or a NumPy file are [`Costs`](crate::Costs).
    pub costs: bool,
    /// The unknown cells of a ROS map are open.
    pub allow_unknown: bool,
}

impl Input {
    /// As [`open_page`](Self::open_page). It refuses a `meaning` that would have no effect on the file.
    pub fn open_as(path: impl AsRef<Path>, page: u32, meaning: Meaning) -> Result<Self> {
        let path = path.as_ref();
        if meaning == Meaning::default() {
            return Self::open_page(path, page);
        }
        let input = meaning.read(&Source::open(path)?, page, path.parent().unwrap_or(path))?;
        let files = [path.to_owned()].into_iter().chain(input.files.iter().cloned()).collect();
        Ok(Self { files, ..input })
    }

    /// As [`from_reader`](Self::from_reader), and [`open_as`](Self::open_as).
    pub fn from_reader_as(stream: impl Read, page: u32, meaning: Meaning) -> Result<Self> {
        if meaning == Meaning::default() {
            return Self::from_reader(stream, page);
        }
        meaning.read(&source::read_to_end(stream, 0, Path::new("-"))?.into(), page, Path::new(""))
    }
}

impl Meaning {
    fn read(self, source: &Source, page: u32, folder: &Path) -> Result<Input> {
        let kind = Kind::of(source)?;
        if self.allow_unknown && kind != Kind::Grid(GridFormat::Ros) {
            return Err(Error::invalid_option("only a ROS map has unknown cells; give the map's YAML file"));
        }
        let input = match kind {
            Kind::Grid(format) => Some(text::open(format, source, folder, self)?),
            Kind::Npy => Some(Input::of_grid(npy::parse(source.bytes()?, self)?)),
            _ => None,
        };
        let no_costs = "this input holds no costs; give a grid of numbers as CSV, JSON or .npy";
        let input = input.filter(|input| !self.costs || input.costs().is_some());
        let input = input.ok_or_else(|| Error::invalid_option(no_costs))?;
        limits::page_index(page, 1).map(|_| input)
    }
}
