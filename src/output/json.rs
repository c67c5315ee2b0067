//! A solution as one line of JSON. The long arrays are formatted on all cores, and serde does the rest.

use std::{io, time::Duration};

use serde::Serialize;

use super::{
    Export, Sink,
    text::{Text, write_each, write_one},
    units::Ruler,
};
use crate::{
    Doubt, Error, Guess, Heading, Point, Route,
    backend::Backend,
    gpu::Counters,
    route::{self, Place},
    solver::{Location, Stats},
    strategy::Effort,
};

/// The version of the JSON's layout.
pub const JSON_VERSION: u32 = 1;
pub(super) const PIXEL_DECIMALS: u32 = 2;

#[derive(Serialize)]
struct Head<'a> {
    version: u32,
    input: Option<&'a str>,
    status: &'static str,
    #[serde(flatten)]
    location: Location,
    width: u32,
    height: u32,
    cell_size: u32,
    start: Point,
    finish: Point,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    via: Vec<Point>,
    steps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Option<f64>>,
    heading: Option<Heading>,
}

#[derive(Serialize)]
struct Tail<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<&'a Stats>,
    backend: Backend,
    adapter: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fallback: Option<&'a str>,
    counters: Counters,
    #[serde(skip_serializing_if = "Option::is_none")]
    effort: Option<Effort>,
    timings_ms: Milliseconds,
}

#[derive(Serialize)]
struct Milliseconds {
    startup: f64,
    decode: f64,
    analyze: f64,
    search: f64,
    output: f64,
}

#[derive(Serialize)]
struct Failure<'a, P> {
    version: u32,
    input: &'a str,
    status: &'static str,
    #[serde(flatten)]
    place: Option<P>,
    reason: &'static str,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    guess: Option<&'a Guess>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    doubts: &'a [Doubt],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    candidates: &'a [Point],
}

/// Writes the line of JSON for an input that could not be solved. `place` has the fields that say where in it.
pub fn write_json_error(
    input: &str,
    place: Option<impl Serialize>,
    error: &Error,
    message: String,
    out: &mut Sink,
) -> io::Result<()> {
    let candidates = if let Error::Endpoints { candidates, .. } = error { &candidates[..] } else { &[] };
    let (guess, doubts) = if let Error::Unsure { guess, doubts } = error {
        (Some(&**guess), &doubts[..])
    } else {
        (None, &[][..])
    };
    let (reason, error) = (reason(error), message);
    let failure = Failure {
        version: JSON_VERSION,
        input,
        status: "error",
        place,
        reason,
        error,
        guess,
        doubts,
        candidates,
    };
    writeln!(out, "{}", serde_json::to_string(&failure)?)
}

fn reason(error: &Error) -> &'static str {
    match error {
        Error::Unsure { .. } => "unsure",
        Error::Endpoints { .. } => "no-endpoints",
        Error::NoMaze => "no-maze",
        Error::Read { .. } | Error::Unsupported(_) | Error::Malformed(_) => "bad-file",
        Error::Limit(_) => "limit",
        Error::InvalidOption(_) | Error::PointOutside { .. } => "bad-option",
        Error::Write { .. } => "cannot-write",
        Error::NoAdapter | Error::Gpu(_) | Error::Window(_) => "device",
        Error::Cancelled => "cancelled",
        Error::Internal(_) => "internal",
    }
}

pub(super) fn write(export: &Export, out: &mut Sink) -> io::Result<()> {
    let stats = export.stats().map_err(io::Error::other)?;
    write!(out, "{{{}", fields(&head(export))?)?;
    match export.solution.route() {
        Some(route) => write_route(export, route, out)?,
        None => out.write_all(br#","path":[],"turns":[],"vector":[],"vector_length":null"#)?,
    }
    for ruler in Ruler::all(&export.solution.maze, &export.style) {
        write_measured(export, ruler, out)?;
    }
    writeln!(out, ",{}}}", fields(&tail(export, stats))?)
}

/// An object's JSON without its braces.
fn fields(object: &impl Serialize) -> io::Result<String> {
    let json = serde_json::to_string(object)?;
    Ok(json[1..json.len() - 1].to_owned())
}

fn head(export: &Export) -> Head<'_> {
    let (solution, size) = (&export.solution, export.solution.maze.size());
    Head {
        version: JSON_VERSION,
        input: export.name.as_deref(),
        status: if solution.is_solved() { "solved" } else { "unsolvable" },
        location: solution.maze.location(),
        width: size.width,
        height: size.height,
        cell_size: solution.maze.cell_size(),
        start: solution.start(),
        finish: solution.finish(),
        via: solution.via(),
        steps: solution.steps(),
        cost: solution.is_priced().then(|| solution.cost()),
        heading: solution.route().and_then(|route| Some(route.stretches().next()?.0)),
    }
}

fn tail<'a>(export: &'a Export, stats: Option<&'a Stats>) -> Tail<'a> {
    let (solution, timings) = (&export.solution, export.solution.timings);
    let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
    Tail {
        stats,
        backend: solution.backend,
        adapter: solution.adapter.as_deref(),
        fallback: solution.fallback.as_deref(),
        counters: solution.counters,
        effort: solution.effort,
        timings_ms: Milliseconds {
            startup: milliseconds(timings.startup),
            decode: milliseconds(timings.decode),
            analyze: milliseconds(timings.analyze),
            search: milliseconds(timings.search),
            output: milliseconds(export.elapsed()),
        },
    }
}

fn write_route(export: &Export, route: &Route, out: &mut Sink) -> io::Result<()> {
    let (frame, corners) = (export.solution.maze.frame(), route.corners());
    let corner = |text: &mut Text, index: usize| {
        let pixel = frame.centre(corners[index]);
        text.push("[").whole(pixel.x).push(",").whole(pixel.y).push("]");
    };
    write_array(out, "path", corners.len(), corner)?;
    write_array(out, "turns", corners.len() - 1, |text, leg| {
        let (turn, steps) = route.turn(leg);
        // Nearly all turns are one of these two, and which is a coin toss, so nothing branches on it.
        let is_right = usize::from(turn.len() == "right".len());
        if (turn.as_bytes()[0] == b'l') | (turn.as_bytes()[0] == b'r') {
            text.word([*br#"["left" "#, *br#"["right""#][is_right], 7 + is_right);
        } else {
            text.push("[\"").push(turn).push("\"");
        }
        text.push(",").whole(steps).push("]");
    })?;
    match export.vector() {
        Some(line) => {
            write_array(out, "vector", line.len(), |text, index| pair(text, line[index], PIXEL_DECIMALS))?
        }
        None => write_array(out, "vector", corners.len(), corner)?,
    }
    write_number(out, "vector_length", vector_length(export, route), PIXEL_DECIMALS)
}

fn vector_length(export: &Export, route: &Route) -> f64 {
    let cell_size = export.solution.maze.cell_size();
    match export.vector() {
        Some(line) => route::length(line),
        None if cell_size == 1 => route.length(),
        None => route::length(&Vec::from_iter(export.solution.path().into_iter().map(route::place))),
    }
}

/// The same points in real lengths.
fn write_measured(export: &Export, ruler: Ruler, out: &mut Sink) -> io::Result<()> {
    let (solution, decimals) = (&export.solution, ruler.decimals());
    let point = |text: &mut Text, place| pair(text, ruler.measure(place), decimals);
    write!(out, r#","{}":{{"#, ruler.name())?;
    write_one(out, |text| point(text.push(r#""start":"#), route::place(solution.start())))?;
    write_one(out, |text| point(text.push(r#","finish":"#), route::place(solution.finish())))?;
    let via = solution.via();
    if !via.is_empty() {
        write_array(out, "via", via.len(), |text, index| point(text, route::place(via[index])))?;
    }
    ruler.resolution().map_or(Ok(()), |resolution| write!(out, r#","resolution":{resolution}"#))?;
    if solution.route().is_some() {
        let path: Vec<Place> = solution.path().into_iter().map(route::place).collect();
        let vector = export.vector().unwrap_or(&path);
        for (name, length, line) in [("path", "length", &path[..]), ("vector", "vector_length", vector)] {
            write_array(out, name, line.len(), |text, index| point(text, line[index]))?;
            write_number(out, length, ruler.length(line), decimals)?;
        }
    }
    out.write_all(b"}")
}

#[inline(always)]
fn pair(text: &mut Text, [x, y]: Place, places: u32) {
    text.push("[").decimal(x, places).push(",").decimal(y, places).push("]");
}

fn write_number(out: &mut Sink, name: &str, number: f64, places: u32) -> io::Result<()> {
    write_one(out, |text| _ = text.push(",\"").push(name).push("\":").decimal(number, places))
}

fn write_array(
    out: &mut Sink,
    name: &str,
    count: usize,
    item: impl Fn(&mut Text, usize) + Sync,
) -> io::Result<()> {
    write!(out, r#","{name}":["#)?;
    write_each(out, count, |text, index| item(if index == 0 { text } else { text.push(",") }, index))?;
    out.write_all(b"]")
}
