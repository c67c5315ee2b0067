//! Open floor has no middle to keep to, so the centred line crosses it by sight.

use super::line::{LEAST_MARGIN, Node, between, distance, is_clear};
use crate::Grid;

/// The share of its ends' room that a sight line keeps from walls.
const KEPT: f64 = 0.4;
/// A sight line passes at most so many places.
const FARTHEST: usize = 96;

/// `nodes` as they are, or drawn straight if any has all of the `floor`'s room. The first and last stay.
pub(super) fn crossed(open: &Grid, nodes: Vec<Node>, floor: f64) -> Vec<Node> {
    match &nodes[..] {
        [first, inner @ .., last] if inner.iter().any(|node| node.room >= floor) => {
            // The bends overshoot in the direction of travel, so the way back draws them in.
            let there = by_sight(open, inner, floor);
            [&[*first], &by_sight(open, &there, floor)[..], &[*last]].concat()
        }
        _ => nodes,
    }
}

/// From the last node back to the first, always to the farthest place in sight.
fn by_sight(open: &Grid, nodes: &[Node], floor: f64) -> Vec<Node> {
    let mut places = vec![nodes[0]];
    for &[from, to] in nodes.array_windows() {
        let (pieces, room) = ((distance(from.at, to.at) / floor).ceil(), from.room.min(to.room));
        let shares = (1..pieces as u32).map(|piece| f64::from(piece) / pieces);
        places.extend(shares.map(|share| Node { at: between(from.at, to.at, share), room }).chain([to]));
    }
    let mut at = places.len() - 1;
    let mut kept = vec![places[at]];
    while at > 0 {
        let from = places[at];
        let is_in_sight = |&to: &usize| {
            is_clear(open, from.at, places[to].at, LEAST_MARGIN.max(KEPT * from.room.min(places[to].room)))
        };
        at = (at.saturating_sub(FARTHEST)..at - 1).find(is_in_sight).unwrap_or(at - 1);
        kept.push(places[at]);
    }
    kept
}
