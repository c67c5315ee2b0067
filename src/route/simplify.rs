//! Keeps the few nodes that the line needs: Douglas and Peucker's method, judged by room, not by distance.

use rayon::prelude::*;

use super::plane::{LEAST_MARGIN, Node, between, distance, is_clear, nearest_share};
use crate::Grid;

/// The nodes that one task simplifies. It also bounds the method's quadratic worst case.
const WINDOW: usize = 128;
/// The share of a node's room that a shortcut may give up.
const SLACK: f64 = 0.22;
/// Centres are only known to this many cells, so a smaller wobble is noise.
const GRAIN: f64 = 0.51;
/// How fast the line must gain room after a door or an end, in cells a cell.
const WIDENING: f64 = 0.3;

/// The nodes to keep, with the first and the last. Straight lines between them are clear.
pub(super) fn simplify(open: &Grid, nodes: &[Node]) -> Vec<Node> {
    let last = nodes.len() - 1;
    let windows: Vec<Vec<usize>> = (0..last)
        .into_par_iter()
        .step_by(WINDOW)
        .map(|first| {
            let mut kept = Vec::new();
            split(open, nodes, first, last.min(first + WINDOW), &mut kept);
            kept
        })
        .collect();

    // A split that was needed for a long shortcut may not be needed between its final neighbours.
    let mut kept = vec![0];
    for &next in windows.iter().flatten() {
        if let [.., before, _] = kept[..]
            && next - before <= 2 * WINDOW
            && obstacle(open, &nodes[before..=next]).is_none()
        {
            kept.pop();
        }
        kept.push(next);
    }
    kept.into_iter().map(|index| nodes[index]).collect()
}

/// Appends the nodes to keep after `first`, up to and with `last`.
fn split(open: &Grid, nodes: &[Node], first: usize, last: usize, kept: &mut Vec<usize>) {
    match obstacle(open, &nodes[first..=last]) {
        Some(offset) => {
            split(open, nodes, first, first + offset, kept);
            split(open, nodes, first + offset, last, kept);
        }
        None => kept.push(last),
    }
}

/// The inner node that most objects to a straight line from the first node to the last, if any does.
fn obstacle(open: &Grid, nodes: &[Node]) -> Option<usize> {
    let [from, inner @ .., to] = nodes else { return None };
    let length = distance(from.at, to.at);
    let excess = |node: &Node| {
        let share = nearest_share(from.at, to.at, node.at);
        let nearest = between(from.at, to.at, share);
        let offset = (nearest[0] - node.at[0]).abs().max((nearest[1] - node.at[1]).abs());
        let wanted = (from.room + WIDENING * length * share).min(to.room + WIDENING * length * (1.0 - share));
        let allowed = node.room - (1.0 - SLACK) * wanted.min(node.room);
        offset - allowed.max(GRAIN.min(node.room - 0.49))
    };
    let worse = |a: (usize, f64), b: (usize, f64)| if b.1 > a.1 { b } else { a };
    let (index, worst) = inner.iter().map(excess).enumerate().reduce(worse)?;
    (worst > 0.0 || !is_clear(open, from.at, to.at, LEAST_MARGIN)).then_some(index + 1)
}
