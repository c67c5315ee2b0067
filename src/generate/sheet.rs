//! The maze as it lies on flat paper.

use fastrand::Rng;

use super::{Ends, Layout, Recipe, rings::Rings, squares::Squares};
use crate::Result;

/// A place in pixels. The centre of the top left pixel is `[0.5, 0.5]`.
pub(super) type Position = [f32; 2];

/// A dot's radius as a share of the corridor's width, which keeps it clear of the walls.
const DOT_RADIUS: f32 = 0.34;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Corridor,
    Wall,
    Margin,
}

impl Ground {
    #[inline]
    pub fn of(open: bool) -> Self {
        if open { Self::Corridor } else { Self::Wall }
    }
}

enum Plan {
    Squares(Squares),
    Rings(Rings),
}

pub(super) struct Sheet {
    plan: Plan,
    width: u32,
    /// The start and the finish.
    pub ends: [Position; 2],
    /// `None` if there are no dots.
    pub dot_radius: Option<f32>,
}

impl Sheet {
    pub fn carve(recipe: &Recipe) -> Result<Self> {
        let rng = &mut Rng::with_seed(recipe.seed);
        let (plan, ends) = if recipe.layout == Layout::Circular {
            let (rings, ends) = Rings::carve(recipe, rng);
            (Plan::Rings(rings), ends)
        } else {
            let (squares, ends) = Squares::carve(recipe, rng)?;
            (Plan::Squares(squares), ends)
        };
        let dot_radius = (recipe.ends == Ends::Dots).then_some(recipe.corridor as f32 * DOT_RADIUS);
        Ok(Self { plan, width: recipe.size.width, ends, dot_radius })
    }

    #[inline]
    pub fn at(&self, position: Position) -> Ground {
        match &self.plan {
            Plan::Squares(squares) => squares.at(position),
            Plan::Rings(rings) => rings.at(position),
        }
    }

    /// Which end's dot covers `position`: 0 for the start, 1 for the finish.
    #[inline]
    pub fn dot_at(&self, [x, y]: Position) -> Option<usize> {
        let radius = self.dot_radius?;
        self.ends.iter().position(|end| (x - end[0]).powi(2) + (y - end[1]).powi(2) <= radius * radius)
    }

    /// Calls `visit` with the columns and ground of each stretch of pixel row `y`.
    pub fn each_run(&self, y: u32, mut visit: impl FnMut(std::ops::Range<usize>, Ground)) {
        let mut from = 0;
        let mut until = |(end, ground): (u32, Ground)| {
            visit(from..end as usize, ground);
            from = end as usize;
        };
        match &self.plan {
            Plan::Squares(squares) => squares.runs(y).for_each(until),
            Plan::Rings(rings) => {
                (0..self.width).for_each(|x| until((x + 1, rings.at([x as f32 + 0.5, y as f32 + 0.5]))));
            }
        }
    }

    /// Sets the bits of row `y`'s corridors in `words`, which start clear, and those of its margin if asked.
    pub fn row_bits(&self, y: u32, with_margin: bool, words: &mut [u64]) {
        self.each_run(y, |mut columns, ground| {
            let set = u64::from(ground == Ground::Corridor || with_margin && ground == Ground::Margin);
            while !columns.is_empty() {
                let (word, bit) = (columns.start / 64, columns.start % 64);
                let count = columns.len().min(64 - bit);
                words[word] |= (u64::MAX >> (64 - count) << bit) * set;
                columns.start += count;
            }
        });
    }
}
