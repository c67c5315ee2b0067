//! The outer wall, by the rule for ink. The net can take the paper between that wall and the table for a corridor.

use std::sync::Arc;

use crate::{
    Grid, Rect,
    shape::{self, Components, Touch},
    vision::{Floor, Given, Scale, ink::outline, layout},
};

/// `clear` without the table, nor anything else that runs out of `area`.
pub(super) fn without_surroundings(clear: &Grid, area: Rect) -> Grid {
    let walls = Components::of(&(Grid::rectangle(clear.size(), area) - clear), Touch::Corners);
    !walls.select(|_, part| {
        area.covers(part.bounds.widened(1, Rect::of(clear.size()))) && !part.bounds.reaches_edge(clear.size())
    })
}

/// The cells within the outer wall of the maze that is meant, if it has a whole one that stands by itself.
pub(super) fn find(floor: &Floor, area: Rect, given: Given) -> Option<Grid> {
    let clear = Arc::new(without_surroundings(&floor.clear, area));
    let mazes = outline::mazes(&clear, area);
    let (_, maze) = layout::meant(&mazes, area, given).filter(|(_, maze)| maze.stands_alone)?;
    let scale = Scale::measure(&clear, maze.bounds)?;
    let outline = outline::shaped(&clear, maze.bounds, scale, given);
    let body = outline.body().filter(|body| outline.is_plain && body.bounds() == Some(maze.bounds))?;
    // An island in a larger maze has an outer wall too, but more walls part the floor outside it.
    let parting = shape::close(&floor.open, scale.strokes(1.0) + 1) - &floor.clear;
    let outside =
        mazes.iter().fold(parting.clone(), |rest, maze| rest - &Grid::rectangle(clear.size(), maze.bounds));
    let is_all = 10 * outside.count() < parting.count() && outline.openings(&clear, &clear, scale).len() <= 2;
    is_all.then(|| (body.clone() - &clear) | &outline.floor)
}
