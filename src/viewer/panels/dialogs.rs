//! The welcome, the messages over the canvas, and the dialogs.

use std::time::Instant;

use egui::{
    Align2, Area, Button, Context, FontId, Grid, Id, Key, Margin, Modal, Rect, RichText, ScrollArea, Ui,
    UiBuilder, vec2,
};

use super::commanding;
use crate::viewer::{
    answer::Verdict,
    app::App,
    canvas::marker,
    command::{Command, SHORTCUTS, Shortcut},
    document::End,
    files::Origin,
    notice::{Kind, as_sentence},
    stream::StreamState,
    theme,
};

pub fn welcome(ui: &mut Ui, area: Rect, app: &mut App) {
    let (greeting, is_waiting) = match (app.files.is_opening(), app.stream_state()) {
        (true, _) => ("Opening…", true),
        (_, Some(StreamState::Live)) => ("Waiting for the first frame…", true),
        (_, Some(StreamState::Ended)) => ("The stream ended without a picture.", false),
        _ => ("Show it a maze, and watch two floods find the way through.", false),
    };
    let place = Rect::from_center_size(area.center(), vec2(460.0, 330.0));
    ui.scope_builder(
        UiBuilder::new().max_rect(place).layout(egui::Layout::top_down(egui::Align::Center)),
        |ui| {
            emblem(ui);
            ui.label(RichText::new("mazeflood").size(40.0));
            ui.weak(greeting);
            if !is_waiting {
                ui.add_space(16.0);
                let size = vec2(220.0, 36.0);
                commanding(
                    ui.add_sized(size, Button::new("Try a sample maze").fill(theme::ACCENT)),
                    app,
                    Command::Sample,
                );
                commanding(ui.add_sized(size, Button::new("Open a picture…")), app, Command::Open);
                ui.add_space(8.0);
                ui.weak("You can also drop a file here, or paste a picture.");
            }
        },
    );
}

/// A short route from a start to a finish.
fn emblem(ui: &mut Ui) {
    let (area, _) = ui.allocate_exact_size(vec2(200.0, 72.0), egui::Sense::hover());
    let corners =
        [[0, 2], [1, 2], [1, 0], [3, 0], [3, 1], [2, 1], [2, 2], [5, 2], [5, 1], [4, 1], [4, 0], [7, 0]];
    let points = corners.map(|[x, y]: [u8; 2]| area.min + vec2(16.0, 12.0) + 24.0 * vec2(x.into(), y.into()));
    ui.painter().line(points.to_vec(), egui::Stroke::new(5.0, theme::ROUTE));
    marker(ui.painter(), End::Start, points[0], 10.0);
    marker(ui.painter(), End::Finish, points[points.len() - 1], 10.0);
}

/// Says what the solver needs from the user. Clicks pass through it.
pub fn banner(window: &Context, area: Rect, app: &App) {
    let Some(document) = &app.document else { return };
    let text = match (app.canvas.tools.asks_for(document), document.answer().map(|answer| &answer.verdict)) {
        _ if window.input(|input| !input.raw.hovered_files.is_empty()) => "Drop it to open it".to_owned(),
        (Some(End::Start), _) => "The endpoints were not found. Click where the route starts.".to_owned(),
        (Some(End::Finish), _) => "Click where the route finishes.".to_owned(),
        (_, Some(Verdict::Unsure { doubts, .. })) if let Some(doubt) = doubts.first() => {
            format!(
                "{}. Click a ring's left half for a wall, or its right half for a passage.",
                as_sentence(&doubt.why.to_string())
            )
        }
        (_, Some(Verdict::NeedsEndpoints { reason: text, .. } | Verdict::Failed(text))) => as_sentence(text),
        _ => return,
    };
    let painter = window.layer_painter(egui::LayerId::new(egui::Order::Middle, Id::unique("banner")));
    let words = painter.layout(text, FontId::proportional(15.0), theme::TEXT, area.width() - 80.0);
    let place = Align2::CENTER_TOP.anchor_size(area.center_top() + vec2(0.0, 16.0), words.size());
    painter.rect_filled(place.expand2(vec2(16.0, 8.0)), 16.0, theme::ACCENT);
    painter.galley(place.min, words, theme::TEXT);
}

pub fn notice(window: &Context, area: Rect, app: &mut App) {
    let Some(notice) = &app.notice else { return };
    let (mut is_over, mut accepted) = (false, None);
    if let Kind::News(until) = notice.kind {
        is_over = until <= Instant::now();
        window.request_repaint_after(until.saturating_duration_since(Instant::now()));
    }
    let ink = if let Kind::Error = notice.kind { theme::WARNING } else { theme::TEXT };
    let frame = theme::dialog().inner_margin(Margin::symmetric(14, 8)).stroke(egui::Stroke::new(1.0, ink));
    let contents = |ui: &mut Ui| {
        let widest = (area.width() - 220.0).min(640.0);
        ui.label(ui.painter().layout(as_sentence(&notice.text), FontId::proportional(14.0), ink, widest));
        if let Kind::Offer(path) = &notice.kind
            && ui.add(Button::new("Load").fill(theme::ACCENT)).clicked()
        {
            accepted = Some(path.clone());
        }
        is_over |= !matches!(notice.kind, Kind::News(_)) && ui.button("Dismiss").clicked();
    };
    let place = Area::new(Id::unique(&notice.text)).pivot(Align2::CENTER_BOTTOM).fade_in(false);
    let place = place.fixed_pos(area.center_bottom() - vec2(0.0, 16.0));
    place.show(window, |ui| frame.show(ui, |ui| ui.horizontal(contents)));
    app.notice.take_if(|_| is_over);
    accepted.into_iter().for_each(|path| app.open(Origin::file(path)));
}

pub fn help(window: &Context, app: &mut App) {
    let tallest = window.content_rect().height() - 160.0;
    let modal = Modal::new(Id::unique("help")).frame(theme::dialog()).show(window, |ui| {
        ui.set_width(640.0);
        ui.heading("Shortcuts");
        ScrollArea::vertical().min_scrolled_height(tallest).max_height(tallest).show(ui, |ui| {
            ui.columns(2, |columns| {
                for (index, (title, shortcuts)) in SHORTCUTS.into_iter().enumerate() {
                    shortcut_table(&mut columns[index % 2], title, shortcuts);
                }
            });
        });
        ui.separator();
        ui.weak("The wheel or a pinch zooms. The right or middle button pans with any tool.");
    });
    app.shows_help = !modal.should_close();
}

fn shortcut_table(ui: &mut Ui, title: &str, shortcuts: &[Shortcut]) {
    super::section(ui, title);
    Grid::new(title).min_col_width(96.0).min_row_height(18.0).spacing(vec2(8.0, 3.0)).show(ui, |ui| {
        for shortcut in shortcuts {
            ui.colored_label(theme::WARNING, shortcut.keys_in_words(ui.ctx()));
            ui.label(shortcut.meaning);
            ui.end_row();
        }
    });
}

pub fn unsaved(window: &Context, app: &mut App) {
    let name = app.document.as_ref().map(|document| document.subject.name()).unwrap_or_default();
    let modal = Modal::new(Id::unique("unsaved")).frame(theme::dialog()).show(window, |ui| {
        ui.set_width(380.0);
        ui.heading("Save the edits?");
        ui.label(format!("Your changes to {name} are not saved yet."));
        ui.add_space(8.0);
        let chooses = |ui: &mut Ui, button: Button, key: Key| {
            let is_pressed =
                ui.memory(|memory| memory.focused().is_none()) && ui.input(|input| input.key_pressed(key));
            ui.add(button.shortcut_text(key.name())).clicked() || is_pressed
        };
        ui.horizontal(|ui| {
            if chooses(ui, Button::new("Save").fill(theme::ACCENT), Key::Enter) {
                app.order(Command::SaveEdits);
            }
            if chooses(ui, Button::new("Discard"), Key::D) {
                app.leave_now();
            }
            if chooses(ui, Button::new("Cancel"), Key::Escape) {
                app.stay();
            }
        });
    });
    if modal.should_close() {
        app.stay();
    }
}
