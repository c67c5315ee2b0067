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

/// The cells of `room`, less a thin plug in every gap that is narrower than `door`.
pub(super) fn plugged(room: &Grid, door: u32) -> Grid {
    if door <= 1 {
        return room.clone();
    }
    shape::regrow(shape::fits(room, door), room, door)
}

/// Plugs wider gaps too, if a way much wider than they are joins the ends. This only ever closes cells.
pub(super) fn tightened(room: &Grid, open: Grid, ends: [Point; 2], scale: Scale, door: u32) -> Grid {
    let joined = |core: &Grid| {
        let entry = |end| {
            cheapest_walk(
                end,
                scale.corridors(3.0),
                |cell| open.get(cell).then_some(1),
                |cell| core.get(cell),
            )
        };
        let parts = Components::of(core, Touch::Corners);
        let [start, finish] = ends.map(|end| entry(end).map(|walk| (parts.label_at(walk[0]), walk)));
        start
            .zip(finish)
            .filter(|(start, finish)| start.0 == finish.0)
            .map(|(start, finish)| [start.1, finish.1].concat())
    };
    for way in WIDE_WAYS {
        let wider_door = scale.corridors(way * BREAK_SHARE);
        if wider_door <= door {
            break;
        }
        if let Some(approaches) = joined(&shape::fits(room, scale.corridors(way))) {
            let mut core = shape::fits(room, wider_door);
            approaches.into_iter().for_each(|cell| core.set(cell, true));
            return shape::regrow(core & &open, &open, wider_door);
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
