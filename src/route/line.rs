//! Places between cells, and whether a line between two of them is clear.

use crate::Grid;

/// An x and a y. In cells, cell (0, 0) covers 0 to 1 each way.
pub(crate) type Place = [f64; 2];

/// The least gap, in cells, between a wall and any line that cuts a corner.
pub(super) const LEAST_MARGIN: f64 = 0.25;

/// A place on the line, and how far the walls are from it along the axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub at: Place,
    pub room: f64,
}

#[inline]
pub(crate) fn distance(a: Place, b: Place) -> f64 {
    let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
    (dx * dx + dy * dy).sqrt()
}

/// The place `share` of the way from `a` to `b`.
#[inline]
pub(crate) fn between(a: Place, b: Place, share: f64) -> Place {
    [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}

/// The share of the way from `a` to `b` at which that segment is nearest to `place`.
#[inline]
pub(crate) fn nearest_share(a: Place, b: Place, place: Place) -> f64 {
    let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
    let along = (place[0] - a[0]) * dx + (place[1] - a[1]) * dy;
    (along / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// Whether a square that reaches `margin` each way can slide from `a` to `b` over open cells only.
pub(super) fn is_clear(open: &Grid, a: Place, b: Place, margin: f64) -> bool {
    let (top, bottom) = if a[1] <= b[1] { (a, b) } else { (b, a) };
    let (left, right, size) = (a[0].min(b[0]), a[0].max(b[0]), open.size());
    let inside = |from: f64, to: f64, limit: u32| from >= margin && to + margin < f64::from(limit);
    if !inside(left, right, size.width) || !inside(top[1], bottom[1], size.height) {
        return false;
    }
    let mut rows = (top[1] - margin) as u32..(bottom[1] + margin) as u32 + 1;
    let columns = |from: f64, to: f64| (from - margin) as u32..(to + margin) as u32 + 1;
    if left == right || top[1] == bottom[1] {
        let columns = columns(left, right);
        return rows.all(|y| open.all(y, columns.clone()));
    }
    let slope = (bottom[0] - top[0]) / (bottom[1] - top[1]);
    let x_at = |y: f64| (top[0] + (y - top[1]) * slope).clamp(left, right);
    rows.all(|y| {
        let (enters, leaves) = (x_at(f64::from(y) - margin), x_at(f64::from(y + 1) + margin));
        open.all(y, columns(enters.min(leaves), enters.max(leaves)))
    })
}
