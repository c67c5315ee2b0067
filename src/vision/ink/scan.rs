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

/// A wall of one pixel, once blurred, is inked. A slightly bolder one is firm all along, and a bold one solid.
pub(in crate::vision) const TEST: InkTest = InkTest { shares: [197, 179, 140], vivid: 20, negative: false };

/// A maze is dense from so many pitches along the picture's mean side. The net would take long over it.
const DENSE: f32 = 60.0;

/// Cells across a pitch: the fewest that keep corridors open, and as many as show every gap.
const ACROSS: [f32; 2] = [3.6, 16.0];

/// So many cells are searched in about a millisecond.
const FEW_CELLS: u64 = 1 << 19;

const INKED: usize = 0;
const FIRM: usize = 1;
const SOLID: usize = 2;
const VIVID: usize = 3;

pub(super) const SAMPLES: usize = 4096;

/// `None` unless the picture shows a dense maze, or bold lines.
pub(super) fn read(source: &Source) -> Result<Option<Ink>> {
    source.survey()?;
    let (light_walls, area) = (has_light_walls(source)?, source.area(source.frame(1)));
    let inks = source.take_inks(light_walls)?;
    let [inked, _, solid, vivid] =
        inks.each_ref().map(|plane| scattered(area).take(SAMPLES).filter(|&pixel| plane.get(pixel)).count());
    let Some(scale) = Scale::between(inks[INKED].size(), |pixel| inks[INKED].get(pixel), area) else { return Ok(None) };
    let (is_bold, is_dense) = (2 * solid >= inked, (area.area() as f32).sqrt() > DENSE * scale.pitch());
    if !if is_dense { is_maze_all_over(&inks[INKED], area, scale) } else { is_bold && 2.0 * scale.stroke < scale.corridor } {
        return Ok(None);
    }

    let [coarsest, closest] = ACROSS.map(|across| ((scale.pitch() / across).min(scale.corridor / 2.0) as u32).max(1));
    let useful = if source.is_close { closest } else { (area.area() / FEW_CELLS).isqrt() as u32 };
    let side = source.settings.cell_size.unwrap_or(useful.clamp(closest, coarsest));
    let is_coarse = side > closest && source.settings.cell_size.is_none();
    let sure_wall = (!(is_dense && is_coarse)).then_some(if is_bold { SOLID } else { FIRM });
    let has_marks = 8 * vivid < inked && !inks[VIVID].is_empty();

    let rim = (scale.stroke / 5.0) as u32;
    let sorted = |band: &dyn Fn(usize) -> Grid| {
        let mut walls = shape::without_specks(band(INKED), scale.corridors(0.25) + 1);
        // Coarse cells cannot hold a doubt, so they shut whatever may be a crack.
        if is_coarse {
            walls = shape::grow(&walls, (super::NARROW / 2.0 * scale.corridor) as u32);
        }
        // JPEG blurs a mark's colour more than its tone, which leaves a dull rim.
        let vivid = has_marks.then(|| band(VIVID)).filter(|vivid| !vivid.is_empty()).map(|vivid| shape::grow(&vivid, rim));
        let marks = vivid.as_ref().map(|vivid| (shape::grow(vivid, 2) - &band(SOLID)) | vivid);
        let unmarked = marks.as_ref().map(|marks| !marks.clone());
        let walls = marks.iter().fold(walls, |walls, marks| walls - marks);
        let untouched = vivid.map(|vivid| !shape::grow(&(shape::grow(&vivid, 1) & &walls), 2 * side));
        [Some(!walls), unmarked, untouched, sure_wall.map(|plane| !band(plane))]
    };
    let [Some(clear), unmarked, untouched, not_solid] = shape::sampled(&inks, side, scale.corridors(1.0) + 2 * side + 8, sorted) else {
        return Ok(None);
    };
    drop::<Inks>(inks);
    Ok(Some(Ink {
        frame: source.frame(side),
        // A last cell whose middle lies outside the picture is neither clear nor marked.
        coloured: unmarked.map(|unmarked| !unmarked & &clear),
        touched: untouched.map(|untouched| !untouched),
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
