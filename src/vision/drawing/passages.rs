//! Closes the breaks in pen strokes, and leaves the doors.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, hash_map::Entry},
};

use rustc_hash::FxHashMap;

use crate::{
    Direction, Grid, Point,
    shape::{self, Components, Touch},
    vision::scale::Scale,
};

/// The widths, in corridors, at which a way between the ends is looked for.
const WIDE_WAYS: [f32; 3] = [0.7, 0.5, 0.35];

/// Beside a way of some width, a gap under this share of it is a break.
const BREAK_SHARE: f32 = 0.65;

/// The cells of `room`, less a thin plug in every short gap that is narrower than `door`.
pub(super) fn plugged(room: &Grid, inside: &Grid, door: u32) -> Grid {
    if door <= 1 {
        return room.clone();
    }
    let core = shape::fits(room, door);
    shape::regrow(strips(room, inside, &core, door) | &core, room, door)
}

/// Passages that are narrower than a door but run on between two walls, which no break does.
fn strips(room: &Grid, inside: &Grid, core: &Grid, door: u32) -> Grid {
    const NARROWEST: u32 = 2;
    if door < 2 * NARROWEST {
        return Grid::new(room.size());
    }
    let narrow = shape::fits(room, door / 2) & &shape::shrink(inside, door);
    let far = Components::of(&(narrow.clone() - &shape::grow(core, door)), Touch::Corners);
    shape::grow(&far.select(|_, part| part.extent() >= 2 * door), door + 1) & &narrow
}

/// Closes wider gaps and doubtful walls too, if a way that needs none of them joins the ends.
///
/// This only ever closes cells, so it never makes a route where there was none.
pub(super) fn tightened(room: &Grid, open: Grid, doubtful: &[Grid], ends: [Point; 2], scale: Scale) -> Grid {
    let joined = |core: &Grid| {
        let entry = |end| {
            cheapest_walk(
                end,
                scale.corridors(3.0),
                |cell| open.get(cell).then_some(1),
                |cell| core.get(cell),
            )
        };
        let walks = [entry(ends[0])?, entry(ends[1])?];
        let parts = Components::of(core, Touch::Sides);
        (parts.label_at(walks[0][0]) == parts.label_at(walks[1][0])).then(|| walks.concat())
    };
    let certain = doubtful.iter().map(|doubtful| (room.clone() - doubtful, true));
    for (room, is_certain) in certain.chain([(room.clone(), false)]) {
        for way in WIDE_WAYS {
            let door = scale.corridors(way * BREAK_SHARE);
            if (is_certain || door > scale.door())
                && let Some(approaches) = joined(&(shape::fits(&room, scale.corridors(way)) & &open))
            {
                let mut core = shape::fits(&room, door) & &open;
                approaches.into_iter().for_each(|cell| core.set(cell, true));
                return shape::regrow(core, &(room & &open), door);
            }
        }
    }
    open
}

/// The cheapest walk from `from` to a goal, goal first. `price` is that of entering a cell, if it can be.
pub(super) fn cheapest_walk(
    from: Point,
    budget: u32,
    price: impl Fn(Point) -> Option<u32>,
    is_goal: impl Fn(Point) -> bool,
) -> Option<Vec<Point>> {
    let mut before = FxHashMap::from_iter([(from, from)]);
    let mut queue = BinaryHeap::from([Reverse((0, from.y, from.x))]);
    while let Some(Reverse((cost, y, x))) = queue.pop() {
        let cell = Point::new(x, y);
        if is_goal(cell) {
            return Some(
                std::iter::successors(Some(cell), |&cell| (cell != from).then(|| before[&cell])).collect(),
            );
        }
        for next in Direction::ALL.map(|direction| cell.step(direction)) {
            if let Entry::Vacant(entry) = before.entry(next)
                && let Some(cost) = price(next).map(|price| cost + price).filter(|&cost| cost <= budget)
            {
                entry.insert(cell);
                queue.push(Reverse((cost, next.y, next.x)));
            }
        }
    }
    None
}
