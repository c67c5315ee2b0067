//! The line as G-code: millimetres, absolute, with the origin at the picture's bottom left and Y upwards.

use std::io;

use super::{
    Export, Sink,
    framing::Projection,
    text::{Text, write_each, write_one},
};

const DEFAULT_FEED: f64 = 1000.0;
/// How many millimetres above the work the tool travels.
const SAFE_HEIGHT: f64 = 5.0;
/// A tool cuts downwards at this share of its feed.
const PLUNGE_SHARE: f64 = 0.25;
const DECIMALS: u32 = 3;

pub(super) fn write(export: &Export, out: &mut Sink) -> io::Result<()> {
    let (maze, style, line) = (&export.solution.maze, export.style, export.line());
    let (to_millimetres, [width, height]) = match style.flattening(maze).zip(style.size_mm) {
        Some(flattened) => flattened,
        None => {
            let [across, down] = style.millimetres(&maze.input).map_err(io::Error::other)?;
            let size = [f64::from(maze.size().width) * across, f64::from(maze.size().height) * down];
            (Projection::scaling([across, down], [across / 2.0, down / 2.0]), size)
        }
    };
    writeln!(out, "(mazeflood: {width:.3} by {height:.3} mm, origin at the bottom left)")?;
    writeln!(out, "G21\nG90")?;
    let Some((&start, rest)) = line.split_first() else { return writeln!(out, "(no route)\nM2") };

    let go = |text: &mut Text, code: &str, pixel: [f64; 2]| {
        let [x, y] = to_millimetres.apply(pixel);
        text.push(code).push(" X").decimal(x, DECIMALS);
        text.push(" Y").decimal(height - y, DECIMALS).push("\n");
    };
    let feed = style.feed.unwrap_or(DEFAULT_FEED);
    let lift = if style.cut_depth.is_some() { format!("G0 Z{SAFE_HEIGHT}\n") } else { String::new() };
    write_one(out, |text| go(text.push(&lift), "G0", start))?;
    if let Some(depth) = style.cut_depth {
        writeln!(out, "G1 Z-{depth:.3} F{:.3}", feed * PLUNGE_SHARE)?;
    }
    writeln!(out, "G1 F{feed:.3}")?;
    write_each(out, rest.len(), |text, index| go(text, "G1", rest[index]))?;
    writeln!(out, "{lift}M2")
}
