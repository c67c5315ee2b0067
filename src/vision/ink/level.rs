//! The contrast from which a stroke is a wall. It is chosen from the picture, never from a route.

use crate::{
    Grid,
    shape::{Components, Hull, Touch},
    vision::Plane,
};

/// Less contrast than this is never a wall.
pub(super) const FAINTEST: u8 = 8;

/// Cells that a histogram is taken from.
pub(super) const SAMPLES: usize = 12_000;

/// The ratio between one level of the ladder and the next.
const RUNG: f32 = 1.3;

/// A level that adds less ink than this is taken to be like the one before.
const SAME_INK_PERCENT: u64 = 106;

/// Levels with this share of the best soundness are as good as the best.
const PLATEAU: f32 = 0.8;

/// What is so many times fainter than the edge of a bold stroke is a wall only if the maze needs it to be.
const WATERMARK: u8 = 3;

/// How much sounder the maze must be with such faint strokes than without.
const FAINT_HANDICAP: f32 = 1.5;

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

/// How the ink inside the sample hangs together at one level.
#[derive(Clone, Copy)]
struct Trial {
    level: u8,
    length: f32,
    /// The length of the strokes for each flaw: greatest when walls are whole and nothing else shows.
    soundness: f32,
    /// So many specks that no lower level can be better.
    is_noise: bool,
}

/// Tries a ladder of levels. Too high a level breaks walls into pieces. Too low a level adds specks, or
/// ruled lines that cut the corridors into rooms. Between them lies a plateau, and the level is low on it.
pub(super) fn choose(contrast: &Plane, strokes: &Grid, sample: &Hull, bold: u8) -> u8 {
    let inside = sample.to_grid(contrast.size);
    let strokes = strokes.clone() & &inside;
    let levels = std::iter::successors(Some(f32::from(bold) * RUNG), |level| Some(level / RUNG));

    let outline = 2.0 * (sample.bounds().width + sample.bounds().height) as f32;
    let (mut trials, mut tried, mut has_inner_walls) = (Vec::<Trial>::new(), 0, false);
    for level in levels.map(|level| level as u8).take_while(|&level| level >= FAINTEST) {
        let ink = contrast.above(level) & &strokes;
        let count = ink.count();
        let trial = match trials.last() {
            Some(last) if last.is_noise && has_inner_walls => break,
            Some(&last) if 100 * count < SAME_INK_PERCENT * tried => Trial { level, ..last },
            _ => {
                tried = count;
                try_level(level, &ink, &inside)
            }
        };
        // Faint inner walls also begin as specks, so specks end the ladder only once such walls were seen.
        has_inner_walls |= !trial.is_noise && trial.length > 4.0 * outline;
        trials.push(trial);
    }
    let is_faint = |level: u8| level < bold / WATERMARK;
    let merit = |trial: &Trial| trial.soundness / if is_faint(trial.level) { FAINT_HANDICAP } else { 1.0 };
    let Some(best) = (0..trials.len()).max_by(|&a, &b| merit(&trials[a]).total_cmp(&merit(&trials[b])))
    else {
        return bold;
    };
    let level_with = |trial: &&Trial| trial.soundness >= PLATEAU * trials[best].soundness;
    let top = best + 1 - trials[..=best].iter().rev().take_while(level_with).count();
    let plateau: Vec<u8> = trials[top..].iter().take_while(level_with).map(|trial| trial.level).collect();
    // The last rung is next to whatever ends the plateau.
    let safe = &plateau[..plateau.len() - usize::from(plateau.len() > 2)];
    safe.iter().copied().rfind(|&level| !is_faint(level)).unwrap_or(safe[safe.len() / 2])
}

fn try_level(level: u8, ink: &Grid, inside: &Grid) -> Trial {
    const SPECK: u32 = 4;
    const LONG: u32 = 12;
    const ROOM: u64 = 16;
    // What any maze has at any level: islands, sealed corners, letters.
    const USUAL_FLAWS: f32 = 25.0;
    let (strokes, rooms) = rayon::join(
        || Components::of(ink, Touch::Corners).parts,
        || Components::of(&(inside.clone() - ink), Touch::Sides).parts,
    );
    let length =
        strokes.iter().filter(|part| part.extent() > LONG).map(|part| part.perimeter).sum::<u64>() as f32;
    let specks = strokes.iter().filter(|part| part.extent() <= SPECK).count() as f32;
    let pieces = strokes.len() as f32 - specks;
    let pinholes = rooms.iter().filter(|part| part.area < ROOM).count() as f32;
    let rooms = rooms.len() as f32 - pinholes;
    let flaws = USUAL_FLAWS + pieces + 2.0 * rooms + specks / 10.0 + pinholes / 4.0;
    Trial { level, length, soundness: length / flaws, is_noise: specks > 300.0 && 25.0 * specks > length }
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
