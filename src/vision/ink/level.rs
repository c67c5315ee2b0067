//! The contrast from which a stroke is a wall. It is chosen from the picture, never from a route.

use rayon::prelude::*;

use crate::{
    Grid,
    shape::{Components, Hull, Touch},
    vision::{Plane, scale::Scale},
};

/// Less contrast than this is never a wall.
const FAINTEST: u8 = 8;

/// The level that best splits the values in two.
pub(super) fn otsu(values: impl Iterator<Item = u8>) -> u8 {
    let mut counts = [0.0f64; 256];
    values.for_each(|value| counts[usize::from(value)] += 1.0);
    let (all, total) =
        (counts.iter().sum::<f64>(), (0..256).map(|value| value as f64 * counts[value]).sum::<f64>());
    let (mut below, mut sum, mut best) = (0.0, 0.0, (0.0, 0.0));
    for (value, count) in counts.iter().enumerate() {
        (below, sum) = (below + count, sum + value as f64 * count);
        let (low, high) = (sum / below, (total - sum) / (all - below));
        let between = below * (all - below) * (high - low).powi(2);
        if between > best.0 && between.is_finite() {
            best = (between, (low + high) / 2.0);
        }
    }
    (best.1 as u8).max(FAINTEST)
}

#[derive(Debug)]
struct Trial {
    level: u8,
    length: u64,
    specks: usize,
    pieces: usize,
    rooms: usize,
    joined: f32,
}

pub(super) fn choose(contrast: &Plane, strokes: &Grid, sample: &Hull, scale: Scale) -> u8 {
    let inside = sample.to_grid(contrast.size);
    let bold = otsu(
        crate::vision::scale::scattered(sample.bounds())
            .take(20000)
            .filter(|&cell| inside.get(cell))
            .map(|cell| contrast.at(cell)),
    );
    let levels: Vec<u8> = std::iter::successors(Some(f32::from(bold) * 1.3), |level| Some(level / 1.3))
        .map(|level| level as u8)
        .take_while(|&level| level >= FAINTEST)
        .collect();
    let trials: Vec<Trial> = levels
        .par_iter()
        .map(|&level| {
            let ink = contrast.above(level) & strokes & &inside;
            let found = Components::of(&ink, Touch::Corners);
            let open = Components::of(&(inside.clone() - &ink), Touch::Sides);
            let mut areas: Vec<u64> = open.parts.iter().map(|part| part.area).collect();
            areas.sort_unstable_by(|a, b| b.cmp(a));
            let total: u64 = areas.iter().sum();
            Trial {
                level,
                length: found.parts.iter().filter(|part| part.extent() > 12).map(|part| part.perimeter).sum(),
                specks: found.parts.iter().filter(|part| part.extent() <= 4).count(),
                pieces: found.parts.iter().filter(|part| part.extent() > 4).count(),
                rooms: areas.iter().filter(|&&area| area >= 16).count(),
                joined: areas.iter().take(2).sum::<u64>() as f32 / total as f32,
            }
        })
        .collect();
    debug!("{scale:?} bold {bold} {:?}", sample.bounds());
    for t in &trials {
        debug!(
            "  {:3} len {:6} sp {:5} pc {:4} rm {:4} j {:.2}",
            t.level, t.length, t.specks, t.pieces, t.rooms, t.joined
        );
    }
    bold / 2
}

/// Whether each part has a cell with clearly more contrast than `level`.
pub(super) fn strong_parts(found: &Components, contrast: &Plane, level: u8) -> Vec<bool> {
    let mut strong = vec![false; found.parts.len()];
    for (y, columns, label) in found.spans() {
        let cells = &contrast.row(y)[columns.start as usize..columns.end as usize];
        strong[label] = strong[label] || cells.iter().any(|&value| value >= level.saturating_mul(2));
    }
    strong
}
