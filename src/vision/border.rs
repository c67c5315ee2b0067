//! An outer wall that is an upright rectangle, found at a cost that follows its length.

use std::sync::Arc;

use crate::{Grid, Point, Rect, shape::runs};

/// The share of a rectangle's outline, in tenths, that is wall when it is a maze's outer wall.
const WALLED_TENTHS: usize = 7;

/// Whether there are walls in all four corners of the walls' bounds.
pub(super) fn fills_its_bounds(open: &Grid) -> bool {
    wall_bounds(open).is_some_and(|Rect { x, y, width, height }| {
        let (right, bottom, reach) = (x + width - 1, y + height - 1, (width.min(height) / 32).max(8));
        let corners = [[x, y], [right, y], [x, bottom], [right, bottom]].map(Point::from);
        corners.into_iter().all(|corner| open.around(corner, reach).any(|cell| !open.get(cell)))
    })
}

/// Whether the picture is one rectangular maze or room and nothing else. A frame round a maze is not.
pub(super) fn is_one_rectangle(open: &Grid) -> bool {
    outer_wall(open).is_some_and(|wall| {
        let depth = |depth: &u32| 2 * depth + 2 < wall.width.min(wall.height);
        let Some(inner) =
            (1..).take_while(depth).map(|by| inset(wall, by)).find(|&ring| !is_walled(open, ring))
        else {
            return false;
        };
        let is_empty =
            || (inner.y..inner.y + inner.height).all(|y| open.all(y, inner.x..inner.x + inner.width));
        outline(inner).into_iter().any(|cell| !open.get(cell)) || is_empty()
    })
}

fn inset(area: Rect, by: u32) -> Rect {
    Rect { x: area.x + by, y: area.y + by, width: area.width - 2 * by, height: area.height - 2 * by }
}

fn is_walled(open: &Grid, ring: Rect) -> bool {
    let outline = outline(ring);
    10 * outline.iter().filter(|&&cell| !open.get(cell)).count() >= WALLED_TENTHS * outline.len()
}

/// The smallest rectangle that holds every wall.
pub(super) fn wall_bounds(open: &Grid) -> Option<Rect> {
    let size = open.size();
    let walled = |y: &u32| !open.all(*y, 0..size.width);
    let (top, bottom) = ((0..size.height).find(walled)?, (0..size.height).rfind(walled)?);
    let (mut left, mut right) = (size.width, 0);
    for y in top..=bottom {
        if !open.all(y, 0..left) {
            left = runs(open.row(y)).next().filter(|run| run.start == 0).map_or(0, |run| run.end);
        }
        if !open.all(y, right..size.width) {
            right = runs(open.row(y))
                .last()
                .filter(|run| run.end == size.width)
                .map_or(size.width, |run| run.start);
        }
        if (left, right) == (0, size.width) {
            break;
        }
    }
    Some(Rect { x: left, y: top, width: right - left, height: bottom + 1 - top })
}

/// The bounds of the walls, if they are a maze's outer wall.
pub(super) fn outer_wall(open: &Grid) -> Option<Rect> {
    let bounds = wall_bounds(open)?;
    // The outermost cells of a resized wall are only partly dark.
    let depths = (0..=1).filter(|depth| bounds.width.min(bounds.height) > 2 + 8 * depth);
    depths.map(|depth| inset(bounds, depth)).find(|&ring| is_walled(open, ring))
}

/// The open cells inside `area`. Costs nothing when that is the whole grid.
pub(super) fn within(open: Arc<Grid>, area: Rect) -> Arc<Grid> {
    let size = open.size();
    if (area.x, area.y) == (0, 0) && area.width >= size.width && area.height >= size.height {
        return open;
    }
    Arc::new(Grid::rectangle(size, area) & &open)
}

/// The cells along the edge of `area`, clockwise.
pub(super) fn outline(area: Rect) -> Vec<Point> {
    let (right, bottom) = (area.x + area.width - 1, area.y + area.height - 1);
    let down = (area.y..bottom).map(|y| Point::new(right, y));
    let back = (area.x + 1..=right).rev().map(|x| Point::new(x, bottom));
    let up = (area.y + 1..=bottom).rev().map(|y| Point::new(area.x, y));
    (area.x..right).map(|x| Point::new(x, area.y)).chain(down).chain(back).chain(up).collect()
}

/// The middle of each gap in the outer wall.
pub(super) fn openings(open: &Grid, wall: Rect) -> Vec<Point> {
    let mut outline = outline(wall);
    let first_wall = outline.iter().position(|&cell| !open.get(cell)).unwrap_or(0);
    outline.rotate_left(first_wall);
    outline.split(|&cell| !open.get(cell)).filter_map(|gap| gap.get(gap.len() / 2).copied()).collect()
}
