//! The picture's own word on what the net saw.

use super::field::Field;
use crate::{Grid, Point, Rect, shape, vision::scale::scattered};

/// How far each pixel has gone from the colour of the floor near it towards that of the walls near it: 0 to 1.
///
/// `floor` and `wall` are 1 where a pixel is surely of that kind.
pub(super) fn ink(colours: &[[u8; 4]], floor: &Field, wall: &Field, pitch: f32) -> Field {
    /// Floor and walls that differ by less than this tell nothing.
    const LEAST_CONTRAST: f32 = 6.0;
    let (size, side) = (floor.size, (pitch * 0.75) as u32 + 1);
    let [floor, wall] = [floor, wall].map(|kind| {
        let shares = kind.local_means(side);
        let channel = |channel: usize| {
            let sums =
                Field::of(size, |at| kind.values[at] * f32::from(colours[at][channel])).local_means(side);
            Field::of(sums.size, |at| sums.values[at] / shares.values[at])
        };
        [0, 1, 2].map(channel)
    });
    let blocks = floor[0].size;
    // Each block's ink is a weighted sum of a pixel's channels, plus an offset.
    let sums = Vec::from_iter((0..blocks.area() as usize).map(|at| {
        let towards = [0, 1, 2].map(|channel| wall[channel].values[at] - floor[channel].values[at]);
        let length = towards.iter().map(|step| step * step).sum::<f32>().max(LEAST_CONTRAST * LEAST_CONTRAST);
        let weights = towards.map(|step| step / length);
        let offset: f32 = (0..3).map(|channel| -weights[channel] * floor[channel].values[at]).sum();
        if offset.is_finite() { (weights, offset) } else { ([0.0; 3], 0.0) }
    }));
    Field::by_rows(size, |y, row| {
        let pixels = colours[size.index(Point::new(0, y))..].chunks(side as usize);
        let by_block =
            row.chunks_mut(side as usize).zip(pixels).zip(&sums[blocks.index(Point::new(0, y / side))..]);
        for ((inks, pixels), ([red, green, blue], offset)) in by_block {
            for (ink, pixel) in inks.iter_mut().zip(pixels) {
                *ink = red * f32::from(pixel[0])
                    + green * f32::from(pixel[1])
                    + blue * f32::from(pixel[2])
                    + offset;
            }
        }
    })
}

/// The things that lie over the maze: patches wider than a corridor, with no wall in them and a hue of their own.
///
/// `bare` holds the maze's pixels that are not wall.
pub(super) fn things(colours: &[[u8; 4]], bare: &Grid, pitch: f32) -> Grid {
    /// How far red or blue, as a share of all the light, must lie from its usual share.
    const FOREIGN: f32 = 0.05;
    let size = bare.size();
    let share = |at: usize, channel: usize| {
        let [red, green, blue, _] = colours[at].map(f32::from);
        (f32::from(colours[at][channel]) + 16.0) / (red + green + blue + 48.0)
    };
    let sample = Vec::from_iter(scattered(Rect::of(size)).take(1024).filter(|&pixel| bare.get(pixel)));
    let [red, blue] = [0, 2].map(|channel| {
        let mut shares = Vec::from_iter(sample.iter().map(|&pixel| share(size.index(pixel), channel)));
        shares.sort_by(f32::total_cmp);
        shares.get(shares.len() / 2).copied().unwrap_or_default()
    });
    let foreign = Field::of(size, |at| (share(at, 0) - red).abs().max((share(at, 2) - blue).abs()))
        .above(FOREIGN)
        & bare;
    let cores = shape::shrink(&foreign, (0.6 * pitch) as u32);
    // Fingers are narrower than the hand.
    shape::grow(&cores, (2.5 * pitch) as u32) & &shape::grow(&foreign, 2)
}
