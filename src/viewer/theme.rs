//! Colours and spacing.

use egui::{Color32, CornerRadius, FontId, Shadow, Stroke, TextStyle, vec2};

use crate::output::{FINISH_COLOUR, ROUTE_COLOUR, START_COLOUR};

pub const BACKDROP: Color32 = Color32::from_rgb(17, 20, 26);
pub const PANEL: Color32 = Color32::from_rgb(29, 33, 42);
pub const RAISED: Color32 = Color32::from_rgb(45, 51, 64);
pub const RULE: Color32 = Color32::from_rgb(62, 70, 86);
pub const TEXT: Color32 = Color32::from_rgb(232, 236, 243);
pub const FAINT: Color32 = Color32::from_rgb(156, 166, 184);
pub const ACCENT: Color32 = Color32::from_rgb(58, 110, 220);
pub const WARNING: Color32 = Color32::from_rgb(255, 190, 110);
pub const HAND_DRAWN: Color32 = Color32::from_rgb(74, 40, 130);

// The paper's red start, blue finish and grey dead cells. Neighbouring states also differ in
// lightness or along the blue-yellow axis, which the common kinds of colour blindness keep.
pub const EMPTY: Color32 = Color32::from_rgb(250, 248, 242);
pub const WALL: Color32 = Color32::from_rgb(36, 40, 52);
pub const START: Color32 = rgb(START_COLOUR);
pub const FINISH: Color32 = rgb(FINISH_COLOUR);
pub const FLUX: Color32 = Color32::from_rgb(255, 221, 51);
pub const DEAD: Color32 = Color32::from_rgb(168, 173, 184);
pub const ROUTE: Color32 = rgb(ROUTE_COLOUR);

pub const fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The frame of a dialog or a message.
pub fn dialog() -> egui::Frame {
    egui::Frame::new().fill(PANEL).stroke(Stroke::new(1.0, RULE)).corner_radius(10).inner_margin(20)
}

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        for (text, size) in [
            (TextStyle::Small, 12.0),
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Heading, 22.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(6.0, 7.0);
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.slider_rail_height = 4.0;
        style.interaction.selectable_labels = false;
        colour(&mut style.visuals);
    });
}

fn colour(visuals: &mut egui::Visuals) {
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, BACKDROP);
    visuals.window_stroke = Stroke::new(1.0, RULE);
    visuals.popup_shadow = Shadow::NONE;
    visuals.weak_text_color = Some(FAINT);
    visuals.selection.bg_fill = ACCENT;
    visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, RULE),
        (&mut widgets.active, RULE),
        (&mut widgets.open, RULE),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        widget.fg_stroke = Stroke::new(1.0, TEXT);
        widget.corner_radius = CornerRadius::same(5);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
}
