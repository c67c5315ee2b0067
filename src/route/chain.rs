//! A chain of overlapping open squares along the route. Their centres trace the middle of the corridors.

use super::{
    line::LEAST_MARGIN,
    square::{Square, Squares},
};
use crate::Point;

/// Two squares are neighbours in the chain if their waist is this share of the smaller one's side.
const GOOD_WAIST: f64 = 0.6;

/// A leg of so many squares is worth a leap.
const LEAP: u32 = 16;

/// Squares from the first corner to the last, with clear lines between their centres.
///
/// Where `is_end`, the chain ends on that corner's own cell, and otherwise on the square around it.
pub(super) fn chain(squares: &mut Squares, corners: &[Point], is_end: [bool; 2]) -> Vec<Square> {
    let joined = follow(squares, corners);
    let mut chain = Vec::with_capacity(joined.len() + 2);
    chain.extend(is_end[0].then(|| Square::of_cell(corners[0])));
    chain.push(joined[0]);
    for pair in joined.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        // The line would graze a wall, so it goes through the door between the squares, cell to cell.
        if from.margin(to) < LEAST_MARGIN {
            let exit = from.nearest_cell(to.middle_cell());
            chain.extend([exit, to.nearest_cell(exit)].map(Square::of_cell));
        }
        if let [.., before, last] = chain[..]
            && last.lies_between(before, to)
        {
            chain.pop();
        }
        chain.push(to);
    }
    chain.extend(is_end[1].then(|| Square::of_cell(corners[corners.len() - 1])));
    chain
}

/// Strides along the route by a square's side, and by less where the next square would not join well.
fn follow(squares: &mut Squares, corners: &[Point]) -> Vec<Square> {
    let around = |squares: &mut Squares, cell| squares.around(cell).unwrap_or(Square::of_cell(cell));
    let mut walker = Walker { at: corners[0], ahead: &corners[1..], walked: 0 };
    let mut current = around(squares, walker.at);
    let mut chain = vec![current];
    let (mut stride, mut leapt_towards) = (current.side, None);
    while let Some(&corner) = walker.ahead.first() {
        // An even corridor is crossed in one go, which is tried once a leg.
        let (left, side) = (walker.at.manhattan(corner), current.side);
        if left > LEAP * side && leapt_towards != Some(corner) && walker.walked >= side {
            leapt_towards = Some(corner);
            let further = walker.advanced(left - 2 * side);
            let next = around(squares, further.at);
            if squares.slides(current, next) {
                chain.push(next);
                (walker, current) = (further, next);
                continue;
            }
        }
        let further = walker.advanced(stride);
        let next = around(squares, further.at);
        let (waist, elbow) = best_joint(squares, current, next);
        // Squares around neighbouring cells always join, however badly.
        if stride > 1 && waist < GOOD_WAIST * f64::from(current.side.min(next.side)) {
            stride /= 2;
            continue;
        }
        for square in elbow.into_iter().chain([next]) {
            push_without_detours(&mut chain, square);
        }
        (walker, current, stride) = (further, next, next.side);
    }
    chain
}

/// The widest way from one square to another: straight, or by a square at the elbow between them.
fn best_joint(squares: &mut Squares, from: Square, to: Square) -> (f64, Option<Square>) {
    let mut best = (from.waist(to), None);
    let (a, b) = (from.middle_cell(), to.middle_cell());
    for cell in [Point::new(a.x, b.y), Point::new(b.x, a.y)] {
        if best.0 >= f64::from(from.side.min(to.side)) {
            break;
        }
        let Some(elbow) = squares.around(cell) else { continue };
        let waist = from.waist(elbow).min(elbow.waist(to));
        if waist > best.0 {
            best = (waist, Some(elbow));
        }
    }
    best
}

/// Drops squares that poke into a side passage or a niche: the chain is as wide without them.
fn push_without_detours(chain: &mut Vec<Square>, next: Square) {
    while let [.., before, last] = chain[..]
        && before.waist(next) >= before.waist(last).min(last.waist(next)).max(f64::MIN_POSITIVE)
    {
        chain.pop();
    }
    chain.push(next);
}

/// A place on the route, and the corners after it.
#[derive(Clone, Copy)]
struct Walker<'a> {
    at: Point,
    ahead: &'a [Point],
    /// Steps since the last corner.
    walked: u32,
}

impl Walker<'_> {
    fn advanced(mut self, mut steps: u32) -> Self {
        while let [corner, rest @ ..] = self.ahead {
            let leg = self.at.manhattan(*corner);
            if steps < leg {
                let toward = |from: u32, to: u32| to.clamp(from.saturating_sub(steps), from + steps);
                self.at = Point::new(toward(self.at.x, corner.x), toward(self.at.y, corner.y));
                self.walked += steps;
                break;
            }
            (self.at, self.ahead, self.walked, steps) = (*corner, rest, 0, steps - leg);
        }
        self
    }
}
