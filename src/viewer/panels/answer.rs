//! The top of the side panel: the answer in plain words, and which page and maze it is for.

use egui::{Align, Button, Layout, RichText, Ui};

use super::{commanding, counted, one_line};
use crate::viewer::{answer::Verdict, app::App, command::Command, notice::as_sentence};

pub fn show(ui: &mut Ui, app: &mut App) {
    let Some(document) = &app.document else { return };
    let verdict = document.answer().map(|answer| &answer.verdict);
    let is_solved =
        matches!(verdict, Some(Verdict::Route { .. })) && app.canvas.tools.asks_for(document).is_none();
    ui.heading(if is_solved { "Solved".to_owned() } else { app.outcome(document) });
    let meaning = match (verdict, document.stats()) {
        (None, _) => "Reading the picture".to_owned(),
        (Some(Verdict::Route { .. }), Some(stats)) => {
            let ways = if stats.unique { "The only way" } else { "One of several ways" };
            format!("{ways}, with {}", counted(stats.decisions, "decision"))
        }
        (Some(Verdict::Route { .. }), None) => "There is a way through".to_owned(),
        (Some(Verdict::NoRoute { .. }), _) => "The ring marks the barrier's weakest point".to_owned(),
        (Some(Verdict::Unsure { doubts, .. }), _) => {
            format!("{} to settle", counted(doubts.len() as u64, "doubt"))
        }
        (Some(Verdict::NeedsEndpoints { reason: text, .. } | Verdict::Failed(text)), _) => as_sentence(text),
    };
    one_line(ui, RichText::new(meaning));
    let counts = document.stats().map(|stats| {
        format!(
            "The maze has {} and {}",
            counted(stats.dead_ends, "dead end"),
            counted(stats.junctions, "junction")
        )
    });
    one_line(ui, RichText::new(counts.unwrap_or_default()).weak());

    let (pages, mazes) = ((document.subject.page, document.subject.input.pages()), document.which_maze());
    stepper(ui, app, "Page", pages, [Command::PreviousPage, Command::NextPage]);
    stepper(ui, app, "Maze", mazes, [Command::PreviousMaze, Command::NextMaze]);
}

/// Shows nothing if there is only one.
fn stepper(ui: &mut Ui, app: &mut App, noun: &str, (number, count): (u32, u32), [back, on]: [Command; 2]) {
    if count < 2 {
        return;
    }
    ui.horizontal(|ui| {
        ui.label(format!("{noun} {number} of {count}"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            commanding(ui.add_enabled(number < count, Button::new("Next")), app, on);
            commanding(ui.add_enabled(number > 1, Button::new("Previous")), app, back);
        });
    });
}
