//! One picture, its corrections and its answer.

use mazeflood::{
    Doubt, Error, Input, Maze, Options, Point, Result, Solution, Watch,
    edits::{Brush, Edits, History, Stroke},
    output::{Export, Format, Question, Style, write_error},
};
use serde::{Deserialize, Serialize};

use crate::{
    engine,
    flood::Flood,
    host::{self, Reply},
};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Change {
    Ends { start: Point, finish: Point, is_final: bool },
    Stroke { is_wall: bool, width: u32, points: Vec<Point> },
    Settle { at: Point, is_wall: bool },
    Undo,
    Redo,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Answer<'a> {
    verdict: &'static str,
    /// The library's words, where it has a complaint.
    reason: Option<String>,
    ends: Option<[Point; 2]>,
    /// Where there is no route, the barrier's weakest point.
    gap: Option<[Point; 2]>,
    doubts: &'a [Doubt],
    candidates: &'a [Point],
    strokes: Vec<Drawn<'a>>,
    can_undo: bool,
    can_redo: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Drawn<'a> {
    is_wall: bool,
    width: u32,
    points: &'a [Point],
}

pub struct Document {
    input: Input,
    history: History,
    /// The walls before any stroke, and the options that they were read for.
    as_read: Option<(Options, Maze)>,
    /// The live camera's frame before this one.
    earlier: Option<Maze>,
    /// An end is being dragged, so the picture is not read anew for each place that it passes.
    is_dragging: bool,
    outcome: Result<Solution>,
    flood: Option<Flood>,
}

impl Document {
    pub fn new(input: Input, earlier: Option<Maze>) -> Self {
        let history = History::new(Edits::new(input.size()));
        Self {
            input,
            history,
            as_read: None,
            earlier,
            is_dragging: false,
            outcome: Err(Error::NoMaze),
            flood: None,
        }
    }

    pub fn into_maze(self) -> Option<Maze> {
        self.as_read.map(|(_, maze)| maze)
    }

    pub fn change(&mut self, change: Change) -> Result<Reply> {
        let brush = |is_wall| if is_wall { Brush::Wall } else { Brush::Erase };
        self.is_dragging = matches!(change, Change::Ends { is_final: false, .. });
        let edits = self.history.edits_mut();
        match change {
            Change::Ends { start, finish, .. } => (edits.start, edits.finish) = (Some(start), Some(finish)),
            Change::Stroke { is_wall, width, points } => {
                edits.strokes.push(Stroke::new(brush(is_wall), width, points));
            }
            Change::Settle { at, is_wall } => {
                if let Err(Error::Unsure { doubts, .. }) = &self.outcome
                    && let Some(doubt) = doubts.iter().find(|doubt| doubt.at == at)
                {
                    edits.settle(doubt, brush(is_wall));
                }
            }
            Change::Undo => self.history.undo(),
            Change::Redo => self.history.redo(),
        }
        if !self.is_dragging {
            self.history.commit();
        }
        self.answer()
    }

    /// Solves it as it stands. The reply's bulk is the line, as pairs of floats.
    pub fn answer(&mut self) -> Result<Reply> {
        self.solve();
        let edits = self.history.edits();
        let strokes = edits.strokes.iter().map(|Stroke { brush, width, points, .. }| Drawn {
            is_wall: *brush == Brush::Wall,
            width: *width,
            points,
        });
        let mut answer = Answer {
            ends: edits.start.zip(edits.finish).map(Into::into),
            strokes: strokes.collect(),
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            ..Answer::default()
        };
        let mut line = Vec::new();
        match &self.outcome {
            Ok(solution) => {
                answer.verdict = if solution.route().is_some() { "solved" } else { "noRoute" };
                (answer.ends, answer.gap) = (Some([solution.start(), solution.finish()]), solution.closest());
                line = solution.vector();
            }
            Err(Error::Unsure { guess, doubts }) => {
                (answer.verdict, answer.doubts) = ("unsure", doubts);
                (answer.ends, line) = (Some([guess.start, guess.finish]), guess.vector.clone());
            }
            Err(Error::Endpoints { candidates, .. }) => {
                (answer.verdict, answer.candidates) = ("noEnds", candidates)
            }
            Err(Error::NoMaze) => answer.verdict = "noMaze",
            Err(error) => (answer.verdict, answer.reason) = ("failed", Some(error.to_string())),
        }
        let floats = line.as_flattened().iter().flat_map(|&along| (along as f32).to_le_bytes());
        Ok(Reply::new(answer).with(floats.collect()))
    }

    fn solve(&mut self) {
        self.flood = None;
        self.outcome = self.route();
        if let Err(Error::Gpu(_)) = self.outcome {
            engine::give_up_gpu();
            // A reading may have left parts of itself on the device.
            self.as_read = None;
            self.outcome = self.route();
        }
    }

    fn options(&self) -> Options {
        self.history.edits().options(&Options::default())
    }

    fn route(&mut self) -> Result<Solution> {
        let (solver, options) = (engine::solver(), self.options());
        let known = self.as_read.take().filter(|(read_for, _)| self.is_dragging || *read_for == options);
        let read =
            || solver.read_after(&self.input, &options, self.earlier.as_ref()).map(|maze| (options, maze));
        let (_, maze) = self.as_read.insert(known.map_or_else(read, Ok)?);
        *maze = solver.maze_for(maze, &options)?;
        solver.route(&self.history.edits().apply(maze)?, &options)
    }

    fn solution(&self) -> Result<&Solution> {
        self.outcome.as_ref().map_err(|_| Error::invalid_option("the maze has no answer yet"))
    }

    pub fn flood(&mut self, seconds: f64, restart: bool) -> Result<Reply> {
        match self.play(seconds, restart) {
            Err(Error::Gpu(_)) => {
                engine::give_up_gpu();
                self.as_read = None;
                self.solve();
                self.play(seconds, restart)
            }
            played => played,
        }
    }

    fn play(&mut self, seconds: f64, restart: bool) -> Result<Reply> {
        let running = self.flood.take().filter(|_| !restart);
        let begin = || Flood::new(&engine::solver(), self.solution()?, &self.options());
        self.flood.insert(running.map_or_else(begin, Ok)?).play(seconds)
    }

    /// What the program would write: the solution, or else the guess and its doubts.
    pub fn write(&self, format: Format) -> Result<Reply> {
        let (style, mut file) = (Style::default(), Vec::new());
        let written =
            match self.outcome.as_ref().err().and_then(|error| Question::new(&self.input, error, style)) {
                Some(question) => question.write(format, &mut file),
                None => Export::new(self.solution()?.clone(), style)
                    .watched(Watch::new(host::report))
                    .write(format, &mut file),
            };
        written.map_err(|cause| write_error("the picture".as_ref(), cause))?;
        Ok(Reply::new(()).with(file))
    }
}
