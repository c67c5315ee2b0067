//! The definition of the right answer, written plainly. Every search is checked against it.

use std::collections::VecDeque;

use crate::{Direction, Route, grid::Puzzle};

/// Breadth-first distances from the finish; then, from the start, always the first nearer neighbour.
pub(crate) fn canonical_route(puzzle: &Puzzle) -> Option<Route> {
    let (open, size) = (&puzzle.open, puzzle.open.size());
    let mut distances = vec![u32::MAX; size.area() as usize];
    distances[size.index(puzzle.finish)] = 0;
    let mut queue = VecDeque::from([puzzle.finish]);
    while let Some(cell) = queue.pop_front() {
        for next in Direction::ALL.map(|direction| cell.step(direction)) {
            if open.get(next) && distances[size.index(next)] == u32::MAX {
                distances[size.index(next)] = distances[size.index(cell)] + 1;
                queue.push_back(next);
            }
        }
    }
    let reached = Some(puzzle.start).filter(|&start| distances[size.index(start)] != u32::MAX);
    Route::through(std::iter::successors(reached, |&cell| {
        let nearer = |next: &_| open.get(*next) && distances[size.index(*next)] < distances[size.index(cell)];
        Direction::ALL.map(|direction| cell.step(direction)).into_iter().find(nearer)
    }))
}
