//! From what a search knows about the cells to the ordered route.

use crate::{Direction, Error, Point, Result, Route, grid::RouteBuilder};

/// Walks down a distance field to its source, always to the first nearer neighbour.
///
/// `phase` gives bit 1 of a reached cell's distance. Bit 0 follows from the chequerboard, and the
/// distances of neighbours differ by one, so that is enough to tell nearer from farther.
pub(super) fn downhill(from: Point, source: Point, phase: impl Fn(Point) -> Option<bool>) -> Result<Route> {
    let lost = || Error::Internal("the flood left no trail to its source".to_owned());
    let mut distance = 2 * u32::from(phase(from).ok_or_else(lost)?) + from.manhattan(source) % 2;
    let mut route = RouteBuilder::new(from);
    while route.at() != source {
        distance = distance.wrapping_sub(1);
        let nearer = |&direction: &Direction| phase(route.at().step(direction)) == Some(distance & 2 != 0);
        route.step(Direction::ALL.into_iter().find(nearer).ok_or_else(lost)?);
    }
    Ok(route.finish())
}

/// The moves out of `cell`, one bit for each of [`Direction::ALL`], given each cell's east and south move.
#[inline(always)]
fn exits(cell: Point, moves: impl Fn(Point) -> [bool; 2]) -> u32 {
    let [east, south] = moves(cell);
    let (north, west) = (moves(cell.step(Direction::North))[1], moves(cell.step(Direction::West))[0]);
    u32::from(north) | u32::from(west) << 1 | u32::from(east) << 2 | u32::from(south) << 3
}

/// The first of the directions in a set made by [`exits`].
#[inline]
fn first(exits: u32) -> Option<Direction> {
    Direction::ALL.get(exits.trailing_zeros() as usize).copied()
}

/// Crosses the runs that every shortest route crosses. `None` if those alone do not lead to the finish.
///
/// Crossing such a run for the first time always leads one step nearer, so the only wrong moves are
/// those back across the last horizontal and the last vertical run, while the walk is beside them.
pub(super) fn across_forced_runs(
    start: Point,
    finish: Point,
    forced: impl Fn(Point) -> [bool; 2] + Copy,
) -> Option<Route> {
    let mut route = RouteBuilder::new(start);
    let mut behind = 0;
    while route.at() != finish {
        let ways = exits(route.at(), forced);
        behind &= ways;
        let direction = first(ways & !behind)?;
        behind = behind & !(1 << direction as u32) | 1 << direction.opposite() as u32;
        route.step(direction);
    }
    Some(route.finish())
}

/// Appends a junction and the corners of the corridor of `steps` steps that leaves it in `direction`.
pub(super) fn along_corridor(
    junction: Point,
    mut direction: Direction,
    steps: u32,
    moves: impl Fn(Point) -> [bool; 2] + Copy,
    corners: &mut Vec<Point>,
) {
    corners.push(junction);
    let mut cell = junction;
    for _ in 1..steps {
        cell = cell.step(direction);
        let ways = exits(cell, moves) & !(1 << direction.opposite() as u32);
        if let Some(turn) = first(ways).filter(|&onward| onward != direction) {
            corners.push(cell);
            direction = turn;
        }
    }
}
