//! The middle of the window: the four screens, pan and zoom, and editing with the pointer.

mod cell_colours;
mod cells;
mod line;
mod masks;
mod overlay;
mod pyramid;
mod quad;
mod tiles;
mod tools;
mod viewport;

use egui::{Color32, Painter, Pos2, Sense, Stroke, Ui};

pub use line::RouteLine;
pub use masks::{Mask, Masks};
use overlay::Overlay;
pub use overlay::marker;
pub use pyramid::Pyramid;
pub use quad::{Image, Quad};
pub use tiles::Tiled;
pub use tools::{BRUSH_WIDTHS, Tool, Tools};
use tools::{Gesture, Target};
use viewport::{View, Viewport};

use super::{
    answer::Verdict,
    document::{Document, End},
    playback::Run,
    screen::Screen,
    theme,
};
use crate::{Point, Rect, Result, gpu::Gpu, grid::Frame};

/// Scrolling this many points zooms by a factor of e.
const SCROLL_TO_ZOOM: f32 = 180.0;

#[derive(Default)]
pub struct Canvas {
    pub tools: Tools,
    pub viewport: Viewport,
    /// The pixel under the pointer.
    pub pointed: Option<Point>,
    cells: cells::CellTexture,
}

/// What the canvas draws in one frame.
pub struct Scene<'a> {
    pub document: &'a Document,
    pub screen: Screen,
    pub run: Option<&'a Run>,
    /// The tour keeps the route for its last screen.
    pub hides_route: bool,
}

impl Canvas {
    /// Forgets what belonged to the last maze.
    pub fn clear(&mut self) {
        (self.tools, self.viewport, self.pointed) = Default::default();
    }

    /// Whether a gesture is changing the edits.
    pub fn is_editing(&self) -> bool {
        matches!(self.tools.gesture(), Some(Gesture::Drag(..) | Gesture::Paint | Gesture::Span(..)))
    }

    /// Lays the canvas over what is left of `ui`, and acts on the pointer.
    pub fn interact(&mut self, ui: &mut Ui, document: &mut Document, is_enabled: bool) {
        let area = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(area, Sense::CLICK | Sense::DRAG);
        let input = ui.input(|input| input.clone());
        let view = self.viewport.shown().unwrap_or_else(|| self.viewport.update(document.size(), area, 0.0));

        let is_on_canvas = |at: Pos2| {
            is_enabled
                && area.contains(at)
                && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
        };
        let mut target = Target { document, viewport: &mut self.viewport, view };
        for event in &input.events {
            self.tools.handle(event, input.modifiers.shift, is_on_canvas, &mut target);
        }
        let pointer = input.pointer.hover_pos().filter(|&at| is_on_canvas(at));
        let zoom = input.zoom_delta() * (input.smooth_scroll_delta.y / SCROLL_TO_ZOOM).exp();
        if pointer.is_some() && zoom != 1.0 {
            self.viewport.zoom(zoom, pointer, document.size(), document.cell_size());
        }

        let view = self.viewport.update(document.size(), area, input.stable_dt);
        if self.viewport.is_easing() {
            ui.ctx().request_repaint();
        }
        self.pointed = pointer
            .filter(|&at| whole(document, &view).contains(at))
            .map(|at| view.pixel_at(at, document.size()));
        if let Some(pointer) = pointer {
            response.on_hover_and_drag_cursor(self.tools.cursor(pointer, &view, document));
        }
    }

    pub fn draw(&mut self, ui: &Ui, scene: &Scene, gpu: &Gpu) -> Result<()> {
        let Some(view) = self.viewport.shown() else { return Ok(()) };
        let (document, painter) = (scene.document, ui.painter_at(view.area));
        quad::fill_outside(&painter, whole(document, &view), theme::BACKDROP);
        // The last cells may overhang the picture.
        let on_picture = painter.with_clip_rect(whole(document, &view));
        let frame = Frame { pixels: document.size(), cell_size: document.cell_size() };

        let run = scene.run.filter(|_| scene.screen == Screen::Automaton);
        let refreshed = run.map_or(Ok(()), |run| self.cells.refresh(gpu, run, &view, ui.pixels_per_point()));
        self.draw_ground(scene, run, &Overlay { painter: &on_picture, view: &view, frame });
        if scene.screen != Screen::Picture {
            self.draw_findings(scene, &Overlay { painter: &painter, view: &view, frame });
        }
        self.draw_brush(ui, &painter);
        refreshed
    }

    /// The screen's own image, with the edits that it does not show by itself.
    fn draw_ground(&self, scene: &Scene, run: Option<&Run>, overlay: &Overlay) {
        let (document, &Overlay { painter, view, .. }) = (scene.document, overlay);
        let (edits, backdrop) = (document.edits(), document.shown_sheet().backdrop());
        let shows_cells = matches!(scene.screen, Screen::Reading | Screen::Automaton);
        if let Some(walls) =
            document.answer().and_then(|answer| answer.walls.as_ref()).filter(|_| shows_cells)
        {
            if !run.is_some_and(|run| self.cells.draw(painter, run, view)) {
                walls.image.draw(painter, view);
            }
            overlay.cell_borders();
            if self.tools.gesture() == Some(Gesture::Paint) {
                overlay.strokes(&edits.strokes[edits.strokes.len().saturating_sub(1)..], theme::EMPTY);
            }
        } else if let Some(backdrop) = backdrop {
            backdrop.image.draw(painter, view);
            if scene.screen == Screen::Route {
                edits.boxed.into_iter().for_each(|area| overlay.boxed(area));
                overlay.strokes(&edits.strokes, backdrop.paper);
            }
        }
        let (mut crop, span) = (edits.settings.crop, self.tools.span(view, document));
        match self.tools.gesture() {
            Some(Gesture::Span(Tool::Crop, _)) => crop = span,
            _ => span.into_iter().for_each(|area| overlay.boxed(area)),
        }
        crop.filter(|_| scene.screen != Screen::Picture).into_iter().for_each(|area| overlay.crop(area));
    }

    /// The route or why there is none, and the endpoints.
    fn draw_findings(&self, scene: &Scene, overlay: &Overlay) {
        let (document, &Overlay { painter, view, .. }) = (scene.document, overlay);
        let is_due = !scene.hides_route && scene.screen != Screen::Automaton;
        match document.answer().map(|answer| &answer.verdict) {
            Some(Verdict::Route { line, .. }) if is_due => line.draw(painter, view),
            Some(Verdict::NoRoute { regions, closest, .. }) if is_due => {
                regions.draw(painter, view);
                let [one, other] = closest.map(|pixel| view.middle_of(pixel));
                overlay.highlight(one.lerp(other, 0.5), one.distance(other) / 2.0 + 12.0);
            }
            Some(Verdict::NeedsEndpoints { candidates, .. }) => {
                (1..).zip(candidates).for_each(|(number, &pixel)| overlay.candidate(number, pixel));
            }
            Some(Verdict::Unsure { guess, doubts }) if is_due => {
                overlay.guess(&guess.vector);
                doubts.iter().for_each(|doubt| overlay.doubt(doubt.at));
            }
            _ => {}
        }
        for end in [End::Finish, End::Start] {
            let is_dragged =
                matches!(self.tools.gesture(), Some(Gesture::Drag(dragged, _)) if dragged == end);
            if let Some(pixel) = if is_dragged { document.given(end) } else { document.place_of(end) } {
                overlay.endpoint(end, pixel);
            }
        }
    }

    fn draw_brush(&self, ui: &Ui, painter: &Painter) {
        if let (Some(pointer), Some(_), Some(_)) =
            (ui.ctx().pointer_hover_pos(), self.pointed, self.tools.tool.brush())
        {
            let radius = self.tools.brush_width / 2.0;
            painter.circle_stroke(pointer, radius, Stroke::new(1.0, Color32::BLACK));
            painter.circle_stroke(pointer, radius + 1.0, Stroke::new(1.0, Color32::WHITE));
        }
    }
}

/// The whole picture, on the screen.
fn whole(document: &Document, view: &View) -> egui::Rect {
    let size = document.size();
    view.rect_of(Rect { x: 0, y: 0, width: size.width, height: size.height }, 1.0)
}
