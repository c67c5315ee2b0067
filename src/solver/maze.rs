//! A picture or grid that has been read, ready for any pair of endpoints.

use std::sync::Arc;

use crate::{
    Doubt, Error, Grid, Moves, Point, Rect, Result, Size, Watch,
    backend::Job,
    gpu::Counters,
    grid::{Frame, Puzzle},
    input::{Content, Input},
    search,
    solver::{Options, Stops, Timings, tour::Tour},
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
    /// Whether the cost of a route by `moves` may differ from its steps.
    pub(crate) fn is_priced(&self, moves: Moves) -> bool {
        moves != Moves::Four || self.input.costs().is_some()
    }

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

    /// Settles the endpoints and the cells between them. Of several finishes, it takes the fewest steps away.
    pub(crate) fn pose(&self, options: &Options) -> Result<Puzzle> {
        let options = &Options { nearest: false, ..*options };
        let tour = self.tour(&Stops::default(), options)?.0.kept_clear(options.clearance, self.frame())?;
        let Puzzle { open, start, .. } = &tour.puzzle;
        Ok(tour.between(*start, search::first_reached(open, *start, &tour.finishes, &Watch::default())?))
    }

    /// Settles every stop, with no clearance, and gives any doubts about them.
    pub(super) fn tour(&self, stops: &Stops, options: &Options) -> Result<(Tour, Vec<Doubt>)> {
        let map = if let Content::Grid(map) = &self.input.content { Some(map) } else { None };
        let first = stops.first_finish(options);
        // A grid takes its points as they are given, and a picture moves each into a corridor.
        let is_wall =
            |cell: Point| map.is_some() && self.size().contains(cell) && !self.open_cells().get(cell);
        let wall = first.filter(|&finish| options.nearest && is_wall(finish));
        let stand_in = wall.and(options.start.or(map.and_then(|map| map.start))).or(first);
        let (mut puzzle, mut doubts) = self.reading.pose([options.start, stand_in])?;
        puzzle.finish = wall.unwrap_or(puzzle.finish);
        let marked = map.map(|map| &map.goals).filter(|goals| first.is_none() && goals.len() > 1);
        let mut finishes = marked.cloned().unwrap_or_else(|| vec![puzzle.finish]);

        let start = options.start.unwrap_or(self.frame().centre(puzzle.start));
        let mut settle = |name: &str, point: Point| match is_wall(point) {
            true if options.nearest => Ok(point),
            true => Err(Error::on_wall(name, point)),
            false => {
                let (own, more) = self.reading.pose([Some(start), Some(point)])?;
                // Only what the point itself opens, such as its mark: the ends may have drawn a fence.
                if !Arc::ptr_eq(&own.open, self.reading.open()) {
                    puzzle.open = Arc::new((Grid::clone(&own.open) - self.open_cells()) | &*puzzle.open);
                }
                doubts.extend(Vec::from_iter(more.into_iter().filter(|doubt| !doubts.contains(doubt))));
                Ok(own.finish)
            }
        };
        let via = stops.via.iter().map(|&point| settle("via point", point)).collect::<Result<_>>()?;
        for &finish in stops.finishes.iter().filter(|&&finish| Some(finish) != first) {
            finishes.push(settle("finish", finish)?);
        }
        Ok((Tour { puzzle, costs: self.input.costs().cloned(), via, finishes }, doubts))
    }
}
