//! A shadow is taken out of the picture before the net and the checks see it. To both, its edge looks like a wall.

use rayon::prelude::*;

use super::{
    check::SAMPLES,
    hue::{FOREIGN, Hue},
    look::{Look, in_field},
};
use crate::{
    Rect, Size,
    vision::{Plane, scale::scattered},
};

/// Light is uneven where the floor in shade has less than this share of it.
const UNEVEN: f32 = 0.75;

#[derive(Clone, Copy)]
pub(super) struct Shade {
    /// The floor's tone in the shade and in full light. What is darker still, such as the table, stays darker.
    tones: [u8; 2],
    /// In the picture's pixels.
    pitch: f32,
}

impl Shade {
    /// `None` if the look's floor is evenly lit, or is the darker tone, on which a shadow hardly shows.
    pub fn on_floor(look: &Look, pitch: f32) -> Option<Self> {
        if look.negative {
            return None;
        }
        let (size, small) = (look.floor.size, look.body.size);
        let paper = paper(&look.colours, size, pitch * look.zoom());
        let is_floor =
            |&at: &_| look.floor.at(at) > 0.0 && look.body.at(in_field(at, Rect::of(size), small)) > 0.0;
        let sample = scattered(Rect::of(size)).take(SAMPLES).filter(is_floor);
        let mut sample = Vec::from_iter(sample.map(|at| (paper.at(at), look.colours[size.index(at)])));
        sample.sort_unstable();
        let (shaded, lit) = (&sample[..sample.len() / 32], &sample[sample.len() * 9 / 10..]);
        let tones = [shaded.last()?.0.max(1), lit.first()?.0];
        let [shaded, lit] = [shaded, lit].map(|part| Hue::usual(part.iter().map(|&(_, colour)| colour)));
        // A shadow keeps the floor's hue. Darker parts that do not are walls or a table, which the look took for floor.
        let is_shadow = f32::from(tones[0]) < UNEVEN * f32::from(tones[1]) && shaded.distance(lit) < FOREIGN;
        is_shadow.then_some(Self { tones, pitch })
    }

    /// Lights `colours`, which show the picture at `zoom`, evenly.
    pub fn lift(self, colours: &mut [[u8; 4]], size: Size, zoom: f32) {
        let ([shaded, lit], paper) = (self.tones, paper(colours, size, self.pitch * zoom));
        let gains: [u32; 256] =
            std::array::from_fn(|tone| 256 * u32::from(lit) / u32::from((tone as u8).clamp(shaded, lit)));
        colours.par_iter_mut().zip(&paper.values).with_min_len(1 << 15).for_each(|(colour, &tone)| {
            *colour =
                colour.map(|channel| (u32::from(channel) * gains[usize::from(tone)] / 256).min(255) as u8);
        });
    }
}

/// The tones without the walls. Unlike a blur, this keeps a shadow's edge where it is.
fn paper(colours: &[[u8; 4]], size: Size, pitch: f32) -> Plane {
    Plane::tones_of(colours, size, false).paper((pitch / 2.0) as u32 + 1)
}
