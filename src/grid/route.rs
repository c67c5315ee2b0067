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
            let (low, high) = (
                Point::new(leg[0].x.min(leg[1].x), leg[0].y.min(leg[1].y)),
                Point::new(leg[0].x.max(leg[1].x), leg[0].y.max(leg[1].y)),
            );
            (low.x == high.x || low.y == high.y)
                && open.size().contains(high)
                && (low.y..=high.y).all(|y| open.all(y, low.x..high.x + 1))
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
        if self.heading != Some(direction) {
            self.route.corners.push(self.at);
            self.heading = Some(direction);
        }
        self.at = self.at.step(direction);
        self.route.steps += 1;
    }

    pub fn finish(mut self) -> Route {
        self.route.corners.push(self.at);
        self.route
    }
}
