//! Coloured dots and stickers.

use super::tints::{self, PAPER, Tints};
use crate::{
    Grid, Point, Rect,
    input::Cells,
    shape::{self, Components, Hull, Touch, centroid},
    vision::scale::Scale,
};

/// How vivid each cell of a mark is at least, and the mark as a whole.
const FAINTEST_CELL: f32 = 0.16;
const FAINTEST_MARK: f32 = 0.2;

/// A dash is a mark only in a pure colour, as a paint program makes it.
const FAINTEST_LINE: f32 = 0.6;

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
    /// A disc or a square, as opposed to an arrow or a letter.
    pub is_dot: bool,
    hull: Hull,
    /// Its own cells and its blurred edge, without any wall that shows through.
    cells: Vec<Point>,
}

/// The marks in and near the maze whose open cells are `corridors`, strongest first.
pub(super) fn find(cells: &Cells, ink: &Grid, corridors: &Grid, scale: Scale) -> Vec<Mark> {
    let tints = Tints::new(cells, corridors, scale);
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
                    marks.extend(Mark::new(hull, area, is_thick, &tints, ink, scale));
                }
            }
        }
    }
    marks.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    for m in &marks {
        debug!("mark {} {:?} {} {} {:?}", m.centre, m.colour, m.strength, m.is_dot, m.hull.bounds());
    }
    marks
}

/// The middle of each round patch of ink that is much thicker than a stroke and stands in a corridor.
pub(super) fn blots(ink: &Grid, corridors: &Grid, inside: &Grid, scale: Scale) -> Vec<Point> {
    let radius = scale.strokes(0.9).max(scale.corridors(0.16)).max(2);
    let filled = shape::shrink(&shape::grow(ink, radius / 2), radius / 2 + radius);
    let patches = Components::of(&(shape::grow(&filled, radius) & inside), Touch::Corners);
    let in_corridor = |hull: &Hull| {
        let ring: Vec<Point> = hull.widened(HALO + 1).outline().collect();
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

/// The hull and area of the patches that have a mark's size .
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
        let ring: Vec<Point> =
            hull.widened(HALO + 1).outline().filter(|&cell| ink.size().contains(cell)).collect();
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
        let is_dot =
            !is_line && 8 * area >= 7 * hull.area() && 3 * hull.area() >= 2 * u64::from(width * height);
        let cells = if like_walls { Vec::new() } else { own_cells(&hull, tint, tints, ink, scale) };
        Some(Self { centre, colour, strength, is_dot, hull, cells })
    }

    /// Whether it lies on or beside any of `cells`.
    pub fn touches(&self, cells: &Grid) -> bool {
        self.hull.widened(HALO + 1).cells().any(|cell| cells.get(cell))
    }

    /// Whether `area` holds it with room to spare.
    pub fn is_within(&self, area: &Grid) -> bool {
        let outline: Vec<Point> =
            self.hull.widened(HALO + 1).outline().filter(|&cell| area.size().contains(cell)).collect();
        10 * outline.iter().filter(|&&cell| area.get(cell)).count() >= 7 * outline.len()
    }

    pub fn covers(&self, cell: Point) -> bool {
        self.hull.contains(cell)
    }

    /// Lifts the mark off the ink, and redraws any wall that runs under its side.
    pub fn lift(&self, ink: &mut Grid, scale: Scale) {
        self.cells.iter().for_each(|&cell| ink.set(cell, false));
        let hidden: Vec<Point> =
            self.cells.iter().copied().filter(|&cell| self.hides_wall(cell, ink, scale)).collect();
        hidden.into_iter().for_each(|cell| ink.set(cell, true));
    }

    /// Whether a wall goes in at one side of the mark and comes out at the other, through `cell`.
    ///
    /// A line through the middle does not count: there the mark stands in a door.
    fn hides_wall(&self, cell: Point, ink: &Grid, scale: Scale) -> bool {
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
                    let beyond = line.skip_while(|&cell| self.hull.contains(cell));
                    beyond.take(length + HALO as usize).skip(HALO as usize).all(|cell| ink.get(cell))
                };
                aside > 0.45 * radius + scale.stroke / 2.0 && runs_on(1.0) && runs_on(-1.0)
            },
        )
    }
}

/// Cells by which a mark's edge is blurred.
const HALO: u32 = 2;

/// The cells in and around `hull` that are a mix of the mark's tint and paper, and of nothing darker.
fn own_cells(hull: &Hull, tint: [f32; 3], tints: &Tints, ink: &Grid, scale: Scale) -> Vec<Point> {
    let [high, low] = tints::extremes(tint);
    let bounds = hull.bounds();
    let middle = Point::new(bounds.x + bounds.width / 2, bounds.y + bounds.height / 2);
    let halo = HALO.min(scale.corridors(0.15)).max(1);
    let is_own = |cell: &Point| {
        let [cell_high, cell_low] = tints::extremes(tints.seen_from(middle, *cell));
        let share = ((PAPER - cell_low) / (PAPER - low).max(0.1)).clamp(0.0, 1.0);
        let expected = PAPER - share * (PAPER - high.min(PAPER));
        if cell_low > 1.15 * PAPER.max(low) {
            // A light wall.
            false
        } else if hull.contains(*cell) {
            cell_high > 0.65 * high.min(PAPER)
        } else {
            cell_high > 0.85 * expected && ink.around(*cell, halo).any(|other| hull.contains(other))
        }
    };
    ink.around(middle, bounds.width.max(bounds.height) / 2 + halo).filter(is_own).collect()
}
