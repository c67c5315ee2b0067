//! The canonical route through a graph of junctions and corridors.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::walk::{exits, first};
use crate::{Direction, Error, Point, Result, Route, gpu::corridors::Graph, grid::RouteBuilder};

const UNREACHED: u32 = u32::MAX;

/// `moves` gives each cell's east and south move. The ends must be connected.
pub(super) fn route(graph: &Graph, start: Point, moves: impl Fn(Point) -> [bool; 2] + Copy) -> Result<Route> {
    let broken = || Error::Internal("the corridors do not join the endpoints".to_owned());
    let (corridors, [mut junction, last]) = (graph.corridors(), graph.ends());
    let distances = distances(corridors, last, junction);
    let mut route = RouteBuilder::new(start);
    while junction != last {
        let on_route = |(_, [to, steps]): &(Direction, [u32; 2])| {
            *steps != 0 && distances[*to as usize].checked_add(*steps) == Some(distances[junction as usize])
        };
        let (mut direction, [to, steps]) =
            Direction::ALL.into_iter().zip(corridors[junction as usize]).find(on_route).ok_or_else(broken)?;
        route.step(direction);
        for _ in 1..steps {
            direction =
                first(exits(route.at(), moves) & !(1 << direction.opposite() as u32)).ok_or_else(broken)?;
            route.step(direction);
        }
        junction = to;
    }
    Ok(route.finish())
}

/// Dijkstra's distances from `source`: exact for every junction nearer than `goal`.
fn distances(corridors: &[[[u32; 2]; 4]], source: u32, goal: u32) -> Vec<u32> {
    let mut distances = vec![UNREACHED; corridors.len()];
    distances[source as usize] = 0;
    // The distance and the junction in one word, which compares faster than a pair.
    let mut nearest = BinaryHeap::from([Reverse(u64::from(source))]);
    while let Some(Reverse(entry)) = nearest.pop() {
        let (distance, junction) = ((entry >> 32) as u32, entry as u32);
        if junction == goal {
            break;
        }
        if distance > distances[junction as usize] {
            continue;
        }
        for [to, steps] in corridors[junction as usize] {
            if steps != 0 && distance + steps < distances[to as usize] {
                distances[to as usize] = distance + steps;
                nearest.push(Reverse(u64::from(distance + steps) << 32 | u64::from(to)));
            }
        }
    }
    distances
}
