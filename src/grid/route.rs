//! A route through the cells.

use rayon::prelude::*;

use super::{Direction, Point, Puzzle};

/// Fewer legs are checked before another thread would have woken.
const LEGS_A_THREAD: usize = 1 << 14;

/// A chain of neighbouring cells, kept as its ends and corners.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    corners: Vec<Point>,
    steps: u64,
}

impl Route {
    /// The route through `cells`, each a neighbour of the one before. `None` if there are none.
    pub(crate) fn through(cells: impl IntoIterator<Item = Point>) -> Option<Self> {
        let mut cells = cells.into_iter();
        let mut route = RouteBuilder::new(cells.next()?);
        for cell in cells {
            route.step(Direction::between(route.at(), cell));
        }
        Some(route.finish())
    }

    /// The route of `steps` steps along `points`: its ends, its corners and any cells between them.
    pub(crate) fn along(mut points: Vec<Point>, steps: u64) -> Self {
        let (mut kept, mut point) = (1, points[0]);
        for index in 1..points.len() {
            let (before, after) =
                (std::mem::replace(&mut point, points[index]), points.get(index + 1).copied());
            points[kept] = point;
            kept += usize::from(after.is_none_or(|after| (before.x != after.x) & (before.y != after.y)));
        }
        points.truncate(kept);
        Self { corners: points, steps }
    }

    /// The start, every corner and the finish, in cells. One point if start and finish are the same.
    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    /// Moves between cells.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The straight stretches, each as a direction and a number of steps.
    pub fn legs(&self) -> impl Iterator<Item = (Direction, u32)> + '_ {
        self.corners.windows(2).map(|leg| (Direction::between(leg[0], leg[1]), leg[0].manhattan(leg[1])))
    }

    /// Every cell, start first.
    pub fn cells(&self) -> impl Iterator<Item = Point> + '_ {
        let moves = self.legs().flat_map(|(direction, steps)| std::iter::repeat_n(direction, steps as usize));
        let start = self.corners[0];
        std::iter::once(start).chain(moves.scan(start, |cell, direction| {
            *cell = cell.step(direction);
            Some(*cell)
        }))
    }

    /// The route in a grid of which its own was the part at `corner`.
    pub(crate) fn shifted(mut self, corner: Point) -> Self {
        self.corners.iter_mut().for_each(|cell| *cell = Point::new(cell.x + corner.x, cell.y + corner.y));
        self
    }

    /// Whether the route joins the puzzle's ends over open cells only.
    pub(crate) fn solves(&self, puzzle: &Puzzle) -> bool {
        let open = &puzzle.open;
        let is_clear = |leg: &[Point]| {
            let (from, to) = (leg[0], leg[1]);
            match (from.x == to.x, from.y == to.y) {
                _ if !open.size().contains(from) || !open.size().contains(to) => false,
                (true, _) => open.all_in_column(from.x, from.y.min(to.y)..from.y.max(to.y) + 1),
                (_, true) => open.all(from.y, from.x.min(to.x)..from.x.max(to.x) + 1),
                _ => false,
            }
        };
        self.corners.first() == Some(&puzzle.start)
            && self.corners.last() == Some(&puzzle.finish)
            && self.corners.par_windows(2).with_min_len(LEGS_A_THREAD).all(is_clear)
    }
}

/// Collects a route step by step.
pub(crate) struct RouteBuilder {
    route: Route,
    at: Point,
    heading: Option<Direction>,
}

impl RouteBuilder {
    pub fn new(start: Point) -> Self {
        Self { route: Route { corners: Vec::new(), steps: 0 }, at: start, heading: None }
    }

    #[inline]
    pub fn at(&self) -> Point {
        self.at
    }

    #[inline]
    pub fn step(&mut self, direction: Direction) {
        self.go(direction, 1);
    }

    #[inline]
    pub fn go(&mut self, direction: Direction, steps: u32) {
        if self.heading != Some(direction) {
            self.route.corners.push(self.at);
            self.heading = Some(direction);
        }
        let (dx, dy) = direction.offset();
        self.at = Point::new(
            self.at.x.wrapping_add_signed(dx * steps as i32),
            self.at.y.wrapping_add_signed(dy * steps as i32),
        );
        self.route.steps += u64::from(steps);
    }

    pub fn finish(mut self) -> Route {
        self.route.corners.push(self.at);
        self.route
    }
}
