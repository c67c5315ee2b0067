//! A scan, or a photo of a clean print. Its pixels are tested as they are decoded, and the rest is done on bits.

use std::{ops::Not, sync::Arc};

use super::{Ink, NARROW, Origin};
use crate::{
    Grid, Point, Rect, Result, Size,
    input::{InkTest, Inks},
    shape::{self, Components, Part, Touch},
    vision::{
        Given,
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

/// The tested pixels, and what a sample of them shows.
struct Survey {
    inks: Inks,
    light_walls: bool,
    scale: Scale,
    is_dense: bool,
    /// Whether most of the ink is solid.
    is_bold: bool,
    /// Whether some pixels are vivid, and too few to be walls or paper.
    has_marks: bool,
}

/// `None` unless the picture shows a dense maze, or bold lines.
pub(super) fn read(source: &Source, given: Given) -> Result<Option<Ink>> {
    source.survey()?;
    let mut survey = Survey::of(source, has_light_walls(source)?)?;
    // The ends stand on floor, and failing that the floor is the wider tone.
    let is_misled = |Survey { inks, scale, is_dense, .. }: &mut Survey| match given {
        [Some(start), Some(finish)] => {
            *is_dense && inks[INKED].get(start) && inks[INKED].get(finish) && scale.stroke > scale.corridor
        }
        _ => *is_dense && scale.stroke > 2.0 * scale.corridor,
    };
    if let Some(Survey { light_walls, .. }) =
        survey.take_if(|survey| source.settings.light_walls().is_none() && is_misled(survey))
    {
        survey = Survey::of(source, !light_walls)?;
    }
    Ok(survey.and_then(|survey| survey.in_cells(source)))
}

impl Survey {
    fn of(source: &Source, light_walls: bool) -> Result<Option<Self>> {
        let (inks, area) = (source.take_inks(light_walls)?, source.area(source.frame(1)));
        let count = |plane: &Grid| scattered(area).take(SAMPLES).filter(|&pixel| plane.get(pixel)).count();
        let Some(scale) = Scale::between(inks[INKED].size(), |pixel| inks[INKED].get(pixel), area) else {
            return Ok(None);
        };
        let (inked, is_dense) = (count(&inks[INKED]), (area.area() as f32).sqrt() > DENSE * scale.pitch());
        let (is_bold, has_marks) = (2 * count(&inks[SOLID]) >= inked, 8 * count(&inks[VIVID]) < inked);
        let fits = match is_dense {
            true => is_maze_all_over(&inks[INKED], area, scale),
            false => is_bold && 2.0 * scale.stroke < scale.corridor,
        };
        let has_marks = has_marks && !inks[VIVID].is_empty();
        Ok(fits.then_some(Self { inks, light_walls, scale, is_dense, is_bold, has_marks }))
    }

    /// Clears away the specks, lifts the marks off the walls, and reduces the pixels to cells.
    fn in_cells(self, source: &Source) -> Option<Ink> {
        let Self { inks, light_walls, scale, is_dense, is_bold, has_marks } = self;
        let [coarsest, closest] =
            ACROSS.map(|across| ((scale.pitch() / across).min(scale.corridor / 2.0) as u32).max(1));
        let useful = (source.area(source.frame(1)).area() / FEW_CELLS).isqrt() as u32;
        let own = if source.is_close { closest } else { useful.clamp(closest, coarsest) };
        let (side, is_coarse) = source.settings.cell_size.map_or((own, own > closest), |side| (side, false));
        let sure_wall = (!(is_dense && is_coarse)).then_some(if is_bold { SOLID } else { FIRM });

        let sorted = |band: &dyn Fn(usize) -> Grid| {
            let mut walls = shape::without_specks(band(INKED), scale.corridors(0.25) + 1);
            // Coarse cells cannot hold a doubt, so they shut whatever may be a crack.
            if is_coarse {
                walls = shape::grow(&walls, (NARROW / 2.0 * scale.corridor) as u32);
            }
            // JPEG blurs a mark's colour more than its tone, which leaves a dull rim.
            let vivid = has_marks.then(|| band(VIVID)).filter(|vivid| !vivid.is_empty());
            let vivid = vivid.map(|vivid| shape::grow(&vivid, (scale.stroke / 5.0) as u32));
            let marks = vivid.as_ref().map(|vivid| (shape::grow(vivid, 2) - &band(SOLID)) | vivid);
            let walls = marks.iter().fold(walls, |walls, marks| walls - marks);
            let touched = vivid.map(|vivid| shape::grow(&(shape::grow(&vivid, 1) & &walls), 2 * side));
            [Some(walls), marks, touched, sure_wall.map(band)].map(|plane| plane.map(Grid::not))
        };
        let reach = scale.corridors(1.0) + 2 * side + 8;
        let [clear, unmarked, untouched, not_sure_wall] = shape::sampled(&inks, side, reach, sorted);
        let clear = clear?;
        Some(Ink {
            frame: source.frame(side),
            coloured: unmarked.map(|unmarked| !unmarked & &clear),
            touched: untouched.map(Grid::not),
            origin: Origin::Scan { is_dense, is_coarse, pale: not_sure_wall.map(|cells| cells - &clear) },
            clear: Arc::new(clear),
            faint: None,
            scale: Scale {
                corridor: scale.corridor / side as f32,
                stroke: (scale.stroke / side as f32).max(1.0),
            },
            light_walls: Some(light_walls),
            is_plain: true,
        })
    }
}

/// Ink covers less than half of a maze, so the paper's tone is the middle one.
pub(super) fn has_light_walls(source: &Source) -> Result<bool> {
    let cells = source.first_look()?;
    let tone =
        |cell| cells.values[cells.size.index(cell)].iter().map(|&channel| u32::from(channel)).sum::<u32>();
    let mut tones =
        Vec::from_iter(scattered(source.area(source.frame(cells.cell_size))).take(SAMPLES).map(tone));
    tones.sort_unstable();
    let is_mostly_dark =
        2 * tones[SAMPLES / 2] < (6 * 128).min(tones[SAMPLES / 20] + tones[SAMPLES - SAMPLES / 20]);
    Ok(source.settings.light_walls().unwrap_or(is_mostly_dark))
}

/// Whether both ink and floor run on for several pitches and leave few crumbs, in most places. Text, grain, grids and
/// hatching do not.
pub(super) fn is_maze_all_over(inked: &Grid, area: Rect, scale: Scale) -> bool {
    const PLACES: usize = 7;
    /// For each square of a pitch.
    const CRUMBS: f32 = 0.06;
    let (pitch, whole) = (scale.pitch(), Rect::of(inked.size()));
    let runs_on = |cells: &Grid| {
        let pieces = Components::of(cells, Touch::Sides);
        let turns = |bounds: Rect| bounds.width.min(bounds.height) as f32 > 2.0 * pitch;
        let long: u64 = pieces.parts.iter().filter(|part| turns(part.bounds)).map(|part| part.area).sum();
        let is_crumb =
            |part: &&Part| (part.extent() as f32) < pitch && !part.bounds.reaches_edge(cells.size());
        let crumbs = pieces.parts.iter().filter(is_crumb).count() as f32;
        3 * long > 2 * cells.count() && crumbs * pitch * pitch < CRUMBS * cells.size().area() as f32
    };
    let is_maze = |&middle: &Point| {
        let Rect { x, y, width, height } =
            Rect::spanning(middle, middle).widened((12.0 * pitch) as u32, whole);
        let patch = inked.part(Point::new(x / 64 * 64, y), Size::new(width, height));
        let scale = Scale::between(patch.size(), |pixel| patch.get(pixel), Rect::of(patch.size()));
        scale.is_some_and(|scale| (scale.pitch() / pitch).ln().abs() < 0.3)
            && runs_on(&patch)
            && runs_on(&!patch)
    };
    let places = scattered(area).take(SAMPLES).filter(|&pixel| inked.get(pixel)).take(PLACES);
    places.filter(is_maze).nth(PLACES / 2).is_some()
}
