//! The controls round the canvas, and the messages and dialogs over it.

mod answer;
mod bars;
mod dialogs;
mod icons;
mod machine;
mod reading;

use egui::{Button, Frame, Margin, Panel, Response, RichText, ScrollArea, Ui, WidgetText};

use super::{app::App, command::Command};
use icons::Icon;

const SIDE_WIDTH: f32 = 300.0;
const TOOLS_WIDTH: f32 = 52.0;

/// Lays out the bars and the side panel, and leaves the canvas's place in `ui`.
pub fn surround(ui: &mut Ui, app: &mut App) {
    // The panels need no fill, since each frame begins in their colour.
    let frame = |across, down| Frame::new().inner_margin(Margin::symmetric(across, down));
    Panel::top("top").frame(frame(10, 8)).show(ui, |ui| bars::top(ui, app));
    Panel::bottom("status").frame(frame(12, 1)).show(ui, |ui| bars::status(ui, app));
    if app.document.is_some() {
        Panel::left("tools")
            .resizable(false)
            .exact_size(TOOLS_WIDTH)
            .frame(frame(7, 10))
            .show(ui, |ui| bars::tools(ui, app));
        Panel::right("side").resizable(false).exact_size(SIDE_WIDTH).frame(frame(14, 12)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                answer::show(ui, app);
                machine::show(ui, app);
                reading::show(ui, app);
            });
        });
    }
}

/// Draws what lies over the canvas, which fills `area`.
pub fn cover(ui: &mut Ui, area: egui::Rect, app: &mut App) {
    if app.document.is_none() {
        dialogs::welcome(ui, area, app);
    }
    dialogs::banner(ui.ctx(), area, app);
    dialogs::notice(ui.ctx(), area, app);
    if app.shows_help {
        dialogs::help(ui.ctx(), app);
    }
    app.files.show_chooser();
    if app.asks_to_save() {
        dialogs::unsaved(ui.ctx(), app);
    }
}

/// Text that never wraps, so that the controls below it stay put under the pointer.
fn one_line(ui: &mut Ui, text: RichText) {
    ui.add(egui::Label::new(text.size(13.0)).truncate());
}

fn section(ui: &mut Ui, title: &str) {
    ui.separator();
    ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(1.2));
}

/// A button that gives a command, and names its key in a tooltip.
fn button(ui: &mut Ui, app: &mut App, command: Command, text: impl Into<WidgetText>) {
    commanding(ui.add(Button::new(text.into())), app, command);
}

fn icon_button(ui: &mut Ui, app: &mut App, command: Command, icon: Icon, is_selected: bool) {
    let response = ui.add(Button::new("").selected(is_selected).min_size(egui::vec2(36.0, 30.0)));
    icon.draw(ui.painter(), response.rect.center());
    commanding(response, app, command);
}

fn commanding(response: Response, app: &mut App, command: Command) {
    if response.clicked() {
        app.order(command);
    }
    response.on_hover_ui(|ui| {
        ui.label(command.tooltip(ui.ctx()));
    });
}

/// Such as "1 step" or "12,345 steps".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}
