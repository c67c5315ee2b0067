//! A route through the cells.

use rayon::prelude::*;

use super::{Direction, Grid, Heading, Moves, Point};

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
            route.step_to(cell);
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

    /// One route after another, each from the end of the last. `None` if there are none.
    pub(crate) fn joined(routes: &[Self]) -> Option<Self> {
        let mut joined = RouteBuilder::new(routes.first()?.corners[0]);
        routes.iter().flat_map(Self::stretches).for_each(|(heading, steps)| joined.go(heading, steps));
        Some(joined.finish())
    }

    /// The start, every corner and the finish, in cells. One point if start and finish are the same.
    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    /// Moves between cells.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The length in cells, with √2 for a diagonal.
    pub fn length(&self) -> f64 {
        let diagonals =
            self.stretches().map(|(heading, steps)| u64::from(heading.is_diagonal()) * u64::from(steps));
        let diagonals: u64 = diagonals.sum();
        (self.steps - diagonals) as f64 + diagonals as f64 * std::f64::consts::SQRT_2
    }

    /// The last cell.
    pub fn end(&self) -> Point {
        self.corners[self.corners.len() - 1]
    }

    /// The straight stretches, each as a heading and a number of steps.
    pub fn stretches(&self) -> impl Iterator<Item = (Heading, u32)> + '_ {
        (0..self.corners.len() - 1).map(|index| self.stretch(index))
    }

    /// One item of [`stretches`](Self::stretches).
    #[inline]
    pub(crate) fn stretch(&self, index: usize) -> (Heading, u32) {
        let (from, to) = (self.corners[index], self.corners[index + 1]);
        (Heading::between(from, to), from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)))
    }

    /// As [`stretches`](Self::stretches), in four directions: a diagonal step is one across, then one up or down.
    pub fn legs(&self) -> impl Iterator<Item = (Direction, u32)> + '_ {
        use Direction::*;
        const PARTS: [[Direction; 2]; 8] = [
            [North; 2],
            [West; 2],
            [East; 2],
            [South; 2],
            [West, North],
            [East, North],
            [West, South],
            [East, South],
        ];
        self.stretches().flat_map(|(heading, steps)| {
            let (legs, steps) = if heading.is_diagonal() { (2 * steps as usize, 1) } else { (1, steps) };
            (0..legs).map(move |leg| (PARTS[heading as usize][leg % 2], steps))
        })
    }

    /// Every cell, start first.
    pub fn cells(&self) -> impl Iterator<Item = Point> + '_ {
        let entered = self.corners.iter().zip(self.stretches());
        std::iter::once(self.corners[0]).chain(entered.flat_map(|(corner, (heading, steps))| {
            (1..steps + 1).map(move |step| corner.towards(heading, step))
        }))
    }

    /// The route in a grid of which its own was the part at `corner`.
    pub(crate) fn shifted(mut self, corner: Point) -> Self {
        self.corners.iter_mut().for_each(|cell| *cell = Point::new(cell.x + corner.x, cell.y + corner.y));
        self
    }

    /// Whether the route joins the puzzle's ends by side-by-side open cells.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn solves(&self, puzzle: &super::Puzzle) -> bool {
        self.corners[0] == puzzle.start
            && self.end() == puzzle.finish
            && self.keeps_to(&puzzle.open, Moves::Four)
    }

    /// Whether it makes only these moves, over open cells.
    pub(crate) fn keeps_to(&self, open: &Grid, moves: Moves) -> bool {
        let is_clear = |leg: &[Point]| {
            let (from, to) = (leg[0], leg[1]);
            match (from.x.abs_diff(to.x), from.y.abs_diff(to.y)) {
                _ if !open.size().contains(from) || !open.size().contains(to) => false,
                (0, _) => open.all_in_column(from.x, from.y.min(to.y)..from.y.max(to.y) + 1),
                (_, 0) => open.all(from.y, from.x.min(to.x)..from.x.max(to.x) + 1),
                (across, down) => {
                    let heading = Heading::between(from, to);
                    let is_allowed = |step| moves.allow(open, from.towards(heading, step), heading);
                    across == down && open.get(from) && (0..across).all(is_allowed)
                }
            }
        };
        self.corners.par_windows(2).with_min_len(LEGS_A_THREAD).all(is_clear)
    }
}

/// Collects a route step by step.
pub(crate) struct RouteBuilder {
    route: Route,
    at: Point,
    heading: Option<Heading>,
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
    pub fn step_to(&mut self, neighbour: Point) {
        self.go(Heading::between(self.at, neighbour), 1);
    }

    #[inline]
    pub fn go(&mut self, heading: impl Into<Heading>, steps: u32) {
        let heading = heading.into();
        if self.heading != Some(heading) {
            self.route.corners.push(self.at);
            self.heading = Some(heading);
        }
        self.at = self.at.towards(heading, steps);
        self.route.steps += u64::from(steps);
    }

    pub fn finish(mut self) -> Route {
        self.route.corners.push(self.at);
        self.route
    }
}
