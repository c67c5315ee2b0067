//! The control panel: how the picture is read, and what is shown of it.

use std::ops::RangeInclusive;

use egui::{Button, DragValue, Slider, SliderClamping, Ui, vec2};

use super::section;
use crate::{
    output::{Layer, Line},
    viewer::{app::App, document::Document, notice::as_sentence, screen::Screen},
    vision::{Preset, Settings},
};

const ROW_HEIGHT: f32 = 24.0;
/// A typed value may go past its slider's end, up to this.
const MOST_TYPED: u32 = 999;

pub fn show(ui: &mut Ui, app: &mut App) {
    let Some(document) = &mut app.document else { return };
    section(ui, "Reading");
    ui.spacing_mut().item_spacing = vec2(3.0, 5.0);
    ui.spacing_mut().button_padding.x = 3.0;
    ui.style_mut().override_font_id = Some(egui::FontId::proportional(13.0));
    ui.add_enabled_ui(!document.subject.is_grid(), |ui| settings(ui, document));
    // A slider's whole drag is one step.
    if !ui.input(|input| input.pointer.any_down()) && !app.canvas.is_editing() {
        document.history.commit();
    }
    let shows_layer =
        choices(ui, "Layer", &mut document.layer, &Layer::ALL.map(|layer| (layer, layer.name())));
    choices(
        ui,
        "Line",
        &mut document.line,
        &[(Line::Centred, "Centred"), (Line::Shortest, "Shortest"), (Line::Straight, "Straight")],
    );
    if shows_layer {
        app.show(Screen::Reading);
    }
}

fn settings(ui: &mut Ui, document: &mut Document) {
    let walls = document.answer().and_then(|answer| answer.walls.as_ref());
    let used = walls.map_or_else(Settings::default, |walls| walls.edited.reading.used());
    let settings = &mut document.history.edits_mut().settings;
    let presets = [(Preset::Auto, "Auto"), (Preset::Paper, "Paper"), (Preset::Exact, "Exact")];
    choices(ui, "Preset", &mut settings.preset, &presets);
    number(ui, "Cell size", &mut settings.cell_size, used.cell_size, 1..=64);
    number(ui, "Neighbourhood", &mut settings.neighborhood, used.neighborhood, 1..=64);
    number(ui, "Threshold", &mut settings.wall_threshold, used.wall_threshold, 0..=765);
    let mut light_walls = settings.light_walls();
    choices(ui, "Walls", &mut light_walls, &[(None, "Auto"), (Some(false), "Dark"), (Some(true), "Light")]);
    (settings.invert, settings.no_invert) = (light_walls == Some(true), light_walls == Some(false));
}

fn label(ui: &mut Ui, text: &str, width: f32) {
    let left = ui.cursor().left();
    ui.label(text);
    ui.add_space(left + width - ui.cursor().left());
}

/// A row of buttons, of which one is chosen. Gives whether any was clicked.
fn choices<T: Copy + PartialEq>(ui: &mut Ui, name: &str, chosen: &mut T, choices: &[(T, &str)]) -> bool {
    let mut is_clicked = false;
    ui.horizontal(|ui| {
        label(ui, name, 46.0);
        let gap = ui.spacing().item_spacing.x;
        for (index, &(choice, text)) in choices.iter().enumerate() {
            let width = (ui.available_width() + gap) / (choices.len() - index) as f32 - gap;
            let button = Button::new(as_sentence(text)).selected(*chosen == choice);
            if ui.add_sized(vec2(width.floor(), ROW_HEIGHT), button).clicked() {
                (*chosen, is_clicked) = (choice, true);
            }
        }
    });
    is_clicked
}

/// A value that the preset chooses, as `used`, until the user sets it.
fn number(ui: &mut Ui, name: &str, value: &mut Option<u32>, used: Option<u32>, usual: RangeInclusive<u32>) {
    ui.horizontal(|ui| {
        label(ui, name, 102.0);
        let before = value.or(used).unwrap_or(*usual.start());
        let mut shown = before;
        ui.spacing_mut().slider_width = ui.available_width() - 86.0;
        let slider = Slider::new(&mut shown, usual.clone()).logarithmic(true).clamping(SliderClamping::Edits);
        ui.add(slider.smallest_positive(1.0).show_value(false));
        let typed = DragValue::new(&mut shown).range(*usual.start()..=MOST_TYPED).update_while_editing(false);
        let is_unused = value.or(used).is_none();
        let format = |number: f64, _| if is_unused { "–".to_owned() } else { number.to_string() };
        ui.add_sized(vec2(40.0, ROW_HEIGHT), typed.clamp_existing_to_range(false).custom_formatter(format));
        if shown != before {
            *value = Some(shown);
        }
        let automatic = ui.add_sized(vec2(38.0, ROW_HEIGHT), Button::new("auto").selected(value.is_none()));
        if automatic.on_hover_text("Let the preset choose").clicked() {
            *value = if value.is_some() { None } else { Some(shown) };
        }
    });
}
