//! The corners of a maze's outer wall.

use crate::{
    Grid, Point, Rect,
    route::{Place, distance},
    shape,
    solver::Maze,
    vision::Scale,
};

/// A four-sided maze fills at least this share of its four sides. A disc fills 0.79, and an octagon 0.83.
const FILLED: f64 = 0.9;

impl Maze {
    /// Clockwise from the top left, where whole numbers are pixel centres. A maze of another shape gets its bounds.
    pub(in crate::output) fn corners(&self) -> [Place; 4] {
        let (open, side) = (self.open_cells(), f64::from(self.cell_size()));
        let area = self.reading.bounds.in_blocks(self.cell_size()).widened(0, Rect::of(open.size()));
        let scale = Scale::measure(self.reading.clear(), area).unwrap_or(Scale::PIXELS);
        let walls = shape::grow(open, scale.strokes(1.0) + 2) - self.reading.clear();
        let hull = hull(&walls);
        let bounds = || {
            let along = |axis: usize| hull.iter().map(move |place: &Place| place[axis]);
            let [left, top] = [0, 1].map(|axis| along(axis).reduce(f64::min));
            let [right, bottom] = [0, 1].map(|axis| along(axis).reduce(f64::max));
            Some(corners_of([left?, top?], [right?, bottom?]))
        };
        let whole = || corners_of([0.0; 2], [open.size().width.into(), open.size().height.into()]);
        four_sides(&hull)
            .or_else(bounds)
            .unwrap_or_else(whole)
            .map(|corner| corner.map(|along| along * side - 0.5))
    }
}

fn corners_of([left, top]: Place, [right, bottom]: Place) -> [Place; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

/// Twice the area of a triangle, which is positive if it runs clockwise on the screen.
pub(in crate::output) fn turn(a: Place, b: Place, c: Place) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn area(polygon: &[Place]) -> f64 {
    polygon.windows(2).map(|side| turn(polygon[0], side[0], side[1])).sum()
}

/// The convex hull of the cells' squares, clockwise.
fn hull(cells: &Grid) -> Vec<Place> {
    let spans = Vec::from_iter((0..cells.size().height).filter_map(|y| {
        Some((y, shape::runs(cells.row(y)).next()?.start, shape::runs(cells.row(y)).last()?.end))
    }));
    let down = spans.iter().flat_map(|&(y, _, right)| [Point::new(right, y), Point::new(right, y + 1)]);
    let up = spans.iter().rev().flat_map(|&(y, left, _)| [Point::new(left, y + 1), Point::new(left, y)]);
    let chain = |points: &mut dyn Iterator<Item = Point>| {
        let mut chain = Vec::new();
        for place in points.map(crate::route::place) {
            while chain.last_chunk().is_some_and(|&[before, last]| turn(before, last, place) <= 0.0) {
                chain.pop();
            }
            chain.push(place);
        }
        chain
    };
    [chain(&mut { down }), chain(&mut { up })].concat()
}

/// Each side is the hull's edge halfway between two of its furthest corners, so blunt corners do no harm.
fn four_sides(hull: &[Place]) -> Option<[Place; 4]> {
    let best = |score: &dyn Fn(Place) -> f64| {
        (0..hull.len()).max_by(|&a, &b| score(hull[a]).total_cmp(&score(hull[b])))
    };
    let first = best(&|place| distance(place, hull[0]))?;
    let third = best(&|place| distance(place, hull[first]))?;
    let across = |place| turn(hull[first], hull[third], place);
    let furthest = [first, best(&|place| -across(place))?, third, best(&across)?];
    let side = |index: usize| {
        let [from, to] = [index, index + 1].map(|corner| furthest[corner % 4]);
        let is_past_halfway = |&at: &usize| distance(hull[at], hull[from]) >= distance(hull[at], hull[to]);
        let end = (from + 1..).map(|at| at % hull.len()).take(hull.len()).find(is_past_halfway)?;
        Some([hull[(end + hull.len() - 1) % hull.len()], hull[end]])
    };
    let sides = [side(0)?, side(1)?, side(2)?, side(3)?];
    let mut corners = [0, 1, 2, 3].map(|index| {
        let ([a, b], [c, d]) = (sides[(index + 3) % 4], sides[index]);
        crate::route::between(a, b, turn(c, d, a) / (turn(c, d, a) - turn(c, d, b)))
    });
    let is_squarish = |index: usize| {
        let [a, b, c] = [0, 1, 2].map(|step| corners[(index + step) % 4]);
        turn(a, b, c) > 0.75 * distance(a, b) * distance(b, c)
    };
    if !((0..4).all(is_squarish) && area(hull) > FILLED * area(&corners)) {
        return None;
    }
    let rightwards = |&index: &usize| {
        (corners[(index + 1) % 4][0] - corners[index][0]) / distance(corners[index], corners[(index + 1) % 4])
    };
    let top = (0..4).max_by(|a, b| rightwards(a).total_cmp(&rightwards(b)))?;
    corners.rotate_left(top);
    Some(corners)
}
