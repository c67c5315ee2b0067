//! A first look at the boldest strokes: a part of the picture that is maze, and its rough scale.

use std::cmp::Reverse;

use super::{contrast, level};
use crate::{
    Grid, Point, Rect,
    shape::{Components, Hull, Touch},
    vision::{
        Plane,
        drawing::{HANDICAP, is_grain},
        scale::{Scale, scattered},
    },
};

/// The thickest stroke that the survey sees is a twentieth of the picture, which is twice this radius.
const RADII_ACROSS: u32 = 40;

/// Unless the picture has wide dark parts. Then it looks again, for walls of up to a sixth.
const THICK_RADII_ACROSS: u32 = 12;

/// How many of the longest strokes are weighed.
const CANDIDATES: usize = 16;

/// Corridors and strokes at least so many cells wide lose nothing when the cells are joined two by two.
const SPARE_CORRIDOR: f32 = 24.0;
const SPARE_STROKE: f32 = 4.0;

/// Fewer cells than this are read in a millisecond or two as they are.
const FEW_CELLS: u64 = 60_000;

pub(super) struct Survey {
    pub sample: Hull,
    pub scale: Scale,
    /// The contrast at the edge of a bold stroke.
    pub level: u8,
    /// Whether inner walls were seen too, so that the scale is theirs.
    is_intricate: bool,
}

impl Survey {
    pub fn has_cells_to_spare(&self) -> bool {
        self.is_intricate
            && self.scale.corridor >= SPARE_CORRIDOR
            && self.scale.stroke >= SPARE_STROKE
            && self.sample.area() > FEW_CELLS
    }

    /// The same in cells of twice the size.
    pub fn halved(&self) -> Self {
        Self {
            sample: Hull::of(
                self.sample.spans().map(|(y, columns)| (y / 2, columns.start / 2..columns.end.div_ceil(2))),
            ),
            scale: Scale { corridor: self.scale.corridor / 2.0, stroke: self.scale.stroke / 2.0 },
            ..*self
        }
    }
}

/// The best line work at one level.
struct Sighting {
    hull: Hull,
    work: u64,
    length: u64,
    scale: Option<Scale>,
}

impl Sighting {
    /// Whether its strokes are more than twice as long as a line round it.
    fn is_intricate(&self) -> bool {
        let Rect { width, height, .. } = self.hull.bounds();
        self.length > 8 * u64::from(width + height)
    }
}

/// `None` for a blank picture.
pub(super) fn survey(tones: &Plane, area: Rect) -> Option<Survey> {
    let contrast = contrast::of_thin_strokes(tones, (area.width.max(area.height) / RADII_ACROSS).max(3));
    let (best, level) = thick_walls(tones, &contrast, area).or_else(|| thin_walls(tones, &contrast, area))?;
    let is_intricate = best.is_intricate();
    Some(match best.scale {
        Some(scale) => Survey { sample: best.hull, scale, level, is_intricate },
        // One straight wall has no corridor beside it, and is a wall all the same.
        None => Survey {
            sample: Hull::of((area.y..area.y + area.height).map(|y| (y, area.x..area.x + area.width))),
            scale: Scale { corridor: area.width.max(area.height) as f32 / 10.0, stroke: 2.0 },
            level,
            is_intricate: false,
        },
    })
}

/// The best line work in `contrast`, and its level.
fn thin_walls(tones: &Plane, contrast: &Plane, area: Rect) -> Option<(Sighting, u8)> {
    let mut values: Vec<u8> = scattered(area).take(level::SAMPLES).map(|cell| contrast.at(cell)).collect();
    let grain = *values.select_nth_unstable(level::SAMPLES / 2).1;
    let mut level = level::otsu(values.into_iter());
    let mut best = sight(tones, contrast, level, area)?;
    // A pen or a table's edge can be far bolder than the maze.
    while !best.is_intricate() && level / 2 >= grain.saturating_mul(3).max(2 * level::FAINTEST) {
        level /= 2;
        let is_better = |fainter: &Sighting| {
            fainter.work > best.work && fainter.scale.is_some_and(|scale| scale.corridor >= 6.0)
        };
        best = sight(tones, contrast, level, area).filter(is_better).unwrap_or(best);
    }
    Some((best, level))
}

/// A maze whose walls are too thick to show in `thin`, the contrast of thin strokes, and their level.
fn thick_walls(tones: &Plane, thin: &Plane, area: Rect) -> Option<(Sighting, u8)> {
    const SAMPLES: usize = 500;
    let longest = area.width.max(area.height);
    let reach = (longest / THICK_RADII_ACROSS) as i32;
    let is_unseen_wall = |cell: &Point| {
        let is_lighter = |dx: i32, dy: i32| {
            let other = Point::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
            tones.size.contains(other) && 2 * u32::from(tones.at(other)) > 3 * u32::from(tones.at(*cell))
        };
        let lies_between = |(dx, dy)| is_lighter(dx, dy) && is_lighter(-dx, -dy);
        thin.at(*cell) < 64
            && [(reach, 0), (0, reach), (reach / 2, 0), (0, reach / 2)].into_iter().any(lies_between)
    };
    if 20 * scattered(area).take(SAMPLES).filter(is_unseen_wall).count() < SAMPLES {
        return None;
    }
    let contrast = contrast::of_thin_strokes(tones, reach as u32);
    let level = level::otsu(scattered(area).take(level::SAMPLES).map(|cell| contrast.at(cell)));
    let walls = sight(tones, &contrast, level, area)?;
    let Rect { width, height, .. } = walls.hull.bounds();
    let is_thick = walls.scale?.strokes(1.5) > longest / RADII_ACROSS * 2;
    (is_thick && walls.length > 5 * u64::from(width + height)).then_some((walls, level))
}

fn sight(tones: &Plane, contrast: &Plane, level: u8, area: Rect) -> Option<Sighting> {
    let found = Components::of(&(contrast.above(level) & &Grid::rectangle(tones.size, area)), Touch::Corners);
    let mut longest: Vec<usize> = (0..found.parts.len()).collect();
    longest.sort_unstable_by_key(|&label| (Reverse(found.parts[label].perimeter), label));
    longest.truncate(CANDIDATES);
    let brightness = paper_beside(&found, tones, contrast);
    let sighting = |(&label, hull): (&usize, Hull)| {
        let length = found.parts[label].perimeter;
        let handicap = if is_grain(&hull, tones.size) { HANDICAP } else { 1 };
        Sighting { hull, length, work: length * brightness[label] / handicap, scale: None }
    };
    let mut strokes: Vec<Sighting> = longest.iter().zip(found.hulls(&longest)).map(sighting).collect();
    strokes.sort_by_key(|stroke| Reverse(stroke.work));
    let least_work = strokes.first()?.work / 5;
    let mut main = strokes.into_iter().filter(|stroke| stroke.work >= least_work).reduce(|main, other| {
        if !other.hull.is_near(&main.hull, 2) {
            return main;
        }
        let hull = Hull::of(main.hull.spans().chain(other.hull.spans()));
        Sighting { hull, work: main.work + other.work, length: main.length + other.length, scale: None }
    })?;
    let bounds = main.hull.bounds();
    let open = !found.select(|_, part| part.extent() >= bounds.width.max(bounds.height) / 10);
    main.scale = Scale::measure(&open, bounds, |cell| main.hull.contains(cell));
    Some(main)
}

/// For each part, the mean square of the tone just beside it: high for crisp lines on something bright.
fn paper_beside(found: &Components, tones: &Plane, contrast: &Plane) -> Vec<u64> {
    let mut sums = vec![(0, 0); found.parts.len()];
    for (y, columns, label) in found.spans().step_by(5) {
        let paper = |x| {
            let cell = Point::new(x, y);
            u64::from(tones.at(cell)) * u64::from(!contrast.at(cell)) / 255
        };
        let (before, after) = (columns.start.saturating_sub(2), (columns.end + 1).min(tones.size.width - 1));
        sums[label] = (sums[label].0 + paper(before).min(paper(after)).pow(2), sums[label].1 + 1);
    }
    sums.into_iter().map(|(sum, count)| sum / count.max(1)).collect()
}
