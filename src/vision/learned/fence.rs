//! The outer wall, by the rule for ink. The net can take the paper between that wall and the table for a corridor.

use std::sync::Arc;

use crate::{
    Grid, Rect,
    shape::{Components, Touch},
    vision::{Given, Scale, ink::outline, layout},
};

/// `clear` without the table, nor anything else that runs out of `area`.
pub(super) fn without_surroundings(clear: &Grid, area: Rect) -> Grid {
    let walls = Components::of(&(Grid::rectangle(clear.size(), area) - clear), Touch::Corners);
    !walls.select(|_, part| {
        area.covers(part.bounds.widened(1, Rect::of(clear.size()))) && !part.bounds.reaches_edge(clear.size())
    })
}

/// The cells within the outer wall of the maze that is meant, if it has a whole one that stands by itself.
pub(super) fn find(clear: &Grid, area: Rect, given: Given) -> Option<Grid> {
    let clear = Arc::new(without_surroundings(clear, area));
    let (_, maze) =
        layout::meant(&layout::of_ink(&clear, area), area, given).filter(|(_, maze)| maze.stands_alone)?;
    let scale = Scale::measure(&clear, maze.bounds)?;
    let outline = outline::shaped(&clear, maze.bounds, scale, given);
    outline.body().filter(|_| outline.is_plain && outline.openings(&clear, &clear, scale).len() <= 2).cloned()
}
