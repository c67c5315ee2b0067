//! Generated mazes, timed from pixels or cells in memory to the route.

use mazeflood::{
    Algorithm, Backend, Error, Grid, Input, IntoInput, Options, Result, Size, Solution, Solver,
    generate::{Layout, Photo, Recipe},
    image::DynamicImage,
};
use serde::Serialize;
use web_time::Instant;

use crate::{flood, host::Reply};

/// The first so many cases are small.
const QUICK: usize = 4;

fn cases() -> [(&'static str, Recipe, Algorithm); 9] {
    let picture = |width, height, corridor, wall, photo| Recipe {
        size: Size::new(width, height),
        corridor,
        wall,
        photo: Some(photo),
        ..Recipe::default()
    };
    // With the table in view, a photo goes to the net.
    let tilted = Photo { perspective: 0.3, ..Photo::default() };
    let maze = |side| Recipe::pixels(Size::new(side, side), 1);
    let obstacles = |side| Recipe { layout: Layout::Obstacles, ..maze(side) };
    [
        ("Photo, 1 MP", picture(1200, 900, 80, 8, tilted), Algorithm::Fast),
        ("Maze, 1 million cells", maze(1001), Algorithm::Fast),
        ("Obstacles, 1 million cells", obstacles(1001), Algorithm::Fast),
        ("Automaton, 0.25 million cells", obstacles(501), Algorithm::Automaton),
        ("Photo, 12 MP", picture(4000, 3000, 100, 14, tilted), Algorithm::Fast),
        ("Dense scan, 12 MP", picture(4000, 3000, 8, 4, Photo::scan()), Algorithm::Fast),
        ("Maze, 16 million cells", maze(4001), Algorithm::Fast),
        ("Obstacles, 16 million cells", obstacles(4001), Algorithm::Fast),
        ("Automaton, 4 million cells", obstacles(2001), Algorithm::Automaton),
    ]
}

pub fn names(is_full: bool) -> Vec<&'static str> {
    cases().into_iter().map(|case| case.0).take(if is_full { usize::MAX } else { QUICK }).collect()
}

#[derive(Serialize)]
struct Timing {
    milliseconds: f64,
    steps: u64,
    agrees: bool,
}

enum Subject {
    Rgba(Size, Vec<u8>),
    Cells(Grid),
}

impl Subject {
    /// A new one each time, because an input remembers what it has worked out.
    fn input(&self) -> Result<Input> {
        match self {
            Self::Rgba(size, rgba) => Input::from_canvas(*size, rgba.clone(), true),
            Self::Cells(grid) => grid.into_input(),
        }
    }
}

pub struct Benchmark {
    pub case: usize,
    subject: Subject,
    options: Options,
    /// The CPU's answer,
    expected: Solution,
    /// and the length of a shortest route, by a plain flood.
    steps: u64,
}

impl Benchmark {
    pub fn new(case: usize) -> Result<Self> {
        let (_, recipe, algorithm) = cases()[case];
        let (maze, solver) = (recipe.build()?, Solver::new(Backend::Cpu));
        let subject = match recipe.photo {
            Some(_) => Subject::Rgba(maze.size(), DynamicImage::from(maze.image()).into_rgba8().into_raw()),
            None => Subject::Cells(maze.grid()),
        };
        let options = Options { algorithm, ..maze.options() };
        let expected = solver.solve(subject.input()?, &options)?;
        let flooded = flood::distances(&expected, expected.start())?;
        let steps = flooded.get(flood::cell_at(&expected, expected.finish())).map(u64::from);
        let steps = steps.ok_or_else(|| Error::Internal("a generated maze has no route".to_owned()))?;
        Ok(Self { case, subject, options, expected, steps })
    }

    pub fn time(&self, solver: &Solver) -> Result<Reply> {
        let (input, began) = (self.subject.input()?, Instant::now());
        let solution = solver.solve(input, &self.options)?;
        let milliseconds = began.elapsed().as_secs_f64() * 1e3;
        let agrees = solution.open_cells() == self.expected.open_cells()
            && solution.route() == self.expected.route()
            && solution.steps() == Some(self.steps);
        Ok(Reply::new(Timing { milliseconds, steps: self.steps, agrees }))
    }
}
