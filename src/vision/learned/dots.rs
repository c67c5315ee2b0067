//! Dots and filled cells in a vivid colour. The pixels show them, even where the net takes them for wall.

use super::{
    check::SAMPLES,
    hue::{FOREIGN, inner_product},
    tints::Tints,
};
use crate::{
    Grid, Point, Rect,
    shape::{self, Components, Part, Touch},
    vision::{ends::Mark, scale::scattered},
};

/// From this distance on, a hue makes a dot by itself.
const VIVID: f32 = 3.0 * FOREIGN;

/// More are a pattern, such as coins or holes.
const MOST: usize = 8;

/// A wall shows beside a dot if it is this far from every blend of the dot and the floor.
const DISTINCT: f32 = 20.0;

/// A pixel holds wall from this share of that distance.
const WALLED: f32 = 0.35;

/// In the pixels of one look.
pub(super) struct Dot {
    pub mark: Mark,
    colour: [u8; 4],
    bounds: Rect,
    /// Without its rim, and with any letter on it.
    core: Grid,
}

/// The dots that reach into `area`.
pub(super) fn find(tints: &Tints, area: &Grid) -> Vec<Dot> {
    let patches = Components::of(&shape::broad(&tints.strangeness.above(VIVID), 1), Touch::Sides);
    let small = patches.select(|label, part| {
        part.extent() <= tints.pitches(1.5) && patches.cells_of(label).any(|pixel| area.get(pixel))
    });
    if small.is_empty() {
        return Vec::new();
    }
    let patches = Components::of(&shape::filled(&shape::close(&small, tints.pitches(0.1))), Touch::Sides);
    let mut solid = Vec::from_iter(patches.parts.iter().enumerate().filter(|(_, part)| part.is_solid()));
    let largest = solid.iter().map(|(_, part)| part.area).max();
    solid.retain(|(_, part)| Some(4 * part.area) > largest);
    let dot = |(label, part): (usize, &Part)| {
        let colour = usual(tints, patches.cells_of(label));
        let mark = Mark { at: part.bounds.centre(), colour: tints.without_cast(colour) };
        Dot {
            mark,
            colour,
            bounds: part.bounds,
            core: shape::shrink(&patches.select(|own, _| own == label), 2),
        }
    };
    if solid.len() > MOST { Vec::new() } else { solid.into_iter().map(dot).collect() }
}

impl Dot {
    /// The pixels in and round it that hold nothing but floor and dot. The net draws walls round a filled cell.
    pub fn bare(&self, tints: &Tints, floor_and_walls: [&Grid; 2]) -> Grid {
        let around = |pitches| self.bounds.widened(tints.pitches(pitches), Rect::of(self.core.size()));
        let [floor, wall] = floor_and_walls.map(|kind| {
            let sample = scattered(around(1.5)).take(SAMPLES);
            usual(tints, sample.filter(|&pixel| kind.get(pixel) && !self.bounds.holds(pixel)))
        });
        let from_floor = |colour: [u8; 4]| [0, 1, 2].map(|n| f32::from(colour[n]) - f32::from(floor[n]));
        let (own, wall) = (from_floor(self.colour), from_floor(wall));
        // The part of a wall's colour that no blend of floor and dot has.
        let across = [0, 1, 2].map(|n| wall[n] - own[n] * inner_product(wall, own) / inner_product(own, own));
        let whole = inner_product(across, across);
        let mut bare = self.core.clone();
        for pixel in around(0.25).cells().filter(|_| whole > DISTINCT * DISTINCT) {
            if inner_product(from_floor(tints.colour(pixel)), across).abs() < WALLED * whole {
                bare.set(pixel, true);
            }
        }
        bare
    }
}

/// The middle one of the colours at `pixels`, channel by channel.
fn usual(tints: &Tints, pixels: impl Iterator<Item = Point>) -> [u8; 4] {
    let mut colours = Vec::from_iter(pixels.map(|pixel| tints.colour(pixel)));
    [0, 1, 2, 3].map(|channel| {
        colours.sort_unstable_by_key(|colour| colour[channel]);
        colours.get(colours.len() / 2).map_or(0, |colour| colour[channel])
    })
}
