//! The bars along the top, the left and the bottom.

use std::time::Duration;

use egui::{Align, Button, Label, Layout, ProgressBar, RichText, Slider, Ui, vec2};

use super::{Icon, SIDE_WIDTH, TOOLS_WIDTH, button, commanding, icon_button};
use crate::viewer::{
    app::App,
    canvas::{BRUSH_WIDTHS, Tool},
    command::Command,
    screen::Screen,
    stream::StreamState,
    theme,
};

const TAB: egui::Vec2 = vec2(106.0, 30.0);
/// Work that ends sooner is not announced, so that the bar does not flicker during a drag.
const WORTH_ANNOUNCING: Duration = Duration::from_millis(200);

pub fn top(ui: &mut Ui, app: &mut App) {
    let has_maze = app.document.is_some();
    let canvas_middle = ui.max_rect().center().x - (SIDE_WIDTH - TOOLS_WIDTH) / 2.0;
    ui.spacing_mut().interact_size.y = TAB.y;
    ui.horizontal(|ui| {
        button(ui, app, Command::Open, "Open");
        if has_maze {
            button(ui, app, Command::SaveEdits, "Save edits");
            button(ui, app, Command::Export, "Export");
            ui.add_space((canvas_middle - 2.0 * TAB.x - ui.cursor().left()).max(8.0));
            ui.scope(|ui| tabs(ui, app));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(ui, app, Command::Help, "Shortcuts");
            match app.stream_state() {
                Some(StreamState::Live) => button(ui, app, Command::Freeze, "Freeze"),
                Some(StreamState::Frozen) => {
                    button(ui, app, Command::Freeze, RichText::new("Resume").color(theme::WARNING))
                }
                _ if has_maze => button(ui, app, Command::Sample, "Sample"),
                _ => {}
            }
        });
    });
}

fn tabs(ui: &mut Ui, app: &mut App) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for (number, screen) in (1..).zip(Screen::ALL) {
        let tab = Button::new(format!("{number}  {}", screen.name())).selected(app.screen == screen);
        commanding(ui.add_sized(TAB, tab), app, Command::Show(screen));
    }
}

pub fn tools(ui: &mut Ui, app: &mut App) {
    ui.spacing_mut().item_spacing.y = 3.0;
    for tool in Tool::ALL {
        icon_button(ui, app, Command::Use(tool), Icon::Tool(tool), app.canvas.tools.tool == tool);
    }
    ui.separator();
    let history = app.document.as_ref().map(|document| &document.history);
    let (can_undo, can_redo) =
        history.map_or((false, false), |history| (history.can_undo(), history.can_redo()));
    ui.add_enabled_ui(can_undo, |ui| icon_button(ui, app, Command::Undo, Icon::Undo, false));
    ui.add_enabled_ui(can_redo, |ui| icon_button(ui, app, Command::Redo, Icon::Redo, false));
    ui.separator();
    for (command, icon) in
        [(Command::ZoomIn, Icon::ZoomIn), (Command::ZoomOut, Icon::ZoomOut), (Command::Fit, Icon::Fit)]
    {
        icon_button(ui, app, command, icon, false);
    }
}

pub fn status(ui: &mut Ui, app: &mut App) {
    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.weak(facts(app));
            ui.add_space(12.0);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if !progress(ui, app) && app.document.is_some() {
                    tool_hint(ui, app);
                }
            });
        });
    });
}

/// Shows slow work, and gives whether there is any.
fn progress(ui: &mut Ui, app: &App) -> bool {
    let Some(activity) = app.activity() else { return false };
    ui.ctx().request_repaint_after(WORTH_ANNOUNCING);
    if activity.age >= WORTH_ANNOUNCING {
        ui.label(format!("{}…", activity.verb));
        if let Some(share) = activity.share {
            ui.add(ProgressBar::new(share).desired_width(160.0).desired_height(6.0));
        }
    }
    activity.age >= WORTH_ANNOUNCING
}

fn tool_hint(ui: &mut Ui, app: &mut App) {
    let tools = &mut app.canvas.tools;
    if tools.tool.brush().is_some() {
        ui.label("Brush");
        ui.add(Slider::new(&mut tools.brush_width, BRUSH_WIDTHS).logarithmic(true).show_value(false));
    }
    let hint = match tools.tool {
        Tool::Move => "Drag to pan and scroll to zoom. Drag S or F, and the route follows.",
        Tool::Start => "Click or drag to place the start. The right button pans.",
        Tool::Finish => "Click or drag to place the finish. The right button pans.",
        Tool::Wall => "Drag to draw a wall. Shift keeps it straight. The right button pans.",
        Tool::Erase => "Drag to erase. Shift keeps it straight. The right button pans.",
        Tool::Crop => "Drag round the part to keep. A click removes the crop.",
        Tool::Box => "Drag round the maze to wall it in. A click removes the box.",
    };
    ui.add(Label::new(RichText::new(hint).weak()).truncate());
}

/// The pointer's pixel, the picture's size, and the zoom.
fn facts(app: &App) -> String {
    let Some(document) = &app.document else { return app.gpu.adapter.name.clone() };
    let zoom = app.canvas.viewport.shown().map(|view| view.scale * 100.0);
    let facts = [
        app.canvas.pointed.map(|pixel| pixel.to_string()),
        Some(document.size().to_string()),
        zoom.map(|percent| format!("{percent:.0$}%", usize::from(percent < 10.0))),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join("   ·   ")
}
