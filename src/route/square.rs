//! The largest open square around a cell, which says how wide the corridor is and where its middle lies.

use crate::{Grid, Point};

/// A square of open cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Square {
    left: i64,
    top: i64,
    pub side: u32,
}

impl Square {
    pub fn of_cell(cell: Point) -> Self {
        Self { left: cell.x.into(), top: cell.y.into(), side: 1 }
    }

    pub fn radius(self) -> f64 {
        f64::from(self.side) / 2.0
    }

    pub fn centre(self) -> [f64; 2] {
        [self.left as f64 + self.radius(), self.top as f64 + self.radius()]
    }

    pub fn middle_cell(self) -> Point {
        Point::new(self.left as u32 + self.side / 2, self.top as u32 + self.side / 2)
    }

    /// The square's cell that is nearest to `cell`.
    pub fn nearest_cell(self, cell: Point) -> Point {
        let along = |at: u32, first: i64| at.clamp(first as u32, first as u32 + self.side - 1);
        Point::new(along(cell.x, self.left), along(cell.y, self.top))
    }

    /// Whether the three are of one size, and in this order along a row or a column.
    pub fn lies_between(self, before: Self, after: Self) -> bool {
        let in_a_line = (before.left == self.left && self.left == after.left)
            || (before.top == self.top && self.top == after.top);
        let onwards = (self.left - before.left) * (after.left - self.left)
            + (self.top - before.top) * (after.top - self.top);
        in_a_line && onwards >= 0 && before.side == self.side && self.side == after.side
    }

    /// How far from walls the line between the centres of two joined squares is sure to stay.
    pub fn margin(self, other: Self) -> f64 {
        let (from, to) = (self.centre(), other.centre());
        let (dx, dy) = ((from[0] - to[0]).abs(), (from[1] - to[1]).abs());
        let (sideways, onwards) = (dx.min(dy), dx.max(dy).max(f64::MIN_POSITIVE));
        let gap = self.radius().min(other.radius()) * (1.0 - sideways / (self.radius() + other.radius()));
        // A slanted line passes a corner more closely than it crosses the side beside it.
        gap / (1.0 + sideways / onwards)
    }

    /// How wide the two squares' overlap is, across the line between their centres.
    ///
    /// It is above zero only if they overlap or share part of a side. That line then stays inside them.
    pub fn waist(self, other: Self) -> f64 {
        let (side, other_side) = (i64::from(self.side), i64::from(other.side));
        let overlap =
            |from: i64, other_from: i64| (from + side).min(other_from + other_side) - from.max(other_from);
        let apart = |from: i64, other_from: i64| (2 * (from - other_from) + side - other_side).abs();
        let (across, down) = (overlap(self.left, other.left), overlap(self.top, other.top));
        let (dx, dy) = (apart(self.left, other.left), apart(self.top, other.top));
        if across < 0 || down < 0 {
            0.0
        } else if dx == 0 || dy == 0 {
            side.min(other_side) as f64
        } else {
            (across * dy + down * dx) as f64 / (dx + dy) as f64
        }
    }
}

/// Columns from `.0` up to, but without, `.1`.
type Span = (u32, u32);

/// Finds squares, at a cost in proportion to their side.
pub(super) struct Squares<'a> {
    open: &'a Grid,
    largest: u32,
    /// Entry n: the columns around the cell that are open in its row and the n rows above.
    above: Vec<Span>,
    below: Vec<Span>,
}

impl<'a> Squares<'a> {
    /// No square will have a side over `largest`.
    pub fn new(open: &'a Grid, largest: u32) -> Self {
        Self { open, largest, above: Vec::new(), below: Vec::new() }
    }

    /// The largest open square that holds `cell`, as nearly centred on it as the walls allow.
    pub fn around(&mut self, cell: Point) -> Option<Square> {
        if !self.open.get(cell) {
            return None;
        }
        let size = self.open.size();
        let reach = (cell.x.saturating_sub(self.largest), size.width.min(cell.x + self.largest));
        let (open, largest) = (self.open, self.largest as usize);
        narrow_by_rows(open, cell.x, reach, (0..=cell.y).rev().take(largest), &mut self.above);
        narrow_by_rows(open, cell.x, self.above[0], (cell.y..size.height).take(largest), &mut self.below);

        let mut side = 1;
        for rows_above in 0..self.above.len() as u32 {
            while side < self.largest && self.columns(rows_above, side + 1).is_some() {
                side += 1;
            }
        }
        let from_the_middle = (0..=side / 2).flat_map(|offset| [side / 2 - offset, side / 2 + offset]);
        from_the_middle.into_iter().find_map(|rows_above| {
            let (from, to) = self.columns(rows_above, side)?;
            let left = cell.x.saturating_sub(side / 2).clamp(from, to - side);
            Some(Square { left: left.into(), top: (cell.y - rows_above).into(), side })
        })
    }

    /// Whether one square can slide along a row or a column to where the other is.
    pub fn slides(&self, from: Square, to: Square) -> bool {
        let span = |one: i64, other: i64| one.min(other) as u32..one.max(other) as u32 + from.side;
        from.side == to.side
            && (from.left == to.left || from.top == to.top)
            && span(from.top, to.top).all(|y| self.open.all(y, span(from.left, to.left)))
    }

    /// The columns in which a square of `side` may lie, if it has `rows_above` the cell.
    #[inline]
    fn columns(&self, rows_above: u32, side: u32) -> Option<Span> {
        let above = self.above.get(rows_above as usize)?;
        let below = self.below.get(side.checked_sub(rows_above + 1)? as usize)?;
        let (from, to) = (above.0.max(below.0), above.1.min(below.1));
        (to - from >= side).then_some((from, to))
    }
}

/// Narrows `span` to the open run around column `x` in each row, until it is too narrow for a square.
fn narrow_by_rows(
    open: &Grid,
    x: u32,
    mut span: Span,
    rows: impl Iterator<Item = u32>,
    spans: &mut Vec<Span>,
) {
    spans.clear();
    for y in rows {
        let row = open.row(y);
        let to = run_end(row, x, span.1);
        if to == x {
            return;
        }
        span = (run_start(row, x, span.0), to);
        if (span.1 - span.0) as usize <= spans.len() {
            return;
        }
        spans.push(span);
    }
}

/// The first clear bit at or after `x`, or `limit` if that comes first.
#[inline]
pub(super) fn run_end(row: &[u64], x: u32, limit: u32) -> u32 {
    let mut word = x / 64;
    let mut walls = !row[word as usize] & u64::MAX << (x % 64);
    while walls == 0 && (word + 1) * 64 < limit {
        word += 1;
        walls = !row[word as usize];
    }
    limit.min(word * 64 + walls.trailing_zeros())
}

/// The start of the run of set bits that holds `x`, or `limit` if that comes first.
#[inline]
pub(super) fn run_start(row: &[u64], x: u32, limit: u32) -> u32 {
    let mut word = x / 64;
    let mut walls = !row[word as usize] & u64::MAX >> (63 - x % 64);
    while walls == 0 && word * 64 > limit {
        word -= 1;
        walls = !row[word as usize];
    }
    limit.max(word * 64 + 64 - walls.leading_zeros())
}

/// Whether the grid has an open square of two by two anywhere.
pub(crate) fn has_any_room(open: &Grid) -> bool {
    (1..open.size().height).any(|y| {
        let both = open.row(y - 1).iter().zip(open.row(y)).map(|(above, below)| above & below);
        both.fold((0, 0), |(found, before), word| (found | word & (word << 1 | before >> 63), word)).0 != 0
    })
}

/// Whether the open `cell` is part of an open square of two by two.
#[inline]
pub(super) fn has_room(open: &Grid, cell: Point) -> bool {
    let is_open =
        |dx, dy| open.get(Point::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy)));
    let shift = cell.x % 64;
    if !(1..63).contains(&shift) || cell.y == 0 || cell.y + 1 == open.size().height {
        let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
        return corners.into_iter().any(|(dx, dy)| is_open(dx, dy) && is_open(dx, 0) && is_open(0, dy));
    }
    let index = cell.y as usize * open.stride() + cell.x as usize / 64;
    let words = open.words();
    let pairs = |rows: u64| rows & rows >> 1;
    let (upper, lower) =
        (words[index - open.stride()] & words[index], words[index] & words[index + open.stride()]);
    (pairs(upper) | pairs(lower)) >> (shift - 1) & 0b11 != 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    fn is_free(open: &Grid, left: u32, top: u32, side: u32) -> bool {
        (0..side * side).all(|n| open.get(Point::new(left + n % side, top + n / side)))
    }

    #[test]
    fn the_square_is_the_largest_that_holds_the_cell() {
        let mut random = fastrand::Rng::with_seed(1);
        let open = Grid::from_fn(Size::new(140, 24), |_| random.u32(..100) >= 6);
        let mut squares = Squares::new(&open, 6);
        let block =
            |left| Grid::from_fn(open.size(), |cell| cell.y == 0 || (left..left + 2).contains(&cell.x));
        assert!((0..139).all(|left| has_any_room(&block(left))) && !has_any_room(&block(139)));
        for cell in open.ones() {
            let holds = |side: u32| {
                let corners =
                    (0..side * side).map(|n| (cell.x.checked_sub(n % side), cell.y.checked_sub(n / side)));
                corners.filter_map(|(x, y)| x.zip(y)).any(|(x, y)| is_free(&open, x, y, side))
            };
            let square = squares.around(cell).unwrap();
            assert_eq!(Some(square.side), (1..=6).rfind(|&side| holds(side)), "{cell}");
            assert!(is_free(&open, square.left as u32, square.top as u32, square.side));
            assert!(square.waist(Square::of_cell(cell)) > 0.0);
            assert_eq!(has_room(&open, cell), square.side > 1, "{cell}");
        }
    }
}
