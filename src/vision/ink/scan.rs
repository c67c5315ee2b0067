//! A scan, or a photo of a clean print. Its pixels are tested as they are decoded, and the rest is done on bits.

use std::sync::Arc;

use super::{Ink, Origin};
use crate::{
    Grid, Point, Rect, Result, Size,
    input::{InkTest, Inks},
    shape::{self, Components, Touch},
    vision::{
        scale::{Scale, scattered},
        source::Source,
    },
};

/// A wall of one pixel, once blurred, is still inked. Bolder walls are solid along their middles.
pub(in crate::vision) const TEST: InkTest = InkTest { shares: [197, 140], vivid: 30, negative: false };

/// A maze is dense from so many pitches along the picture's mean side. The net would take long over it.
const DENSE: f32 = 60.0;

/// Cells across a pitch: the fewest that keep corridors open, and as many as show every gap.
const ACROSS: [f32; 2] = [3.6, 16.0];

/// So many cells are searched in about a millisecond.
const FEW_CELLS: u64 = 1 << 19;

pub(super) const SAMPLES: usize = 4096;

/// `None` unless the picture shows a dense maze, or bold lines.
pub(super) fn read(source: &Source) -> Result<Option<Ink>> {
    source.survey()?;
    let (light_walls, area) = (has_light_walls(source)?, source.area(source.frame(1)));
    let inks = source.take_inks(light_walls)?;
    let [inked, solid, vivid] =
        inks.each_ref().map(|plane| scattered(area).take(SAMPLES).filter(|&pixel| plane.get(pixel)).count());
    let Some(scale) = Scale::between(inks[0].size(), |pixel| inks[0].get(pixel), area) else { return Ok(None) };
    let (is_bold, is_dense) = (2 * solid >= inked, (area.area() as f32).sqrt() > DENSE * scale.pitch());
    if !if is_dense { is_maze_all_over(&inks[0], area, scale) } else { is_bold && 2.0 * scale.stroke < scale.corridor } {
        return Ok(None);
    }

    let [coarsest, closest] = ACROSS.map(|across| ((scale.pitch() / across).min(scale.corridor / 2.0) as u32).max(1));
    let useful = if source.is_close { closest } else { (area.area() / FEW_CELLS).isqrt() as u32 };
    let side = source.settings.cell_size.unwrap_or(useful.clamp(closest, coarsest));
    let is_coarse = side > closest && source.settings.cell_size.is_none();
    let needs_solid = is_bold && !(is_dense && is_coarse);
    let has_marks = 8 * vivid < inked && !inks[2].is_empty();

    let sorted = |band: &dyn Fn(usize) -> Grid| {
        let mut walls = shape::without_specks(band(0), scale.corridors(0.25) + 1);
        // Coarse cells cannot hold a doubt, so they shut whatever may be a crack.
        if is_coarse {
            walls = shape::grow(&walls, (super::NARROW / 2.0 * scale.corridor) as u32);
        }
        // JPEG blurs a mark's colour more than its tone, which leaves a dull rim.
        let marks = has_marks.then(|| band(2)).map(|vivid| (shape::grow(&vivid, 2) - &band(1)) | &vivid);
        let unmarked = marks.as_ref().map(|marks| !(walls.clone() | marks));
        [Some(!marks.iter().fold(walls, |walls, marks| walls - marks)), unmarked, needs_solid.then(|| !band(1))]
    };
    let [Some(clear), unmarked, not_solid] = shape::sampled(&inks, side, scale.corridors(1.0) + 8, sorted) else {
        return Ok(None);
    };
    drop::<Inks>(inks);
    Ok(Some(Ink {
        frame: source.frame(side),
        coloured: unmarked.map(|unmarked| !unmarked & &clear),
        origin: Origin::Scan { is_dense, is_coarse, pale: not_solid.map(|not_solid| not_solid - &clear) },
        clear: Arc::new(clear),
        faint: None,
        scale: Scale { corridor: scale.corridor / side as f32, stroke: (scale.stroke / side as f32).max(1.0) },
        light_walls,
        is_plain: true,
    }))
}

/// Ink covers less than half of a maze, so the paper's tone is the middle one.
pub(super) fn has_light_walls(source: &Source) -> Result<bool> {
    let cells = source.first_look()?;
    let tone = |cell| cells.values[cells.size.index(cell)].iter().map(|&channel| u32::from(channel)).sum::<u32>();
    let mut tones = Vec::from_iter(scattered(source.area(source.frame(cells.cell_size))).take(SAMPLES).map(tone));
    tones.sort_unstable();
    let is_mostly_dark = 2 * tones[SAMPLES / 2] < (3 * 128).min(tones[SAMPLES / 20] + tones[SAMPLES - SAMPLES / 20]);
    Ok(source.settings.light_walls().unwrap_or(is_mostly_dark))
}

/// Whether both ink and floor run on for several pitches, in most places. In text, grain and grids they do not.
fn is_maze_all_over(inked: &Grid, area: Rect, scale: Scale) -> bool {
    const PLACES: usize = 7;
    let (pitch, whole) = (scale.pitch(), Rect::of(inked.size()));
    let runs_on = |cells: &Grid| {
        let pieces = Components::of(cells, Touch::Sides);
        let turns = |bounds: Rect| bounds.width.min(bounds.height) as f32 > 2.0 * pitch;
        let long: u64 = pieces.parts.iter().filter(|part| turns(part.bounds)).map(|part| part.area).sum();
        3 * long > 2 * cells.count()
    };
    let is_maze = |&middle: &Point| {
        let Rect { x, y, width, height } = Rect::spanning(middle, middle).widened((12.0 * pitch) as u32, whole);
        let patch = inked.part(Point::new(x / 64 * 64, y), Size::new(width, height));
        let scale = Scale::between(patch.size(), |pixel| patch.get(pixel), Rect::of(patch.size()));
        scale.is_some_and(|scale| (scale.pitch() / pitch).ln().abs() < 0.3) && runs_on(&patch) && runs_on(&!patch)
    };
    let places = scattered(area).take(SAMPLES).filter(|&pixel| inked.get(pixel)).take(PLACES);
    places.filter(is_maze).nth(PLACES / 2).is_some()
}
