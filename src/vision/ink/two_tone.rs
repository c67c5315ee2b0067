//! Pictures of just two tones, which need no threshold and are read without loss.

use std::{collections::VecDeque, convert::Infallible, sync::Arc};

use super::{
    Ink,
    polarity::{self, Look},
};
use crate::{
    Grid, Rect, Settings,
    input::Cells,
    shape::{self, runs},
    vision::{
        Plane, border,
        scale::{Scale, scattered},
    },
};

/// Cells across a corridor when a one-bit picture is reduced.
const ACROSS: f32 = 8.0;

/// A picture drawn by a program stays one cell a pixel up to so many pixels.
const MOST_UNREDUCED: u64 = 20_000_000;

/// Reads a one-bit picture, in cells of the size returned.
pub(in crate::vision) fn from_pixels(
    light: Arc<Grid>,
    area: Rect,
    coarsest: u32,
    settings: &Settings,
) -> (Ink, u32) {
    let scale = measure(&light, area);
    let cell_sizes = [1, 1].map(std::cell::Cell::new);
    let Ok(ink) = polarity::choose(settings, Look::of_bits(&light, scale), |light_walls| {
        let open = if light_walls { Arc::new(!Grid::clone(&light)) } else { light.clone() };
        let scale = if light_walls { measure(&open, area) } else { scale };
        let ruled = is_ruled(&open);
        let coarsest = if ruled && open.size().area() <= MOST_UNREDUCED { 1 } else { coarsest };
        let wanted = scale.map_or(1, |scale| scale.corridors(1.0 / ACROSS)).clamp(1, coarsest);
        let safe = || if ruled && wanted > 1 { narrowest_gap(&open, 2 * wanted).div_ceil(2) } else { wanted };
        let side = settings.cell_size.unwrap_or_else(safe);
        cell_sizes[usize::from(light_walls)].set(side);
        let area = super::in_blocks(area, side);
        let (open, scale) = match side {
            1 => (open, scale),
            _ => {
                let blocks = shape::whole_blocks(&open, side);
                let scale = measure(&blocks, area);
                (Arc::new(blocks), scale)
            }
        };
        let is_bare = ruled && settings.crop.is_none() && border::is_one_rectangle(&open);
        Ok::<_, Infallible>(if is_bare {
            Ink::as_it_stands(open, scale)
        } else {
            Ink { ruled, ..Ink::new(open, scale, area, None) }
        })
    });
    let cell_size = cell_sizes[usize::from(ink.light_walls)].get();
    (ink, cell_size)
}

/// Reads cells whose pixels have two tones, apart from a few marks. `None` for any other picture.
pub(super) fn from_cells(cells: &Cells, area: Rect, settings: &Settings) -> Option<Ink> {
    let (dark, light) = tones(cells, area)?;
    // Whatever is not paper is ink, so that a wall in a third tone is not lost.
    let margin = (light - dark) / 8;
    let open = |light_walls| {
        let width = cells.size.width as usize;
        let paper = Plane::by_rows(cells.size, |y, row| {
            let extremes =
                cells.values[y as usize * width..].iter().zip(&cells.lightest[y as usize * width..]);
            for (paper, (cell, &lightest)) in row.iter_mut().zip(extremes) {
                *paper =
                    u8::from(if light_walls { lightest <= dark + margin } else { cell[3] >= light - margin });
            }
        });
        Arc::new(paper.above(0))
    };
    let on_light = open(false);
    let Ok(ink) =
        polarity::choose(settings, Look::of_bits(&on_light, measure(&on_light, area)), |light_walls| {
            let open = if light_walls { open(true) } else { on_light.clone() };
            Ok::<_, Infallible>(Ink {
                ruled: is_ruled(&open),
                ..Ink::new(open.clone(), measure(&open, area), area, None)
            })
        });
    Some(ink)
}

/// The dark and the light tone, if nearly every cell's extremes are one of two.
fn tones(cells: &Cells, area: Rect) -> Option<(u8, u8)> {
    const SAMPLES: usize = 4096;
    let mut counts = [0; 256];
    for index in scattered(area).take(SAMPLES).map(|cell| cells.size.index(cell)) {
        counts[usize::from(cells.values[index][3])] += 1;
        counts[usize::from(cells.lightest[index])] += 1;
    }
    let mut common: Vec<u8> = (0..=255).collect();
    common.sort_by_key(|&tone| std::cmp::Reverse(counts[usize::from(tone)]));
    let [first, second] = [common[0], common[1]].map(|tone| counts[usize::from(tone)]);
    let others = 2 * SAMPLES - first - second;
    let (dark, light) = (common[0].min(common[1]), common[0].max(common[1]));
    let clean = others <= second / 8 && others <= SAMPLES / 25 && light - dark >= 16;
    // Paper and a tinted floor are two tones as well, but the walls on them are far from both.
    let is_stray = |(cell, &lightest): (&[u8; 4], &u8)| {
        dark.saturating_sub(cell[3]).max(lightest.saturating_sub(light)) > light - dark
    };
    (clean && second > 0 && !cells.values.iter().zip(&cells.lightest).any(is_stray)).then_some((dark, light))
}

fn measure(open: &Grid, area: Rect) -> Option<Scale> {
    Scale::measure(open, area, |_| true)
}

/// Whether most rows that hold a wall repeat exactly, as they do in no scan.
fn is_ruled(open: &Grid) -> bool {
    let size = open.size();
    let rows = scattered(Rect { x: 0, y: 0, width: 1, height: size.height - 1 })
        .take(64.min(size.height as usize - 1));
    let walled: Vec<u32> = rows.map(|cell| cell.y).filter(|&y| !open.all(y, 0..size.width)).collect();
    3 * walled.iter().filter(|&&y| open.row(y) == open.row(y + 1)).count() > walled.len()
}

/// The shortest run of open cells between two walls, across or down, or `limit` if that is less.
fn narrowest_gap(open: &Grid, limit: u32) -> u32 {
    let (size, mut narrowest) = (open.size(), limit);
    // The rows at which some wall ended lately, with the columns where it did.
    let mut opened: VecDeque<(u32, Vec<u64>)> = VecDeque::new();
    for y in (1..size.height).filter(|&y| open.row(y) != open.row(y - 1)) {
        let between = runs(open.row(y)).filter(|run| run.start > 0 && run.end < size.width);
        narrowest = between.fold(narrowest, |narrowest, run| narrowest.min(run.len() as u32));
        opened.retain(|(since, _)| y - since < narrowest);
        let closes =
            |columns: &[u64]| columns.iter().zip(open.row(y)).any(|(opened, now)| opened & !now != 0);
        if let Some((since, _)) = opened.iter().rfind(|(_, columns)| closes(columns)) {
            narrowest = y - since;
        }
        opened.push_back((
            y,
            open.row(y).iter().zip(open.row(y - 1)).map(|(now, before)| now & !before).collect(),
        ));
    }
    narrowest
}
