//! What the solver makes of a maze and its edits, ready to draw. All of it is worked out on a thread.

use std::sync::Arc;

use egui::Color32;

use super::{
    canvas::{Mask, Masks, Pyramid, RouteLine, Tiled},
    subject::Subject,
    theme,
};
use crate::{
    Algorithm, Doubt, Error, Guess, Point, Result,
    edits::Edits,
    output::{Layer, Line},
    solver::{Maze, Options, Solution, Solver},
};

/// How strongly the two regions of a maze with no route are tinted.
const REGION_OPACITY: f32 = 0.35;
/// The layers in colour take three bytes a cell, so on a larger grid a pixel stands for several.
const MOST_LAYER_PIXELS: u64 = 1 << 24;

/// Everything that an answer depends on.
#[derive(Clone)]
pub struct Question {
    pub subject: Arc<Subject>,
    pub edits: Edits,
    pub layer: Layer,
    pub line: Line,
    pub algorithm: Algorithm,
}

pub struct Answer {
    pub question: Question,
    /// `None` if the settings could not be used.
    pub walls: Option<Walls>,
    pub verdict: Verdict,
}

#[derive(Clone)]
pub struct Walls {
    as_read: Maze,
    pub edited: Maze,
    /// The chosen layer.
    pub image: Arc<Tiled>,
}

pub enum Verdict {
    Route {
        solution: Solution,
        line: RouteLine,
    },
    /// `closest` is the weakest point between the two regions.
    NoRoute {
        solution: Solution,
        regions: Tiled,
        closest: [Point; 2],
    },
    Unsure {
        guess: Box<Guess>,
        doubts: Vec<Doubt>,
    },
    NeedsEndpoints {
        reason: String,
        candidates: Vec<Point>,
    },
    Failed(String),
}

impl Question {
    /// Whether the two have the same walls before any are drawn by hand.
    pub fn reads_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.subject, &other.subject) && self.edits.settings == other.edits.settings
    }

    /// Whether the two have the same route.
    pub fn solves_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.subject, &other.subject)
            && self.edits == other.edits
            && self.algorithm == other.algorithm
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.solves_like(other) && (self.layer, self.line) == (other.layer, other.line)
    }

    /// Solves it, taking from `earlier` whatever has not changed.
    pub fn answer(self, solver: &Solver, given: &Options, earlier: Option<&Answer>) -> Answer {
        let options = Options {
            start: self.edits.start,
            finish: self.edits.finish,
            settings: self.edits.settings,
            algorithm: self.algorithm,
            ..*given
        };
        let (walls, verdict) = match self.walls(solver, &options, earlier) {
            Ok(walls) => {
                let solved = solver.route(&walls.edited, &options);
                (Some(walls), solved.map_or_else(Verdict::from, |solution| Verdict::of(solution, self.line)))
            }
            Err(error) => (None, error.into()),
        };
        Answer { question: self, walls, verdict }
    }

    fn walls(&self, solver: &Solver, options: &Options, earlier: Option<&Answer>) -> Result<Walls> {
        let last_frame = earlier.filter(|earlier| !Arc::ptr_eq(&earlier.question.subject, &self.subject));
        let last_frame = last_frame.and_then(|frame| Some(&frame.walls.as_ref()?.as_read));
        let earlier = earlier.filter(|earlier| earlier.question.reads_like(self));
        let earlier = earlier.and_then(|earlier| Some((&earlier.question, earlier.walls.as_ref()?)));
        let as_read = match earlier {
            Some((_, walls)) => walls.as_read.clone(),
            None => solver.read_after(&self.subject.input, options, last_frame)?,
        };
        let as_read = solver.maze_for(&as_read, options)?;
        if let Some((asked, walls)) = earlier
            && asked.paints_like(self)
            && Arc::ptr_eq(&as_read.reading, &walls.as_read.reading)
        {
            return Ok(walls.clone());
        }
        let edited = self.edits.apply(&as_read)?;
        let image = match self.layer {
            Layer::Walls => Tiled::new(Masks::walls(edited.reading.open()), edited.cell_size()),
            layer => {
                let step = edited.frame().cells().area().div_ceil(MOST_LAYER_PIXELS).isqrt() as u32;
                Tiled::new(Pyramid::of_image(edited.layer(layer, step)?), edited.cell_size() * step)
            }
        };
        Ok(Walls { as_read, edited, image: Arc::new(image) })
    }

    fn paints_like(&self, other: &Self) -> bool {
        (&self.edits.strokes, self.edits.boxed, self.layer)
            == (&other.edits.strokes, other.edits.boxed, other.layer)
    }
}

impl Answer {
    pub fn solution(&self) -> Option<&Solution> {
        match &self.verdict {
            Verdict::Route { solution, .. } | Verdict::NoRoute { solution, .. } => Some(solution),
            _ => None,
        }
    }
}

impl Verdict {
    fn of(solution: Solution, line: Line) -> Self {
        let Some(floods) = solution.floods() else {
            return Self::Route { line: RouteLine::of(&solution, line), solution };
        };
        let frame = solution.maze().frame();
        let tint = |(region, colour): (_, Color32)| Mask {
            grid: Arc::new(region),
            value: true,
            colour: colour.gamma_multiply(REGION_OPACITY),
            least: 0.3,
        };
        let masks = floods.regions.into_iter().zip([theme::START, theme::FINISH]).map(tint).collect();
        let regions = Tiled::new(Masks { ground: Color32::TRANSPARENT, masks }, frame.cell_size);
        Self::NoRoute { solution, regions, closest: floods.closest.map(|cell| frame.centre(cell)) }
    }
}

impl From<Error> for Verdict {
    fn from(error: Error) -> Self {
        match error {
            Error::Endpoints { reason, candidates } => Self::NeedsEndpoints { reason, candidates },
            Error::Unsure { guess, doubts } => Self::Unsure { guess, doubts },
            other => Self::Failed(other.to_string()),
        }
    }
}
