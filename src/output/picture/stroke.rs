//! Thick lines with round ends, drawn a strip at a time.

use std::{borrow::Cow, ops::Range};

use super::strip::{Ink, Strip, mix};
use crate::route::{Place, between, distance, nearest_share};

/// A polyline, or a disc if it has one point. Pixel (0, 0) covers 0 to 1 each way.
#[derive(Clone)]
pub(in crate::output) struct Stroke<'a> {
    /// Borrowed where they are a route's, of which there may be many millions.
    pub points: Cow<'a, [Place]>,
    /// What turns them into places on the written picture: an offset, and then a factor each way.
    pub offset: f64,
    pub scale: [f64; 2],
    pub radius: f64,
    pub ink: Ink,
}

/// A stroke with its pieces sorted into strips, so that a strip looks only at its own.
pub(super) struct SortedStroke<'a> {
    stroke: &'a Stroke<'a>,
    strip_rows: u32,
    /// For each strip, the runs of pieces that reach it.
    pieces: Vec<Vec<Range<usize>>>,
}

impl<'a> SortedStroke<'a> {
    pub fn new(stroke: &'a Stroke, strip_rows: u32, height: u32) -> Self {
        let mut pieces = vec![Vec::<Range<usize>>::new(); height.div_ceil(strip_rows) as usize];
        let per_row = 1.0 / f64::from(strip_rows);
        for index in 0..stroke.points.len().max(2) - 1 {
            let [a, b] = stroke.piece(index);
            let first = ((a[1].min(b[1]) - stroke.radius - 1.0) * per_row) as u32;
            let last = ((a[1].max(b[1]) + stroke.radius + 1.0) * per_row) as u32;
            for runs in pieces.iter_mut().take(last as usize + 1).skip(first as usize) {
                match runs.last_mut() {
                    Some(run) if run.end == index => run.end += 1,
                    _ => runs.push(index..index + 1),
                }
            }
        }
        Self { stroke, strip_rows, pieces }
    }

    pub fn draw(&self, strip: &mut Strip) {
        for index in self.pieces[(strip.rows.start / self.strip_rows) as usize].iter().cloned().flatten() {
            draw_piece(strip, self.stroke.piece(index), self.stroke.radius, self.stroke.ink);
        }
    }
}

impl Stroke<'_> {
    #[inline]
    pub fn place(&self, index: usize) -> Place {
        [0, 1].map(|axis| (self.points[index][axis] + self.offset) * self.scale[axis])
    }

    #[inline]
    fn piece(&self, index: usize) -> [Place; 2] {
        [self.place(index), self.place((index + 1).min(self.points.len() - 1))]
    }
}

/// The pixels whose centres lie from `from` up to `to`.
#[inline]
fn covered(from: f64, to: f64) -> Range<u32> {
    (from + 0.5) as u32..(to + 0.5) as u32
}

fn draw_piece(strip: &mut Strip, [a, b]: [Place; 2], radius: f64, ink: Ink) {
    let is_hairline = radius <= 0.5 && (a[0] == b[0] || a[1] == b[1]);
    let blur = if strip.blends(ink) && !is_hairline { 0.5 } else { 0.0 };
    let rows = covered(a[1].min(b[1]) - radius - blur, a[1].max(b[1]) + radius + blur);
    let rows = rows.start.max(strip.rows.start)..rows.end.min(strip.rows.end);
    if is_hairline {
        let columns = covered(a[0].min(b[0]) - radius, a[0].max(b[0]) + radius);
        return rows.for_each(|y| strip.paint(y, columns.clone(), ink));
    }
    let capsule = Capsule::new(a, b);
    for y in rows {
        let centre = f64::from(y) + 0.5;
        let solid = capsule.columns(centre, radius - blur);
        strip.paint(y, solid.clone(), ink);
        if blur == 0.0 {
            continue;
        }
        let outer = capsule.columns(centre, radius + blur);
        let solid = if solid.is_empty() { outer.end..outer.end } else { solid };
        let (colour, pixels) = (ink.colour(strip.line), strip.pixels(y));
        for x in (outer.start..solid.start).chain(solid.end..outer.end) {
            let Some(pixel) = pixels.get_mut(x as usize) else { break };
            let at = [f64::from(x) + 0.5, centre];
            let cover = radius + blur - distance(at, between(a, b, nearest_share(a, b, at)));
            mix(pixel, colour, (cover.min(1.0) * 256.0) as u16);
        }
    }
}

/// A segment, ready to say which pixels of a row lie within some radius of it.
struct Capsule {
    ends: [Place; 2],
    normal: Place,
    /// Columns a row.
    slope: f64,
}

impl Capsule {
    fn new(a: Place, b: Place) -> Self {
        let ends = if a[1] <= b[1] { [a, b] } else { [b, a] };
        let (dx, dy, length) = (ends[1][0] - ends[0][0], ends[1][1] - ends[0][1], distance(a, b));
        Self { ends, normal: [dy / length, -dx / length], slope: dx / dy }
    }

    /// The shape is convex, so a row's span reaches to the furthest crossings of its two discs and two sides.
    #[inline]
    fn columns(&self, y: f64, radius: f64) -> Range<u32> {
        let (mut from, mut to) = (f64::INFINITY, f64::NEG_INFINITY);
        let mut reach = |x: f64, spread: f64| (from, to) = (from.min(x - spread), to.max(x + spread));
        for end in self.ends {
            let spread = radius * radius - (y - end[1]).powi(2);
            if spread > 0.0 {
                reach(end[0], spread.sqrt());
            }
        }
        let [top, bottom] = self.ends;
        for side in [-radius, radius] {
            let along = y - side * self.normal[1] - top[1];
            if along > 0.0 && along < bottom[1] - top[1] {
                reach(top[0] + side * self.normal[0] + along * self.slope, 0.0);
            }
        }
        if from < to { covered(from, to) } else { 0..0 }
    }
}
