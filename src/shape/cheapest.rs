//! The cheapest way over cells that each have a price.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::{Direction, Point, Size};

/// The cells from `from` to the first that `is_goal`. `price` gives a step's cost, or forbids it.
///
/// A step that is allowed costs the same from every side. The work follows the cells visited.
pub(crate) fn cheapest(
    size: Size,
    from: Point,
    is_goal: impl Fn(Point) -> bool,
    price: impl Fn(Point, Point) -> Option<u32>,
) -> Option<Vec<Point>> {
    // Zero for a cell not yet reached, or else one more than the direction in which it was entered.
    let mut entered = vec![0u8; size.area() as usize];
    entered[size.index(from)] = 1;
    let (mut free, mut priced, mut spent) =
        (std::collections::VecDeque::from([from]), BinaryHeap::new(), 0u64);
    let goal = loop {
        let cell = free.pop_front().or_else(|| {
            let Reverse((total, cell)): Reverse<(u64, [u32; 2])> = priced.pop()?;
            spent = total;
            Some(cell.into())
        })?;
        if is_goal(cell) {
            break cell;
        }
        for direction in Direction::ALL {
            let next = cell.step(direction);
            if size.contains(next)
                && entered[size.index(next)] == 0
                && let Some(cost) = price(cell, next)
            {
                entered[size.index(next)] = direction as u8 + 1;
                match cost {
                    0 => free.push_back(next),
                    _ => priced.push(Reverse((spent + u64::from(cost), next.into()))),
                }
            }
        }
    };
    let back = |&cell: &Point| {
        (cell != from)
            .then(|| cell.step(Direction::ALL[usize::from(entered[size.index(cell)] - 1)].opposite()))
    };
    let mut way = Vec::from_iter(std::iter::successors(Some(goal), back));
    way.reverse();
    Some(way)
}
