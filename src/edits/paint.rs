//! Edits in pixels become cells.

use std::ops::Range;

use super::{Brush, Edits, Stroke};
use crate::{Grid, Point, Rect, grid::Frame};

/// Just over half a cell's diagonal. A stroke that reaches this far covers every cell that its line
/// touches, so its cells join side to side.
const LEAST_REACH: f64 = 0.71;

/// The cells closed and opened by hand. No cell is in both.
pub(super) struct Painting {
    pub walls: Grid,
    pub erased: Grid,
    frame: Frame,
}

impl Painting {
    pub fn of(edits: &Edits, frame: Frame) -> Self {
        let mut painting = Self { walls: Grid::new(frame.cells()), erased: Grid::new(frame.cells()), frame };
        if let Some(boxed) = edits.boxed {
            painting.outline(boxed);
        }
        edits.strokes.iter().for_each(|stroke| painting.stroke(stroke));
        // Reading a picture already crops it. This crops a grid, and an erasure that strays outside.
        if let Some(crop) = edits.settings.crop {
            painting.close_outside(crop);
        }
        painting
    }

    fn fill(&mut self, y: u32, columns: Range<u32>, brush: Brush) {
        self.walls.fill(y, columns.clone(), brush == Brush::Wall);
        self.erased.fill(y, columns, brush == Brush::Erase);
    }

    /// The columns and rows of the cells that `area` touches.
    fn cells_of(&self, area: Rect) -> [Range<u32>; 2] {
        let (cells, side) = (self.frame.cells(), self.frame.cell_size);
        let along = |from: u32, length: u32, count: u32| {
            (from / side).min(count)..from.saturating_add(length).div_ceil(side).min(count)
        };
        [along(area.x, area.width, cells.width), along(area.y, area.height, cells.height)]
    }

    fn outline(&mut self, area: Rect) {
        let [columns, rows] = self.cells_of(area);
        for y in rows.clone().filter(|_| !columns.is_empty()) {
            if y == rows.start || y == rows.end - 1 {
                self.fill(y, columns.clone(), Brush::Wall);
            } else {
                self.fill(y, columns.start..columns.start + 1, Brush::Wall);
                self.fill(y, columns.end - 1..columns.end, Brush::Wall);
            }
        }
    }

    fn close_outside(&mut self, area: Rect) {
        let ([columns, rows], cells) = (self.cells_of(area), self.frame.cells());
        for y in 0..cells.height {
            let kept = if rows.contains(&y) { columns.clone() } else { 0..0 };
            self.fill(y, 0..kept.start, Brush::Wall);
            self.fill(y, kept.end..cells.width, Brush::Wall);
        }
    }

    fn stroke(&mut self, stroke: &Stroke) {
        let side = f64::from(self.frame.cell_size);
        let reach = (f64::from(stroke.width) / 2.0 / side).max(LEAST_REACH);
        let in_cells = |pixel: &Point| [pixel.x, pixel.y].map(|along| (f64::from(along) + 0.5) / side - 0.5);
        let ends = stroke.points.iter().skip(usize::from(stroke.points.len() > 1));
        for (from, to) in stroke.points.iter().map(in_cells).zip(ends.map(in_cells)) {
            let capsule = Capsule { from, to, reach };
            let rows = whole_numbers(from[1].min(to[1]) - reach, from[1].max(to[1]) + reach);
            for y in rows.start..rows.end.min(self.frame.cells().height) {
                self.fill(y, capsule.columns(f64::from(y)), stroke.brush);
            }
        }
    }
}

/// The points within `reach` of a line segment, in cells whose centres are the whole numbers.
struct Capsule {
    from: [f64; 2],
    to: [f64; 2],
    reach: f64,
}

impl Capsule {
    /// Where row `y` crosses it. The outline is two circles and two straight sides, and it is convex,
    /// so the row's span runs between the outermost crossings of those four.
    fn columns(&self, y: f64) -> Range<u32> {
        let circles = [self.from, self.to].into_iter().flat_map(|centre| {
            let half_chord = (self.reach * self.reach - (y - centre[1]) * (y - centre[1])).sqrt();
            [centre[0] - half_chord, centre[0] + half_chord]
        });
        let (across, down) = (self.to[0] - self.from[0], self.to[1] - self.from[1]);
        let offset = self.reach / (across * across + down * down).sqrt();
        let sides = [offset, -offset].into_iter().filter_map(|offset| {
            let share = (y - self.from[1] - across * offset) / down;
            (0.0..=1.0).contains(&share).then_some(self.from[0] - down * offset + across * share)
        });
        // A missed circle gives NaN, which `min` and `max` pass over.
        let widen = |(left, right): (f64, f64), x: f64| (left.min(x), right.max(x));
        let (left, right) = circles.chain(sides).fold((f64::INFINITY, f64::NEG_INFINITY), widen);
        whole_numbers(left, right)
    }
}

/// The whole numbers from `low` to `high`, leaving out those below zero.
fn whole_numbers(low: f64, high: f64) -> Range<u32> {
    low.ceil() as u32..(high.floor() + 1.0) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Size, grid::Puzzle, search::oracle::canonical_route};

    fn random_case(random: &mut fastrand::Rng) -> (Frame, Stroke) {
        let frame =
            Frame { pixels: Size::new(random.u32(1..200), random.u32(1..200)), cell_size: random.u32(1..9) };
        let (width, count) = (if random.bool() { 1 } else { random.u32(1..40) }, random.usize(1..5));
        let point = |_| Point::new(random.u32(..frame.pixels.width), random.u32(..frame.pixels.height));
        (frame, Stroke::new(Brush::Wall, width, (0..count).map(point)))
    }

    fn painted(frame: Frame, strokes: Vec<Stroke>) -> Painting {
        Painting::of(&Edits { strokes, ..Edits::new(frame.pixels) }, frame)
    }

    /// In pixels, from the middle of a cell to the nearest point of the stroke's line.
    fn distance(cell: Point, frame: Frame, stroke: &Stroke) -> f64 {
        let [x, y] =
            [cell.x, cell.y].map(|along| (f64::from(along) + 0.5) * f64::from(frame.cell_size) - 0.5);
        let to_segment = |(from, to): (&Point, &Point)| {
            let [x0, y0, x1, y1] = [from.x, from.y, to.x, to.y].map(f64::from);
            let (across, down) = (x1 - x0, y1 - y0);
            let share = ((x - x0) * across + (y - y0) * down) / (across * across + down * down).max(1e-9);
            let share = share.clamp(0.0, 1.0);
            (x - x0 - share * across).hypot(y - y0 - share * down)
        };
        let ends = stroke.points.iter().skip(1).chain(stroke.points.last());
        stroke.points.iter().zip(ends).map(to_segment).fold(f64::INFINITY, f64::min)
    }

    #[test]
    fn a_stroke_covers_the_cells_within_half_its_width() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (frame, stroke) = random_case(&mut random);
            let walls = painted(frame, vec![stroke.clone()]).walls;
            let reach = (f64::from(stroke.width) / 2.0).max(LEAST_REACH * f64::from(frame.cell_size));
            for cell in Grid::from_fn(frame.cells(), |_| true).ones() {
                let margin = distance(cell, frame, &stroke) - reach;
                assert!(margin.abs() < 1e-6 || walls.get(cell) == (margin < 0.0), "{cell} {stroke:?}");
            }
        }
    }

    #[test]
    fn the_thinnest_stroke_joins_its_ends_side_to_side() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..500 {
            let (frame, stroke) = random_case(&mut random);
            let [first, last] =
                [0, stroke.points.len() - 1].map(|index| frame.cell_at(stroke.points[index]).unwrap());
            let cells = painted(frame, vec![Stroke { width: 1, ..stroke }]).walls;
            assert!(canonical_route(&Puzzle::new(cells, first, last)).is_some());
        }
    }

    #[test]
    fn strokes_lie_over_the_box_in_order_and_the_crop_over_all() {
        let frame = Frame { pixels: Size::new(7, 5), cell_size: 1 };
        let mut edits = Edits::new(frame.pixels);
        edits.boxed = Some(Rect { x: 1, y: 0, width: 5, height: 4 });
        edits.settings.crop = Some(Rect { x: 0, y: 0, width: 6, height: 5 });
        edits.strokes.push(Stroke::new(Brush::Erase, 1, [Point::new(0, 1), Point::new(6, 1)]));
        edits.strokes.push(Stroke::new(Brush::Wall, 1, [Point::new(3, 1)]));
        let painting = Painting::of(&edits, frame);
        let symbol = |cell| match (painting.walls.get(cell), painting.erased.get(cell)) {
            (false, false) => '.',
            (true, false) => '#',
            (false, true) => 'e',
            (true, true) => '?',
        };
        let rows: Vec<String> = (0..5).map(|y| (0..7).map(|x| symbol(Point::new(x, y))).collect()).collect();
        assert_eq!(rows, [".######", "eee#ee#", ".#...##", ".######", "......#"]);
    }
}
