//! Opening, saving and exporting, each on a thread.

mod chooser;
mod source;

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    time::Duration,
};

pub use chooser::Purpose;
use chooser::{Choice, Chooser};
pub use source::{EDITS_ENDING, Opened, Origin};

use super::{
    document::Document,
    notice::Notice,
    task::{Activity, Task},
};
use crate::{
    Error, Result,
    edits::Edits,
    output::{Export, Style, check_destination},
};

/// A file that has been written, and the edits in it if it is an edits file.
struct Written(PathBuf, Option<Edits>);

pub struct Files {
    window: egui::Context,
    style: Style,
    chooser: Option<Chooser>,
    opening: Option<Task<Opened>>,
    /// Files are written one at a time, in the order that they were asked for.
    to_write: VecDeque<(Purpose, PathBuf)>,
    writing: Option<Task<Written>>,
}

impl Files {
    pub fn new(window: egui::Context, style: Style) -> Self {
        Self { window, style, chooser: None, opening: None, to_write: VecDeque::new(), writing: None }
    }

    pub fn is_choosing(&self) -> bool {
        self.chooser.is_some()
    }

    pub fn is_opening(&self) -> bool {
        self.opening.is_some()
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some() || !self.to_write.is_empty()
    }

    pub fn prompt(&self) -> Option<&'static str> {
        self.chooser.as_ref()?.prompt()
    }

    pub fn activity(&self) -> Option<Activity> {
        let opening = self.opening.as_ref().map(|task| task.activity("Opening"));
        opening.or(self.writing.as_ref().map(|task| task.activity("Writing")))
    }

    /// Takes the place of anything that is still being opened.
    pub fn open(&mut self, origin: Origin) {
        self.opening = Some(Task::spawn(&self.window, move |watch| origin.open(&watch)));
    }

    pub fn take_opened(&mut self) -> Option<Result<Opened>> {
        Task::take_ended(&mut self.opening, Duration::ZERO)
    }

    /// Asks the user for a file, and then opens or writes it.
    pub fn choose(&mut self, purpose: Purpose, document: Option<&Document>) {
        let suggested = document.map_or_else(PathBuf::new, |document| match purpose {
            Purpose::SaveEdits => {
                document.edits_path.clone().unwrap_or_else(|| document.subject.companion(EDITS_ENDING))
            }
            Purpose::Open | Purpose::Export => document.subject.companion("solved.png"),
        });
        let name = suggested.file_name().filter(|_| purpose != Purpose::Open).unwrap_or_default().display();
        let folder = suggested.parent().unwrap_or(Path::new(""));
        self.chooser = Some(Chooser::new(&self.window, purpose, folder, name.to_string()));
    }

    pub fn stop_choosing(&mut self) {
        self.chooser = None;
    }

    pub fn save_edits(&mut self, document: &Document) {
        match &document.edits_path {
            Some(path) => self.to_write.push_back((Purpose::SaveEdits, path.clone())),
            None => self.choose(Purpose::SaveEdits, Some(document)),
        }
    }

    pub fn show_chooser(&mut self) {
        let Some(chooser) = &mut self.chooser else { return };
        match (chooser.show(&self.window), chooser.purpose) {
            (Choice::Pending, _) => return,
            (Choice::Cancelled, _) => {}
            (Choice::Chosen(path), Purpose::Open) => self.open(Origin::file(path)),
            (Choice::Chosen(path), purpose) => self.to_write.push_back((purpose, path)),
        }
        self.chooser = None;
        self.window.request_repaint();
    }

    /// Takes in a finished write, and starts the next. An export waits for the route of the latest edits.
    pub fn write(&mut self, document: &mut Document) -> Result<Option<Notice>> {
        let ended = Task::take_ended(&mut self.writing, Duration::ZERO);
        let is_ready =
            |(purpose, _): &mut (Purpose, _)| *purpose == Purpose::SaveEdits || document.is_settled();
        if self.writing.is_none()
            && let Some((purpose, path)) = self.to_write.pop_front_if(is_ready)
        {
            let task = if purpose == Purpose::Export {
                self.export(path, document)
            } else {
                self.save(path, document)
            };
            self.writing = Some(task);
        }
        let Some(Written(path, edits)) = ended.transpose()? else { return Ok(None) };
        let news = Notice::news(format_args!("Wrote {}", path.display()));
        if let Some(edits) = edits {
            document.history.mark_saved(edits);
            document.edits_path = Some(path);
        }
        Ok(Some(news))
    }

    fn save(&self, path: PathBuf, document: &Document) -> Task<Written> {
        let (edits, input) = (document.edits().clone(), document.subject.input.clone());
        Task::spawn(&self.window, move |_| {
            check_destination(&path, input.files())?;
            if !source::is_json(&path) {
                return Err(Error::invalid_option(
                    "nothing was saved; end the name of an edits file with .json",
                ));
            }
            edits.save(&path).map(|()| Written(path, Some(edits)))
        })
    }

    fn export(&self, path: PathBuf, document: &Document) -> Task<Written> {
        let (solution, edits_path) = (document.solution().cloned(), document.edits_path.clone());
        let style = Style { line: document.line, crop: document.edits().settings.crop, ..self.style };
        Task::spawn(&self.window, move |watch| {
            let unsolved = "nothing was exported, because the maze is not solved yet";
            let solution = solution.ok_or_else(|| Error::invalid_option(unsolved.to_owned()))?;
            check_destination(&path, edits_path.as_slice())?;
            Export::new(solution, style).watched(watch).save(&path).map(|()| Written(path, None))
        })
    }
}
