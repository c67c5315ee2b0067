//! The automaton, played frame by frame.

use std::time::Duration;

use mazeflood::{
    Backend, Distances, Options, Point, Result, Settings, Size, Solution, Solver,
    automaton::{Automaton, Cell, CellState, MachineState, Pace},
};
use serde::Serialize;
use web_time::Instant;

use crate::host::Reply;

/// A larger grid is shown with several cells to a pixel.
const LONGEST_SIDE: u32 = 1024;
/// Of those, so many are looked at each way, since every other one may be a wall.
const SAMPLED: usize = 2;
/// A frame is shown after this much work, even if the run has fallen behind its pace.
const FRAME_TIME: Duration = Duration::from_millis(50);
/// Generations between looks at the clock.
const STRIDE: u64 = 64;
/// Bands of equal distance between an end and its front.
const RINGS: f32 = 12.0;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    size: Size,
    /// Pixels of the picture along the side of one of these.
    scale: u32,
    generation: u64,
    state: i32,
    is_final: bool,
}

pub struct Flood {
    automaton: Automaton,
    cell_size: u32,
    pace: Pace,
    /// Generations that are due.
    owed: f64,
    /// Generations since the machine's state changed.
    age: u64,
    /// How far the floods have come.
    front: u64,
}

impl Flood {
    pub fn new(solver: &Solver, solution: &Solution, options: &Options) -> Result<Self> {
        let maze = solution.maze();
        let depth = |end| distances(solution, end).map(|field| field.farthest());
        let pace = match solution.steps() {
            Some(steps) => Pace::for_route(steps),
            None => Pace::for_seek_alone(depth(solution.start())?.max(depth(solution.finish())?).into()),
        };
        let automaton = solver.automaton(maze, options)?;
        Ok(Self { automaton, cell_size: maze.cell_size(), pace, owed: 0.0, age: 0, front: 1 })
    }

    /// Lets `seconds` go by. The reply's bulk is RGBA, to lay over the picture.
    pub fn play(&mut self, seconds: f64) -> Result<Reply> {
        let (began, state) = (Instant::now(), self.automaton.state());
        self.owed = self.owed.fract() + self.pace.rate(state, self.age) * seconds;
        while self.owed >= 1.0 && self.automaton.state() == state && began.elapsed() < FRAME_TIME {
            let generations = self.pace.most_at_once(state, self.age).min(self.owed as u64).min(STRIDE);
            self.automaton.advance(generations)?;
            (self.owed, self.age) = (self.owed - generations as f64, self.age + generations);
        }
        if state == MachineState::Seek {
            self.front = self.age.max(1);
        }
        let now = self.automaton.state();
        if now != state {
            (self.owed, self.age) = (0.0, 0);
        }
        let cells = self.automaton.size();
        let block = cells.width.max(cells.height).div_ceil(LONGEST_SIDE);
        let frame = Frame {
            size: Size::new(cells.width.div_ceil(block), cells.height.div_ceil(block)),
            scale: block * self.cell_size,
            generation: self.automaton.generation(),
            state: now.number(),
            is_final: now.is_final(),
        };
        Ok(Reply::new(frame).with(self.automaton.rows(|rows| self.paint(rows, block as usize))?))
    }

    fn paint(&self, rows: &[&[Cell]], block: usize) -> Vec<u8> {
        let mut pixels = Vec::new();
        for band in rows.chunks(block) {
            let mut shown = Vec::from_iter(band[0].iter().step_by(block).copied());
            for row in band.iter().take(if block > 1 { SAMPLED } else { 0 }) {
                for (shown, cells) in shown.iter_mut().zip(row.chunks(block)) {
                    *shown = cells
                        .iter()
                        .take(SAMPLED)
                        .fold(*shown, |one, &other| std::cmp::max_by_key(one, other, rank));
                }
            }
            pixels.extend(shown.into_iter().map(|cell| self.colour(cell)));
        }
        pixels.into_flattened()
    }

    /// As in the program's window: the floods are red and blue, and lighter towards their fronts.
    fn colour(&self, cell: Cell) -> [u8; 4] {
        let flooded = |base: [f32; 3]| {
            let age = (cell.metric() as f32 / self.front as f32).min(1.0);
            let ring = ((age * RINGS).fract() - 0.5).abs() * 0.16;
            let [red, green, blue] = base.map(|base| (base * (0.7 - ring) + 76.0 * age) as u8);
            [red, green, blue, 225]
        };
        match cell.state() {
            CellState::Empty | CellState::Wall => [0; 4],
            CellState::Start => flooded([255.0, 44.0, 33.0]),
            CellState::Finish => flooded([22.0, 106.0, 255.0]),
            CellState::Dead => [120, 126, 140, 130],
            CellState::Flux => [255, 221, 51, 255],
            CellState::Path => [226, 0, 150, 255],
        }
    }
}

/// The cell under a pixel of the solution's picture.
pub fn cell_at(solution: &Solution, pixel: Point) -> Point {
    let side = solution.maze().cell_size();
    Point::new(pixel.x / side, pixel.y / side)
}

/// A plain flood from a pixel, through the very cells that the solution was searched in.
pub fn distances(solution: &Solution, from: Point) -> Result<Distances> {
    let solver = Solver::new(Backend::Cpu);
    solver.distances(&solver.read(solution.open_cells(), &Settings::default())?, cell_at(solution, from))
}

/// Which of the cells under one pixel is shown.
fn rank(cell: &Cell) -> u8 {
    match cell.state() {
        CellState::Empty | CellState::Wall => 0,
        CellState::Dead => 1,
        CellState::Start | CellState::Finish => 2,
        CellState::Flux | CellState::Path => 3,
    }
}
