//! The route on the canvas.

use std::sync::Arc;

use egui::{Color32, Painter, Pos2, Shape, Stroke};

use super::{
    View,
    masks::{Mask, Masks},
    tiles::Tiled,
};
use crate::{Grid, output::Line, solver::Solution, viewer::theme};

/// Segments that are skipped as one when they are out of view.
const STRETCH: usize = 64;
/// With more points than this in view, the route's cells are drawn instead of its line.
const MOST_POINTS: usize = 6000;
/// The line's width in points: about a cell, within these bounds.
const WIDTHS: (f32, f32) = (3.5, 9.0);

pub struct RouteLine {
    /// Places in the picture, as [`View`] counts them.
    points: Vec<[f64; 2]>,
    /// The top left and bottom right corners of each stretch.
    bounds: Vec<[[f64; 2]; 2]>,
    /// Only for a route of many points.
    cells: Option<Tiled>,
    cell_size: u32,
}

impl RouteLine {
    pub fn of(solution: &Solution, line: Line) -> Self {
        let frame = solution.maze().frame();
        let points: Vec<[f64; 2]> = match line {
            Line::Centred => {
                solution.vector().into_iter().map(|point| point.map(|along| along + 0.5)).collect()
            }
            Line::Straight => {
                solution.straight_line().into_iter().map(|point| point.map(|along| along + 0.5)).collect()
            }
            Line::Shortest => {
                let corners = solution.route().into_iter().flat_map(|route| route.corners());
                let middle = |along: u32| (f64::from(along) + 0.5) * f64::from(frame.cell_size);
                corners.map(|cell| [middle(cell.x), middle(cell.y)]).collect()
            }
        };
        let widen = |[low, high]: [[f64; 2]; 2], point: &[f64; 2]| {
            [[0, 1].map(|axis| low[axis].min(point[axis])), [0, 1].map(|axis| high[axis].max(point[axis]))]
        };
        let bounds = stretches(&points).map(|stretch| stretch.iter().fold([stretch[0]; 2], widen)).collect();
        let cells = solution.route().filter(|_| points.len() > MOST_POINTS).map(|route| {
            let mut grid = Grid::new(frame.cells());
            route.cells().for_each(|cell| grid.set(cell, true));
            let mask = Mask { grid: Arc::new(grid), value: true, colour: theme::ROUTE, least: 1.0 };
            Tiled::new(Masks { ground: Color32::TRANSPARENT, masks: vec![mask] }, frame.cell_size)
        });
        Self { points, bounds, cells, cell_size: frame.cell_size }
    }

    pub fn draw(&self, painter: &Painter, view: &View) {
        let reach = view.area.expand(WIDTHS.1);
        let shows = |&&[low, high]: &&[[f64; 2]; 2]| {
            reach.intersects(egui::Rect::from_min_max(view.on_screen(low), view.on_screen(high)))
        };
        let crowded = self.bounds.iter().filter(shows).count() * STRETCH > MOST_POINTS;
        if let Some(cells) = self.cells.as_ref().filter(|_| crowded) {
            return cells.draw(painter, view);
        }
        let visible = stretches(&self.points).zip(&self.bounds).filter(|(_, bounds)| shows(bounds));
        let pieces: Vec<Vec<Pos2>> = visible.flat_map(|(stretch, _)| smooth_pieces(stretch, view)).collect();
        let length: f32 =
            pieces.iter().flat_map(|piece| piece.windows(2)).map(|ends| ends[0].distance(ends[1])).sum();
        // A long route in a small view gets a thin line, so that the maze still shows beside it.
        let roomy = (view.area.area() / length / 16.0).max(1.5);
        let width = (view.scale as f32 * self.cell_size as f32).clamp(WIDTHS.0, WIDTHS.1).min(roomy);
        if width >= WIDTHS.0 {
            draw_pieces(painter, &pieces, Stroke::new(width + 2.5, Color32::WHITE));
        }
        draw_pieces(painter, &pieces, Stroke::new(width, theme::ROUTE));
    }
}

/// Neighbouring stretches share a point.
fn stretches(points: &[[f64; 2]]) -> impl Iterator<Item = &[[f64; 2]]> {
    (0..points.len()).step_by(STRETCH).map(|first| &points[first..points.len().min(first + STRETCH + 1)])
}

/// The line on the screen, less the points too close to tell apart, and cut where it doubles back,
/// since a mitred corner would grow a spike there.
pub fn smooth_pieces(points: &[[f64; 2]], view: &View) -> Vec<Vec<Pos2>> {
    let mut pieces: Vec<Vec<Pos2>> = Vec::new();
    for (index, &point) in points.iter().enumerate() {
        let (next, is_last) = (view.on_screen(point), index + 1 == points.len());
        match pieces
            .last_mut()
            .map(|piece| (piece[piece.len().saturating_sub(2)], piece[piece.len() - 1], piece))
        {
            Some((_, at, _)) if at.distance(next) < if is_last { 0.1 } else { 1.5 } => {}
            Some((before, at, _)) if (at - before).dot(next - at) < 0.0 => pieces.push(vec![at, next]),
            Some((_, _, piece)) => piece.push(next),
            None => pieces.push(vec![next]),
        }
    }
    pieces
}

/// Draws each piece with round ends.
pub fn draw_pieces(painter: &Painter, pieces: &[Vec<Pos2>], stroke: Stroke) {
    for piece in pieces {
        let cap = |at: Pos2| Shape::circle_filled(at, stroke.width / 2.0, stroke.color);
        painter.extend([cap(piece[0]), cap(piece[piece.len() - 1]), Shape::line(piece.clone(), stroke)]);
    }
}
