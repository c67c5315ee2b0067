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
    let Some(ink) = drawn.map_or_else(|| scan::read(source, is_tuned), |ink| Ok(Some(ink)))? else {
        return Ok(None);
    };
    let (frame, scale, given) = (ink.frame, ink.scale, in_cells(given, ink.frame)?);
    let (is_scan, is_lossy) = (ink.measured.is_some(), source.picture.is_lossy());
    let outline = outline::find(&ink.clear, source.area(frame), scale, given);

    // Scanned strokes may break, and thin slanted lines may miss each other by a pixel.
    let may_miss = outline.is_shaped() && frame.cell_size == 1 && scale.stroke < FINE_CORRIDOR / 2.0;
    let door =
        scale.corridors(NARROW).min(if is_scan || is_lossy { u32::MAX } else { 2 * u32::from(may_miss) });
    let weak = ink.weak(if is_tuned { 0 } else { door }).map(|weak| weak & &outline.floor);
    let without = |open: Arc<Grid>, cells: &Grid| Arc::new(Arc::unwrap_or_clone(open) - cells);
    let sure = weak.iter().fold(outline.floor.clone(), without);

    let is_given = given.iter().all(Option::is_some);
    let openings = if is_given { Vec::new() } else { outline.openings(&ink.clear, &sure, scale) };
    let marks = marks::find(source, &ink, &outline, &openings)?;
    // A JPEG with a slanted or curved outline is more often a scan of an ink drawing than a program's work.
    let is_fine = scale.corridor * (frame.cell_size as f32) < FINE_CORRIDOR;
    let is_plain = ink.is_plain && (is_scan || is_fine || !is_lossy || !outline.is_shaped());
    let is_final = is_tuned
        || is_plain && (is_fine || outline.is_plain && (marks.are_plain || outline.centre().is_none()));
    if std::env::var("MFD").is_ok() {
        eprintln!(
            "ink {scale:?} {openings:?} {:?} cell {} light {} plain {} outline {} marks {} scan {is_scan}",
            marks.found, frame.cell_size, ink.light_walls, ink.is_plain, outline.is_plain, marks.are_plain
        );
    }

    let marked = ink.coloured.map(|coloured| coloured & &outline.floor);
    let doubtful = [(Why::Covered, marked.clone()), (Why::WallOrPassage, weak)];
    let is_by_ink = !is_tuned && !is_fine;
    let floor = Floor {
        open: marked.iter().fold(sure, without),
        clear: ink.clear,
        doubtful: Arc::new(doubtful.into_iter().filter_map(|(why, cells)| Some((why, cells?))).collect()),
        marked: marked.map(Arc::new),
        reach: marks.reach,
        corridor: scale.corridor,
        // A letter or a blot may stand elsewhere than the centre, and is the net's to find.
        found: Found::choose(marks.found, openings, outline.centre().filter(|_| !is_by_ink), scale.pitch()),
        unclear: (!is_tuned && !ink.is_plain).then(|| source.area(frame).centre()),
        is_by_ink,
        is_literal: is_plain && !is_scan,
    };
    let (test, contrast) = ink.measured.unzip();
    let used = Settings {
        neighborhood: test.map(|test| test.radius),
        wall_threshold: test.map(|test| test.threshold),
        invert: ink.light_walls,
        no_invert: false,
        ..*settings
    };
    let reading = Reading::new(frame, Layout::Floor(floor), used);
    Ok(Some((Reading { contrast: contrast.map(Arc::new), ..reading }, is_final)))
}

impl Ink {
    /// The clear cells that are faint, or lie in a gap narrower than `door`.
    fn weak(&self, door: u32) -> Option<Grid> {
        let cracks =
            || Grid::clone(&self.clear) - &shape::regrow(shape::fits(&self.clear, door), &self.clear, door);
        (door > 1).then(cracks).into_iter().chain(self.faint.clone()).reduce(|weak, more| weak | &more)
    }
}

/// Whether faint cells are only the soft edges of walls, as opposed to ruling, watermarks or weak strokes.
fn hugs_the_walls(faint: &Grid, clear: &Grid, reach: u32) -> bool {
    const WALLS_A_STRAY: u64 = 50;
    let strays = (shape::shrink(clear, reach) & faint).count();
    WALLS_A_STRAY * strays <= clear.size().area() - clear.count()
}
