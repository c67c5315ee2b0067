//! Closes the parts of a maze that have one way in and hold neither end. No shortest route enters those.

use super::{
    corridors::Corridors,
    host::{Method, method},
    rooms::Rooms,
};
use crate::{Grid, Rect, Result, Route, grid::Puzzle};

/// What is left of a maze.
pub(super) enum Left {
    Cells(Grid),
    /// One chain of cells joins the ends.
    Chain(Route),
}

/// `None` for a grid that is too tangled for this to pay.
pub(super) fn without(puzzle: &Puzzle) -> Result<Option<Left>> {
    Ok(match method(puzzle) {
        Some(Method::Rooms(rooms)) => through_rooms(&rooms, puzzle).map(Left::Cells),
        Some(Method::Corridors(corridors)) => Some(through_corridors(&corridors, puzzle)?),
        None => None,
    })
}

fn keep(left: &mut Grid, area: Rect) {
    (area.y..area.y + area.height).for_each(|y| left.fill(y, area.x..area.x + area.width, true));
}

fn through_rooms(rooms: &Rooms, puzzle: &Puzzle) -> Option<Grid> {
    let ends = [rooms.holding(puzzle.start)?, rooms.holding(puzzle.finish)?];
    let doors =
        |room: usize| rooms.above(&rooms.all[room]).iter().copied().chain(rooms.below(&rooms.all[room]));
    let mut left = Grid::new(puzzle.open.size());
    for (room, _) in
        rooms.all.iter().zip(peeled(rooms.all.len(), ends, doors)).filter(|(_, degree)| *degree != 0)
    {
        keep(&mut left, Rect::spanning([room.west, room.north].into(), [room.east, room.south].into()));
    }
    Some(left)
}

fn through_corridors(corridors: &Corridors, puzzle: &Puzzle) -> Result<Left> {
    let (graph, ends) = (corridors.graph(), corridors.ends());
    let ways = |junction: usize| graph[junction].iter().filter(|way| way.steps != 0).map(|way| way.to);
    let degrees = peeled(graph.len(), ends, ways);
    let is_a_link = |(junction, &degree): (u32, &u32)| degree <= 2 + u32::from(ends.contains(&junction));
    if (0..).zip(&degrees).all(is_a_link)
        && let Some(route) = corridors.route(&graph)?
    {
        return Ok(Left::Chain(route));
    }
    let mut left = Grid::new(puzzle.open.size());
    for junction in (0..graph.len()).filter(|&junction| degrees[junction] != 0) {
        // A corridor is drawn from one of its ends only.
        let is_drawn = |to: u32| to as usize >= junction && degrees[to as usize] != 0;
        let ways = graph[junction].map(|way| way.steps != 0 && is_drawn(way.to));
        corridors.each_leg(junction, ways, |from, to| keep(&mut left, Rect::spanning(from, to)));
    }
    Ok(Left::Cells(left))
}

/// Each node's degree once the graph's leaves have been taken off again and again, or 0 if it went with them.
///
/// The `ends` count two more, and so stay.
fn peeled<Neighbours: Iterator<Item = u32>>(
    nodes: usize,
    ends: [u32; 2],
    neighbours: impl Fn(usize) -> Neighbours,
) -> Vec<u32> {
    let mut degrees = Vec::from_iter((0..nodes).map(|node| neighbours(node).count() as u32));
    ends.iter().for_each(|&end| degrees[end as usize] += 2);
    for mut leaf in 0..nodes {
        while degrees[leaf] == 1 {
            degrees[leaf] = 0;
            if let Some(stem) = neighbours(leaf).find(|&node| degrees[node as usize] != 0) {
                leaf = stem as usize;
                degrees[leaf] -= 1;
            }
        }
    }
    degrees
}

/// Whether two open cells share a corner between two walls.
pub(super) fn touch_at_corners(open: &Grid) -> bool {
    (1..open.size().height).any(|y| {
        let pairs = open.row(y - 1).iter().zip(open.row(y));
        let (found, _) = pairs.fold((0, [0; 2]), |(found, before), (&above, &below)| {
            let (above_west, below_west) = (above << 1 | before[0] >> 63, below << 1 | before[1] >> 63);
            (found | (above ^ below) & (above ^ above_west) & (below ^ below_west), [above, below])
        });
        found != 0
    })
}
