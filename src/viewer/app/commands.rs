//! What each command does.

use egui::Event;

use super::{App, Leaving};
use crate::{
    output::Layer,
    strategy::{Algorithm, Strategy},
    viewer::{
        canvas::Tool,
        command::Command,
        files::{Origin, Purpose},
        screen::Screen,
        stream::StreamState,
    },
};

const ZOOM_STEP: f32 = 2.0;
const SPEED_STEP: f64 = 2.0;
const BRUSH_STEP: f32 = 1.4;

impl App {
    /// Carries out what the keys, the buttons and dropped files ask for.
    pub(super) fn take_commands(&mut self) {
        let (is_typing, is_modal) = (self.window.text_edit_focused(), self.is_modal());
        let mut commands = std::mem::take(&mut self.orders);
        let has_focus = self.window.memory(|memory| memory.focused().is_some());
        let dropped = self.window.input_mut(|input| {
            input.events.retain_mut(|event| match Command::of(event) {
                Some(Command::Paste) if is_typing => {
                    let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
                    text.map(|text| *event = Event::Paste(text)).is_ok()
                }
                // A control that was reached with Tab keeps the keys that work it.
                Some(command) if has_focus && works_a_control(command) => true,
                Some(command) if !is_typing && (!is_modal || self.shows_help && command == Command::Help) => {
                    commands.push(command);
                    false
                }
                _ => true,
            });
            input.raw.dropped_files.last().map(|file| Origin::file(file.path()))
        });
        commands.into_iter().for_each(|command| self.carry_out(command));
        dropped.into_iter().for_each(|origin| self.open(origin));
    }

    fn carry_out(&mut self, command: Command) {
        match command {
            Command::Open => self.files.choose(Purpose::Open, self.document.as_ref()),
            Command::Paste => self.open(Origin::Clipboard),
            Command::Sample => self.open(Origin::Sample),
            Command::Quit => {
                self.set_frozen(true);
                self.files.stop_choosing();
                (self.leaving, self.shows_help) = (Some(Leaving::Quit), false);
            }
            Command::Help => self.shows_help = !self.shows_help,
            Command::Freeze => {
                let resumes = self.stream_state() == Some(StreamState::Frozen);
                self.set_frozen(!resumes);
                if resumes && self.screen == Screen::Automaton {
                    self.show(Screen::Route);
                }
            }
            Command::Faster => self.playback.scale_speed(SPEED_STEP),
            Command::Slower => self.playback.scale_speed(1.0 / SPEED_STEP),
            Command::ThinnerBrush => self.canvas.tools.scale_brush(1.0 / BRUSH_STEP),
            Command::WiderBrush => self.canvas.tools.scale_brush(BRUSH_STEP),
            Command::Cancel if self.document.is_none() => self.notice = None,
            _ if self.document.is_none() => {}
            Command::Show(_) | Command::Play | Command::Step | Command::Restart | Command::Jump => {
                self.direct(command)
            }
            _ => self.act_on_maze(command),
        }
    }

    fn direct(&mut self, command: Command) {
        let was_watching = self.screen == Screen::Automaton;
        match command {
            Command::Show(screen) => self.show(screen),
            Command::Jump => {
                self.show(Screen::Route);
                self.playback.hurry();
            }
            Command::Play if was_watching && self.playback.is_playing() => self.playback.pause(),
            Command::Step => {
                self.show(Screen::Automaton);
                self.playback.step();
            }
            _ => {
                if !was_watching {
                    self.show(Screen::Automaton);
                }
                if command == Command::Restart {
                    self.playback.reset();
                }
                self.playback.play();
            }
        }
    }

    /// Ends the tour. The automaton runs only while it is watched, and needs a still picture.
    pub fn show(&mut self, screen: Screen) {
        if screen != Screen::Automaton {
            self.playback.pause();
        } else if self.screen != Screen::Automaton {
            self.set_frozen(true);
            if !self.playback.has_ended() {
                self.playback.play();
            }
        }
        (self.screen, self.tour) = (screen, None);
    }

    fn act_on_maze(&mut self, command: Command) {
        if matches!(command, Command::Export | Command::SaveEdits | Command::SaveEditsAs) {
            self.set_frozen(true);
        }
        let Some(document) = &mut self.document else { return };
        let (size, cell_size, subject) = (document.size(), document.cell_size(), document.subject.clone());
        match command {
            Command::SaveEdits => self.files.save_edits(document),
            Command::SaveEditsAs => self.files.choose(Purpose::SaveEdits, Some(document)),
            Command::Export => self.files.choose(Purpose::Export, Some(document)),
            Command::PreviousPage | Command::NextPage => {
                let page = if command == Command::NextPage { subject.page + 1 } else { subject.page - 1 };
                if let Some(path) = subject.path().filter(|_| (1..=subject.input.pages()).contains(&page)) {
                    self.open(Origin::File { path: path.to_owned(), page });
                }
            }
            Command::PreviousMaze | Command::NextMaze => {
                let (number, _) = document.which_maze();
                document.choose_maze(if command == Command::NextMaze { number + 1 } else { number - 1 });
                self.show_edit(false);
            }
            Command::NextSearch => {
                let mut all = Strategy::ALL.into_iter().map(Algorithm::Textbook);
                if let Algorithm::Textbook(_) = document.algorithm {
                    all.find(|&algorithm| algorithm == document.algorithm);
                }
                document.algorithm = all.next().unwrap_or_default();
            }
            Command::NextLayer => {
                let later = Layer::ALL.into_iter().cycle().skip_while(|&layer| layer != document.layer);
                document.layer =
                    later.take(2).last().filter(|_| self.screen == Screen::Reading).unwrap_or(document.layer);
                self.show(Screen::Reading);
            }
            Command::ZoomIn => self.canvas.viewport.zoom(ZOOM_STEP, None, size, cell_size),
            Command::ZoomOut => self.canvas.viewport.zoom(1.0 / ZOOM_STEP, None, size, cell_size),
            Command::Fit => self.canvas.viewport.fit(),
            Command::Use(tool) => self.canvas.tools.tool = tool,
            // A gesture is one step, so undo in the middle of one takes back just that.
            Command::Undo | Command::Redo | Command::Cancel if self.canvas.is_editing() => {
                self.canvas.tools.cancel(document);
            }
            Command::Undo | Command::Redo => {
                if command == Command::Undo {
                    document.history.undo()
                } else {
                    document.history.redo()
                }
                self.show_edit(true);
            }
            Command::Cancel if self.notice.is_some() => self.notice = None,
            Command::Cancel => {
                self.canvas.tools.cancel(document);
                self.canvas.tools.tool = Tool::Move;
            }
            _ => {}
        }
    }
}

fn works_a_control(command: Command) -> bool {
    matches!(command, Command::Play | Command::Jump | Command::Step | Command::Faster | Command::Slower)
}
