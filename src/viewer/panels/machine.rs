//! The search's part of the side panel: its choice and controls, and while it is watched its states and colours.

use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, RichText, Sense, Shape, Slider, Stroke, StrokeKind,
    Ui, pos2, vec2,
};

use super::{Icon, counted, grouped, icon_button, one_line, section};
use crate::{
    automaton::MachineState,
    strategy::{Algorithm, Strategy},
    viewer::{
        answer::Answer,
        app::App,
        command::Command,
        playback::{Report, Run, SPEEDS},
        screen::Screen,
        theme,
    },
};

const NODE_HEIGHT: f32 = 26.0;
const ARROW: f32 = 14.0;
const LETTERING: FontId = FontId::proportional(12.0);

/// Each state's column and row in the diagram, its name, and what it does.
#[rustfmt::skip]
const NODES: [(MachineState, [u8; 2], &str, &str); 7] = [
    (MachineState::Blobs, [0, 0], "Blobs", "The endpoints eat the marks around them."),
    (MachineState::Seek, [1, 0], "Seek", "Two floods grow until they meet."),
    (MachineState::Failed, [2, 0], "Fail", "The floods never met: there is no route."),
    (MachineState::Retrace, [1, 1], "Retrace", "Flux runs back along every shortest route."),
    (MachineState::Vertical, [0, 2], "Vertical", "Flux gives up its spare exits to the south."),
    (MachineState::Horizontal, [1, 2], "Horizontal", "Each flux cell keeps just one exit."),
    (MachineState::Solved, [2, 2], "Solved", "The cells that are left are the route."),
];
/// The transitions, as indices into [`NODES`].
const ARROWS: [(usize, usize); 6] = [(0, 1), (1, 2), (1, 3), (3, 4), (4, 5), (5, 6)];

pub fn show(ui: &mut Ui, app: &mut App) {
    let Some(document) = &mut app.document else { return };
    section(ui, "Search");
    let menu = egui::ComboBox::from_id_salt("search").width(ui.available_width());
    menu.selected_text(plain_name(document.algorithm)).show_ui(ui, |ui| {
        for algorithm in [Algorithm::Fast].into_iter().chain(Strategy::ALL.map(Algorithm::Textbook)) {
            ui.selectable_value(&mut document.algorithm, algorithm, plain_name(algorithm));
        }
    });
    let (algorithm, effort) =
        (document.algorithm, document.answer().and_then(Answer::solution).map(|solution| solution.effort));
    ui.add_enabled_ui(effort.is_some(), |ui| transport(ui, app));
    if app.screen != Screen::Automaton {
        return;
    }
    let run = app.playback.run();
    if let Algorithm::Textbook(_) = algorithm {
        let [done, all] = [
            run.map_or(0, |run| run.report().generation),
            effort.flatten().map_or(0, |effort| effort.expanded),
        ];
        one_line(ui, RichText::new(format!("Looked at {} of {}", grouped(done), counted(all, "cell"))));
        legend(
            ui,
            &[
                (theme::START, "Forwards"),
                (theme::FINISH, "Back"),
                (theme::FLUX, "Newest"),
                (theme::ROUTE, "Route"),
            ],
        );
        return;
    }
    diagram(ui, run);
    let meaning = NODES.iter().find(|node| Some(node.0) == run.map(Run::state)).map(|node| node.3);
    one_line(ui, RichText::new(meaning.unwrap_or("Press play to watch it solve.")));
    plot(ui, run.map(Run::report));
    let (start, finish) = ((theme::START, "Start"), (theme::FINISH, "Finish"));
    legend(ui, &[start, finish, (theme::FLUX, "Flux"), (theme::DEAD, "Dead"), (theme::ROUTE, "Path")]);
}

fn plain_name(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Fast | Algorithm::Automaton => "Parr's automaton",
        Algorithm::Textbook(Strategy::BreadthFirst) => "Breadth-first, without pruning",
        Algorithm::Textbook(Strategy::PrunedBreadthFirst) => "Breadth-first",
        Algorithm::Textbook(Strategy::DepthFirst) => "Depth-first",
        Algorithm::Textbook(Strategy::IterativeDeepening) => "Iterative deepening",
        Algorithm::Textbook(Strategy::AStar) => "A*",
        Algorithm::Textbook(Strategy::HumanInspired) => "From both ends, as people do",
    }
}

fn colour_of(state: MachineState) -> Color32 {
    match state {
        MachineState::Blobs | MachineState::Seek => theme::ACCENT,
        MachineState::Retrace => theme::FLUX,
        MachineState::Vertical | MachineState::Horizontal => theme::DEAD,
        MachineState::Failed => theme::START,
        MachineState::Solved => theme::ROUTE,
    }
}

fn diagram(ui: &mut Ui, run: Option<&Run>) {
    let (area, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), 3.0 * NODE_HEIGHT + 2.0 * ARROW), Sense::hover());
    let size = vec2((area.width() - 2.0 * ARROW) / 3.0, NODE_HEIGHT);
    let place = |[column, row]: [u8; 2]| {
        Rect::from_min_size(area.min + (size + vec2(ARROW, ARROW)) * vec2(column.into(), row.into()), size)
    };
    let (painter, is_reached) = (ui.painter(), |state| run.is_some_and(|run| run.has_reached(state)));
    for (from, to) in ARROWS.map(|(from, to)| (NODES[from], NODES[to])) {
        arrow(painter, place(from.1), place(to.1), if is_reached(to.0) { theme::TEXT } else { theme::RULE });
    }
    for (state, at, name, _) in NODES {
        let (node, colour) = (place(at), colour_of(state));
        let (fill, outline, ink) = match (run.map(Run::state) == Some(state), is_reached(state)) {
            (true, _) => {
                (colour, colour, if colour.intensity() > 0.6 { theme::BACKDROP } else { Color32::WHITE })
            }
            (false, true) => (theme::RAISED, colour, theme::TEXT),
            (false, false) => (theme::PANEL, theme::RULE, theme::FAINT),
        };
        painter.rect(node, 6.0, fill, Stroke::new(1.0, outline), StrokeKind::Inside);
        let label = format!("{} {name}", state.number()).replace('-', "−");
        painter.text(node.center(), Align2::CENTER_CENTER, label, LETTERING, ink);
    }
}

/// From one node to another: across first, then down.
fn arrow(painter: &Painter, from: Rect, to: Rect, colour: Color32) {
    let bend = pos2(to.center().x, from.center().y);
    let bends: Option<Pos2> = (!from.contains(bend) && !to.contains(bend)).then_some(bend);
    let (tail, tip) = (from.clamp(bends.unwrap_or(to.center())), to.clamp(bends.unwrap_or(from.center())));
    let along = (tip - bends.unwrap_or(tail)).normalized();
    let (base, across) = (tip - 6.0 * along, 3.5 * along.rot90());
    painter.line([tail].into_iter().chain(bends).chain([base]).collect(), Stroke::new(1.5, colour));
    painter.add(Shape::convex_polygon(vec![tip, base - across, base + across], colour, Stroke::NONE));
}

/// Flips by generation. The scale is logarithmic, since one generation can kill every flooded cell.
fn plot(ui: &mut Ui, report: Option<&Report>) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 84.0), Sense::hover());
    response.on_hover_text("The cells that changed in each generation, on a logarithmic scale");
    let (painter, inner) = (ui.painter(), area.shrink(7.0));
    painter.rect_filled(area, 5.0, theme::BACKDROP);
    let Some(report) = report else {
        painter.text(inner.center(), Align2::CENTER_CENTER, "Flips by generation", LETTERING, theme::FAINT);
        return;
    };
    let (bars, mut mesh) = (inner.with_min_y(inner.top() + 18.0), Mesh::default());
    let most = report.plot.iter().map(|&(flips, _)| flips).max().unwrap_or(0).max(100);
    let edge = |column: usize| bars.left() + bars.width() * column as f32 / report.plot_columns as f32;
    for (column, &(flips, state)) in report.plot.iter().enumerate() {
        let top = bars.bottom() - bars.height() * (flips as f32).ln_1p() / (most as f32).ln_1p();
        mesh.add_colored_rect(
            Rect::from_min_max(pos2(edge(column), top), pos2(edge(column + 1), bars.bottom())),
            colour_of(state),
        );
    }
    painter.add(mesh);
    let generation = format!(
        "Generation {}  ·  {}",
        grouped(report.generation),
        if report.is_on_gpu { "GPU" } else { "CPU" }
    );
    painter.text(inner.left_top(), Align2::LEFT_TOP, generation, LETTERING, theme::TEXT);
    painter.text(
        inner.right_top(),
        Align2::RIGHT_TOP,
        counted(report.flips.into(), "flip"),
        LETTERING,
        theme::FAINT,
    );
}

fn transport(ui: &mut Ui, app: &mut App) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let is_playing = app.playback.is_playing();
        icon_button(ui, app, Command::Restart, Icon::Restart, false);
        icon_button(ui, app, Command::Play, if is_playing { Icon::Pause } else { Icon::Play }, true);
        icon_button(ui, app, Command::Step, Icon::Step, false);
        icon_button(ui, app, Command::Jump, Icon::Jump, false);
        ui.add_space(6.0);
        let mut doublings = app.playback.speed.log2();
        ui.spacing_mut().slider_width = ui.available_width() - 40.0;
        let slider = Slider::new(&mut doublings, SPEEDS.start().log2()..=SPEEDS.end().log2());
        ui.add(slider.step_by(1.0).show_value(false)).on_hover_text("Speed  (Up, Down)");
        let speed = doublings.exp2();
        app.playback.speed = speed;
        ui.small(if speed < 1.0 { format!("1/{}×", 1.0 / speed) } else { format!("{speed}×") });
    });
}

fn legend(ui: &mut Ui, keys: &[(Color32, &str)]) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    for (index, &(colour, name)) in keys.iter().enumerate() {
        let at = area.left_center() + vec2(5.0 + area.width() * index as f32 / keys.len() as f32, 0.0);
        ui.painter().rect_filled(Rect::from_center_size(at, vec2(10.0, 10.0)), 2.0, colour);
        ui.painter().text(at + vec2(9.0, 0.0), Align2::LEFT_CENTER, name, LETTERING, theme::FAINT);
    }
}
