//! Everything that a key or a button can do. One table gives the keys, the tooltips and the list in the window.

use egui::{Event, Key, KeyboardShortcut, Modifiers};

use super::{canvas::Tool, screen::Screen};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Open,
    Paste,
    Sample,
    PreviousPage,
    NextPage,
    PreviousMaze,
    NextMaze,
    SaveEdits,
    SaveEditsAs,
    Export,
    Quit,
    Show(Screen),
    NextLayer,
    ZoomIn,
    ZoomOut,
    Fit,
    Freeze,
    Help,
    NextSearch,
    Play,
    Step,
    Restart,
    Jump,
    Faster,
    Slower,
    Use(Tool),
    ThinnerBrush,
    WiderBrush,
    Undo,
    Redo,
    Cancel,
}

pub struct Shortcut {
    pub command: Command,
    pub keys: KeyboardShortcut,
    pub meaning: &'static str,
}

const PLAIN: Modifiers = Modifiers::NONE;
const CONTROL: Modifiers = Modifiers::COMMAND;
const CONTROL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

const fn shortcut(modifiers: Modifiers, key: Key, command: Command, meaning: &'static str) -> Shortcut {
    Shortcut { command, keys: KeyboardShortcut::new(modifiers, key), meaning }
}

pub const SHORTCUTS: [(&str, &[Shortcut]); 4] = [
    (
        "Files",
        &[
            shortcut(CONTROL, Key::O, Command::Open, "Open a maze or edits"),
            shortcut(CONTROL, Key::V, Command::Paste, "Paste a picture or file"),
            shortcut(CONTROL, Key::N, Command::Sample, "New sample maze"),
            shortcut(PLAIN, Key::PageUp, Command::PreviousPage, "Previous page"),
            shortcut(PLAIN, Key::PageDown, Command::NextPage, "Next page"),
            shortcut(PLAIN, Key::Comma, Command::PreviousMaze, "Previous maze on the page"),
            shortcut(PLAIN, Key::Period, Command::NextMaze, "Next maze on the page"),
            shortcut(CONTROL, Key::S, Command::SaveEdits, "Save the edits"),
            shortcut(CONTROL_SHIFT, Key::S, Command::SaveEditsAs, "Save the edits as"),
            shortcut(CONTROL, Key::E, Command::Export, "Export the route"),
            shortcut(CONTROL, Key::Q, Command::Quit, "Quit"),
        ],
    ),
    (
        "Search",
        &[
            shortcut(PLAIN, Key::A, Command::NextSearch, "Next kind of search"),
            shortcut(PLAIN, Key::Space, Command::Play, "Play or pause"),
            shortcut(PLAIN, Key::ArrowRight, Command::Step, "One generation"),
            shortcut(PLAIN, Key::R, Command::Restart, "Restart"),
            shortcut(PLAIN, Key::Enter, Command::Jump, "Jump to the result"),
            shortcut(PLAIN, Key::ArrowUp, Command::Faster, "Faster"),
            shortcut(PLAIN, Key::ArrowDown, Command::Slower, "Slower"),
        ],
    ),
    (
        "View",
        &[
            shortcut(PLAIN, Key::Num1, Command::Show(Screen::Picture), "The picture"),
            shortcut(PLAIN, Key::Num2, Command::Show(Screen::Reading), "What was read from it"),
            shortcut(PLAIN, Key::Num3, Command::Show(Screen::Automaton), "The search, running"),
            shortcut(PLAIN, Key::Num4, Command::Show(Screen::Route), "The route over the picture"),
            shortcut(PLAIN, Key::L, Command::NextLayer, "Next layer"),
            shortcut(PLAIN, Key::Plus, Command::ZoomIn, "Zoom in"),
            shortcut(PLAIN, Key::Minus, Command::ZoomOut, "Zoom out"),
            shortcut(PLAIN, Key::Num0, Command::Fit, "Fit the window"),
            shortcut(PLAIN, Key::K, Command::Freeze, "Freeze or resume the camera"),
            shortcut(PLAIN, Key::F1, Command::Help, "The list of shortcuts"),
        ],
    ),
    (
        "Editing",
        &[
            shortcut(PLAIN, Key::V, Command::Use(Tool::Move), "Pan, and drag the endpoints"),
            shortcut(PLAIN, Key::S, Command::Use(Tool::Start), "Place the start"),
            shortcut(PLAIN, Key::F, Command::Use(Tool::Finish), "Place the finish"),
            shortcut(PLAIN, Key::W, Command::Use(Tool::Wall), "Draw a wall"),
            shortcut(PLAIN, Key::E, Command::Use(Tool::Erase), "Erase"),
            shortcut(PLAIN, Key::C, Command::Use(Tool::Crop), "Crop"),
            shortcut(PLAIN, Key::B, Command::Use(Tool::Box), "Box the maze in"),
            shortcut(PLAIN, Key::OpenBracket, Command::ThinnerBrush, "Thinner brush"),
            shortcut(PLAIN, Key::CloseBracket, Command::WiderBrush, "Wider brush"),
            shortcut(CONTROL, Key::Z, Command::Undo, "Undo"),
            shortcut(CONTROL_SHIFT, Key::Z, Command::Redo, "Redo"),
            shortcut(PLAIN, Key::Escape, Command::Cancel, "Cancel"),
        ],
    ),
];

/// Keys that habit reaches for, which the list leaves out.
const ALSO: [Shortcut; 4] = [
    shortcut(CONTROL, Key::Y, Command::Redo, ""),
    shortcut(CONTROL, Key::W, Command::Quit, ""),
    shortcut(PLAIN, Key::Equals, Command::ZoomIn, ""),
    shortcut(PLAIN, Key::Questionmark, Command::Help, ""),
];

fn listed() -> impl Iterator<Item = &'static Shortcut> {
    SHORTCUTS.iter().flat_map(|(_, shortcuts)| *shortcuts)
}

impl Command {
    /// The command for a key press. Shift counts only where a shortcut names it, since some keyboards need
    /// it for digits and signs.
    pub fn of(event: &Event) -> Option<Self> {
        let &Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
        let fits =
            |keys: KeyboardShortcut| keys.logical_key == key && modifiers.matches_logically(keys.modifiers);
        let fitting = listed().chain(&ALSO).filter(|shortcut| fits(shortcut.keys));
        fitting.max_by_key(|shortcut| shortcut.keys.modifiers.shift).map(|shortcut| shortcut.command)
    }

    /// What it does, and its key.
    pub fn tooltip(self, context: &egui::Context) -> String {
        let describe =
            |shortcut: &Shortcut| format!("{}  ({})", shortcut.meaning, shortcut.keys_in_words(context));
        listed().find(|shortcut| shortcut.command == self).map(describe).unwrap_or_default()
    }
}

impl Shortcut {
    pub fn keys_in_words(&self, context: &egui::Context) -> String {
        let key = match self.keys.logical_key {
            Key::OpenBracket => "[",
            Key::CloseBracket => "]",
            key => key.name(),
        };
        match context.format_modifiers(self.keys.modifiers) {
            modifiers if modifiers.is_empty() => key.to_owned(),
            modifiers => format!("{modifiers}+{key}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shortcut_gives_its_own_command() {
        for &Shortcut { command, keys, .. } in listed().chain(&ALSO) {
            let KeyboardShortcut { logical_key: key, modifiers } = keys;
            let press = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
            assert_eq!(Command::of(&press), Some(command));
        }
    }

    #[test]
    fn the_manual_lists_every_shortcut() {
        let context = egui::Context::default();
        context.set_os(egui::os::OperatingSystem::Nix);
        for shortcut in listed() {
            let row = format!("| `{}` | {}", shortcut.keys_in_words(&context), shortcut.meaning);
            assert!(include_str!("../../docs/viewer.md").contains(&row), "{row}");
        }
    }
}
