//! Corrections made by hand: settings, endpoints, walls, erasures, a crop and a box.
//!
//! Edits are kept in pixels of the upright picture, so they hold at any cell size. The picture
//! itself is never changed.
//!
//! ```
//! use mazeflood::edits::{Brush, Edits, Stroke};
//! use mazeflood::{Grid, Options, Point, Size, Solver};
//!
//! let room = Grid::from_fn(Size::new(9, 9), |_| true);
//! let mut edits = Edits::new(room.size());
//! edits.start = Some(Point::new(0, 0));
//! edits.finish = Some(Point::new(8, 0));
//! edits.strokes.push(Stroke::new(Brush::Wall, 1, [Point::new(4, 0), Point::new(4, 7)]));
//!
//! let solution = Solver::default().solve_edited(room, &edits, &Options::default())?;
//! assert_eq!(solution.steps(), Some(24));
//! # Ok::<(), mazeflood::Error>(())
//! ```

mod file;
mod fit;
mod history;
mod paint;

use std::sync::Arc;

pub use history::History;

use crate::{
    Doubt, Error, Point, Rect, Result, Size,
    input::IntoInput,
    solver::{Maze, Options, Solution, Solver},
    vision::{Preset, Reading, Settings},
};

/// Everything that a person changed about one picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edits {
    /// The size of the picture that they were made for. For another, see [`fitted_to`](Self::fitted_to).
    pub picture: Size,
    /// How the picture is read, the crop included.
    pub settings: Settings,
    /// The start. `None` looks for it in the picture.
    pub start: Option<Point>,
    /// The finish, as for `start`.
    pub finish: Option<Point>,
    /// A wall along this rectangle's outline, which boxes the maze in. Strokes lie over it.
    pub boxed: Option<Rect>,
    /// Walls and erasures. A later stroke lies over an earlier one.
    pub strokes: Vec<Stroke>,
}

/// What a stroke does to the cells under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    /// Closes them.
    Wall,
    /// Opens them.
    Erase,
}

/// A line with round ends. However thin, a wall has no leak and an erasure can be walked along.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stroke {
    /// Wall or erasure.
    pub brush: Brush,
    /// The width in pixels.
    pub width: u32,
    /// The pixels that it joins. One point makes a dot.
    pub points: Arc<[Point]>,
}

impl Stroke {
    /// A stroke `width` pixels wide through `points`.
    pub fn new(brush: Brush, width: u32, points: impl IntoIterator<Item = Point>) -> Self {
        Self { brush, width, points: points.into_iter().collect() }
    }
}

impl Edits {
    /// No changes yet, for a picture of this size.
    pub fn new(picture: Size) -> Self {
        let settings = Settings::default();
        Self { picture, settings, start: None, finish: None, boxed: None, strokes: Vec::new() }
    }

    /// `given`, with the endpoints and settings that it leaves at their defaults taken from the edits.
    pub fn options(&self, given: &Options) -> Options {
        let (own, other) = (self.settings, given.settings);
        let settings = Settings {
            preset: if other.preset == Preset::default() { own.preset } else { other.preset },
            cell_size: other.cell_size.or(own.cell_size),
            neighborhood: other.neighborhood.or(own.neighborhood),
            wall_threshold: other.wall_threshold.or(own.wall_threshold),
            invert: other.light_walls().unwrap_or(own.invert),
            no_invert: other.light_walls().map_or(own.no_invert, |_| other.no_invert),
            crop: other.crop.or(own.crop),
        };
        Options {
            start: given.start.or(self.start),
            finish: given.finish.or(self.finish),
            settings,
            ..*given
        }
    }

    /// `maze` with the box and the strokes painted on its walls. It is not read again.
    pub fn apply(&self, maze: &Maze) -> Result<Maze> {
        self.check_made_for(maze.size())?;
        if self.strokes.is_empty() && self.boxed.is_none() && self.settings.crop.is_none() {
            return Ok(maze.clone());
        }
        let (edits, earlier) = (self.clone(), maze.repaint.clone());
        let paint = move |reading: &Reading| {
            let painting = paint::Painting::of(&edits, reading.frame());
            reading.painted(&painting.walls, &painting.erased)
        };
        let reading = Arc::new(paint(&maze.reading));
        let repaint = move |reading: &Reading| match &earlier {
            Some(earlier) => paint(&earlier(reading)),
            None => paint(reading),
        };
        Ok(Maze { reading, repaint: Some(Arc::new(repaint)), ..maze.clone() })
    }

    /// Adds the stroke that settles a doubt, as a wall or as a passage.
    pub fn settle(&mut self, doubt: &Doubt, brush: Brush) {
        let [one, other] = doubt.across;
        // Wide enough to hold if the picture is read again at another cell size.
        let width = (one.distance(other) / 4.0) as u32 + 1;
        let points = if brush == Brush::Wall { &doubt.across[..] } else { &doubt.through };
        self.strokes.push(Stroke::new(brush, width, points.iter().copied()));
    }

    fn check_made_for(&self, size: Size) -> Result<()> {
        if self.picture == size {
            return Ok(());
        }
        Err(Error::invalid_option(format!(
            "the edits were made for a {} picture, and this one is {size}; use them with their own picture",
            self.picture
        )))
    }
}

impl Solver {
    /// As [`read`](Self::read), with the edits painted on. Take `edits` from [`Edits::fitted_to`],
    /// and `settings` from their [`options`](Edits::options).
    pub fn read_edited(&self, input: impl IntoInput, edits: &Edits, settings: &Settings) -> Result<Maze> {
        let input = input.into_input()?;
        edits.check_made_for(input.size())?;
        edits.apply(&self.read_for(
            input,
            &Options { start: edits.start, finish: edits.finish, settings: *settings, ..Options::default() },
        )?)
    }

    /// As [`solve`](Self::solve), with edits. Values set in `options` win over those in the edits.
    pub fn solve_edited(&self, input: impl IntoInput, edits: &Edits, options: &Options) -> Result<Solution> {
        let input = input.into_input()?;
        let edits = &edits.fitted_to(&input)?;
        let options = edits.options(options);
        self.route(&self.read_edited(input, edits, &options.settings)?, &options)
    }
}
