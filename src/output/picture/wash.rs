//! Colour over whole areas of cells: the two floods, the distance field or the costs.

use super::strip::{Ink, Strip, mix};
use crate::{
    Costs, Grid, Point, Size, grid::Frame, output::framing::Projection, search::Distances, shape::runs,
};

/// From near to far. Lightness only falls, so the order shows without colour, and no stop is as dark as a wall.
const HEAT: [[u8; 3]; 6] =
    [[255, 240, 120], [250, 185, 50], [238, 115, 70], [200, 60, 125], [130, 50, 175], [50, 60, 190]];
/// How much of the heat's colour shows, out of 256.
const HEAT_OPACITY: u16 = 215;
/// The dearest cell is so much of this colour, and still far lighter than a wall.
const DEAR: [u8; 3] = [150, 105, 30];
const DEAREST_OPACITY: f32 = 190.0;

#[derive(Clone, Copy)]
pub(in crate::output) enum Wash<'a> {
    /// The cells that the start and the finish reach.
    Regions(&'a [Grid; 2], Frame),
    /// Steps from one cell. It needs RGB strips.
    Heat(&'a Distances, Frame),
    /// Dearer cells are darker. It needs RGB strips too.
    Costs(&'a Costs, Frame),
}

impl Wash<'_> {
    /// Draws on a strip of a picture of `size`, which is resized from `framed`. `to_input` undoes any framing.
    pub(super) fn draw(self, strip: &mut Strip, size: Size, framed: Size, to_input: Option<Projection>) {
        let (Self::Regions(_, frame) | Self::Heat(_, frame) | Self::Costs(_, frame)) = self;
        let sampler = Sampler::new(size, framed, to_input, frame);
        match self {
            Self::Regions(regions, _) => {
                for (region, ink) in regions.iter().zip([Ink::StartWash, Ink::FinishWash]) {
                    for y in strip.rows.clone() {
                        if to_input.is_some() {
                            let reached = (0..size.width).filter(|&x| region.get(sampler.cell(x, y)));
                            reached.for_each(|x| strip.paint(y, x..x + 1, ink));
                            continue;
                        }
                        let pixel_at = |cell: u32| (f64::from(cell) / sampler.cells_a_pixel[0] + 0.5) as u32;
                        runs(region.row(sampler.cell(0, y).y))
                            .for_each(|run| strip.paint(y, pixel_at(run.start)..pixel_at(run.end), ink));
                    }
                }
            }
            Self::Costs(costs, _) => {
                // By ratio, so that a few very dear cells do not hide the differences among the rest.
                let cheapest = costs.least.log2();
                let opacity_a_doubling = DEAREST_OPACITY / (costs.most.log2() - cheapest);
                for y in strip.rows.clone() {
                    for (x, pixel) in (0..).zip(strip.pixels(y)) {
                        let cell = sampler.cell(x, y);
                        if costs.open.get(cell) {
                            mix(
                                pixel,
                                DEAR,
                                ((costs.at(cell).log2() - cheapest) * opacity_a_doubling) as u16,
                            );
                        }
                    }
                }
            }
            Self::Heat(distances, _) => {
                let colours: [[u8; 3]; 256] = std::array::from_fn(heat);
                let levels_a_step = 255.0 / distances.highest_cost().max(f32::MIN_POSITIVE);
                for y in strip.rows.clone() {
                    for (x, pixel) in (0..).zip(strip.pixels(y)) {
                        if let Some(steps) = distances.cost(sampler.cell(x, y)) {
                            mix(pixel, colours[usize::from((steps * levels_a_step) as u8)], HEAT_OPACITY);
                        }
                    }
                }
            }
        }
    }
}

/// Finds the cell under each pixel of a written picture.
pub(in crate::output) struct Sampler {
    cells_a_pixel: [f64; 2],
    cell_size: f64,
    to_input: Option<Projection>,
}

impl Sampler {
    pub fn new(size: Size, framed: Size, to_input: Option<Projection>, frame: Frame) -> Self {
        let cell_size = f64::from(frame.cell_size);
        let ratio = |old: u32, new: u32| f64::from(old) / f64::from(new) / cell_size;
        Self {
            cells_a_pixel: [ratio(framed.width, size.width), ratio(framed.height, size.height)],
            cell_size,
            to_input,
        }
    }

    /// It may be off the grid.
    #[inline]
    pub fn cell(&self, x: u32, y: u32) -> Point {
        let place =
            [(f64::from(x) + 0.5) * self.cells_a_pixel[0], (f64::from(y) + 0.5) * self.cells_a_pixel[1]];
        let unframed = |to_input: Projection| {
            to_input
                .apply(place.map(|along| along * self.cell_size - 0.5))
                .map(|along| (along + 0.5) / self.cell_size)
        };
        self.to_input
            .map_or(place, unframed)
            .map(|along| if along < 0.0 { u32::MAX } else { along as u32 })
            .into()
    }
}

fn heat(level: usize) -> [u8; 3] {
    let along = level * (HEAT.len() - 1);
    let mut colour = HEAT[along / 256];
    mix(&mut colour, HEAT[along / 256 + 1], (along % 256) as u16);
    colour
}
