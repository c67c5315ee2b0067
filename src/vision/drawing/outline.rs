//! Finds the mazes among everything else that is drawn, and puts a fence round each.

use std::cmp::Reverse;

use super::{clusters::Clusters, fence::Fence, strokes};
use crate::{
    Grid, Rect,
    shape::{Components, Hull, Touch},
    vision::scale::Scale,
};

/// How many strokes may start a maze.
const MOST_SEEDS: usize = 8;

/// Ink, sorted into mazes.
#[derive(Clone)]
pub(in crate::vision) struct Outlined {
    pub ink: Grid,
    /// The part of the ink that is letters, rings and arrows, which narrow no corridor.
    pub glyphs: Grid,
    pub scale: Scale,
    /// The likeliest maze first.
    pub fences: Vec<Fence>,
}

impl Outlined {
    pub fn find(ink: Grid, rough: Scale, sample: Option<&Hull>) -> Self {
        let found = Components::of(&ink, Touch::Corners);
        let shortest = rough.corridors(1.0).min(ink.size().width.max(ink.size().height) / 12);
        let long = !found.select(|_, part| part.extent() >= shortest);
        let fences_at = |scale| fences(Clusters::new(&found, strokes::ranked(&found, scale, sample), scale));
        // The rough scale may be that of a margin, and the first stroke may be clip art.
        let strokes = strokes::ranked(&found, rough, sample);
        let among_walls = strokes
            .first()
            .and_then(|first| Scale::measure(&long, first.hull.bounds(), |cell| first.hull.contains(cell)));
        let (assumed, fences) = match among_walls {
            Some(scale) if scale.corridor < rough.corridor && !scale.is_like(rough) => {
                (scale, fences_at(scale))
            }
            _ => (rough, fences(Clusters::new(&found, strokes, rough))),
        };
        let within =
            |fence: &Fence| Scale::measure(&long, fence.inside.bounds()?, |cell| fence.inside.get(cell));
        let scale = fences.first().and_then(within).unwrap_or(assumed);
        let fences = if scale.is_like(assumed) { fences } else { fences_at(scale) };
        let glyphs = glyphs(&found, fences.first(), scale);
        Self { ink, glyphs, scale, fences }
    }

    /// How many ways lead into the likeliest maze. `None` if it has no outer wall.
    pub fn ways_in(&self) -> Option<usize> {
        self.fences.first()?.ways_in(&self.ink, self.scale)
    }
}

/// The likeliest maze first, and no scraps.
fn fences(mut clusters: Clusters) -> Vec<Fence> {
    let mut fences: Vec<Fence> = Vec::new();
    for _ in 0..MOST_SEEDS {
        let best = fences.iter().map(|fence| fence.frontage).max().unwrap_or(0);
        // What runs round a maze without being part of it is a frame, or the edge of the page.
        let is_setting = |outer: &Fence| {
            fences
                .iter()
                .any(|inner| inner.is_intricate() && (inner.inside.clone() - &outer.inside).count() == 0)
        };
        let next = clusters.claim_next(best / 4).filter(|fence| fence.frontage > 0 && !is_setting(fence));
        fences.extend(next);
    }
    fences.sort_by_cached_key(|fence| Reverse(fence.likelihood()));
    let best = fences.first().map_or(0, |fence| fence.frontage);
    fences.retain(|fence| 4 * fence.frontage >= best);
    fences
}

/// Free-standing shapes that are round like a letter, or that stick out of the fence like an arrow.
fn glyphs(found: &Components, fence: Option<&Fence>, scale: Scale) -> Grid {
    let smallest = scale.corridors(0.35).max(scale.strokes(2.0));
    found.select(|label, part| {
        let (extent, Rect { width, height, .. }) = (part.extent(), part.bounds);
        if !(smallest..=scale.corridors(4.0)).contains(&extent) {
            return false;
        }
        // A corner broken off a wall is neither filled nor longer than the way round its bounds.
        let round = || {
            2 * part.area >= u64::from(width * height)
                || 10 * part.perimeter >= 34 * u64::from(width + height)
        };
        let straddles = |fence: &Fence| {
            let inside = found.cells_of(label).filter(|&cell| fence.inside.get(cell)).count() as u64;
            inside > 0 && 5 * inside < 4 * part.area
        };
        (extent <= scale.corridors(1.1) && 2 * width.min(height) >= extent && round())
            || fence.is_some_and(straddles)
    })
}
