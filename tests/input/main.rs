//! Inputs as a user of the library or the program meets them.

#[path = "../common/mod.rs"]
pub mod common;
mod files;
mod grids;
mod maps;
mod numbers;

use mazeflood::{Backend, Grid, Input, IntoInput, Options, Point, Preset, Settings, Solution, Solver};

fn open(text: impl AsRef<[u8]>) -> mazeflood::Result<Input> {
    Input::from_bytes(text.as_ref().to_vec(), 1)
}

fn solve(input: impl IntoInput) -> Solution {
    Solver::new(Backend::Cpu).solve(input, &Options::default()).unwrap()
}

fn between(input: impl IntoInput, start: [u32; 2], finish: [u32; 2]) -> mazeflood::Result<Option<u64>> {
    let options =
        Options { start: Some(Point::from(start)), finish: Some(finish.into()), ..Options::default() };
    Solver::new(Backend::Cpu).solve(input, &options).map(|solution| solution.steps())
}

fn cells(input: impl IntoInput) -> Grid {
    let exact = Settings { preset: Preset::Exact, ..Settings::default() };
    Solver::new(Backend::Cpu).read(input, &exact).unwrap().open_cells().clone()
}

/// The rows of a grid in `#` and `.`, joined by `/`.
fn drawn(input: impl IntoInput) -> String {
    let grid = cells(input);
    let row = |y| (0..grid.size().width).map(|x| if grid.get([x, y].into()) { '.' } else { '#' }).collect();
    (0..grid.size().height).map(row).collect::<Vec<String>>().join("/")
}

#[track_caller]
fn assert_fails<T>(outcome: mazeflood::Result<T>, words: &str) {
    let message = outcome.map(drop).unwrap_err().to_string();
    assert!(message.contains(words), "no {words:?} in: {message}");
}

/// A text as Windows, old Macs and careless editors save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let wide =
        |order: fn(u16) -> [u8; 2]| format!("\u{feff}{windows}").encode_utf16().flat_map(order).collect();
    let narrow = [
        text.to_owned(),
        text.trim_end().to_owned(),
        format!("\u{feff}{windows}"),
        format!("\r\n{windows}\r\n  \r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        text.replace('\n', "  \n"),
    ];
    narrow
        .map(String::into_bytes)
        .into_iter()
        .chain([wide(u16::to_le_bytes), wide(u16::to_be_bytes)])
        .collect()
}
