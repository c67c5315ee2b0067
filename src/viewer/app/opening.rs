//! One maze gives way to another, or to the window's end. Unsaved edits are never dropped unasked.

use std::{path::PathBuf, sync::Arc};

use super::{App, Leaving};
use crate::{
    Error, Result,
    edits::Edits,
    viewer::{
        document::Document,
        files::{Opened, Origin},
        notice::{Kind, Notice},
        screen::{Screen, Tour},
        stream::{Stream, StreamState},
        subject::{Subject, file_name},
    },
};

impl App {
    /// Opens something that the user chose. A camera would replace it at once, so it is frozen.
    pub fn open(&mut self, origin: Origin) {
        self.set_frozen(true);
        self.files.open(origin);
    }

    pub(super) fn take_opened(&mut self) {
        // A dialog is about the open maze, so that must stay until the dialog has gone.
        if self.files.is_choosing() || self.leaving.is_some() {
            return;
        }
        let taken = match self.files.take_opened() {
            None => return,
            Some(Ok(Opened::Maze(subject, edits))) => self.take_maze(subject, edits),
            Some(Ok(Opened::Edits(path, edits))) => self.take_edits(path, edits),
            Some(Err(error)) => Err(error),
        };
        self.report(taken);
    }

    fn take_maze(&mut self, subject: Arc<Subject>, edits_beside: Option<PathBuf>) -> Result<()> {
        let later = self.first.for_later_mazes();
        let document = Document::new(subject, &std::mem::replace(&mut self.first, later), self.line)?;
        let offer = edits_beside.filter(|_| document.edits_path.is_none()).map(|path| Notice {
            text: format!("This maze has saved edits in {}", file_name(&path)),
            kind: Kind::Offer(path),
        });
        self.leaving = Some(Leaving::For(Box::new(document), offer));
        Ok(())
    }

    /// Loading is a step like any other, so undo brings back the edits that it replaces.
    fn take_edits(&mut self, path: PathBuf, edits: Edits) -> Result<()> {
        let no_maze = || Error::invalid_option("these are edits; open their picture first");
        let document = self.document.as_mut().ok_or_else(no_maze)?;
        let edits = edits.fitted_to(&document.subject.input)?;
        self.canvas.tools.cancel(document);
        document.history.commit();
        *document.history.edits_mut() = edits.clone();
        document.history.commit();
        document.history.mark_saved(edits);
        self.notice = Some(Notice::news(format_args!("Loaded {}", file_name(&path))));
        document.edits_path = Some(path);
        self.show_edit(true);
        Ok(())
    }

    /// Hands the camera's newest frame to the solver, as soon as that is free.
    pub(super) fn take_frame(&mut self) {
        let is_busy = self.document.as_ref().is_some_and(|document| !document.is_settled());
        if is_busy || self.files.is_opening() || self.files.is_writing() || self.leaving.is_some() {
            return;
        }
        let Some(frame) = self.stream.as_ref().and_then(Stream::take) else { return };
        let Some(subject) = self.report(frame).map(|input| Subject::new(input, 1, "camera")) else { return };
        let is_same_view =
            |open: &&mut Document| open.subject.path().is_none() && open.size() == subject.input.size();
        match self.document.as_mut().filter(is_same_view) {
            Some(document) => {
                document.subject = subject;
                self.solve_and_write();
            }
            None => self.files.open(Origin::Subject(subject)),
        }
    }

    /// Freezing keeps the frame that the user sees, not a newer one that is still being solved.
    pub(super) fn set_frozen(&mut self, is_frozen: bool) {
        let Some(stream) = &self.stream else { return };
        if let Some(document) = self.document.as_mut().filter(|_| stream.state() == StreamState::Live) {
            document.subject = document.shown_sheet().clone();
        }
        stream.set_frozen(is_frozen);
    }

    /// Leaves once nothing would be lost.
    pub(super) fn leave(&mut self) {
        if !self.asks_to_save() && !self.files.is_choosing() && !self.files.is_writing() {
            self.leave_now();
        }
    }

    pub fn leave_now(&mut self) {
        match self.leaving.take() {
            None => return,
            Some(Leaving::Quit) => self.has_quit = true,
            Some(Leaving::For(document, notice)) => {
                (self.document, self.notice) = (Some(*document), notice);
                self.canvas.clear();
                self.playback.reset();
                self.tour = (self.stream_state() != Some(StreamState::Live)).then(Tour::default);
                self.screen = if self.tour.is_some() { Screen::Picture } else { Screen::Route };
            }
        }
        self.window.request_repaint();
    }

    /// Keeps the open maze after all.
    pub fn stay(&mut self) {
        self.leaving = None;
        self.set_frozen(true);
    }
}
