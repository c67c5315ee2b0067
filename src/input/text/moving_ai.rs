//! The maps and scenario files of the Moving AI pathfinding benchmarks.

use std::{path::Path, str::FromStr};

use super::{
    Line, decode_text, excerpt, lines,
    rows::{self, Legend, Symbol},
};
use crate::{
    Error, Point, Result, Size,
    input::{GridMap, limits, source::Source},
};

const LEGEND: Legend = Legend { symbol, advice: "a Moving AI map has only . G S @ O T and W" };

fn symbol(character: char) -> Symbol {
    match character {
        // Ground and swamp.
        '.' | 'G' | 'S' => Symbol::Open,
        // Out of bounds, trees, and water, which cannot be entered from the ground.
        '@' | 'O' | 'T' | 'W' => Symbol::Wall,
        _ => Symbol::Unknown,
    }
}

pub(super) fn is_map_header(line: &str) -> bool {
    line.split_whitespace().eq(["type", "octile"])
}

pub(super) fn is_scenario_header(line: &str) -> bool {
    line.split_whitespace().eq(["version", "1"]) || line.split_whitespace().eq(["version", "1.0"])
}

pub(super) fn parse_map(text: &str) -> Result<GridMap> {
    let mut lines = lines(text).skip(1);
    let size = read_header(&mut lines)?;
    limits::check_size(size)?;
    let (width, height) = (size.width as usize, size.height as usize);
    let rows: Vec<_> = lines.by_ref().take(height).collect();
    if let Some(row) = rows.iter().find(|row| rows::filled_length(row) != width) {
        return Err(rows::ragged(*row, rows::filled_length(row), width));
    }
    if let Some(extra) = lines.next() {
        return Err(extra.fault(format!("the map goes on past its height of {height}; correct the header")));
    }
    if rows.len() < height {
        let place = rows.last().map_or(String::new(), |last| format!(", at line {}", last.number));
        return Err(Error::Malformed(format!(
            "the map ends after {} of its {height} rows{place}; copy it again, or correct the header",
            rows.len()
        )));
    }
    Ok(GridMap::new(rows::read(&rows, width, &LEGEND)?.0, None, None))
}

fn read_header<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Size> {
    let (mut width, mut height) = (None, None);
    for line in lines.filter(|line| !line.is_blank()) {
        match (&line.text.split_whitespace().take(3).collect::<Vec<_>>()[..], width.zip(height)) {
            (["width", value], None) => width = Some(number(line, "the width", value)?),
            (["height", value], None) => height = Some(number(line, "the height", value)?),
            (["map"], Some((width, height))) => return Ok(Size::new(width, height)),
            _ => {
                return Err(
                    line.fault("a Moving AI map opens with `type octile`, `height N`, `width N` and `map`")
                );
            }
        }
    }
    Err(Error::Malformed("the Moving AI map ends within its header; copy it again".to_owned()))
}

fn number<T: FromStr>(line: Line, name: &str, value: &str) -> Result<T> {
    value
        .parse()
        .map_err(|_| line.fault(format!("{} cannot be {name}; write a number from 0", excerpt(value))))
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
    /// The published length. It allows diagonal moves, so a route here may be up to √2 times as long.
    pub length: f64,
}

impl Scenario {
    /// Reads a scenario file, and checks that it is for one map of `map` cells.
    pub fn open(path: impl AsRef<Path>, map: Size) -> Result<Vec<Self>> {
        let path = path.as_ref();
        Self::parse(Source::open(path)?.bytes()?, map).map_err(|error| match error {
            Error::Malformed(fault) => Error::Malformed(format!("{}: {fault}", path.display())),
            other => other,
        })
    }

    /// As [`open`](Self::open), from the file's bytes.
    pub fn parse(bytes: &[u8], map: Size) -> Result<Vec<Self>> {
        let text = decode_text(bytes);
        let mut lines = lines(&text).filter(|line| !line.is_blank());
        let header = lines.next().unwrap_or(Line { number: 1, text: "" });
        if !is_scenario_header(header.text) {
            return Err(header.fault("a Moving AI scenario file opens with `version 1`"));
        }
        let mut map_name = None;
        lines.map(|line| Self::parse_line(line, map, &mut map_name)).collect()
    }

    fn parse_line<'a>(line: Line<'a>, map: Size, map_name: &mut Option<Vec<&'a str>>) -> Result<Self> {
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
        if size != map {
            return Err(line
                .fault(format!("the query is for a {size} map, and the input is {map}; give its own map")));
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

fn nine_fields(line: Line) -> Error {
    line.fault("a query has nine fields: bucket, map, width, height, start x and y, goal x and y, and length")
}
