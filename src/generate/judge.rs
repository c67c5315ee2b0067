//! Tells a right route through a generated picture from a wrong one.

use super::{Ends, Generated};
use crate::{Grid, Point, Size, grid::Puzzle, search::oracle};

impl Generated {
    /// Whether `path`, a line through pixels of the picture, joins the true ends along the true corridors.
    ///
    /// It may graze a wall, and its ends may be off by a corridor and a wall, or by two such at an opening.
    /// It may not cross a wall or go round the outside. Only dots say which end comes first.
    pub fn accepts(&self, path: &[Point]) -> bool {
        let (Some(&first), Some(&last)) = (path.first(), path.last()) else { return false };
        let slack = self.recipe.pitch() * if self.recipe.ends == Ends::Openings { 2 } else { 1 };
        let near = |a: Point, b: Point| a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) <= slack;
        let joins = |from, to| near(from, self.start()) && near(to, self.finish());
        if !(joins(first, last) || self.recipe.ends != Ends::Dots && joins(last, first)) {
            return false;
        }
        let (mut left_at, mut strayed) = (None, 0);
        for pixel in path.windows(2).flat_map(|leg| line(leg[0], leg[1])) {
            if self.is_corridor(pixel) {
                if strayed > 0 && left_at.is_some_and(|left_at| !self.joined_nearby(left_at, pixel)) {
                    return false;
                }
                (left_at, strayed) = (Some(pixel), 0);
            } else if strayed > 3 * self.recipe.pitch() {
                return false;
            } else {
                strayed += 1;
            }
        }
        left_at.is_some()
    }

    /// Whether corridors join two pixels without leaving their surroundings.
    fn joined_nearby(&self, from: Point, to: Point) -> bool {
        let around = self.recipe.corridor / 4 + 1;
        let (left, top) = (from.x.min(to.x).saturating_sub(around), from.y.min(to.y).saturating_sub(around));
        let size = Size::new(from.x.max(to.x) + around + 1 - left, from.y.max(to.y) + around + 1 - top);
        let window = Grid::from_fn(size, |cell| self.is_corridor(Point::new(left + cell.x, top + cell.y)));
        let [from, to] = [from, to].map(|pixel| Point::new(pixel.x - left, pixel.y - top));
        oracle::canonical_route(&Puzzle::new(window, from, to)).is_some()
    }
}

/// The pixels from one point to another, both included.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)).max(1);
    (0..=steps).map(move |step| {
        let share = f64::from(step) / f64::from(steps);
        let between =
            |from: u32, to: u32| (f64::from(from) * (1.0 - share) + f64::from(to) * share).round() as u32;
        Point::new(between(from.x, to.x), between(from.y, to.y))
    })
}
