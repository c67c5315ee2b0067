//! A dense maze under even light, read by the summed-area test. The net would take too long over it.

use std::sync::Arc;

use super::{FINE_CORRIDOR, Ink, hugs_the_walls};
use crate::{
    Grid, Rect, Result,
    input::Cells,
    shape::{Components, Touch},
    vision::{
        Plane, WallTest, learned,
        scale::{Scale, scattered},
        source::Source,
    },
};

/// A maze is dense from so many pitches along the picture's mean side.
const DENSE: f32 = 60.0;

/// Corridors under so many cells wide are looked at again, more closely.
const FEWEST_ACROSS: f32 = 6.0;

/// The test that finds strokes of any ink, well enough to measure them.
const ROUGH: WallTest = WallTest { radius: 8, threshold: 24 };

/// The shares of a usual wall's contrast from which a cell is faint, and is wall.
const SHARES: [f32; 2] = [0.3, 0.45];

/// A mark's colour differs from the paper's by at least so much, between two channels.
const VIVID: i16 = 70;

const SAMPLES: usize = 4096;

/// `None` if the maze is not dense, unless the caller has `tuned` this reader and so asked for it.
pub(super) fn read(source: &Source, is_tuned: bool) -> Result<Option<Ink>> {
    let (settings, job) = (source.settings, source.job);
    let mut cells = source.first_look()?;
    let (tones, light_walls, area, rough, scale) = loop {
        let area = source.area(source.frame(cells.cell_size));
        let light_walls = settings.light_walls().unwrap_or_else(|| is_mostly_dark(&cells, area));
        let tones = Plane::tones(&cells, light_walls);
        let rough = ROUGH.apply(&tones, job)?;
        let scale = Scale::measure(&!rough.clone(), area).unwrap_or(Scale { corridor: 1.0, stroke: 1.0 });
        let finest = source.finest_cell_size();
        if scale.corridor >= FEWEST_ACROSS || cells.cell_size <= finest || !hides_detail(&cells, area) {
            break (tones, light_walls, area, rough, scale);
        }
        // Under four cells across, the measurement may be of a blur of many corridors.
        cells = source.cells((cells.cell_size / if scale.corridor < 4.0 { 4 } else { 2 }).max(finest))?;
    };
    // A carpet or the grain of paper is dense too, so the net has a glance.
    let is_maze = || learned::shows_maze(source, &cells, scale.pitch() * cells.cell_size as f32, light_walls);
    if !is_tuned && ((area.area() as f32).sqrt() < learned::knob("DENSE", DENSE) * scale.pitch() || !is_maze()?) {
        return Ok(None);
    }

    let radius = settings
        .neighborhood
        .unwrap_or(scale.strokes(1.0).max(scale.corridors(0.5)).clamp(2, ROUGH.radius * 8));
    let contrast = tones.contrast(radius);
    let mut inked = Vec::from_iter(
        scattered(area).take(SAMPLES).filter(|&cell| rough.get(cell)).map(|cell| contrast.at(cell)),
    );
    inked.sort_unstable();
    let usual = f32::from(inked.get(inked.len() * 3 / 4).copied().unwrap_or(u8::MAX));
    if !is_tuned && usual < f32::from(VIVID) / 2.0 {
        return Ok(None);
    }
    let level = settings.wall_threshold.map_or((SHARES[1] * usual) as u8, |threshold| (threshold / 3) as u8);
    // The summed-area test trims the blur beside a stroke, which would close narrow corridors.
    let darker = WallTest { radius, threshold: 0 }.apply(&tones, job)? | &contrast.above(usual as u8 / 4 * 3);
    let coloured = dots(&cells, area);
    let without_dots = |cells: Grid| coloured.iter().fold(cells, |cells, dots| cells - dots);
    let clear = !without_dots(contrast.above(level) & &darker);
    let faint =
        without_dots(contrast.above((SHARES[0] / SHARES[1] * f32::from(level)) as u8) & &darker & &clear);
    let is_plain = scale.corridor >= if cells.cell_size > 1 { FINE_CORRIDOR } else { 2.0 }
        && hugs_the_walls(&faint, &clear, 1)
        && is_even(&contrast, &clear, area, usual);
    Ok(Some(Ink {
        frame: source.frame(cells.cell_size),
        faint: (!is_tuned).then_some(faint),
        clear: Arc::new(clear),
        coloured,
        scale,
        light_walls,
        is_plain,
        measured: Some((WallTest { radius, threshold: 3 * u32::from(level) }, contrast)),
    }))
}

/// Ink covers less than half of a maze, so the paper's tone is the middle one.
fn is_mostly_dark(cells: &Cells, area: Rect) -> bool {
    let tone = |cell| {
        cells.values[cells.size.index(cell)][..3].iter().map(|&channel| u32::from(channel)).sum::<u32>()
    };
    let mut tones = Vec::from_iter(scattered(area).take(SAMPLES).map(tone));
    tones.sort_unstable();
    2 * tones[SAMPLES / 2] < 3 * 128
        && 2 * tones[SAMPLES / 2] < tones[SAMPLES / 20] + tones[SAMPLES - SAMPLES / 20]
}

/// Whether a good share of the cells hold strokes that smaller cells could tell apart.
fn hides_detail(cells: &Cells, area: Rect) -> bool {
    let grain = (10 * cells.cell_size).min(VIVID as u32);
    let spread = |index: usize| cells.lightest[index].saturating_sub(cells.values[index][3]);
    let busy = scattered(area)
        .take(SAMPLES)
        .filter(|&cell| u32::from(spread(cells.size.index(cell))) > grain)
        .count();
    4 * busy > SAMPLES
}

/// Whether the paper is quiet beside the walls, so that no wall hides in its grain.
fn is_even(contrast: &Plane, clear: &Grid, area: Rect, usual: f32) -> bool {
    let mut paper = Vec::from_iter(
        scattered(area).take(SAMPLES).filter(|&cell| clear.get(cell)).map(|cell| contrast.at(cell)),
    );
    paper.sort_unstable();
    usual >= f32::from(VIVID)
        && paper.get(paper.len() / 2).is_some_and(|&grain| f32::from(grain) < SHARES[0] / 2.0 * usual)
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
