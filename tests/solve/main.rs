//! `mazeflood solve`, run as users run it.

mod batches;
mod books;
#[path = "../common/mod.rs"]
pub mod common;
mod formats;
mod interface;
mod maps;
#[cfg(unix)]
mod nothing_lost;
mod print;
mod scans;
mod unsure;

use common::Sandbox;
use image::{Rgb, RgbImage};
use serde_json::Value;

/// 16 steps: east 2, south 2, west 2, south 2, east 4, north 4.
const GRID: &str = "\
#######
#S..#F#
###.#.#
#...#.#
#.###.#
#.....#
#######
";

/// Pixels along a cell of [`picture`].
const SCALE: u32 = 21;
/// Solves [`picture`] pixel by pixel.
const ENDS: &str = "--preset exact --start 31,31 --finish 115,31";

/// `grid` as dark blue walls on cream paper.
fn picture(grid: &str) -> RgbImage {
    let rows: Vec<&[u8]> = grid.lines().map(str::as_bytes).collect();
    RgbImage::from_fn(rows[0].len() as u32 * SCALE, rows.len() as u32 * SCALE, |x, y| {
        let is_wall = rows[(y / SCALE) as usize][(x / SCALE) as usize] == b'#';
        Rgb(if is_wall { [10, 20, 60] } else { [250, 245, 230] })
    })
}

/// A folder with `maze.txt` and `maze.png`, and with `shut.txt` and `shut.png`, which have no route.
fn mazes() -> Sandbox {
    let sandbox = Sandbox::default();
    for (stem, grid) in [("maze", GRID), ("shut", &GRID.replace("#.....#", "#..#..#"))] {
        sandbox.write(format!("{stem}.txt"), grid);
        picture(grid).save(sandbox.path(format!("{stem}.png"))).unwrap();
    }
    sandbox
}

fn open_picture(sandbox: &Sandbox, name: &str) -> RgbImage {
    image::load_from_memory(&sandbox.read(name)).unwrap().into_rgb8()
}

fn points(json: &Value) -> Vec<[f64; 2]> {
    serde_json::from_value(json.clone()).unwrap()
}

#[track_caller]
fn assert_near(found: &[[f64; 2]], expected: &[[f64; 2]], tolerance: f64) {
    let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
    let is_near = found.len() == expected.len() && pairs.all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near, "{found:?} is not {expected:?}");
}
