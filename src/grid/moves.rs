//! Which moves a route may make, and the eight ways that it may head.

use serde::Serialize;

use super::{Direction, Grid, Point};

/// The moves that a route may make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// Between cells that share a side.
    #[default]
    Four,
    /// Also diagonals, which are √2 long and need both cells beside them open.
    Eight,
    /// Also diagonals, whatever lies beside them.
    EightCuttingCorners,
}

impl Moves {
    /// Whether the move from the open `cell` is one of these, and ends on an open cell.
    #[inline]
    pub(crate) fn allow(self, open: &Grid, cell: Point, heading: Heading) -> bool {
        let next = cell.towards(heading, 1);
        open.get(next)
            && match self {
                Self::Four => !heading.is_diagonal(),
                Self::Eight => open.get(Point::new(cell.x, next.y)) && open.get(Point::new(next.x, cell.y)),
                Self::EightCuttingCorners => true,
            }
    }
}

/// A [`Direction`], or a diagonal. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the points of the compass need none")]
pub enum Heading {
    North,
    West,
    East,
    South,
    NorthWest,
    NorthEast,
    SouthWest,
    SouthEast,
}

impl Heading {
    /// All eight, in the order that the canonical route prefers them.
    pub const ALL: [Self; 8] = {
        use Heading::*;
        [North, West, East, South, NorthWest, NorthEast, SouthWest, SouthEast]
    };

    /// The change in x and y.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        const OFFSETS: [(i32, i32); 8] =
            [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        OFFSETS[self as usize]
    }

    /// Whether it changes both x and y.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 >= Self::NorthWest as u8
    }

    /// The length of one step, in cells.
    #[inline]
    pub const fn length(self) -> f64 {
        if self.is_diagonal() { std::f64::consts::SQRT_2 } else { 1.0 }
    }

    /// The turn from this heading to `next`, in eighths of a circle to the right: from 0 to 7.
    #[inline]
    pub const fn eighths_to(self, next: Self) -> usize {
        const BEARINGS: [usize; 8] = [0, 6, 2, 4, 7, 1, 5, 3];
        (BEARINGS[next as usize] + 8 - BEARINGS[self as usize]) % 8
    }

    /// The heading of the straight line between two different points.
    #[inline]
    pub(crate) fn between(from: Point, to: Point) -> Self {
        use Heading::*;
        const AROUND: [[Heading; 3]; 3] =
            [[NorthWest, North, NorthEast], [West, East, East], [SouthWest, South, SouthEast]];
        let side = |from: u32, to: u32| usize::from(to >= from) + usize::from(to > from);
        AROUND[side(from.y, to.y)][side(from.x, to.x)]
    }
}

impl From<Direction> for Heading {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::ALL[direction as usize]
    }
}

impl Point {
    /// The point so many steps away. It wraps as [`step`](Self::step) does.
    #[inline]
    pub(crate) fn towards(self, heading: Heading, steps: u32) -> Self {
        let (dx, dy) = heading.offset();
        Self::new(
            self.x.wrapping_add_signed(dx * steps as i32),
            self.y.wrapping_add_signed(dy * steps as i32),
        )
    }
}
