//! The canonical route through a graph of junctions and corridors. Both backends build such graphs.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use super::nearest::Nearest;
use crate::{Direction, Error, Point, Result, Route};

const UNREACHED: u32 = u32::MAX;
const CORRIDORS_A_TASK: usize = 1024;

/// The way from one junction to the next. Zero steps is no way.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corridor {
    pub to: u32,
    pub steps: u32,
}

/// The corridors in each of [`Direction::ALL`].
pub(crate) type Junction = [Corridor; 4];

/// The route between the junctions `ends`, of which the second is at `finish`.
///
/// `trace` is given a junction, a direction and that corridor's steps. It appends the junction's cell
/// and the corridor's corners.
pub(super) fn route(
    graph: &[Junction],
    [first, last]: [u32; 2],
    finish: Point,
    trace: impl Fn(u32, Direction, u32, &mut Vec<Point>) + Sync,
) -> Result<Option<Route>> {
    let distances = distances(graph, last, first);
    if distances[first as usize] == UNREACHED {
        return Ok(None);
    }
    let (mut junction, mut taken) = (first, Vec::new());
    while junction != last {
        let leads_nearer = |(_, corridor): &(Direction, Corridor)| {
            corridor.steps != 0
                && distances[corridor.to as usize].checked_add(corridor.steps)
                    == Some(distances[junction as usize])
        };
        let onward = Direction::ALL.into_iter().zip(graph[junction as usize]).find(leads_nearer);
        let (direction, corridor) =
            onward.ok_or_else(|| Error::Internal("a corridor runs one way only".to_owned()))?;
        taken.push((junction, direction, corridor.steps));
        junction = corridor.to;
    }
    let trace_all = |corridors: &[(u32, Direction, u32)]| {
        let mut corners = Vec::with_capacity(corridors.iter().map(|corridor| corridor.2 as usize / 2).sum());
        corridors
            .iter()
            .for_each(|&(junction, direction, steps)| trace(junction, direction, steps, &mut corners));
        corners
    };
    let mut pieces: Vec<Vec<Point>> = taken.par_chunks(CORRIDORS_A_TASK).map(trace_all).collect();
    pieces.push(vec![finish]);
    Ok(Some(Route::along(pieces.concat(), distances[first as usize].into())))
}

/// The distances from `source`: exact for `goal` and every junction nearer than it.
fn distances(graph: &[Junction], source: u32, goal: u32) -> Vec<u32> {
    let mut distances = vec![UNREACHED; graph.len()];
    distances[source as usize] = 0;
    let mut waiting = Nearest::new((source, 0));
    while let Some((junction, distance)) = waiting.pop_within(distances[goal as usize]) {
        if distance != distances[junction as usize] {
            continue;
        }
        let corridors = &graph[junction as usize];
        let improves = |way: usize| {
            (corridors[way].steps != 0)
                & (distance + corridors[way].steps < distances[corridors[way].to as usize])
        };
        // One loop over a mask has a quarter of the unpredictable branches.
        let mut ways = (0..4).fold(0u32, |ways, way| ways | u32::from(improves(way)) << way);
        while let Some(&Corridor { to, steps }) = corridors.get(ways.trailing_zeros() as usize) {
            ways &= ways - 1;
            let distance = distances[to as usize].min(distance + steps);
            distances[to as usize] = distance;
            waiting.push(distance, (to, distance));
        }
    }
    distances
}
