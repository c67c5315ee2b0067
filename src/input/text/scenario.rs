//! The scenario files of the Moving AI pathfinding benchmarks.

use std::path::Path;

use super::{
    Line, decode_text, lines,
    moving_ai::{self, number},
};
use crate::{
    Error, Point, Result, Size,
    input::{Content, Input, source::Source},
};

pub(super) fn is_header(line: &str) -> bool {
    line.split_whitespace().eq(["version", "1"]) || line.split_whitespace().eq(["version", "1.0"])
}

/// One query of a Moving AI scenario file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The group of queries of similar length.
    pub bucket: u32,
    /// The start cell.
    pub start: Point,
    /// The finish cell.
    pub finish: Point,
    /// The published length. It is that of a route with [`Moves::Eight`](crate::Moves::Eight).
    pub length: f64,
}

impl Scenario {
    /// Reads a scenario file, and checks that it is for one map of `map` cells.
    pub fn open(path: impl AsRef<Path>, map: Size) -> Result<Vec<Self>> {
        from_file(path.as_ref(), |bytes| Self::parse(bytes, map))
    }

    /// Reads a scenario file, and gives `map` at the size that the queries are for.
    ///
    /// A Moving AI map of another size is scaled, as that format asks. Any other input must fit.
    pub fn open_with_map(path: impl AsRef<Path>, map: &Input) -> Result<(Vec<Self>, Input)> {
        let scalable = match &map.content {
            Content::Grid(grid) if grid.is_scalable => Some(grid),
            _ => None,
        };
        let mut size = scalable.is_none().then(|| map.size());
        let queries = from_file(path.as_ref(), |bytes| Self::parse_for(bytes, &mut size))?;
        let content = match scalable.zip(size) {
            Some((grid, size)) if size != map.size() => Content::Grid(moving_ai::scaled(grid, size)?.into()),
            _ => map.content.clone(),
        };
        Ok((queries, Input { content, ..map.clone() }))
    }

    /// As [`open`](Self::open), from the file's bytes.
    pub fn parse(bytes: &[u8], map: Size) -> Result<Vec<Self>> {
        Self::parse_for(bytes, &mut Some(map))
    }

    /// Where the size of the map is left open, the first query settles it.
    fn parse_for(bytes: &[u8], map: &mut Option<Size>) -> Result<Vec<Self>> {
        let text = decode_text(bytes);
        let mut lines = lines(&text).filter(|line| !line.is_blank());
        let header = lines.next().unwrap_or(Line { number: 1, text: "" });
        if !is_header(header.text) {
            return Err(header.fault("a Moving AI scenario file opens with `version 1`"));
        }
        let mut map_name = None;
        lines.map(|line| Self::parse_line(line, map, &mut map_name)).collect()
    }

    fn parse_line<'a>(
        line: Line<'a>,
        map: &mut Option<Size>,
        map_name: &mut Option<Vec<&'a str>>,
    ) -> Result<Self> {
        let fields: Vec<_> = line.text.split_whitespace().collect();
        // The map's name may have spaces in it.
        let [bucket, ref name @ .., width, height, start_x, start_y, finish_x, finish_y, length] = fields[..]
        else {
            return Err(nine_fields(line));
        };
        if name.is_empty() {
            return Err(nine_fields(line));
        }
        if map_name.get_or_insert_with(|| name.to_vec()) != name {
            return Err(
                line.fault("this query is for another map than the first; give each map its own file")
            );
        }
        let size =
            Size::new(number(line, "the map's width", width)?, number(line, "the map's height", height)?);
        let map = *map.get_or_insert(size);
        if size != map {
            return Err(
                line.fault(format!("the query is for a {size} map, and this one is {map}; give its own map"))
            );
        }
        let point = |name, x, y| {
            let point = Point::new(number(line, name, x)?, number(line, name, y)?);
            if map.contains(point) {
                Ok(point)
            } else {
                Err(line.fault(format!("{point} is off the {map} map")))
            }
        };
        let (start, finish) =
            (point("part of the start", start_x, start_y)?, point("part of the goal", finish_x, finish_y)?);
        let length: f64 = number(line, "the length", length)?;
        if !length.is_finite() {
            return Err(line.fault("the length must be finite"));
        }
        Ok(Self { bucket: number(line, "the bucket", bucket)?, start, finish, length })
    }
}

fn from_file<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    parse(Source::open(path)?.bytes()?).map_err(|error| match error {
        Error::Malformed(fault) => Error::Malformed(format!("{}: {fault}", path.display())),
        other => other,
    })
}

fn nine_fields(line: Line) -> Error {
    line.fault("a query has nine fields: bucket, map, width, height, start x and y, goal x and y, and length")
}
