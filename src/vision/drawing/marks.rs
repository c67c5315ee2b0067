//! Coloured dots and stickers.

use super::tints::{self, PAPER, Tints};
use crate::{
    Grid, Point, Rect, Size,
    shape::{self, Components, Hull, Touch, centroid},
    vision::scale::Scale,
};

/// How vivid each cell of a mark is at least, and the mark as a whole.
const FAINTEST_CELL: f32 = 0.16;
const FAINTEST_MARK: f32 = 0.2;

/// A dash is a mark only in a pure colour, as a paint program makes it.
const FAINTEST_LINE: f32 = 0.6;

/// The least strength, for each cell of corridor width. The fringes of coloured walls have less.
const WEAKEST: f32 = 0.07;

/// A picture with more coloured spots than this is patterned, and the smallest are not looked at.
const MOST_SPOTS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Colour {
    Red,
    Green,
    Other,
    Blue,
}

/// A compact patch of colour.
#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub centre: Point,
    pub colour: Colour,
    /// Vividness times size, to tell marks from stains.
    pub strength: f32,
    /// A disc or a square of about a corridor, as opposed to an arrow or a letter.
    pub is_dot: bool,
    hull: Hull,
    /// Its own cells and its blurred edge, without any wall that shows through.
    cells: Vec<Point>,
    /// The cells of its edge that are a little too dark for that, as JPEG or a faint wall makes them.
    rim: Vec<Point>,
}

/// The marks in and near the maze whose open cells are `corridors`, strongest first.
pub(super) fn find(tints: &Tints, ink: &Grid, corridors: &Grid, scale: Scale) -> Vec<Mark> {
    let near = shape::grow(corridors, scale.corridors(6.0));
    let leads = tints.leading_channels(FAINTEST_CELL);
    let mut marks: Vec<Mark> = Vec::new();
    // Each primary alone parts a dot from walls of another colour; all together keep a mixed hue whole.
    for wanted in [1..=3, 1..=1, 2..=2, 3..=3] {
        let coloured = leads.within(wanted) & &near;
        if coloured.count() == 0 {
            continue;
        }
        let radius = scale.strokes(0.8).max(1);
        let thick = shape::grow(&shape::shrink(&coloured, radius), radius);
        for (patches, is_thick) in [(coloured, false), (thick, true)] {
            for (hull, area) in spots(&Components::of(&patches, Touch::Corners), scale) {
                if !marks.iter().any(|mark| mark.hull.overlap(&hull) > 0) {
                    marks.extend(Mark::new(hull, area, is_thick, tints, ink, scale));
                }
            }
        }
    }
    marks.retain(|mark| mark.strength >= WEAKEST * scale.corridor * if mark.is_dot { 1.0 } else { 1.5 });
    marks.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    marks
}

/// The middle of each round patch of ink that is much thicker than a stroke and stands in a corridor.
pub(super) fn blots(ink: &Grid, corridors: &Grid, inside: &Grid, scale: Scale) -> Vec<Point> {
    let width = scale.strokes(1.8).max(scale.corridors(0.32)).max(4);
    // A scribbled blot has small holes. Closing every gap instead would make a blot of each fork in a wall.
    let gaps = Components::of(&!ink.clone(), Touch::Sides);
    let solid = gaps.select(|_, part| part.extent() <= scale.corridors(0.5)) | ink;
    let patches =
        Components::of(&(shape::grow(&shape::fits(&solid, width), width / 2) & inside), Touch::Corners);
    let in_corridor = |hull: &Hull| {
        let ring = ring(hull, ink.size());
        let Rect { width, height, .. } = hull.bounds();
        4 * ring.iter().filter(|&&cell| corridors.get(cell)).count() >= ring.len()
            && 2 * width.min(height) > width.max(height)
    };
    spots(&patches, scale)
        .into_iter()
        .filter(|(hull, _)| in_corridor(hull))
        .filter_map(|(hull, _)| centroid(hull.cells()))
        .collect()
}

/// Lifts whatever stands free at `end` and is smaller than a corridor, whatever its shape or colour.
pub(super) fn lift_letter(ink: &mut Grid, end: Point, scale: Scale) {
    let Some(first) = ink
        .around(end, scale.corridors(0.12))
        .filter(|&cell| ink.get(cell))
        .min_by_key(|cell| cell.manhattan(end))
    else {
        return;
    };
    let (mut cells, mut done) = (vec![first], 0);
    ink.set(first, false);
    while let Some(&cell) = cells.get(done) {
        if cell.x.abs_diff(end.x).max(cell.y.abs_diff(end.y)) > scale.corridors(0.55) {
            return cells.into_iter().for_each(|cell| ink.set(cell, true));
        }
        let known = cells.len();
        cells.extend(ink.around(cell, 1).filter(|&next| ink.get(next)));
        cells[known..].iter().for_each(|&next| ink.set(next, false));
        done += 1;
    }
}

/// The hull and area of the patches that have a mark's size.
fn spots(patches: &Components, scale: Scale) -> Vec<(Hull, u64)> {
    let sizes = scale.corridors(0.15).max(2)..=scale.corridors(3.0).max(12);
    let mut labels: Vec<usize> =
        (0..patches.parts.len()).filter(|&label| sizes.contains(&patches.parts[label].extent())).collect();
    labels.sort_by_key(|&label| std::cmp::Reverse(patches.parts[label].area));
    labels.truncate(MOST_SPOTS);
    let hulls = patches.hulls(&labels).into_iter().zip(labels.iter().map(|&label| patches.parts[label]));
    hulls.map(|(hull, part)| (hull, part.area)).collect()
}

impl Mark {
    fn new(hull: Hull, area: u64, is_thick: bool, tints: &Tints, ink: &Grid, scale: Scale) -> Option<Self> {
        let centre = centroid(hull.cells())?;
        let tint_at = |cell| tints.seen_from(centre, cell);
        let tint =
            tints::median(hull.cells().map(tint_at).filter(|&tint| tints::vividness(tint) > FAINTEST_CELL))?;
        // A patch of something larger has its own colour beside it, as a dot on a wall of its colour does.
        let alike = |cell: &Point| {
            let other = tint_at(*cell);
            let apart = (0..3).map(|channel| (other[channel] - tint[channel]).abs()).sum::<f32>();
            let turn = (tints::hue(other) - tints::hue(tint)).abs();
            apart < 0.2
                || (tints::vividness(other) > 0.6 * tints::vividness(tint) && turn.min(360.0 - turn) < 30.0)
        };
        let ring = ring(&hull, ink.size());
        let most_alike = ring.len() / if is_thick { 4 } else { 12 };
        let Rect { width, height, .. } = hull.bounds();
        let beside = || {
            ink.around(centre, width.max(height) / 2 + scale.corridors(1.0))
                .filter(|&cell| ink.get(cell) && !hull.contains(cell))
        };
        let like_walls = || beside().filter(alike).count() > beside().count() / 4;
        let is_line = 5 * hull.area() < u64::from(width.max(height)).pow(2);
        if tints::vividness(tint) < if is_line { FAINTEST_LINE } else { FAINTEST_MARK }
            || ring.iter().filter(|cell| alike(cell)).count() > most_alike
        {
            return None;
        }
        // Only its bulk tells a mark from walls of its colour, and nothing tells where it ends and they begin.
        let like_walls = like_walls();
        if like_walls && !(is_thick && width.min(height) >= scale.strokes(1.8)) {
            return None;
        }
        let colour = match tints::hue(tint) {
            ..20.0 | 325.0.. => Colour::Red,
            80.0..185.0 => Colour::Green,
            185.0..275.0 => Colour::Blue,
            _ => Colour::Other,
        };
        let strength = tints::vividness(tint) * (area as f32).sqrt().min(scale.corridor / 2.0);
        let is_dot = !is_line
            && width.max(height) <= scale.corridors(2.0)
            && 8 * area >= 7 * hull.area()
            && 3 * hull.area() >= 2 * u64::from(width * height);
        let [cells, rim] =
            if like_walls { Default::default() } else { own_cells(&hull, tint, tints, ink, scale) };
        Some(Self { centre, colour, strength, is_dot, hull, cells, rim })
    }

    /// Whether it lies on or beside any of `cells`.
    pub fn touches(&self, cells: &Grid) -> bool {
        self.hull.widened(HALO + 1).cells().any(|cell| cells.get(cell))
    }

    /// Whether `area` holds it with room to spare.
    pub fn is_within(&self, area: &Grid) -> bool {
        let ring = ring(&self.hull, area.size());
        10 * ring.iter().filter(|&&cell| area.get(cell)).count() >= 7 * ring.len()
    }

    pub fn covers(&self, cell: Point) -> bool {
        self.hull.contains(cell)
    }

    /// Lifts the mark off the ink, and redraws any wall that runs under its side.
    pub fn lift(&self, ink: &mut Grid, scale: Scale) {
        // A wide mark reads as shade, so any ink at its edge is more than the mark.
        let is_wide = !ink.get(self.centre);
        let lifted = self.cells.iter().map(|&cell| (cell, if is_wide && ink.get(cell) { 1 } else { 2 }));
        // What was ink beside the mark is wall if a wall runs on from it even one way.
        let lifted: Vec<(Point, usize)> =
            lifted.chain(self.rim.iter().filter(|&&cell| ink.get(cell)).map(|&cell| (cell, 1))).collect();
        lifted.iter().for_each(|&(cell, _)| ink.set(cell, false));
        let blurred = self.hull.widened(HALO);
        let hidden: Vec<Point> = lifted
            .into_iter()
            .filter(|&(cell, ways)| self.hides_wall(cell, ways, &blurred, ink, scale))
            .map(|(cell, _)| cell)
            .collect();
        hidden.into_iter().for_each(|cell| ink.set(cell, true));
    }

    /// Whether a wall through `cell` comes out from under the mark, in one or in both `ways`.
    ///
    /// A line through the middle does not count: there the mark stands in a door.
    fn hides_wall(&self, cell: Point, ways: usize, blurred: &Hull, ink: &Grid, scale: Scale) -> bool {
        const DIRECTIONS: u32 = 24;
        let radius = (self.hull.area() as f32 / std::f32::consts::PI).sqrt();
        let length = scale.strokes(2.0).max(scale.corridors(0.25)).max(4) as usize;
        let (x, y) = (cell.x as f32, cell.y as f32);
        (0..DIRECTIONS).map(|turn| (turn as f32 * std::f32::consts::PI / DIRECTIONS as f32).sin_cos()).any(
            |(dy, dx)| {
                let aside = ((x - self.centre.x as f32) * dy - (y - self.centre.y as f32) * dx).abs();
                let runs_on = |sign: f32| {
                    let line = (1..).map(|step| step as f32 * sign).map(|step| {
                        Point::new(
                            (x + dx * step).round() as i32 as u32,
                            (y + dy * step).round() as i32 as u32,
                        )
                    });
                    let beyond = line.skip_while(|&cell| blurred.contains(cell));
                    beyond.take(length).all(|cell| ink.get(cell))
                };
                aside > 0.45 * radius + scale.stroke / 2.0
                    && [1.0, -1.0].into_iter().filter(|&sign| runs_on(sign)).count() >= ways
            },
        )
    }
}

/// Up to this corridor width, a whole wall fits in the blur beside a mark.
const FINE_CORRIDOR: f32 = 5.0;

/// Cells by which a mark's edge is blurred.
const HALO: u32 = 2;

/// The cells just beyond the blurred edge of `hull`, as far as the picture goes.
fn ring(hull: &Hull, picture: Size) -> Vec<Point> {
    // A hull is cut off at the top and the left, where its outline would run through the mark.
    hull.widened(HALO + 1)
        .outline()
        .filter(|&cell| cell.x > 0 && cell.y > 0 && picture.contains(cell))
        .collect()
}

/// The cells in and around `hull` that are a mix of the mark's tint and paper, and those that nearly are.
fn own_cells(hull: &Hull, tint: [f32; 3], tints: &Tints, ink: &Grid, scale: Scale) -> [Vec<Point>; 2] {
    let [high, low] = tints::extremes(tint);
    let bounds = hull.bounds();
    let middle = Point::new(bounds.x + bounds.width / 2, bounds.y + bounds.height / 2);
    let halo = HALO.min(scale.corridors(0.15)).max(1);
    let [mut own, mut rim] = [Vec::new(), Vec::new()];
    let is_near = |&cell: &Point| ink.around(cell, halo).any(|other| hull.contains(other));
    for cell in ink.around(middle, bounds.width.max(bounds.height) / 2 + halo).filter(is_near) {
        let [cell_high, cell_low] = tints::extremes(tints.seen_from(middle, cell));
        let share = ((PAPER - cell_low) / (PAPER - low).max(0.1)).clamp(0.0, 1.0);
        let expected = PAPER - share * (PAPER - high.min(PAPER));
        // How much darker than such a mix it is, or how much lighter, as a light wall would be.
        let lighter = cell_low / PAPER.max(low);
        let is_inner = ink.around(cell, 1).all(|other| hull.contains(other));
        let darker = if is_inner { 0.92 / 0.65 * cell_high / high.min(PAPER) } else { cell_high / expected };
        if darker > 0.92 && lighter < 1.12 {
            own.push(cell);
        } else if darker > 0.65 && lighter < 1.4 && scale.corridor > FINE_CORRIDOR {
            rim.push(cell);
        }
    }
    [own, rim]
}
