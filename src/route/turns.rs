//! The route as someone who walks it would give it.

use crate::{Direction, Heading, Route};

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
    /// `forward`, `left` or `right`.
    pub const fn name(self) -> &'static str {
        ["forward", "left", "right"][self as usize]
    }
}

impl Route {
    /// The direction of the first of the [`legs`](Self::legs), or `None` if the route is one cell.
    pub fn heading(&self) -> Option<Direction> {
        self.legs().next().map(|(direction, _)| direction)
    }

    /// The turn before each of the [`legs`](Self::legs), with its steps. The first is [`Turn::Forward`].
    ///
    /// Turning back at a via point is two turns to the right, with no step between them.
    pub fn turns(&self) -> impl Iterator<Item = (Turn, u32)> + '_ {
        let mut facing = None;
        self.legs().flat_map(move |(direction, steps)| {
            let heading = Heading::from(direction);
            let eighths = facing.replace(heading).map_or(0, |before: Heading| before.eighths_to(heading));
            let turn = [Turn::Forward, Turn::Right, Turn::Right, Turn::Left][eighths / 2];
            (eighths == 4).then_some((Turn::Right, 0)).into_iter().chain([(turn, steps)])
        })
    }

    /// The turn before one of the [`stretches`](Self::stretches), in words, and its steps.
    #[inline]
    pub(crate) fn turn(&self, stretch: usize) -> (&'static str, u32) {
        const NAMES: [&str; 8] =
            ["forward", "half-right", "right", "sharp-right", "back", "sharp-left", "left", "half-left"];
        let (heading, steps) = self.stretch(stretch);
        (NAMES[self.stretch(stretch.saturating_sub(1)).0.eighths_to(heading)], steps)
    }
}
