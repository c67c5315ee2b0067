//! Which cells are drawn on.

mod contrast;
mod level;
pub(super) mod two_tone;

use std::sync::Arc;

use super::{
    Plane, WallTest,
    drawing::Outlined,
    plain,
    scale::{Scale, scattered},
};
use crate::{
    Grid, Point, Rect, Result, Settings,
    input::Cells,
    job::Job,
    shape::{Components, Hull, Touch},
};

/// Corridors up to so many pixels wide leave no room for clean-up: every pixel counts as it stands.
const PIXEL_CORRIDOR: f32 = 3.0;

/// Thin strokes whose edges have less contrast than this are not far above the noise.
const FAINT: u8 = 70;

/// The cells without ink, and what was learnt while finding them.
pub(super) struct Ink {
    pub open: Arc<Grid>,
    /// `None` if nothing lies between two walls.
    pub scale: Option<Scale>,
    /// The mazes in the ink. `None` where the cells are to be taken as they stand.
    pub outlined: Option<Outlined>,
    pub light_walls: bool,
    /// Drawn by a program on a lattice, so that every gap is meant.
    pub ruled: bool,
    /// Strokes that join the walls and are just too faint to be walls.
    pub doubtful: Option<Grid>,
    pub test: Option<WallTest>,
    pub contrast: Option<Arc<Plane>>,
}

impl Ink {
    fn new(open: Arc<Grid>, scale: Option<Scale>, area: Rect) -> Self {
        let drawn = scale.filter(|scale| scale.corridor > PIXEL_CORRIDOR || !fills_its_bounds(&open));
        let outlined = drawn.map(|scale| Outlined::find(Grid::rectangle(open.size(), area) - &open, scale));
        Self {
            open,
            scale,
            outlined,
            light_walls: false,
            ruled: false,
            doubtful: None,
            test: None,
            contrast: None,
        }
    }

    /// Takes the walls to be light if they are said to be, or if they look it and then make a maze.
    ///
    /// Thin light lines may be the corridors, and then no wall runs round them.
    fn by_polarity<Failure>(
        settings: &Settings,
        looks_light: bool,
        read: impl Fn(bool) -> Result<Self, Failure>,
    ) -> Result<Self, Failure> {
        if settings.invert || looks_light {
            let ink = Self { light_walls: true, ..read(true)? };
            if settings.invert || ink.outlined.as_ref().is_none_or(Outlined::is_walled_in) {
                return Ok(ink);
            }
        }
        read(false)
    }
}

/// Whether there are walls in all four corners of the walls' bounds.
fn fills_its_bounds(open: &Grid) -> bool {
    plain::wall_bounds(open).is_some_and(|Rect { x, y, width, height }| {
        let (right, bottom, reach) = (x + width - 1, y + height - 1, (width.min(height) / 32).max(8));
        let corners = [[x, y], [right, y], [x, bottom], [right, bottom]].map(Point::from);
        corners.into_iter().all(|corner| open.around(corner, reach).any(|cell| !open.get(cell)))
    })
}

/// Whether the cells hold strokes that a smaller cell could tell apart.
pub(super) fn hides_detail(cells: &Cells) -> bool {
    // More than the grain of paper or of a sensor.
    const SPREAD: u8 = 40;
    cells.values.iter().zip(&cells.lightest).any(|(cell, lightest)| lightest.saturating_sub(cell[3]) > SPREAD)
}

pub(super) fn read(cells: &Cells, area: Rect, settings: &Settings, job: &Job) -> Result<Ink> {
    let tuned = settings.neighborhood.is_some() || settings.wall_threshold.is_some();
    if !tuned && let Some(ink) = two_tone::from_cells(cells, area, settings) {
        return Ok(ink);
    }
    Ink::by_polarity(settings, contrast::strokes_look_light(cells, area), |light_walls| {
        shaded(Plane::tones(cells, light_walls), area, settings, job)
    })
}

/// Reads dark strokes on paper that is lit in any way.
fn shaded(tones: Plane, area: Rect, settings: &Settings, job: &Job) -> Result<Ink> {
    let Some((sample, rough)) = survey(&tones, area) else {
        return Ok(Ink::new(Arc::new(!Grid::new(tones.size)), None, area));
    };

    let widest = tones.size.width.max(tones.size.height) / 8;
    let radius =
        settings.neighborhood.unwrap_or(rough.strokes(2.5).max(rough.corridors(0.25)).min(widest).max(3));
    // The paper is the lightest tone around, which noise and a camera's sharpening would overstate.
    let smooth = (rough.corridor >= 8.0).then(|| tones.blurred());
    let paper = match &smooth {
        // One cell more takes back what the blur spread over the dark side of a shadow's edge.
        Some(smooth) => smooth.lightest(radius).darkest(radius + 1),
        None => tones.closed(radius),
    };
    let tones = smooth.filter(|_| rough.stroke >= 6.0 && rough.corridor >= 12.0).unwrap_or(tones);
    let contrast = contrast::against_paper(&tones, &paper, radius);
    let in_sample = scattered(sample.bounds()).take(level::SAMPLES).filter(|&cell| sample.contains(cell));
    let bold = level::otsu(in_sample.map(|cell| contrast.at(cell)));
    let strokes = contrast::strokes(&contrast, bold, rough, job)?;
    let is_faint = rough.stroke < 3.0 && rough.corridor > PIXEL_CORRIDOR && bold < FAINT;
    let contrast = if is_faint { contrast::along_lines(&contrast) } else { contrast };
    let level = match settings.wall_threshold {
        Some(threshold) => (threshold / 3) as u8,
        None => level::choose(&contrast, &strokes, &sample, bold),
    };
    let found = Components::of(&(contrast.above(level) & &strokes), Touch::Corners);
    let strong = level::strong_parts(&found, &contrast, level);
    let long = !found.select(|_, part| part.extent() >= rough.corridors(1.5).min(widest));
    let scale = Scale::measure(&long, sample.bounds(), |cell| sample.contains(cell)).unwrap_or(rough);
    let speck = if scale.corridor > PIXEL_CORRIDOR { scale.corridors(1.0) } else { 0 };
    let open = !found.select(|label, part| strong[label] || part.extent() >= speck);
    let open = contrast::without_dark_objects(open, &tones, &sample);
    let doubtful = is_faint.then(|| {
        let fainter = Components::of(&(contrast.above(level - level / 3) & &strokes), Touch::Corners);
        fainter.select(|_, part| part.extent() >= scale.corridors(2.0)) & &open
    });
    Ok(Ink {
        doubtful,
        test: Some(WallTest { radius, threshold: 3 * u32::from(level) }),
        contrast: Some(Arc::new(contrast)),
        ..Ink::new(Arc::new(open), Some(scale), area)
    })
}

/// A first look at the boldest strokes only: a part of the picture that is maze, and its scale.
fn survey(tones: &Plane, area: Rect) -> Option<(Hull, Scale)> {
    let contrast = contrast::of_thin_strokes(tones, (area.width.max(area.height) / 40).max(3));
    let level = level::otsu(scattered(area).take(level::SAMPLES).map(|cell| contrast.at(cell)));
    let found = Components::of(&(contrast.above(level) & &Grid::rectangle(tones.size, area)), Touch::Corners);
    let mut longest: Vec<usize> = (0..found.parts.len()).collect();
    longest.sort_unstable_by_key(|&label| (std::cmp::Reverse(found.parts[label].perimeter), label));
    longest.truncate(16);
    let work = |&label: &usize| contrast::line_work(&found, label, tones, &contrast);
    let mut parts: Vec<_> = longest.iter().map(work).zip(found.hulls(&longest)).collect();
    parts.sort_by_key(|part| std::cmp::Reverse(part.0));
    let (most_work, mut sample) = parts.first()?.clone();
    for (_, hull) in parts[1..].iter().filter(|part| 5 * part.0 >= most_work) {
        if hull.is_near(&sample, 2) {
            sample = Hull::of(sample.spans().chain(hull.spans()));
        }
    }
    let extent = sample.bounds().width.max(sample.bounds().height);
    let open = !found.select(|_, part| part.extent() >= extent / 10);
    let everywhere = Hull::of((area.y..area.y + area.height).map(|y| (y, area.x..area.x + area.width)));
    match Scale::measure(&open, sample.bounds(), |cell| sample.contains(cell)) {
        Some(scale) => Some((sample, scale)),
        // One straight wall has no corridor beside it, and is a wall all the same.
        None => Some((everywhere, Scale { corridor: extent as f32 / 4.0, stroke: 2.0 })),
    }
}
