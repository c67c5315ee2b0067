//! The long connected strokes of a drawing, with those most like a maze's walls first.

use std::cmp::Reverse;

use crate::{
    Point, Rect, Size,
    shape::{Components, Hull, Part, Touch},
    vision::scale::Scale,
};

/// How many of the longest strokes are considered.
const MOST_STROKES: usize = 400;

/// Each sign of being something else makes a stroke count as this many times shorter.
pub(in crate::vision) const HANDICAP: u64 = 6;

pub(super) struct Stroke {
    /// Its number among the components.
    pub label: usize,
    pub part: Part,
    pub hull: Hull,
    /// A closed ring with no inner walls, round other long strokes.
    pub is_frame: bool,
}

/// `sample` is a part of the picture that looks like maze, if one is known.
pub(super) fn ranked(found: &Components, scale: Scale, sample: Option<&Hull>) -> Vec<Stroke> {
    let parts = &found.parts;
    let longest = parts.iter().map(|part| part.extent()).max().unwrap_or(0);
    let shortest = scale.corridors(2.0).min(longest / 6);
    let mut labels: Vec<usize> =
        (0..parts.len()).filter(|&label| parts[label].extent() >= shortest).collect();
    labels.sort_by_key(|&label| Reverse(parts[label].perimeter));
    labels.truncate(MOST_STROKES);
    let stroke = |(&label, hull)| Stroke { label, part: parts[label], hull, is_frame: false };
    let mut strokes: Vec<Stroke> = labels.iter().zip(found.hulls(&labels)).map(stroke).collect();
    for index in 0..strokes.len() {
        let (stroke, longest_other) = (&strokes[index], strokes.get(usize::from(index == 0)));
        let surrounds =
            longest_other.is_some_and(|other| 2 * stroke.hull.overlap(&other.hull) > other.hull.area());
        strokes[index].is_frame = surrounds && stroke.encloses_a_plain_room(found);
    }
    strokes.sort_by_cached_key(|stroke| Reverse(stroke.merit(found, scale, sample)));
    strokes
}

impl Stroke {
    /// Whether it is no longer than a line round its bounds.
    pub fn is_bare(&self) -> bool {
        self.part.perimeter < 5 * u64::from(self.part.bounds.width + self.part.bounds.height)
    }

    fn merit(&self, found: &Components, scale: Scale, sample: Option<&Hull>) -> u64 {
        let Self { part, hull, .. } = self;
        let is_thick = part.area > part.perimeter * u64::from(scale.strokes(1.5));
        let is_table = is_thick && part.bounds.reaches_edge(found.size());
        let is_aside = sample.is_some_and(|sample| 3 * hull.overlap(sample) < hull.area());
        let signs =
            [self.is_bare() || self.is_hollow(found) || is_table, is_aside, is_grain(hull, found.size())];
        if self.is_frame { 0 } else { part.perimeter / HANDICAP.pow(signs.into_iter().map(u32::from).sum()) }
    }

    /// Whether it keeps away from the middle of its bounds.
    fn is_hollow(&self, found: &Components) -> bool {
        let Rect { x, y, width, height } = self.part.bounds;
        let middle = Point::new(x + width / 2, y + height / 2);
        !found.labels_near(middle, width.min(height) / 5).any(|label| label == self.label)
    }

    /// Only the inside counts: a frame may run into the grain of a table.
    fn encloses_a_plain_room(&self, found: &Components) -> bool {
        let around = Components::of(&!found.select(|label, _| label == self.label), Touch::Sides);
        around.parts.iter().any(|room| {
            5 * room.area > 2 * self.hull.area()
                && !room.bounds.reaches_edge(found.size())
                && 2 * room.perimeter < 5 * u64::from(room.bounds.width + room.bounds.height)
        })
    }
}

/// Whether a stroke looks like the grain of a table: a streak, or a patch that runs off the picture.
pub(in crate::vision) fn is_grain(hull: &Hull, picture: Size) -> bool {
    let bounds = hull.bounds();
    8 * hull.area() < u64::from(bounds.width.max(bounds.height)).pow(2)
        || (bounds.reaches_edge(picture) && 5 * hull.area() < picture.area())
}
