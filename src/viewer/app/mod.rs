//! The window's state, and the order of one frame.

mod commands;
mod opening;

use egui::Ui;

use super::{
    Launch, Source,
    answer::Verdict,
    canvas::{Canvas, Scene},
    command::Command,
    document::{Document, End, FirstEdits},
    files::{EDITS_ENDING, Files, Origin},
    notice::Notice,
    panels,
    playback::Playback,
    screen::{Screen, Tour},
    stream::{Stream, StreamState},
    subject::Subject,
    task::Activity,
};
use crate::{
    Error, Result,
    gpu::Gpu,
    output::Line,
    solver::{Solution, Solver},
};

/// What closes the open maze, once its edits are saved or given up.
pub enum Leaving {
    Quit,
    For(Box<Document>, Option<Notice>),
}

pub struct App {
    pub document: Option<Document>,
    pub screen: Screen,
    pub canvas: Canvas,
    pub playback: Playback,
    pub files: Files,
    pub stream: Option<Stream>,
    pub notice: Option<Notice>,
    pub leaving: Option<Leaving>,
    pub shows_help: bool,
    pub gpu: Gpu,
    window: egui::Context,
    solver: Solver,
    first: FirstEdits,
    line: Line,
    tour: Option<Tour>,
    orders: Vec<Command>,
    has_quit: bool,
}

impl App {
    pub fn new(window: egui::Context, gpu: Gpu, launch: Launch, first: FirstEdits) -> Self {
        let (mut files, mut stream) = (Files::new(window.clone(), launch.style), None);
        match launch.source {
            Source::Nothing => {}
            Source::Input { input, page } => {
                files.open(Origin::Subject(Subject::new(input, page, "picture")))
            }
            Source::Frames(pipe) => stream = Some(Stream::read(window.clone(), pipe)),
        }
        Self {
            document: None,
            screen: Screen::Route,
            canvas: Canvas::default(),
            playback: Playback::new(gpu.clone(), launch.backend),
            notice: None,
            leaving: None,
            shows_help: false,
            solver: Solver::on_gpu(launch.backend, gpu.clone()),
            line: launch.style.line,
            tour: None,
            orders: Vec::new(),
            has_quit: false,
            files,
            stream,
            gpu,
            window,
            first,
        }
    }

    /// Has `command` carried out in the next pass over the window.
    pub fn order(&mut self, command: Command) {
        self.orders.push(command);
        self.window.request_repaint();
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        self.take_commands();
        self.take_opened();
        let collected = self.playback.collect();
        self.report(collected);

        let before = self.document.as_ref().map(|document| document.edits().clone());
        panels::surround(ui, self);
        let (area, is_enabled) = (ui.available_rect_before_wrap(), !self.is_modal());
        if let Some(document) = &mut self.document {
            self.canvas.interact(ui, document, is_enabled);
        }
        if self.canvas.is_editing() || before.as_ref() != self.document.as_ref().map(Document::edits) {
            self.show_edit(self.canvas.is_editing());
        }
        self.solve_and_write();
        self.take_frame();
        self.follow_tour();

        self.draw_canvas(ui);
        panels::cover(ui, area, self);
        self.run_automaton();
        self.leave();
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn solution(&self) -> Option<&Solution> {
        self.document.as_ref()?.solution()
    }

    pub fn stream_state(&self) -> Option<StreamState> {
        self.stream.as_ref().map(Stream::state)
    }

    /// The slow work that the user is waiting for.
    pub fn activity(&self) -> Option<Activity> {
        self.files
            .activity()
            .or_else(|| self.document.as_ref()?.activity())
            .or_else(|| self.playback.activity())
    }

    /// Whether the user is being asked what to do with unsaved edits.
    pub fn asks_to_save(&self) -> bool {
        let is_unsaved = self.document.as_ref().is_some_and(|document| !document.history.is_saved());
        self.leaving.is_some() && is_unsaved && !self.files.is_choosing() && !self.files.is_writing()
    }

    /// The file, the outcome and the screen or dialog, for the task bar and for screen readers.
    pub fn title(&self) -> String {
        let mut parts = Vec::new();
        if let Some(document) = &self.document {
            let mark = if document.history.is_saved() { "" } else { "*" };
            parts.extend([format!("{}{mark}", document.subject.name()), self.outcome(document)]);
        }
        let dialog = self.files.prompt().or(self.asks_to_save().then_some("Unsaved edits"));
        parts.extend(dialog.or(self.document.as_ref().map(|_| self.screen.name())).map(str::to_owned));
        parts.extend(self.stream_state().map(|state| format!("{state:?}")));
        parts.push("mazeflood".to_owned());
        parts.join(" - ")
    }

    /// What the solver found or needs, in a few words.
    pub fn outcome(&self, document: &Document) -> String {
        let verdict = document.answer().map(|answer| &answer.verdict);
        match (self.canvas.tools.asks_for(document), verdict) {
            (Some(End::Start), _) => "Click the start".to_owned(),
            (Some(End::Finish), _) => "Click the finish".to_owned(),
            (_, Some(Verdict::Route { solution, .. })) => {
                panels::counted(solution.steps().unwrap_or(0), "step")
            }
            (_, Some(Verdict::NoRoute { .. })) => "No route".to_owned(),
            (_, Some(Verdict::Unsure { .. })) => "Unsure".to_owned(),
            (_, Some(Verdict::NeedsEndpoints { .. })) => "No endpoints".to_owned(),
            (_, Some(Verdict::Failed(_))) => "Not solved".to_owned(),
            (_, None) => "Solving".to_owned(),
        }
    }

    /// When the window fails, puts unsaved edits in a new file and adds its name to the message.
    pub fn rescue_edits(&self, failure: Error) -> Error {
        let rescue = |document: &Document| {
            let suffix = format!(".{EDITS_ENDING}");
            let (_, path) =
                tempfile::Builder::new().prefix("mazeflood-").suffix(&suffix).tempfile().ok()?.keep().ok()?;
            document.edits().save(&path).ok().map(|()| path)
        };
        match (
            self.document.as_ref().filter(|document| !document.history.is_saved()).and_then(rescue),
            failure,
        ) {
            (Some(path), Error::Window(cause)) => {
                Error::Window(format!("{cause}; your edits are in {}", path.display()))
            }
            (_, failure) => failure,
        }
    }

    fn is_modal(&self) -> bool {
        self.shows_help || self.leaving.is_some() || self.files.is_choosing()
    }

    fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|error| self.notice = Some(Notice::error(error))).ok()
    }

    /// Goes to a screen on which an edit can be seen.
    fn show_edit(&mut self, is_by_hand: bool) {
        self.tour = None;
        if self.screen == Screen::Picture || self.screen == Screen::Automaton && is_by_hand {
            self.screen = if is_by_hand { Screen::Route } else { Screen::Reading };
            self.playback.pause();
        }
    }

    fn solve_and_write(&mut self) {
        let Some(document) = &mut self.document else { return };
        let (solved, written) = (document.solve(&self.window, &self.solver), self.files.write(document));
        if self.report(solved) == Some(true) {
            let was_running = self.playback.is_playing() || self.playback.has_ended();
            self.playback.reset();
            if was_running && self.screen == Screen::Automaton {
                self.playback.play();
            }
            // The panels were drawn before this answer came.
            self.window.request_repaint();
        }
        // An error stays until it has been seen, so a failed write also stops the maze from closing.
        match self.report(written) {
            Some(news) => self.notice = news.or(self.notice.take()),
            None => self.leaving = None,
        }
    }

    fn follow_tour(&mut self) {
        let (Some(tour), Some(answer)) = (&mut self.tour, self.document.as_ref().and_then(Document::answer))
        else {
            return;
        };
        if answer.solution().is_none() {
            self.screen = Screen::Route;
        } else if (self.screen != Screen::Automaton || self.playback.has_ended())
            && tour.moves_on(&self.window)
        {
            self.screen = self.screen.next().unwrap_or(Screen::Route);
            if self.screen == Screen::Automaton {
                self.playback.play();
            }
        }
        if self.tour.take_if(|_| self.screen == Screen::Route).is_some() {
            self.window.request_repaint();
        }
    }

    fn draw_canvas(&mut self, ui: &Ui) {
        let Some(document) = &self.document else { return };
        let scene = Scene {
            document,
            screen: self.screen,
            run: self.playback.run(),
            hides_route: self.tour.is_some(),
        };
        let drawn = self.canvas.draw(ui, &scene, &self.gpu);
        if self.report(drawn).is_none() {
            self.playback.fail();
        }
    }

    fn run_automaton(&mut self) {
        let is_wanted = self.screen == Screen::Automaton || self.tour.is_some();
        if let Some(solution) = self.document.as_ref().and_then(Document::solution).filter(|_| is_wanted) {
            self.playback.prepare(&self.window, solution);
        }
        self.playback.advance(&self.window);
    }
}
