//! What lies over the picture: edits, endpoints, the cell grid and hints.

use egui::{Align2, Color32, FontId, Painter, Pos2, Stroke, StrokeKind, vec2};

use super::{
    View,
    line::{draw_pieces, smooth_pieces},
    quad::fill_outside,
};
use crate::{
    Point, Rect,
    edits::{self, Brush},
    grid::Frame,
    viewer::{document::End, theme},
};

/// From this many points a cell, the cells' borders are drawn.
const GRID_FROM: f64 = 12.0;
const MARKER_RADIUS: f32 = 10.0;
/// A doubt's ring, in points. Its halves are buttons.
const DOUBT_RADIUS: f32 = 24.0;

pub struct Overlay<'a> {
    pub painter: &'a Painter,
    pub view: &'a View,
    pub frame: Frame,
}

impl Overlay<'_> {
    /// A width in points that is at least a cell, as the edit is.
    fn width_of(&self, pixels: u32) -> f32 {
        (f64::from(pixels.max(self.frame.cell_size)) * self.view.scale).max(1.5) as f32
    }

    pub fn strokes(&self, strokes: &[edits::Stroke], paper: Color32) {
        for stroke in strokes {
            let middle = |pixel: &Point| [pixel.x, pixel.y].map(|along| f64::from(along) + 0.5);
            let pieces = smooth_pieces(&stroke.points.iter().map(middle).collect::<Vec<_>>(), self.view);
            let colour = if stroke.brush == Brush::Wall { theme::HAND_DRAWN } else { paper };
            draw_pieces(self.painter, &pieces, Stroke::new(self.width_of(stroke.width), colour));
        }
    }

    pub fn boxed(&self, area: Rect) {
        let stroke = Stroke::new(self.width_of(1).max(3.0), theme::HAND_DRAWN);
        self.painter.rect_stroke(self.view.rect_of(area, 1.0), 0.0, stroke, StrokeKind::Inside);
    }

    /// Dims the picture outside `area`.
    pub fn crop(&self, area: Rect) {
        let kept = self.view.rect_of(area, 1.0);
        fill_outside(self.painter, kept, theme::BACKDROP.gamma_multiply(0.75));
        self.painter.rect_stroke(kept, 0.0, Stroke::new(1.0, theme::TEXT), StrokeKind::Outside);
    }

    pub fn cell_borders(&self) {
        let side = f64::from(self.frame.cell_size);
        if side * self.view.scale < GRID_FROM {
            return;
        }
        let (cells, stroke) =
            (self.view.visible(self.frame.cells(), side), Stroke::new(1.0, Color32::from_black_alpha(36)));
        let area = self.view.rect_of(cells, side);
        for x in cells.x + 1..cells.x + cells.width {
            self.painter.vline(self.view.on_screen([f64::from(x) * side, 0.0]).x, area.y_range(), stroke);
        }
        for y in cells.y + 1..cells.y + cells.height {
            self.painter.hline(area.x_range(), self.view.on_screen([0.0, f64::from(y) * side]).y, stroke);
        }
    }

    pub fn endpoint(&self, end: End, pixel: Point) {
        marker(self.painter, end, self.view.middle_of(pixel), MARKER_RADIUS);
    }

    pub fn guess(&self, line: &[[f64; 2]]) {
        let line = Vec::from_iter(line.iter().map(|pixel| pixel.map(|along| along + 0.5)));
        for piece in smooth_pieces(&line, self.view) {
            self.painter.extend(egui::Shape::dashed_line(&piece, Stroke::new(3.5, theme::ROUTE), 8.0, 6.0));
        }
    }

    pub fn candidate(&self, number: u32, pixel: Point) {
        let at = self.view.middle_of(pixel);
        self.highlight(at, 14.0);
        self.tag(at + vec2(0.0, -16.0), Align2::CENTER_BOTTOM, &number.to_string(), false);
    }

    /// A ring, with the word for each half beside it. The word for the half under the pointer lights up.
    pub fn doubt(&self, pixel: Point) {
        let at = self.view.middle_of(pixel);
        self.highlight(at, DOUBT_RADIUS);
        let pointed = self.painter.ctx().pointer_hover_pos().and_then(|pointer| choice(at, pointer));
        for (brush, word, side, anchor) in [
            (Brush::Wall, "wall", -1.0, Align2::RIGHT_CENTER),
            (Brush::Erase, "passage", 1.0, Align2::LEFT_CENTER),
        ] {
            self.tag(at + vec2(side * (DOUBT_RADIUS + 6.0), 0.0), anchor, word, pointed == Some(brush));
        }
    }

    fn tag(&self, at: Pos2, anchor: Align2, text: &str, is_lit: bool) {
        let words = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(14.0), theme::TEXT);
        let place = anchor.anchor_size(at, words.size());
        self.painter.rect_filled(
            place.expand(3.0),
            4.0,
            if is_lit { theme::ACCENT } else { theme::BACKDROP },
        );
        self.painter.galley(place.min, words, theme::TEXT);
    }

    /// Draws attention to a place, such as a gap or a possible endpoint.
    pub fn highlight(&self, at: Pos2, radius: f32) {
        self.painter.circle_stroke(at, radius, Stroke::new(5.0, theme::WALL));
        self.painter.circle_stroke(at, radius, Stroke::new(2.5, theme::FLUX));
    }
}

/// What a click at `pointer` makes of the doubt `at`, if it is on its ring or on one of its words.
pub fn choice(at: Pos2, pointer: Pos2) -> Option<Brush> {
    let by = pointer - at;
    let is_on_word =
        by.y.abs() < DOUBT_RADIUS / 2.0 && (-2.5 * DOUBT_RADIUS..3.5 * DOUBT_RADIUS).contains(&by.x);
    (by.length() <= DOUBT_RADIUS || is_on_word).then_some(if by.x < 0.0 { Brush::Wall } else { Brush::Erase })
}

/// A lettered disc, so that colour is not all that tells the ends apart.
pub fn marker(painter: &Painter, end: End, at: Pos2, radius: f32) {
    let (colour, letter) = if end == End::Start { (theme::START, "S") } else { (theme::FINISH, "F") };
    painter.circle(at, radius, colour, Stroke::new(radius / 5.0, Color32::WHITE));
    painter.text(at, Align2::CENTER_CENTER, letter, FontId::monospace(radius * 1.35), Color32::WHITE);
}
