//! Where each pixel of a photo falls on the paper, and how much light it gets.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::{Photo, Recipe, sheet::Position};
use crate::Point;

/// At full perspective: the most turn in radians, the tilt, and how far the camera steps back so that
/// the whole maze still shows.
const TURN: f32 = 0.14;
const TILT: f32 = 0.16;
const STEP_BACK: f32 = 0.36;
/// The lengths of the two waves that bend lines, in pitches.
const WAVELENGTHS: [f32; 2] = [9.0, 3.7];
/// A shadow's edge, in pixels.
const PENUMBRA: f32 = 6.0;

pub(super) fn centre(pixel: Point) -> Position {
    [pixel.x as f32 + 0.5, pixel.y as f32 + 0.5]
}

/// A direction, and an offset along it.
#[derive(Clone, Copy)]
struct Slope {
    direction: [f32; 2],
    offset: f32,
}

impl Slope {
    fn random(rng: &mut Rng) -> Self {
        Self { direction: (rng.f32() * TAU).sin_cos().into(), offset: rng.f32() }
    }

    fn along(self, [x, y]: Position) -> f32 {
        x * self.direction[0] + y * self.direction[1]
    }
}

pub(super) struct Camera {
    photo: Option<Photo>,
    middle: Position,
    /// From the middle to a corner.
    reach: f32,
    pitch: f32,
    turn: (f32, f32),
    tilt: Slope,
    waves: [[Slope; 2]; 2],
    lamp: Slope,
    shadow: Slope,
}

impl Camera {
    pub fn new(recipe: &Recipe) -> Self {
        let rng = &mut Rng::with_seed(!recipe.seed);
        let middle = [recipe.size.width, recipe.size.height].map(|side| side as f32 / 2.0);
        // A long picture can turn less before its ends leave the frame.
        let squareness = middle[0].min(middle[1]) / middle[0].max(middle[1]);
        let perspective = recipe.photo.map_or(0.0, |photo| photo.perspective);
        Self {
            photo: recipe.photo,
            middle,
            reach: middle[0].hypot(middle[1]),
            pitch: recipe.pitch() as f32,
            turn: ((rng.f32() * 2.0 - 1.0) * TURN * squareness * perspective).sin_cos(),
            tilt: Slope::random(rng),
            waves: [(); 2].map(|()| [(); 2].map(|()| Slope::random(rng))),
            lamp: Slope::random(rng),
            shadow: Slope::random(rng),
        }
    }

    fn off_middle(&self, [x, y]: Position) -> Position {
        [x - self.middle[0], y - self.middle[1]]
    }

    /// Where a place in the picture lies on the flat paper.
    pub fn to_paper(&self, position: Position) -> Position {
        let Some(photo) = self.photo else { return position };
        let [x, y] = self.off_middle(position);
        let depth = 1.0 + photo.perspective * TILT * self.tilt.along([x, y]) / self.reach;
        let scale = (1.0 + photo.perspective * STEP_BACK) / depth;
        let (sine, cosine) = self.turn;
        [self.middle[0] + (x * cosine - y * sine) * scale, self.middle[1] + (x * sine + y * cosine) * scale]
    }

    /// Where it lies on the maze as planned, before an unsteady hand drew it.
    pub fn to_sheet(&self, position: Position) -> Position {
        let on_paper = self.to_paper(position);
        let Some(photo) = self.photo.filter(|photo| photo.wobble > 0.0) else { return on_paper };
        let stray = |[long, short]: [Slope; 2]| {
            let wave = |slope: Slope, length: f32| {
                (TAU * (slope.along(on_paper) / (length * self.pitch) + slope.offset)).sin()
            };
            (0.75 * wave(long, WAVELENGTHS[0]) + 0.25 * wave(short, WAVELENGTHS[1]))
                * photo.wobble
                * self.pitch
                / 2.0
        };
        [on_paper[0] + stray(self.waves[0]), on_paper[1] + stray(self.waves[1])]
    }

    /// The pixel that shows a place on the sheet. The mapping is near the identity, so half steps converge.
    pub fn to_picture(&self, target: Position) -> Point {
        let [x, y] = (0..100).fold(target, |guess, _| {
            let landed = self.to_sheet(guess);
            [0, 1].map(|axis| guess[axis] + (target[axis] - landed[axis]) / 2.0)
        });
        let within = |position: f32, middle: f32| position.min(2.0 * middle - 1.0) as u32;
        Point::new(within(x, self.middle[0]), within(y, self.middle[1]))
    }

    /// The share of the full light that reaches a place in the picture.
    pub fn light(&self, position: Position) -> f32 {
        let Some(photo) = self.photo else { return 1.0 };
        let [x, y] = self.off_middle(position).map(|along| along / self.reach);
        let dimness = 0.3 * (1.0 + self.lamp.along([x, y])) + 0.4 * (x * x + y * y);
        let edge = self.shadow.along([x, y]) - 0.4 * (self.shadow.offset - 0.3) + 0.1 * x * y;
        let shaded = (edge * self.reach / PENUMBRA).clamp(0.0, 1.0);
        (1.0 - photo.shading * dimness) * (1.0 - photo.shadow * shaded)
    }
}
