//! Keeps the few nodes that the line needs: Douglas and Peucker's method, judged by room, not by distance.

use super::line::{LEAST_MARGIN, Node, is_clear};
use crate::Grid;

/// The most nodes that are split as one. It bounds the method's quadratic worst case.
const WINDOW: usize = 128;
/// The share of a node's room that a shortcut may give up.
const SLACK: f64 = 0.22;
/// A node is plainly a corner if even its neighbours' shortcut would give up this much more.
const PLAIN_CORNER: f64 = 0.5;
/// Centres are only known to this many cells, so a smaller wobble is noise.
const GRAIN: f64 = 0.51;
/// How fast the line must gain room after a door or an end, in cells a cell.
const WIDENING: f64 = 0.3;

/// The nodes to keep, with the first and the last. Straight lines between them are clear.
pub(super) fn simplify(open: &Grid, nodes: &[Node]) -> Vec<Node> {
    let (mut kept, mut candidates) = (vec![0], Vec::new());
    let (mut first, mut last_corner) = (0, 0);
    for last in 1..nodes.len() {
        let is_corner = nodes.get(last + 1).is_none_or(|after| {
            Shortcut::new(nodes[last - 1], *after).excess(&nodes[last]) > PLAIN_CORNER * nodes[last].room
        });
        if !is_corner && last - first < WINDOW {
            continue;
        }
        split(open, nodes, first, last, &mut candidates);
        for next in candidates.drain(..) {
            // A split that was needed for a long shortcut may not be needed between its final neighbours.
            if let [.., before, latest] = kept[..]
                && latest != last_corner
                && next - before <= 2 * WINDOW
                && obstacle(open, &nodes[before..=next]).is_none()
            {
                kept.pop();
            }
            kept.push(next);
        }
        first = last;
        if is_corner {
            last_corner = last;
        }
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
    if inner.is_empty() {
        return None;
    }
    let shortcut = Shortcut::new(*from, *to);
    let worse = |a: (usize, f64), b: (usize, f64)| if b.1 > a.1 { b } else { a };
    let (index, worst) = inner.iter().map(|node| shortcut.excess(node)).enumerate().reduce(worse)?;
    (worst > 0.0 || !is_clear(open, from.at, to.at, LEAST_MARGIN)).then_some(index + 1)
}

struct Shortcut {
    from: Node,
    to: Node,
    /// The direction, of length 1.
    heading: [f64; 2],
    length: f64,
}

impl Shortcut {
    #[inline]
    fn new(from: Node, to: Node) -> Self {
        let (dx, dy) = (to.at[0] - from.at[0], to.at[1] - from.at[1]);
        let length = (dx * dx + dy * dy).sqrt();
        let inverse = 1.0 / (length + f64::MIN_POSITIVE);
        Self { from, to, heading: [dx * inverse, dy * inverse], length }
    }

    /// By how many cells the shortcut passes further from `node` than that allows.
    #[inline]
    fn excess(&self, node: &Node) -> f64 {
        // These compile to one instruction each; `f64::min` and `max` also look out for NaN.
        let least = |a: f64, b: f64| if a < b { a } else { b };
        let most = |a: f64, b: f64| if a > b { a } else { b };
        let (dx, dy) = (node.at[0] - self.from.at[0], node.at[1] - self.from.at[1]);
        let along = least(most(dx * self.heading[0] + dy * self.heading[1], 0.0), self.length);
        let offset = most((dx - along * self.heading[0]).abs(), (dy - along * self.heading[1]).abs());
        let wanted =
            least(self.from.room + WIDENING * along, self.to.room + WIDENING * (self.length - along));
        let allowed = node.room - (1.0 - SLACK) * least(wanted, node.room);
        // In a passage of one cell there is no wobble to forgive.
        offset - most(allowed, least(GRAIN, node.room - 0.49))
    }
}
