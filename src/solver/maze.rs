//! A picture or grid that has been read, ready for any pair of endpoints.

use std::sync::Arc;

use crate::{
    Doubt, Grid, Point, Rect, Result, Size, Watch,
    backend::Job,
    gpu::Counters,
    grid::{Frame, Puzzle},
    input::{Content, Input},
    route,
    search::Distances,
    solver::{Options, Timings},
    vision::{self, Given, Reading},
};

/// The walls read from an input. Cloning is cheap.
#[derive(Clone)]
pub struct Maze {
    pub(crate) input: Input,
    pub(crate) reading: Arc<Reading>,
    /// What reading it cost.
    pub(crate) timings: Timings,
    pub(crate) counters: Counters,
    /// Paints the corrections that were made by hand on another reading of the same input.
    pub(crate) repaint: Option<Arc<Repaint>>,
    /// Where the mazes on its page are, if it was read in one of these windows.
    pub(crate) page_windows: Option<Arc<[Rect]>>,
}

pub(crate) type Repaint = dyn Fn(&Reading) -> Reading + Send + Sync;

impl Maze {
    /// What the maze was read from.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The size of the upright picture in pixels, or of the grid in cells.
    pub fn size(&self) -> Size {
        self.frame().pixels
    }

    /// Pixels along a cell's side; 1 for a grid.
    pub fn cell_size(&self) -> u32 {
        self.frame().cell_size
    }

    /// The cells that are neither wall nor outside the maze.
    pub fn open_cells(&self) -> &Grid {
        self.reading.open()
    }

    pub(crate) fn frame(&self) -> Frame {
        self.reading.frame()
    }

    /// This maze, or a reading of its picture that suits these endpoints better.
    pub(crate) fn for_ends(&self, given: Given, job: &Job) -> Result<Self> {
        if let Some(input) = self.input.on_floor_under(given) {
            let reading = vision::read(&input, &self.reading.used(), given, job)?;
            return Ok(Self { input, ..self.read_as(Arc::new(reading), job) });
        }
        if self.repaint.is_none() {
            self.input.check_one_floor_under(given)?;
        }
        match job.despite_faults(|| self.reading.revised(&self.input, given, job))? {
            Some(reading) => self.read_as(reading, job).for_ends(given, &job.sequel(job.watch.clone())),
            None => Ok(self.clone()),
        }
    }

    /// This maze in smaller cells, if its own are too coarse to be sure that there is no route.
    pub(crate) fn closer(&self, job: &Job) -> Result<Option<Self>> {
        Ok(job
            .despite_faults(|| self.reading.closer(&self.input, job))?
            .map(|reading| self.read_as(reading, job)))
    }

    fn read_as(&self, reading: Arc<Reading>, job: &Job) -> Self {
        let repainted = self.repaint.as_ref().map(|repaint| Arc::new(repaint(&reading)));
        Self {
            reading: repainted.unwrap_or(reading),
            counters: self.counters.after(job.counters()),
            ..self.clone()
        }
    }

    /// Settles the endpoints and the cells between them.
    pub(crate) fn pose(&self, options: &Options) -> Result<Puzzle> {
        route::keep_clear(self.pose_with_doubts(options)?.0, options.clearance, self.frame())
    }

    /// As [`pose`](Self::pose) with no clearance, and with any doubts about the endpoints.
    pub(crate) fn pose_with_doubts(&self, options: &Options) -> Result<(Puzzle, Vec<Doubt>)> {
        let (puzzle, doubts) = self.reading.pose([options.start, options.finish])?;
        match &self.input.content {
            Content::Grid(map) if options.finish.is_none() => {
                Ok((to_nearest_goal(puzzle, &map.goals)?, doubts))
            }
            _ => Ok((puzzle, doubts)),
        }
    }
}

/// Where a file marks a whole goal area, the run ends at the first of its cells to be reached.
fn to_nearest_goal(puzzle: Puzzle, goals: &[Point]) -> Result<Puzzle> {
    if goals.len() < 2 {
        return Ok(puzzle);
    }
    let distances = Distances::from(&puzzle.open, puzzle.start, &Watch::default())?;
    let reached = goals.iter().filter_map(|&goal| Some((distances.get(goal)?, goal)));
    let finish = reached.min_by_key(|&(steps, _)| steps).map_or(puzzle.finish, |(_, goal)| goal);
    Ok(Puzzle { finish, ..puzzle })
}
