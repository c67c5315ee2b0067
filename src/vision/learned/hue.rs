//! What is left of a colour without its brightness.

/// From this distance on, two hues belong to different things.
pub(super) const FOREIGN: f32 = 0.04;

/// Red and blue, as shares of all the light.
#[derive(Clone, Copy)]
pub(super) struct Hue([f32; 2]);

impl Hue {
    pub fn of([red, green, blue, _]: [u8; 4]) -> Self {
        // The offset keeps the noise in dark pixels from counting as a hue.
        let [red, green, blue] = [red, green, blue].map(|channel| f32::from(channel) + 16.0);
        Self([red, blue].map(|channel| channel / (red + green + blue)))
    }

    pub fn usual(colours: impl Iterator<Item = [u8; 4]>) -> Self {
        let mut hues = Vec::from_iter(colours.map(Self::of));
        Self([0, 1].map(|part| {
            hues.sort_unstable_by(|a, b| a.0[part].total_cmp(&b.0[part]));
            hues.get(hues.len() / 2).map_or(0.0, |hue| hue.0[part])
        }))
    }

    /// Red, green and blue, in hundredths of what `ground` has of each.
    pub fn over(self, ground: Self) -> [u8; 3] {
        let [own, ground] = [self, ground].map(|Self([red, blue])| [red, 1.0 - red - blue, blue]);
        [0, 1, 2].map(|channel| (100.0 * own[channel] / ground[channel]) as u8)
    }

    pub fn distance(self, other: Self) -> f32 {
        (self.0[0] - other.0[0]).abs().max((self.0[1] - other.0[1]).abs())
    }
}

pub(super) fn inner_product(one: [f32; 3], other: [f32; 3]) -> f32 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}
