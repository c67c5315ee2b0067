//! Which cells are drawn on.

mod contrast;
mod level;
mod polarity;
mod shaded;
mod survey;
pub(super) mod two_tone;

use std::sync::Arc;

use polarity::Look;

use super::{Plane, WallTest, border, drawing::Outlined, scale::Scale};
use crate::{Grid, Rect, Result, Settings, input::Cells, job::Job, shape::Hull};

/// Corridors up to so many pixels wide leave no room for clean-up: every pixel counts as it stands.
const PIXEL_CORRIDOR: f32 = 3.0;

/// The cells without ink, and what was learnt while finding them.
pub(super) struct Ink {
    /// The coloured cells that it was read from, which may be coarser than those first offered.
    pub cells: Option<Arc<Cells>>,
    pub open: Arc<Grid>,
    /// `None` if nothing lies between two walls.
    pub scale: Option<Scale>,
    /// The mazes in the ink. `None` where the cells are to be taken as they stand.
    pub outlined: Option<Outlined>,
    pub light_walls: bool,
    /// Drawn by a program on a lattice, so that every gap is meant.
    pub ruled: bool,
    /// What may be wall too faint to read: all of it, and then the likelier part.
    pub doubtful: Vec<Grid>,
    pub test: Option<WallTest>,
    pub contrast: Option<Arc<Plane>>,
}

impl Ink {
    /// `sample` is a part of the picture that looks like maze, if one is known.
    fn new(open: Arc<Grid>, scale: Option<Scale>, area: Rect, sample: Option<&Hull>) -> Self {
        let drawn = scale.filter(|scale| scale.corridor > PIXEL_CORRIDOR || !border::fills_its_bounds(&open));
        let outlined =
            drawn.map(|scale| Outlined::find(Grid::rectangle(open.size(), area) - &open, scale, sample));
        Self { outlined, ..Self::as_it_stands(open, scale) }
    }

    fn as_it_stands(open: Arc<Grid>, scale: Option<Scale>) -> Self {
        Self {
            cells: None,
            open,
            scale,
            outlined: None,
            light_walls: false,
            ruled: false,
            doubtful: Vec::new(),
            test: None,
            contrast: None,
        }
    }
}

/// Whether the cells hold strokes that a smaller cell could tell apart.
pub(super) fn hides_detail(cells: &Cells) -> bool {
    // More than the grain of paper or of a sensor.
    const SPREAD: u8 = 40;
    cells.values.iter().zip(&cells.lightest).any(|(cell, lightest)| lightest.saturating_sub(cell[3]) > SPREAD)
}

pub(super) fn read(cells: &Arc<Cells>, area: Rect, settings: &Settings, job: &Job) -> Result<Ink> {
    let tuned = settings.neighborhood.is_some() || settings.wall_threshold.is_some();
    if !tuned && let Some(ink) = two_tone::from_cells(cells, area, settings) {
        return Ok(Ink { cells: Some(cells.clone()), ..ink });
    }
    polarity::choose(settings, Look::of_cells(cells, area), |light_walls| {
        let (mut cells, mut area) = (cells.clone(), area);
        let mut tones = Plane::tones(&cells, light_walls);
        let Some(mut survey) = survey::survey(&tones, area) else {
            return Ok(Ink {
                cells: Some(cells),
                ..Ink::new(Arc::new(!Grid::new(tones.size)), None, area, None)
            });
        };
        while settings.cell_size.is_none() && survey.has_cells_to_spare() {
            (cells, area, survey) = (Arc::new(halved(&cells)), in_blocks(area, 2), survey.halved());
            tones = Plane::tones(&cells, light_walls);
        }
        Ok(Ink { cells: Some(cells), ..shaded::read(tones, &survey, area, settings, job)? })
    })
}

/// The blocks of `side` that `area` touches.
pub(super) fn in_blocks(area: Rect, side: u32) -> Rect {
    let (x, y) = (area.x / side, area.y / side);
    Rect {
        x,
        y,
        width: (area.x + area.width).div_ceil(side) - x,
        height: (area.y + area.height).div_ceil(side) - y,
    }
}

/// The cells joined two by two.
fn halved(cells: &Cells) -> Cells {
    let (width, size) = (cells.size.width as usize, cells.size.in_blocks(2));
    let (mut values, mut lightest) =
        (Vec::with_capacity(size.area() as usize), Vec::with_capacity(size.area() as usize));
    for (colours, lights) in cells.values.chunks(2 * width).zip(cells.lightest.chunks(2 * width)) {
        // A last row or column that stands alone is paired with itself.
        let second = colours.len() - width;
        let corners = |x: usize| [x, (x + 1).min(width - 1), second + x, second + (x + 1).min(width - 1)];
        values.extend((0..width).step_by(2).map(corners).map(|[a, b, c, d]| {
            let four = [colours[a], colours[b], colours[c], colours[d]];
            let mean = |channel: usize| {
                ((four.iter().map(|cell| u16::from(cell[channel])).sum::<u16>() + 2) / 4) as u8
            };
            [mean(0), mean(1), mean(2), four[0][3].min(four[1][3]).min(four[2][3]).min(four[3][3])]
        }));
        lightest.extend(
            (0..width)
                .step_by(2)
                .map(corners)
                .map(|[a, b, c, d]| lights[a].max(lights[b]).max(lights[c]).max(lights[d])),
        );
    }
    Cells { size, cell_size: 2 * cells.cell_size, values, lightest }
}
