//! The open maze: its input, its edits, and the newest answer to them.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use super::{
    answer::{Answer, Question, Verdict},
    subject::Subject,
    task::{Activity, Task},
};
use crate::{
    Algorithm, Doubt, Point, Rect, Result, Size, Stats,
    edits::{Edits, History},
    grid::Frame,
    input::Input,
    output::{Layer, Line},
    solver::{Options, Solution, Solver},
};

/// A frame waits this long for the answer to an edit, so that a quick one moves with the pointer.
const SAME_FRAME: Duration = Duration::from_millis(25);
/// Work on old settings is left to end if it is younger than this, so that a moving slider shows results.
const WORTH_CANCELLING: Duration = Duration::from_millis(300);

/// The statistics of more cells would take seconds and gigabytes that nobody asked for.
const MOST_COUNTED: u64 = 1 << 25;

/// The edits that a maze opens with.
#[derive(Clone, Default)]
pub struct FirstEdits {
    file: Option<(PathBuf, Edits)>,
    given: Options,
}

impl FirstEdits {
    pub fn load(path: Option<&Path>, given: Options) -> Result<Self> {
        let file = path.map(|path| Edits::load(path).map(|edits| (path.to_owned(), edits))).transpose()?;
        Ok(Self { file, given })
    }

    /// What still holds for another maze.
    pub fn for_later_mazes(&self) -> Self {
        Self { file: None, given: Options { start: None, finish: None, ..self.given } }
    }

    /// Fails if the edits or the endpoints do not fit this input.
    pub fn history_for(&self, input: &Input) -> Result<History> {
        let picture = input.size();
        let mut edits =
            self.file.as_ref().map_or(Ok(Edits::new(picture)), |(_, edits)| edits.fitted_to(input))?;
        let Options { start, finish, settings, .. } = edits.options(&self.given);
        for point in start.into_iter().chain(finish) {
            Frame { pixels: picture, cell_size: 1 }.cell_at(point)?;
        }
        (edits.start, edits.finish, edits.settings) = (start, finish, settings);
        Ok(History::new(edits))
    }
}

/// The start or the finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Start,
    Finish,
}

pub struct Document {
    /// The newest input. A stream's frame is shown only once it has its answer.
    pub subject: Arc<Subject>,
    pub history: History,
    /// Where the edits came from, or were last saved.
    pub edits_path: Option<PathBuf>,
    pub layer: Layer,
    pub line: Line,
    pub algorithm: Algorithm,
    given: Options,
    /// Where the page's mazes are. Choosing one crops the others away, so they are remembered here.
    windows: Vec<Rect>,
    /// They follow an answer, so as not to hold up its route.
    stats: Option<Stats>,
    counting: Option<Task<Stats>>,
    is_counted: bool,
    answer: Option<Arc<Answer>>,
    /// The latest question, whether it is being solved or was answered.
    asked: Option<Question>,
    solving: Option<Task<Answer>>,
}

impl Document {
    pub fn new(subject: Arc<Subject>, first: &FirstEdits, line: Line) -> Result<Self> {
        Ok(Self {
            history: first.history_for(&subject.input)?,
            edits_path: first.file.as_ref().map(|(path, _)| path.clone()),
            layer: Layer::Walls,
            algorithm: first.given.algorithm,
            given: first.given,
            windows: Vec::new(),
            stats: None,
            counting: None,
            is_counted: false,
            answer: None,
            asked: None,
            solving: None,
            subject,
            line,
        })
    }

    pub fn size(&self) -> Size {
        self.subject.input.size()
    }

    pub fn edits(&self) -> &Edits {
        self.history.edits()
    }

    /// The newest answer, which may be a few edits behind.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_deref()
    }

    pub fn shown_sheet(&self) -> &Arc<Subject> {
        self.answer().map_or(&self.subject, |answer| &answer.question.subject)
    }

    pub fn cell_size(&self) -> u32 {
        self.answer().and_then(|answer| answer.walls.as_ref()).map_or(1, |walls| walls.edited.cell_size())
    }

    /// Whether no more work is due for the edits as they stand.
    pub fn is_settled(&self) -> bool {
        self.solving.is_none() && self.asked.as_ref().is_some_and(|asked| asked.is_like(&self.question()))
    }

    /// The solution for the edits as they stand.
    pub fn solution(&self) -> Option<&Solution> {
        self.answer().filter(|answer| answer.question.solves_like(&self.question()))?.solution()
    }

    /// Those of the newest solution but one, for a moment after an edit.
    pub fn stats(&self) -> Option<&Stats> {
        self.stats.as_ref().filter(|_| self.answer().and_then(Answer::solution).is_some())
    }

    /// The number of the maze that is solved, from 1, and how many the page has.
    pub fn which_maze(&self) -> (u32, u32) {
        let solved = || Some(self.answer()?.walls.as_ref()?.edited.location().bounds);
        let middle = self.edits().settings.crop.or_else(solved).map(Rect::centre);
        let index = self.windows.iter().position(|window| middle.is_some_and(|middle| window.holds(middle)));
        (index.unwrap_or(0) as u32 + 1, self.windows.len() as u32)
    }

    /// It is a crop, so it can be undone and saved. By itself it is no work that could be lost.
    pub fn choose_maze(&mut self, number: u32) {
        let Some(&window) = self.windows.get(number.wrapping_sub(1) as usize) else { return };
        let is_untouched = self.history.is_saved() && self.edits_path.is_none();
        let edits = self.history.edits_mut();
        (edits.settings.crop, edits.start, edits.finish) = (Some(window), None, None);
        self.history.commit();
        if is_untouched {
            self.history.mark_saved(self.edits().clone());
        }
    }

    pub fn activity(&self) -> Option<Activity> {
        self.solving.as_ref().map(|task| task.activity("Solving"))
    }

    pub fn given(&self, end: End) -> Option<Point> {
        if end == End::Start { self.edits().start } else { self.edits().finish }
    }

    /// Where an end is: as the solver settled it if it has, or else as it was given or last found.
    pub fn place_of(&self, end: End) -> Option<Point> {
        let of = |solution: &Solution| if end == End::Start { solution.start() } else { solution.finish() };
        let last_found = || match &self.answer()?.verdict {
            Verdict::Unsure { guess, .. } => Some(if end == End::Start { guess.start } else { guess.finish }),
            _ => self.answer()?.solution().map(of),
        };
        self.solution().map(of).or(self.given(end)).or_else(last_found)
    }

    /// The doubts that the edits, as they stand, leave.
    pub fn doubts(&self) -> &[Doubt] {
        match self
            .answer()
            .filter(|answer| answer.question.solves_like(&self.question()))
            .map(|answer| &answer.verdict)
        {
            Some(Verdict::Unsure { doubts, .. }) => doubts,
            _ => &[],
        }
    }

    /// The end that the user must click, because the solver could not find it.
    pub fn missing_end(&self) -> Option<End> {
        let needs_endpoints = matches!(self.answer()?.verdict, Verdict::NeedsEndpoints { .. });
        [End::Start, End::Finish].into_iter().find(|&end| needs_endpoints && self.given(end).is_none())
    }

    pub fn place(&mut self, end: End, pixel: Point) {
        let edits = self.history.edits_mut();
        *if end == End::Start { &mut edits.start } else { &mut edits.finish } = Some(pixel);
    }

    /// Takes in a finished answer and asks the next question. Gives whether there is a new maze to run.
    pub fn solve(&mut self, window: &egui::Context, solver: &Solver) -> Result<bool> {
        let mut has_changed = self.collect(Duration::ZERO)?;
        let question = self.question();
        let reads_alike = self.asked.as_ref().is_some_and(|asked| asked.reads_like(&question));
        let is_wanted =
            reads_alike && self.asked.as_ref().is_some_and(|asked| asked.algorithm == self.algorithm);
        self.solving.take_if(|task| !is_wanted && task.age() > WORTH_CANCELLING);
        if self.solving.is_none() && !self.is_settled() {
            self.asked = Some(question.clone());
            let (solver, given, earlier) = (solver.clone(), self.given, self.answer.clone());
            self.solving = Some(Task::spawn(window, move |watch| {
                question.subject.decode(&watch)?;
                Ok(question.answer(&solver.watched(watch), &given, earlier.as_deref()))
            }));
            has_changed |= self.collect(if reads_alike { SAME_FRAME } else { Duration::ZERO })?;
        }
        self.is_counted &= !has_changed;
        self.count(window);
        Ok(has_changed)
    }

    fn count(&mut self, window: &egui::Context) {
        if let Some(stats) = Task::take_ended(&mut self.counting, Duration::ZERO) {
            self.stats = stats.ok();
            window.request_repaint();
        }
        let is_due = |solution: &&Solution| {
            !self.is_counted && self.counting.is_none() && solution.open_cells().size().area() <= MOST_COUNTED
        };
        if let Some(solution) = self.solution().filter(is_due).cloned() {
            (self.counting, self.is_counted) = (Some(Task::spawn(window, move |_| solution.stats())), true);
        }
    }

    fn collect(&mut self, patience: Duration) -> Result<bool> {
        let Some(answer) = Task::take_ended(&mut self.solving, patience).transpose()? else {
            return Ok(false);
        };
        let has_changed = self.answer().is_none_or(|old| !old.question.solves_like(&answer.question));
        if let Some(walls) = answer.walls.as_ref().filter(|_| answer.question.edits.settings.crop.is_none()) {
            self.windows = walls.edited.windows().to_vec();
        }
        self.answer = Some(Arc::new(answer));
        Ok(has_changed)
    }

    fn question(&self) -> Question {
        Question {
            subject: self.subject.clone(),
            edits: self.edits().clone(),
            layer: self.layer,
            line: self.line,
            algorithm: self.algorithm,
        }
    }
}
