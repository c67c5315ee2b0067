//! The summed-area test on cells, for a caller who sets its neighbourhood or its threshold.

use std::sync::Arc;

use super::{Ink, Origin, density::SAMPLES, scan};
use crate::{
    Grid, Rect, Result,
    input::Cells,
    shape::{Components, Touch},
    vision::{
        Plane, WallTest,
        scale::{Scale, scattered},
        source::Source,
    },
};

/// Corridors under so many cells wide are looked at again, more closely.
const FEWEST_ACROSS: f32 = 6.0;

/// The test that finds strokes of any ink, well enough to measure them.
const ROUGH: WallTest = WallTest { radius: 8, threshold: 24 };

/// A mark's colour differs from the paper's by at least so much, between two channels.
const VIVID: i16 = 70;

pub(super) fn read(source: &Source) -> Result<Ink> {
    let (settings, job, mut cell_size) = (source.settings, source.job, source.first_cell_size());
    let light_walls = scan::has_light_walls(source)?;
    let (tones, rough, scale) = loop {
        let tones = Plane::tones(&*source.cells(cell_size)?, light_walls);
        let rough = ROUGH.apply(&tones, job)?;
        match Scale::measure(&!rough.clone(), source.area(source.frame(cell_size))) {
            Some(scale) if scale.corridor < FEWEST_ACROSS && cell_size > source.finest_cell_size() => {
                cell_size = (cell_size / 2).max(source.finest_cell_size());
            }
            scale => break (tones, rough, scale.unwrap_or(Scale::PIXELS)),
        }
    };
    let (frame, fitting) = (source.frame(cell_size), scale.strokes(1.0).max(scale.corridors(0.5)));
    let radius = settings.neighborhood.unwrap_or(fitting.clamp(2, ROUGH.radius * 8));
    let contrast = tones.contrast(radius);
    let inked = scattered(source.area(frame)).take(SAMPLES).filter(|&cell| rough.get(cell));
    let mut inked = Vec::from_iter(inked.map(|cell| contrast.at(cell)));
    inked.sort_unstable();
    let usual = inked.get(inked.len() * 3 / 4).copied().unwrap_or(u8::MAX);
    let level = settings.wall_threshold.map_or(usual / 2, |threshold| (threshold / 3) as u8);
    // The summed-area test trims the blur beside a stroke, which would close narrow corridors.
    let darker = WallTest { radius, threshold: 0 }.apply(&tones, job)? | &contrast.above(usual / 4 * 3);
    let coloured = dots(&*source.cells(cell_size)?, source.area(frame));
    let walls = coloured.iter().fold(contrast.above(level) & &darker, |walls, dots| walls - dots);
    Ok(Ink {
        frame,
        clear: Arc::new(!walls),
        faint: None,
        coloured,
        touched: None,
        scale,
        light_walls: Some(light_walls),
        is_plain: true,
        origin: Origin::Tuned(WallTest { radius, threshold: 3 * u32::from(level) }, contrast),
    })
}

/// The cells whose hue is far from the usual one, if they are few enough to be marks.
fn dots(cells: &Cells, area: Rect) -> Option<Grid> {
    let hue =
        |[red, green, blue, _]: [u8; 4]| [red, blue].map(|channel| i16::from(channel) - i16::from(green));
    let sample = scattered(area).take(SAMPLES).map(|cell| hue(cells.values[cells.size.index(cell)]));
    let usual = sample
        .fold([0; 2], |sum, hue| [0, 1].map(|n| sum[n] + i32::from(hue[n])))
        .map(|sum| (sum / SAMPLES as i32) as i16);
    let vivid = Plane::by_rows(cells.size, |y, row| {
        for (flag, &cell) in row.iter_mut().zip(&cells.values[(y * cells.size.width) as usize..]) {
            let [red, blue] = hue(cell);
            *flag = u8::from((red - usual[0]).abs().max((blue - usual[1]).abs()) > VIVID);
        }
    });
    let patches = Components::of(&vivid.above(0), Touch::Corners);
    (1..100).contains(&patches.parts.len()).then(|| patches.select(|_, _| true))
}
