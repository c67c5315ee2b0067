//! Colour over whole areas of cells: the two floods, or the distance field.

use super::strip::{Ink, Strip, mix};
use crate::{Grid, Point, Size, grid::Frame, search::Distances, shape::runs};

/// From near to far. Lightness only falls, so the order shows without colour, and no stop is as dark as a wall.
const HEAT: [[u8; 3]; 6] =
    [[255, 240, 120], [250, 185, 50], [238, 115, 70], [200, 60, 125], [130, 50, 175], [50, 60, 190]];
/// How much of the heat's colour shows, out of 256.
const HEAT_OPACITY: u16 = 215;

#[derive(Clone, Copy)]
pub(in crate::output) enum Wash<'a> {
    /// The cells that the start and the finish reach.
    Regions(&'a [Grid; 2], Frame),
    /// Steps from one cell. It needs RGB strips.
    Heat(&'a Distances, Frame),
}

impl Wash<'_> {
    /// Draws on a strip of a picture of `size`.
    pub(super) fn draw(self, strip: &mut Strip, size: Size) {
        let (Self::Regions(_, frame) | Self::Heat(_, frame)) = self;
        let cells_a_pixel = |old: u32, new: u32| f64::from(old) / f64::from(new) / f64::from(frame.cell_size);
        let (across, down) =
            (cells_a_pixel(frame.pixels.width, size.width), cells_a_pixel(frame.pixels.height, size.height));
        let cell_at = |pixel: u32, scale: f64| ((f64::from(pixel) + 0.5) * scale) as u32;
        let rows = strip.rows.clone().map(|y| (y, cell_at(y, down)));
        match self {
            Self::Regions(regions, _) => {
                let pixel_at = |cell: u32| (f64::from(cell) / across + 0.5) as u32;
                for (y, row) in rows {
                    for (region, ink) in regions.iter().zip([Ink::StartWash, Ink::FinishWash]) {
                        runs(region.row(row))
                            .for_each(|run| strip.paint(y, pixel_at(run.start)..pixel_at(run.end), ink));
                    }
                }
            }
            Self::Heat(distances, _) => {
                let colours: [[u8; 3]; 256] = std::array::from_fn(heat);
                let levels_a_step = 255.0 / distances.farthest().max(1) as f32;
                for (y, row) in rows {
                    for (x, pixel) in (0..).zip(strip.pixels(y)) {
                        if let Some(steps) = distances.get(Point::new(cell_at(x, across), row)) {
                            mix(
                                pixel,
                                colours[usize::from((steps as f32 * levels_a_step) as u8)],
                                HEAT_OPACITY,
                            );
                        }
                    }
                }
            }
        }
    }
}

fn heat(level: usize) -> [u8; 3] {
    let along = level * (HEAT.len() - 1);
    let mut colour = HEAT[along / 256];
    mix(&mut colour, HEAT[along / 256 + 1], (along % 256) as u16);
    colour
}
