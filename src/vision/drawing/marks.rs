//! Coloured dots and stickers.

use super::{
    centroid,
    tints::{self, PAPER, Tints},
};
use crate::{
    Grid, Point,
    input::Cells,
    shape::{self, Components, Hull, Touch},
    vision::{plane::pack, scale::Scale},
};

/// How vivid each cell of a mark is at least, and the mark as a whole.
const FAINTEST_CELL: f32 = 0.16;
const FAINTEST_MARK: f32 = 0.2;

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

pub(super) fn find(cells: &Cells, ink: &Grid, scale: Scale) -> Vec<Mark> {
    let tints = Tints::new(cells, ink, scale);
    let leads = tints.leading_channels(FAINTEST_CELL);
    let mut marks: Vec<Mark> = Vec::new();
    // Each primary alone parts a dot from walls of another colour; all together keep a mixed hue whole.
    for wanted in [1..=3, 1..=1, 2..=2, 3..=3] {
        let mut coloured = Grid::new(cells.size);
        (0..cells.size.height)
            .for_each(|y| pack(leads.row(y), coloured.row_mut(y), |lead| wanted.contains(&lead)));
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

/// The hull and area of the patches that have a mark's size and are not drawn out.
fn spots(patches: &Components, scale: Scale) -> Vec<(Hull, u64)> {
    let sizes = scale.corridors(0.15).max(2)..=scale.corridors(3.0).max(12);
    let mut labels: Vec<usize> =
        (0..patches.parts.len()).filter(|&label| sizes.contains(&patches.parts[label].extent())).collect();
    labels.sort_by_key(|&label| std::cmp::Reverse(patches.parts[label].area));
    labels.truncate(MOST_SPOTS);
    let hulls = patches.hulls(&labels).into_iter().zip(labels.iter().map(|&label| patches.parts[label]));
    hulls
        .filter(|(hull, part)| 3 * hull.area() >= u64::from(part.extent()).pow(2))
        .map(|(hull, part)| (hull, part.area))
        .collect()
}

impl Mark {
    fn new(hull: Hull, area: u64, is_thick: bool, tints: &Tints, ink: &Grid, scale: Scale) -> Option<Self> {
        let centre = centroid(hull.cells())?;
        let tint = tints::median(
            hull.cells().map(|cell| tints.at(cell)).filter(|&tint| tints::vividness(tint) > FAINTEST_CELL),
        )?;
        let extent = hull.bounds().width.max(hull.bounds().height);
        let beside = ink
            .around(centre, extent / 2 + scale.corridors(1.0))
            .filter(|&cell| ink.get(cell) && !hull.contains(cell));
        let like_walls = tints::median(beside.map(|cell| tints.at(cell))).is_some_and(|walls| {
            let turn = (tints::hue(walls) - tints::hue(tint)).abs();
            tints::vividness(walls) > tints::vividness(tint) / 2.0 && turn.min(360.0 - turn) < 40.0
        });
        if tints::vividness(tint) < FAINTEST_MARK || (like_walls && !is_thick) {
            return None;
        }
        let colour = match tints::hue(tint) {
            ..20.0 | 325.0.. => Colour::Red,
            80.0..185.0 => Colour::Green,
            185.0..275.0 => Colour::Blue,
            _ => Colour::Other,
        };
        let strength = tints::vividness(tint) * (area as f32).sqrt().min(scale.corridor / 2.0);
        let is_dot = 5 * area >= 4 * hull.area()
            && 5 * hull.area() >= 3 * u64::from(hull.bounds().width * hull.bounds().height);
        let cells = own_cells(&hull, tint, tints, ink, scale);
        Some(Self { centre, colour, strength, is_dot, hull, cells })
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
        let [cell_high, cell_low] = tints::extremes(tints.at(*cell));
        let share = ((PAPER - cell_low) / (PAPER - low).max(0.1)).clamp(0.0, 1.0);
        let expected = PAPER - share * (PAPER - high.min(PAPER));
        if hull.contains(*cell) {
            cell_high > 0.65 * high.min(PAPER)
        } else {
            cell_high > 0.85 * expected && ink.around(*cell, halo).any(|other| hull.contains(other))
        }
    };
    ink.around(middle, bounds.width.max(bounds.height) / 2 + halo).filter(is_own).collect()
}
