//! The learned reader: the net finds the [`site`], looks at it at several scales, and the pixels [`check`] what it saw.

mod check;
mod field;
mod look;
mod peaks;
mod site;

use std::sync::Arc;

use field::Field;
use look::{Look, View, in_field};
use site::Site;

use super::{Floor, Given, Layout, Plane, Reading, border, source::Source};
use crate::{
    Grid, Point, Rect, Result, Settings, Why,
    grid::Frame,
    shape::{self, Components, Touch},
};

/// Pitches, in a look's pixels: for the whole maze, and then for its walls.
const DISTANT: f32 = 12.0;
const CLOSE: [(f32, f32); 4] = [(16.0, 128.0), (22.0, 208.0), (30.0, 320.0), (19.0, 160.0)];

/// Pixels that the close looks share. A dense maze gets one, of at most [`LARGEST_LOOK`].
const BUDGET: f32 = 1.0e6;
const LARGEST_LOOK: f32 = 4.0e6;

/// The logit from which floor is sure, and below minus which a wall is.
const SURE: f32 = 1.0;

/// Ink counts against floor from this share of a wall's, and its lack against a wall from half of that.
const INKED: f32 = 0.5;

/// What a whole wall's worth of ink counts for, in logits.
const PIXELS_SAY: f32 = 10.0;

/// If more than this share of the maze is neither floor nor wall to the net, nothing that it saw is sure.
const UNCLEAR: f32 = 0.25;

pub(crate) fn knob(name: &str, default: f32) -> f32 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

/// `None` if the net sees no maze, or one too dense for it.
pub(super) fn read(source: &Source, given: Given, by_ink: Option<&Reading>) -> Result<Option<Reading>> {
    let drawing =
        by_ink.and_then(|reading| Some((reading, reading.floor().filter(|floor| floor.is_literal)?)));
    let Some(mut site) = Site::find(source, given)? else { return Ok(None) };
    if site.extent() * DISTANT * DISTANT > LARGEST_LOOK {
        return Ok(None);
    }
    let negative = source.settings.light_walls().map_or_else(|| site.has_light_walls(source, given), Ok)?;
    let drawing = drawing.filter(|(reading, _)| reading.used.invert == negative);
    let look = |site: &Site, (pitch, least_side): (f32, f32), turned: bool| {
        let zoom = site.zoom(pitch, least_side);
        Look::take(
            &*source.cells_for(zoom)?,
            View { window: site.window, zoom, negative, turned },
            source.job,
        )
    };
    let limits = source.area(source.frame(1));
    let mut looks = Vec::new();
    // A probe may have seen only part of the maze, or misjudged its pitch.
    for _ in (0..3).filter(|_| true) {
        if site.extent() * DISTANT * DISTANT > BUDGET / 2.0 {
            break;
        }
        let distant = look(&site, (DISTANT, knob("S0", 96.0)), false)?;
        let Some(seen) = Site::seen_in(&distant, limits, given) else { return Ok(None) };
        if std::env::var("MFD").is_ok() {
            eprintln!("distant {seen:?}");
        }
        let is_whole = site.window.widened(seen.pitch as u32, limits).covers(seen.window);
        if is_whole && (seen.pitch / site.pitch).ln().abs() < 0.3 {
            (site.pitch, looks) = (seen.pitch, vec![distant]);
            break;
        }
        site = seen;
    }
    let (first_close, mut left) = (looks.len(), BUDGET / site.extent());
    for (index, (pitch, least_side)) in CLOSE.into_iter().enumerate() {
        left -= pitch * pitch;
        if index == 0 || left > 0.0 {
            looks.push(look(
                &site,
                (
                    pitch.min((LARGEST_LOOK / 2.0 / site.extent()).sqrt().max(DISTANT)),
                    least_side * knob("S1", 1.0),
                ),
                index % 2 == 0,
            )?);
        }
    }
    looks[first_close..].sort_by_key(|look| look.floor.size.area());
    let sharpest = looks[looks.len() - 1].zoom();
    let frame = source.frame(source.settings.cell_size.unwrap_or(source.cells_for(sharpest)?.cell_size));
    let frame = drawing.map_or(frame, |(reading, _)| reading.frame);
    let (floor, contrast) =
        floor(&looks, first_close, site, given, frame, negative, drawing.map(|(_, floor)| floor));
    let used = Settings { invert: negative, no_invert: false, ..*source.settings };
    Ok(floor.open.bounds().map(|_| Reading {
        contrast: Some(Arc::new(contrast)),
        ..Reading::new(frame, Layout::Floor(floor.clone()), used)
    }))
}

/// What the looks agree on, checked against the pixels of the last and closest, and laid on the cells.
fn floor(
    looks: &[Look],
    first_close: usize,
    site: Site,
    given: Given,
    frame: Frame,
    negative: bool,
    drawing: Option<&Floor>,
) -> (Floor, Plane) {
    let (close, last) = (&looks[first_close..], &looks[looks.len() - 1]);
    let (size, coarse, pitch) = (last.floor.size, last.body.size, site.pitch * last.zoom());
    let pitches = |count: f32| (count * pitch).round() as u32;
    let mean = |looks: &[Look], field: fn(&Look) -> &Field| {
        Field::mean(looks.iter().map(field), coarse).resized(size)
    };
    let wide = &looks[..looks.len().min(2)];
    let body = site::body(&mean(wide, |look| &look.body).above(0.0), site.window, given, pitches(1.0));
    let (deep, near) = (shape::shrink(&body, pitches(0.6)), shape::grow(&body, pitches(0.5)));
    let is_in = |grid: &Grid, at: usize| grid.get(Point::new(at as u32 % size.width, at as u32 / size.width));

    // A close look takes a wide room for the outside. Well within the maze, floor competes with wall alone.
    let floors = Vec::from_iter(close.iter().map(|look| look.floor.resized(size)));
    let (seen, outside) = (Field::mean(&floors, size), mean(close, |look| &look.outside));
    let (spread, discord) = (Field::spread(&floors, &seen), knob("K", 0.0));
    let floor = Field::of(size, |at| {
        seen.values[at] + if outside.values[at] > 0.0 && is_in(&deep, at) { outside.values[at] } else { 0.0 }
    });
    let flags = |test: &(dyn Fn(usize) -> bool + Sync)| Field::of(size, |at| f32::from(u8::from(test(at))));
    let is_wall = flags(&|at| floor.values[at] < -2.0 * SURE && outside.values[at] < 0.0);
    let ink = check::ink(&last.colours, &flags(&|at| floor.values[at] > 2.0 * SURE), &is_wall, pitch);
    let (sure_level, inked, say, bare, say2) = (
        knob("SURE", SURE),
        knob("INKED", INKED),
        knob("SAY", PIXELS_SAY),
        knob("BARE", INKED / 2.0),
        knob("SAY2", PIXELS_SAY),
    );
    let sure = Field::of(size, |at| {
        floor.values[at] - discord * spread.values[at] - say * (ink.values[at] - inked).max(0.0)
    })
    .above(sure_level);
    let maybe = Field::of(size, |at| floor.values[at] + say2 * (bare - ink.values[at]).clamp(0.0, bare))
        .above(-knob("SURE2", SURE));
    let (likely, drawn) = (floor.above(0.0) & &near, ink.above(INKED));
    let seen_things = looks
        .iter()
        .fold(Grid::new(coarse), |all, look| all | &look.hidden.resized(coarse).above(knob("HID", 1.0)));
    let seen_things = Field::of(coarse, |at| {
        f32::from(u8::from(seen_things.get(Point::new(at as u32 % coarse.width, at as u32 / coarse.width))))
    })
    .resized(size)
    .above(0.25);
    let things = Components::of(
        &((check::things(&last.colours, &(near.clone() - &(drawn.clone() - &likely)), pitch) | &seen_things)
            & &near),
        Touch::Sides,
    );
    let hidden = things.select(|label, part| {
        drawing.is_none() && part.extent() > pitches(2.5) && things.cells_of(label).any(|cell| deep.get(cell))
    });
    // Whatever the net says, the maze ends where its walls do.
    let mut strokes = (drawn.clone() & &near) - &likely;
    border::outline(Rect::of(size))
        .into_iter()
        .filter(|&pixel| body.get(pixel))
        .for_each(|pixel| strokes.set(pixel, true));
    let (flanked, fenced) = (
        shape::close(&strokes, pitches(knob("FLANK", 0.8))),
        shape::filled(&shape::close(&strokes, pitches(knob("FENCE", 1.5)))),
    );
    let unwalled = outside.above(0.0) - &drawn;
    // A long corridor along the outer wall looks like a margin. A true margin is firmly outside somewhere.
    let lane = (floor.above(-knob("LANE", 3.0)) & &outside.above(SURE)) - &ink.above(bare);
    let sure =
        shape::grow(&shape::shrink(&(lane.clone() | &sure), pitches(0.12)), pitches(0.12)) & &lane & &flanked
            | &(sure & &(fenced | &deep));

    // A camera's sharpening opens a hair of a gap where a faint wall meets a bold one.
    let hair = pitches(knob("HAIR", 0.1)).max(2);
    let without_hairs = |grid: Grid| shape::regrow(shape::fits(&grid, hair), &grid, hair);
    let (sure, maybe) = (without_hairs(sure), without_hairs(maybe & &body | &likely));
    let undecided = (floor.above(-2.0 * SURE) - &floor.above(2.0 * SURE)) & &deep;
    let is_unclear =
        drawing.is_none() && undecided.count() as f32 > knob("UNC", UNCLEAR) * deep.count() as f32;
    if std::env::var("MFT").is_ok() {
        eprintln!("undecided {:.3}", undecided.count() as f32 / deep.count() as f32);
    }
    if std::env::var("MFD").is_ok() {
        eprintln!(
            "trust {:.3} spread {:.2}",
            ((floor.above(-2.0) - &floor.above(2.0)) & &body).count() as f32 / body.count() as f32,
            body.ones().map(|at| spread.at(at)).sum::<f32>() / body.count() as f32
        );
    }

    let cells = |grid: Grid| on_cells(&grid, site.window, frame, false);
    let corridor = site.pitch / frame.cell_size as f32;
    let mut sure = cells((sure & &near) - &hidden);
    if let Some(drawing) = drawing {
        let plain = drawing.doubtful.iter().fold(cells(deep.clone()), |plain, (_, cells)| plain - cells);
        sure = (sure | &plain) & &drawing.clear;
    }
    let pieces = Components::of(&sure, Touch::Sides);
    // Specks of floor are dropped, and so are slivers along the outside of the outer wall.
    let within = cells(deep.clone());
    let open = pieces.select(|label, part| {
        let squares = part.area as f32 / (corridor * corridor);
        squares > 4.0 || squares > 0.25 && pieces.cells_of(label).any(|cell| within.get(cell))
    });
    // Beside the maze only ink stops an end, and further out nothing does.
    let walls = (deep - &unwalled | &(drawn & &near)) - &likely;
    let clear = on_cells(&!walls, site.window, frame, true) | &open;
    let marked = cells(likely.clone() - &hidden) - &open;
    let doubtful = vec![
        (Why::Covered, cells(hidden)),
        (Why::Outline, cells(unwalled & &shape::shrink(&body, pitches(0.25)))),
        (Why::WallOrPassage, cells(maybe)),
    ];
    let found = peaks::find(looks, &open, &clear, &cells(body), site, frame, negative);
    let contrast = Plane::by_rows(frame.cells(), |y, row| {
        for (x, contrast) in
            (0..).zip(row).filter(|(x, _)| site.window.holds(frame.centre(Point::new(*x, y))))
        {
            *contrast = (ink.at(in_field(frame.centre(Point::new(x, y)), site.window, size)) * 160.0) as u8;
        }
    });
    let floor = Floor {
        open: Arc::new(open),
        clear: Arc::new(clear),
        doubtful: Arc::new(doubtful),
        marked: Some(Arc::new(marked)),
        reach: (corridor * 0.75) as u32,
        corridor,
        found,
        is_by_ink: false,
        is_exact: false,
        unclear: is_unclear.then(|| middle_of_largest(&cells(undecided))).flatten(),
        is_literal: false,
    };
    (floor, contrast)
}

fn middle_of_largest(cells: &Grid) -> Option<Point> {
    let pieces = Components::of(cells, Touch::Sides);
    let largest = *pieces.meant(std::iter::empty(), 0).first()?;
    pieces.cells_of(largest).nth(pieces.parts[largest].area as usize / 2)
}

/// The cells where all of `grid`, which covers `window`, is set. Cells outside the window are `beyond`.
///
/// A cell wider than two places asks only the two at its middle, or narrow corridors would close.
fn on_cells(grid: &Grid, window: Rect, frame: Frame, beyond: bool) -> Grid {
    let places = |cell: u32, from: u32, pixels: u32, count: u32| {
        let zoom = count as f32 / pixels as f32;
        let middle = ((cell as f32 + 0.5) * frame.cell_size as f32 - from as f32) * zoom;
        let reach = ((frame.cell_size as f32 * zoom - 1.0) / 2.0).clamp(0.0, 0.5);
        [middle - reach, middle + reach].map(|place| (place as u32).min(count - 1))
    };
    let (area, size) = (window.in_blocks(frame.cell_size), grid.size());
    let mut cells = if beyond { !Grid::rectangle(frame.cells(), area) } else { Grid::new(frame.cells()) };
    let columns =
        Vec::from_iter((area.x..area.x + area.width).map(|x| places(x, window.x, window.width, size.width)));
    for y in area.y..area.y + area.height {
        let [above, below] = places(y, window.y, window.height, size.height).map(|y| grid.row(y));
        let (is_set, row) =
            (|x: u32| (above[x as usize / 64] & below[x as usize / 64]) >> (x % 64) & 1, cells.row_mut(y));
        for (x, &[left, right]) in (area.x as usize..).zip(&columns) {
            row[x / 64] |= (is_set(left) & is_set(right)) << (x % 64);
        }
    }
    cells
}
