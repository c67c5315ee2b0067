//! What this benchmark does as a child of itself: calls of the library, and the codecs alone.

use std::{hint::black_box, path::Path, time::Instant};

use mazeflood::{
    Options, Point, Result, Solver,
    bench::opponent,
    input::{Scenario, in_folder},
};
use rayon::prelude::*;

pub fn perform(name: &str, file: &Path) -> Result<()> {
    match name {
        "decode" if file.is_dir() => in_folder(file)?.par_iter().for_each(|file| drop(decode(file))),
        "decode" => drop(decode(file)),
        "decode-grey" => drop(black_box(opponent::grey(file).unwrap())),
        "to-png" => opponent::write_png(&decode(file), "out.png".as_ref()).unwrap(),
        "to-jpeg" => {
            let opponent::Pixels { size, bytes } = decode(file);
            let encoder = jpeg_encoder::Encoder::new_file("out.jpg", 85).unwrap();
            encoder
                .encode(&bytes, size.width as u16, size.height as u16, jpeg_encoder::ColorType::Rgb)
                .unwrap();
        }
        "queue-bfs" => {
            let maze = Solver::default().read(file.with_extension("map"), &Default::default())?;
            let board = opponent::Board::new(maze.open_cells());
            for query in Scenario::open(file, maze.size())? {
                black_box(board.clone().search([query.start, query.finish]).unwrap());
            }
        }
        _ => library(name, file)?,
    }
    Ok(())
}

fn decode(file: &Path) -> opponent::Pixels {
    black_box(opponent::rgb(file).unwrap())
}

fn library(name: &str, file: &Path) -> Result<()> {
    let (solver, options) = (Solver::default(), Options::default());
    if name == "solve-path" {
        return timed(|| mazeflood::solve(file));
    }
    if name == "solve-image" {
        let image = image::open(file).unwrap();
        return timed(|| mazeflood::solve(image));
    }
    let solution = solver.solve(file, &options)?;
    let (maze, start, finish) = (solution.maze(), solution.start(), solution.finish());
    match name {
        "solve-grid" => {
            let open = maze.open_cells().clone();
            timed(|| solver.solve(open, &Options { start: Some(start), finish: Some(finish), ..options }))
        }
        "routes" => {
            let path = solution.path();
            let pairs: Vec<(Point, Point)> =
                (0..16).map(|pair| (path[path.len() * pair / 16], finish)).collect();
            timed(|| solver.routes(maze, &pairs, &options).into_iter().collect::<Result<Vec<_>>>())
        }
        "distances" => timed(|| solver.distances(maze, start)),
        "advance" => timed(|| solver.automaton(maze, &options)?.advance(1000)),
        "vector" => timed(|| Ok(solution.vector())),
        "turns" => timed(|| Ok(solution.route().unwrap().turns().map(black_box).count())),
        _ => unreachable!("there is no entry {name}"),
    }
}

/// Prints how long `call` takes.
fn timed<T>(call: impl FnOnce() -> Result<T>) -> Result<()> {
    let began = Instant::now();
    let _kept_past_the_clock = black_box(call()?);
    println!("{}", serde_json::json!(began.elapsed()));
    Ok(())
}
