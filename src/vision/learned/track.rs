//! A line for a robot to follow. The net takes it for thin walls, so only the given ends show that it is the floor.

use std::sync::Arc;

use super::{
    cells::on_cells,
    look::in_field,
    site::Site,
    verdict::{INKED, Verdict},
};
use crate::{
    Point, Why,
    grid::Frame,
    shape::{self, Components, Touch},
    vision::{Floor, Given, Scale, floor::Tone},
};

/// A line is at most this share of the space between lines. Nobody puts both ends on such walls by accident.
const THIN: f32 = 0.4;

/// The strokes as floor, if both ends stand on them.
pub(super) fn floor(verdict: &Verdict, site: Site, frame: Frame, given: Given) -> Option<Floor> {
    let size = verdict.ink.size;
    let ends = [given[0]?, given[1]?];
    let places = ends.map(|end| in_field(end, site.window, size));
    let is_bold = |&place: &Point| verdict.ink.at(place) > INKED.midpoint(1.0);
    if !(ends.iter().all(|&end| site.window.holds(end)) && places.iter().all(is_bold)) {
        return None;
    }
    let drawn = verdict.ink.above(INKED);
    let scale = Scale::measure(&!drawn.clone(), verdict.body.bounds()?)?;
    // The goal may be a block on the line, but a blot by itself, or two, mark the ends of an ordinary maze.
    let blots = shape::grow(&shape::shrink(&drawn, scale.strokes(1.0)), scale.strokes(2.0));
    let pieces = Components::of(&drawn, Touch::Sides);
    let runs_on = |&place: &Point| {
        pieces.label_at(place).is_some_and(|own| pieces.parts[own].extent() > scale.corridors(2.0))
    };
    let is_track = scale.stroke < THIN * scale.corridor
        && places.iter().all(runs_on)
        && places.iter().any(|&place| !blots.get(place) && !verdict.likely.get(place));
    if !is_track {
        return None;
    }
    // An end on a scrap of ink may stand on an arrow, in an ordinary maze.
    let is_scrap =
        |&place: &Point| pieces.label_at(place).is_none_or(|own| 8 * pieces.parts[own].area < drawn.count());
    let tone = if places.iter().any(is_scrap) { Tone::Guessed } else { Tone::Seen };
    // Tape has creases and glare, so a break of a third of its width is a doubt.
    let possible = shape::close(&verdict.ink.above(INKED / 2.0), (scale.stroke / 6.0) as u32);
    let [open, possible] = [drawn, possible].map(|grid| on_cells(&grid, site.window, frame));
    Some(Floor {
        open: Arc::new(open),
        clear: Arc::new(possible.clone()),
        doubtful: Arc::new(vec![(Why::WallOrPassage, possible)]),
        corridor: scale.stroke * site.window.width as f32 / (size.width * frame.cell_size) as f32,
        tone,
        ..Floor::nowhere(frame.cells())
    })
}
