//! Rounds a polyline's corners as far as the corridor allows.

use super::line::{LEAST_MARGIN, Node, Place, between, distance, is_clear};
use crate::Grid;

/// The share of a corner's room by which its curve may cut inside.
const CUT: f64 = 0.3;
/// The share of the room that must remain between a curve and the walls.
const KEPT: f64 = 0.35;
/// A curve has this many straight pieces unless it is very small or very large.
const USUAL_PIECES: f64 = 3.0;
/// A large curve gets more, until they stray from it by at most this many times [`FLATNESS`].
const ROUGHEST: f64 = 1.5;
/// A curve is followed no more closely than this many pixels.
const FLATNESS: f64 = 0.5;

/// Appends the line through `nodes`, with its corners rounded. `pixel` is a pixel's side in cells.
pub(super) fn round(open: &Grid, nodes: &[Node], pixel: f64, line: &mut Vec<Place>) {
    line.push(nodes[0].at);
    for corner in nodes.windows(3) {
        push_corner(open, [corner[0], corner[1], corner[2]], FLATNESS * pixel, line);
    }
    line.push(nodes[nodes.len() - 1].at);
}

/// Appends a quadratic curve in place of the corner, or the corner itself where no curve fits.
fn push_corner(open: &Grid, [before, corner, after]: [Node; 3], flatness: f64, line: &mut Vec<Place>) {
    let (arrival, departure) = (distance(before.at, corner.at), distance(corner.at, after.at));
    if CUT * corner.room > flatness && arrival > 0.0 && departure > 0.0 {
        let ends = |reach: f64| {
            let toward = |node: Node, length: f64| between(corner.at, node.at, (reach / length).min(0.5));
            (toward(before, arrival), toward(after, departure))
        };
        let cut = |(from, to)| distance(corner.at, between(from, to, 0.5)) / 2.0;
        let short = arrival.min(departure) / 2.0;
        let reach = CUT * corner.room * short / cut(ends(short));
        let margin = LEAST_MARGIN.max(KEPT * before.room.min(corner.room).min(after.room));
        for (from, to) in [reach, reach.min(short), reach.min(short) / 2.0].map(ends) {
            if cut((from, to)) <= flatness {
                break;
            }
            // A quadratic curve in n pieces strays by its cut over n squared.
            let pieces_for = |error: f64| (cut((from, to)) / error).sqrt();
            let pieces =
                pieces_for(flatness).min(pieces_for(ROUGHEST * flatness).max(USUAL_PIECES)).ceil() as usize;
            let begun = line.len();
            line.extend((0..=pieces).map(|piece| {
                let share = piece as f64 / pieces as f64;
                between(between(from, corner.at, share), between(corner.at, to, share), share)
            }));
            if line[begun..].windows(2).all(|piece| is_clear(open, piece[0], piece[1], margin)) {
                return;
            }
            line.truncate(begun);
        }
    }
    line.push(corner.at);
}
