//! Walls that differ from the floor more in hue than in brightness are shown to the net as lighter or darker.

use std::array::from_fn;

use super::{
    check::SAMPLES,
    hue::inner_product,
    look::{Look, in_field},
};
use crate::{Point, Rect, vision::scale::scattered};

/// A colour as its brightness, red against blue, and green against both.
const AXES: [[f32; 3]; 3] = [[1.0 / 3.0; 3], [0.408, 0.0, -0.408], [-0.236, 0.471, -0.236]];

/// The brightness that the net sees for each step of the hue.
const STEEP: f32 = 2.0;

/// The share of their hue that the colours keep, so that marks still stand out.
const KEPT: f32 = 0.3;

/// The new brightness, as weights of red, green and blue, and an offset.
#[derive(Clone, Copy)]
pub(super) struct Toning([f32; 3], f32);

impl Toning {
    /// `None` unless the look's maze is chiefly of two hues, which are about as bright as each other.
    pub fn of(look: &Look, pitch: f32) -> Option<Self> {
        let (size, step) = (look.floor.size, (pitch * look.zoom() * 0.3).max(1.0) as u32);
        let colour = |at: Point| {
            let is_maze =
                size.contains(at) && look.body.at(in_field(at, Rect::of(size), look.body.size)) > 0.0;
            is_maze.then(|| along_axes(look.true_colour(size.index(at))))
        };
        // Colours that are part of a corridor apart differ by the walls, and little by the light.
        let beside = |at: Point| [(at, Point::new(at.x + step, at.y)), (at, Point::new(at.x, at.y + step))];
        let pairs = scattered(Rect::of(size)).take(2 * SAMPLES).flat_map(beside);
        let pairs = Vec::from_iter(pairs.filter_map(|(one, other)| colour(one).zip(colour(other))));
        let moment = |a: [f32; 3], b: [f32; 3]| {
            pairs
                .iter()
                .map(|&(one, other)| {
                    (inner_product(a, one) - inner_product(a, other))
                        * (inner_product(b, one) - inner_product(b, other))
                })
                .sum::<f32>()
        };
        let [light, red, green] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
        let (sin, cos) =
            ((2.0 * moment(red, green)).atan2(moment(red, red) - moment(green, green)) / 2.0).sin_cos();
        let (hue, across) = ([0.0, cos, sin], [0.0, -sin, cos]);
        let slope = moment(light, hue) / moment(hue, hue);
        let shading = moment(light, light) - slope * moment(light, hue);
        let is_by_hue =
            slope.abs() < 1.0 && moment(hue, hue) > shading.max(16.0 * moment(across, across)) / 4.0;
        is_by_hue.then(|| {
            let gain = STEEP.copysign(slope) - slope;
            let toned = [1.0, gain * cos, gain * sin];
            let [was, is] = [light, toned].map(|way| {
                pairs.iter().map(|pair| inner_product(way, pair.0)).sum::<f32>() / pairs.len() as f32
            });
            Self(
                from_fn(|channel| inner_product(toned, AXES.map(|axis| axis[channel]))),
                was.midpoint(128.0) - is,
            )
        })
    }

    pub fn apply(self, [red, green, blue, _]: [u8; 4]) -> [u8; 4] {
        let colour = [red, green, blue].map(f32::from);
        let lift = inner_product(self.0, colour) + self.1 - KEPT * inner_product(AXES[0], colour);
        let [red, green, blue] = colour.map(|channel| (KEPT * channel + lift) as u8);
        [red, green, blue, 0]
    }
}

fn along_axes([red, green, blue, _]: [u8; 4]) -> [f32; 3] {
    AXES.map(|axis| inner_product(axis, [red, green, blue].map(f32::from)))
}
