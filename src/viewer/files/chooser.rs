//! Choosing a file: in the system's dialog, or in the window where the system has none.

use std::{
    ffi::OsString,
    path::{MAIN_SEPARATOR, Path, PathBuf},
    time::Duration,
};

use egui::{
    Button, Context, Id, Key, Modal, RichText, ScrollArea, TextEdit, Ui, text::CCursor, text::CCursorRange,
};

use crate::{
    input::EXTENSIONS,
    output::{Format, printable},
    viewer::{subject::file_name, task::Task, theme},
};

const EXPORTS: [(&str, Format); 8] = [
    ("Picture", Format::Png),
    ("Picture", Format::Jpg),
    ("Drawing", Format::Svg),
    ("Animation", Format::Gif),
    ("Data", Format::Json),
    ("Cells", Format::Csv),
    ("Directions", Format::Txt),
    ("Tool path", Format::Gcode),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    SaveEdits,
    Export,
}

impl Purpose {
    fn verb(self) -> &'static str {
        ["Open", "Save", "Export"][self as usize]
    }

    fn title(self) -> &'static str {
        ["Open a maze", "Save the edits", "Export the route"][self as usize]
    }

    /// The kinds of file to offer, each with its extensions.
    fn filters(self) -> Vec<(String, Vec<String>)> {
        // Some systems match extensions by case, and cameras write them in capitals.
        let both_cases = |extension: &&str| [(*extension).to_owned(), extension.to_uppercase()];
        let edits = ("Edits".to_owned(), vec!["json".to_owned()]);
        match self {
            Self::Open => vec![("Mazes".to_owned(), EXTENSIONS.iter().flat_map(both_cases).collect()), edits],
            Self::SaveEdits => vec![edits],
            Self::Export => {
                let filter = |(name, format): (&str, Format)| {
                    (format!("{name} (.{})", format.extension()), vec![format.extension().to_owned()])
                };
                EXPORTS.map(filter).into()
            }
        }
    }
}

pub enum Choice {
    Pending,
    Cancelled,
    Chosen(PathBuf),
}

pub struct Chooser {
    pub purpose: Purpose,
    system: Option<Task<Option<PathBuf>>>,
    /// A dialog that really opened took the focus. Otherwise a missing one looks like a cancelled one.
    lost_focus: bool,
    folder: PathBuf,
    /// Folders first, each marked as one.
    entries: Vec<(bool, OsString)>,
    name: String,
    selects_name: bool,
    /// The existing file that the user was just warned about.
    replacing: Option<PathBuf>,
}

impl Chooser {
    pub fn new(window: &Context, purpose: Purpose, folder: &Path, name: String) -> Self {
        let folder = std::path::absolute(Path::new(".").join(folder)).unwrap_or_default();
        let dialog = rfd::AsyncFileDialog::new().set_title(purpose.title()).set_directory(&folder);
        let dialog =
            purpose.filters().iter().fold(dialog, |dialog, (kind, endings)| dialog.add_filter(kind, endings));
        let as_path = |chosen: Option<rfd::FileHandle>| Ok(chosen.map(PathBuf::from));
        let system = Some(if purpose == Purpose::Open {
            let chosen = dialog.add_filter("All files", &["*"]).pick_file();
            Task::spawn(window, move |_| as_path(pollster::block_on(chosen)))
        } else {
            let chosen = dialog.set_file_name(&name).save_file();
            Task::spawn(window, move |_| as_path(pollster::block_on(chosen)))
        });
        Self {
            purpose,
            system,
            lost_focus: false,
            folder,
            entries: Vec::new(),
            name,
            selects_name: true,
            replacing: None,
        }
    }

    /// The title of the prompt, once it takes typing.
    pub fn prompt(&self) -> Option<&'static str> {
        (self.system.is_none() && !self.selects_name).then(|| self.purpose.title())
    }

    pub fn show(&mut self, window: &Context) -> Choice {
        self.lost_focus |= !window.input(|input| input.focused);
        let is_always_there = cfg!(any(windows, target_os = "macos"));
        match Task::take_ended(&mut self.system, Duration::ZERO) {
            Some(Ok(Some(path))) => return Choice::Chosen(path),
            Some(Ok(None)) if self.lost_focus || is_always_there => return Choice::Cancelled,
            Some(_) => self.enter(self.folder.clone()),
            None => {}
        }
        let modal = Modal::new(Id::unique("chooser")).frame(theme::dialog()).show(window, |ui| {
            ui.set_width(520.0);
            ui.heading(self.purpose.title());
            if self.system.is_some() { self.waiting(ui) } else { self.prompting(ui) }
        });
        if modal.should_close() && self.system.is_none() { Choice::Cancelled } else { modal.inner }
    }

    fn waiting(&mut self, ui: &mut Ui) -> Choice {
        ui.label("Choose a file in the system's dialog.");
        if ui.button("Choose it here instead").clicked() {
            self.system = None;
            self.enter(self.folder.clone());
        }
        Choice::Pending
    }

    fn prompting(&mut self, ui: &mut Ui) -> Choice {
        ui.add(egui::Label::new(RichText::new(printable(self.folder.display())).weak()).truncate());
        match self.listing(ui) {
            Some(folder) if folder.is_dir() => self.enter(folder),
            Some(file) if self.purpose == Purpose::Open => return Choice::Chosen(file),
            Some(file) => self.name = file.file_name().unwrap_or_default().display().to_string(),
            None => {}
        }
        let has_entered = self.name_field(ui);
        if self.purpose == Purpose::Export {
            self.formats(ui);
        }
        let (path, mut choice) = (self.path(), Choice::Pending);
        let is_replacing = self.replacing.as_ref() == Some(&path);
        ui.horizontal(|ui| {
            let verb = if is_replacing { "Replace" } else { self.purpose.verb() };
            if ui.add(Button::new(verb).fill(theme::ACCENT)).clicked() || has_entered {
                choice = self.confirm(is_replacing);
            }
            if ui.button("Cancel").clicked() {
                choice = Choice::Cancelled;
            }
            if is_replacing {
                ui.colored_label(theme::WARNING, format!("{} exists already.", file_name(&path)));
            }
        });
        choice
    }

    fn confirm(&mut self, may_replace: bool) -> Choice {
        let path = self.path();
        if path.is_dir() {
            self.name.clear();
            self.enter(path);
        } else if self.purpose != Purpose::Open && path.exists() && !may_replace {
            self.replacing = Some(path);
        } else {
            return Choice::Chosen(path);
        }
        Choice::Pending
    }

    /// Gives the entry that was clicked.
    fn listing(&self, ui: &mut Ui) -> Option<PathBuf> {
        let (mut clicked, row_height) = (None, ui.spacing().interact_size.y);
        egui::Frame::new().fill(theme::BACKDROP).corner_radius(5).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area =
                ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false).max_height(9.0 * row_height);
            area.min_scrolled_height(9.0 * row_height).show_rows(
                ui,
                row_height,
                self.entries.len(),
                |ui, rows| {
                    for (is_folder, name) in &self.entries[rows] {
                        let mark = if *is_folder { MAIN_SEPARATOR } else { ' ' };
                        let row = Button::selectable(false, format!("{}{mark}", printable(name.display())));
                        if ui.add(row.truncate()).clicked() {
                            clicked = Some(self.folder.join(name));
                        }
                    }
                },
            );
        });
        clicked
    }

    /// Gives whether Enter was pressed.
    fn name_field(&mut self, ui: &mut Ui) -> bool {
        let id = Id::unique("file name");
        let has_entered = ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
        let field = TextEdit::singleline(&mut self.name).id(id).hint_text("Name or path");
        let mut shown = field.desired_width(f32::INFINITY).margin(6).show(ui);
        if ui.is_visible() && ui.is_enabled() {
            ui.memory_mut(|memory| memory.request_focus(id));
            if std::mem::take(&mut self.selects_name) {
                let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.name.chars().count()));
                shown.state.cursor.set_char_range(Some(all));
                shown.state.store(ui.ctx(), id);
            }
        }
        has_entered
    }

    fn formats(&mut self, ui: &mut Ui) {
        let current = Format::of(Path::new(&self.name)).ok();
        ui.horizontal_wrapped(|ui| {
            for (kind, format) in EXPORTS {
                let choice = ui.selectable_label(current == Some(format), format.extension().to_uppercase());
                if choice.on_hover_text(kind).clicked() {
                    self.name =
                        Path::new(&self.name).with_extension(format.extension()).display().to_string();
                }
            }
        });
    }

    fn path(&self) -> PathBuf {
        let typed = Path::new(self.name.trim());
        let from_home = || Some(std::env::home_dir()?.join(typed.strip_prefix("~").ok()?));
        from_home().unwrap_or_else(|| self.folder.join(typed))
    }

    fn enter(&mut self, folder: PathBuf) {
        self.folder = folder.canonicalize().unwrap_or(folder);
        let endings: Vec<String> =
            self.purpose.filters().into_iter().flat_map(|(_, endings)| endings).collect();
        let offered = |entry: std::fs::DirEntry| {
            let (path, name) = (entry.path(), entry.file_name());
            let fits =
                path.extension().is_some_and(|extension| endings.iter().any(|ending| extension == &**ending));
            let is_folder = path.is_dir();
            ((is_folder || fits) && !name.as_encoded_bytes().starts_with(b".")).then_some((is_folder, name))
        };
        self.entries = self.folder.read_dir().into_iter().flatten().flatten().filter_map(offered).collect();
        self.entries.extend(self.folder.parent().map(|_| (true, "..".into())));
        self.entries.sort_by_cached_key(|(is_folder, name)| (!is_folder, name.to_ascii_lowercase()));
    }
}
