//! The route as someone who walks it would give it.

use crate::{Direction, Point, Route};

/// What a walker does before the next straight stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// No turn: the first stretch, in the direction of [`Route::heading`].
    Forward,
    /// A quarter turn to the walker's left.
    Left,
    /// A quarter turn to the walker's right.
    Right,
}

impl Turn {
    /// The turn at `corner`. A shortest route never turns back.
    #[inline]
    pub(crate) fn at([before, corner, after]: [Point; 3]) -> Self {
        let offset = |from: Point, to: Point| {
            (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y))
        };
        let (arrival, departure) = (offset(before, corner), offset(corner, after));
        if arrival.0 * departure.1 > arrival.1 * departure.0 { Self::Right } else { Self::Left }
    }

    /// `forward`, `left` or `right`.
    pub const fn name(self) -> &'static str {
        ["forward", "left", "right"][self as usize]
    }
}

impl Route {
    /// The direction of the first step, or `None` if start and finish are one cell.
    pub fn heading(&self) -> Option<Direction> {
        self.legs().next().map(|(direction, _)| direction)
    }

    /// Each turn, with the steps to take after it. The first is [`Turn::Forward`].
    pub fn turns(&self) -> impl Iterator<Item = (Turn, u32)> + '_ {
        (0..self.corners().len() - 1).map(|leg| self.turn(leg))
    }

    /// One item of [`turns`](Self::turns).
    #[inline]
    pub(crate) fn turn(&self, leg: usize) -> (Turn, u32) {
        let corners = self.corners();
        let (from, to) = (corners[leg], corners[leg + 1]);
        (if leg == 0 { Turn::Forward } else { Turn::at([corners[leg - 1], from, to]) }, from.manhattan(to))
    }
}
