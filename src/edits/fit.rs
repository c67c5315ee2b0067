//! Edits for a file that is now read at another size than when they were made.

use super::{Edits, Stroke};
use crate::{
    Point, Rect, Result, Size,
    input::{Content, Input},
    vision::Settings,
};

impl Edits {
    /// These edits in the pixels of `input`.
    ///
    /// They are scaled for a PDF page or an SVG of the same shape. Any other size is refused.
    pub fn fitted_to(&self, input: &Input) -> Result<Self> {
        let (from, to) = (self.picture, input.size());
        let is_rendered = matches!(&input.content, Content::Picture(picture) if picture.is_rendered());
        // A micromouse maze with + for posts once had a cell for each character.
        let was_text = matches!(input.content, Content::Grid(_))
            && [33, 65].contains(&to.width)
            && from == Size::new(2 * to.width - 1, to.height);
        if from == to || !(was_text || is_rendered && have_one_shape(from, to)) {
            return self.check_made_for(to).map(|()| self.clone());
        }
        let across = f64::from(to.width) / f64::from(from.width);
        let down = f64::from(to.height) / f64::from(from.height);
        let point = |Point { x, y }| {
            Point::new(((f64::from(x) + 0.5) * across) as u32, ((f64::from(y) + 0.5) * down) as u32)
        };
        let length = |pixels: u32| ((f64::from(pixels) * across).round() as u32).max(1);
        let rect = |area: Rect| {
            let (x, width) = span(area.x, area.width, from.width, to.width);
            let (y, height) = span(area.y, area.height, from.height, to.height);
            Rect { x, y, width, height }
        };
        let stroke = |stroke: &Stroke| {
            Stroke::new(stroke.brush, length(stroke.width), stroke.points.iter().copied().map(point))
        };
        let Settings { cell_size, crop, .. } = self.settings;
        Ok(Self {
            picture: to,
            settings: Settings { cell_size: cell_size.map(length), crop: crop.map(rect), ..self.settings },
            start: self.start.map(point),
            finish: self.finish.map(point),
            boxed: self.boxed.map(rect),
            strokes: self.strokes.iter().map(stroke).collect(),
        })
    }
}

/// Whether one page could give both sizes, each side being rounded to whole pixels.
fn have_one_shape(one: Size, other: Size) -> bool {
    let [a, b, c, d] = [one.width, one.height, other.width, other.height].map(f64::from);
    one.area() > 0 && (a * d - b * c).abs() <= (a + b + c + d) / 2.0
}

/// The first pixel and the count of those that a stretch touches, when a side of `from` pixels gets `to`.
fn span(first: u32, count: u32, from: u32, to: u32) -> (u32, u32) {
    let [first, end, from, to] = [first, first.saturating_add(count), from, to].map(u64::from);
    let first = first * to / from;
    (first as u32, ((end * to).div_ceil(from) - first) as u32)
}
