//! The outer wall of a maze on a sheet on a table. The paper between that wall and the table can pass for a corridor.

use std::sync::Arc;

use super::{
    Given, Scale,
    ink::outline::{self, Outline},
    layout,
};
use crate::{
    Grid, Rect, Size,
    shape::{self, Components, Touch},
};

/// `clear` without the table, nor anything else that runs out of `area`.
pub(super) fn without_surroundings(clear: &Grid, area: Rect) -> Arc<Grid> {
    let (size, walls) =
        (clear.size(), Components::of(&(Grid::rectangle(clear.size(), area) - clear), Touch::Corners));
    Arc::new(!walls.select(|_, part| !reaches_edge(part.bounds, area, size)))
}

pub(super) fn reaches_edge(bounds: Rect, area: Rect, size: Size) -> bool {
    bounds.reaches_edge(size) || !area.covers(bounds.widened(1, Rect::of(size)))
}

/// The outline of the maze that is meant, if that is a whole wall which stands by itself. `open` is the floor so far.
pub(super) fn find(clear: &Grid, open: &Grid, area: Rect, given: Given) -> Option<Outline> {
    let alone = without_surroundings(clear, area);
    let mazes = outline::mazes(&alone, area);
    let (_, maze) = layout::meant(&mazes, area, given).filter(|(_, maze)| maze.stands_alone)?;
    let scale = Scale::measure(&alone, maze.bounds)?;
    let outline = outline::shaped(&alone, maze.bounds, scale, given);
    let is_whole = |body: &Grid| body.bounds().is_some_and(|own| 10 * own.area() > 9 * maze.bounds.area());
    if !(outline.is_plain && outline.body().is_some_and(is_whole)) {
        return None;
    }
    // An island in a larger maze has an outer wall too, as has the part beside a shadow. More walls part the floor outside.
    let parting = shape::close(open, scale.strokes(1.0) + 1) - clear;
    let others = mazes.iter().filter(|other| other.bounds != maze.bounds);
    let beyond = parting.clone() - &shape::grow(outline.body()?, scale.strokes(1.0) + 1);
    let outside = others.fold(beyond, |rest, other| rest - &Grid::rectangle(clear.size(), other.bounds));
    (10 * outside.count() < parting.count() && outline.openings(&alone, &alone, scale).len() <= 2)
        .then_some(outline)
}
