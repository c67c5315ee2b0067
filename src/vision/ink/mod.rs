//! The fast reader, for walls that are plainly ink on paper: a [`drawing`] or a dense, even [`scan`].

mod drawing;
mod marks;
mod outline;
mod polarity;
mod scan;

use std::sync::Arc;

use super::{
    Floor, Given, Layout, Plane, Reading, WallTest, ends::Found, in_cells, scale::Scale, source::Source,
};
use crate::{Grid, Result, Settings, Why, grid::Frame, shape};

/// Corridors under so many pixels wide are too fine for the net, and for doubts: every pixel counts as it stands.
const FINE_CORRIDOR: f32 = 4.5;

/// A gap under this share of a corridor may be a flaw.
const NARROW: f32 = 0.15;

/// The cells, sorted.
struct Ink {
    frame: Frame,
    /// No wall.
    clear: Arc<Grid>,
    /// The clear cells that may be wall after all.
    faint: Option<Grid>,
    /// The clear cells of a third colour.
    coloured: Option<Grid>,
    scale: Scale,
    light_walls: bool,
    /// Whether all but a few cells are plainly wall or floor.
    is_plain: bool,
    measured: Option<(WallTest, Plane)>,
}

/// The reading, if the picture has one of this kind, and whether it is good enough to do without the net.
pub(super) fn read(source: &Source, given: Given) -> Result<Option<(Reading, bool)>> {
    let settings = source.settings;
    let is_tuned = settings.neighborhood.is_some() || settings.wall_threshold.is_some();
    let drawn = if is_tuned && !source.picture.is_bilevel() { None } else { drawing::read(source, given)? };
    let mut ink = match drawn {
        Some(ink) => ink,
        None => match scan::read(source, is_tuned)? {
            Some(ink) => ink,
            None => return Ok(None),
        },
    };
    let (frame, scale) = (ink.frame, ink.scale);
    let given = in_cells(given, frame)?;
    let outline = outline::find(&ink.clear, source.area(frame), scale, given);
    // A scan's strokes may break, and slanted lines may miss each other by a pixel.
    let is_thin_and_slanted = outline.is_shaped() && frame.cell_size == 1 && scale.stroke < 2.5;
    let widest_crack = if ink.measured.is_some() || source.picture.is_lossy() {
        u32::MAX
    } else {
        2 * u32::from(is_thin_and_slanted)
    };
    let door = scale.corridors(NARROW).min(widest_crack);
    let weak = if door > 1 && !is_tuned {
        let cracks =
            Grid::clone(&ink.clear) - &shape::regrow(shape::fits(&ink.clear, door), &ink.clear, door);
        Some(ink.faint.iter().fold(cracks, |weak, faint| weak | faint))
    } else {
        ink.faint.take()
    };
    let weak = weak.map(|weak| weak & &outline.floor);
    let without = |open: Arc<Grid>, cells: &Grid| Arc::new(Arc::unwrap_or_clone(open) - cells);
    let sure = weak.iter().fold(outline.floor.clone(), without);
    let is_given = given.iter().all(Option::is_some);
    let openings = if is_given { Vec::new() } else { outline.openings(&ink.clear, &sure, scale) };
    let marks = marks::find(source, &ink, &outline, &openings)?;
    let is_fine = scale.corridor * (frame.cell_size as f32) < FINE_CORRIDOR;
    // A JPEG with a slanted or curved outline is more often a scan of an ink drawing than a program's work.
    let is_plain =
        ink.is_plain && !(source.picture.is_lossy() && ink.measured.is_none() && outline.is_shaped());
    let is_final = is_tuned || is_plain && (is_fine || outline.is_plain && marks.are_plain);
    if std::env::var("MFD").is_ok() {
        eprintln!("ink openings {openings:?} marks {:?}", marks.found);
    }
    if std::env::var("MFD").is_ok() {
        eprintln!(
            "ink {scale:?} cell {} light {} plain {} outline {} marks {} scan {}",
            frame.cell_size,
            ink.light_walls,
            ink.is_plain,
            outline.is_plain,
            marks.are_plain,
            ink.measured.is_some()
        );
    }

    let marked = ink.coloured.map(|coloured| coloured & &outline.floor);
    let open = marked.iter().fold(sure, without);
    let doubtful = [(Why::WallOrPassage, weak), (Why::Covered, marked.clone())];
    let doubtful = Vec::from_iter(doubtful.into_iter().filter_map(|(why, cells)| Some((why, cells?))));
    let is_by_ink = !is_tuned && !is_fine;
    // A centre may hold a letter or a blot, which is the net's to find.
    let found = Found::choose(marks.found, openings, outline.centre().filter(|_| !is_by_ink), scale.pitch());
    let floor = Floor {
        open,
        clear: ink.clear,
        doubtful: Arc::new(doubtful),
        marked: marked.map(Arc::new),
        reach: marks.reach,
        corridor: scale.corridor,
        found,
        is_by_ink,
        is_exact: true,
        unclear: None,
        is_literal: is_plain && ink.measured.is_none(),
    };
    let (test, contrast) = ink.measured.unzip();
    let used = Settings {
        neighborhood: test.map(|test| test.radius),
        wall_threshold: test.map(|test| test.threshold),
        invert: ink.light_walls,
        no_invert: false,
        ..*settings
    };
    Ok(Some((
        Reading { contrast: contrast.map(Arc::new), ..Reading::new(frame, Layout::Floor(floor), used) },
        is_final,
    )))
}

/// Whether faint cells are only the soft edges of walls, as opposed to ruling, watermarks or weak strokes.
fn hugs_the_walls(faint: &Grid, clear: &Grid, reach: u32) -> bool {
    const WALLS_A_STRAY: u64 = 50;
    let strays = (shape::shrink(clear, reach) & faint).count();
    WALLS_A_STRAY * strays <= clear.size().area() - clear.count()
}
