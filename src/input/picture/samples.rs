//! Rows as files store them become rows of bits, grey or RGB.

use multiversion::multiversion;

use super::{
    Depth,
    depth::{brightness, ycbcr_colours},
    threshold::is_light,
};

/// How a decoder lays out a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::input) enum Samples {
    /// One, two, four or eight bits a pixel, the leftmost pixel in the highest bits.
    Indexed {
        bits: usize,
        palette: Box<[[u8; 4]; 256]>,
    },
    Direct(Channels),
    /// As [`Depth::YCbCr`].
    YCbCr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) struct Channels {
    pub model: Model,
    /// The channel after the model's own.
    pub alpha: Alpha,
    /// Channels in all, unused ones too.
    pub count: usize,
    pub word: Word,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Model {
    Grey,
    /// Zero is white.
    Ink,
    Rgb,
    Cmyk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Alpha {
    Opaque,
    Straight,
    Premultiplied,
}

/// How one sample is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Word {
    Byte,
    Big16,
    Little16,
}

impl Model {
    pub fn channels(self) -> usize {
        match self {
            Self::Grey | Self::Ink => 1,
            Self::Rgb => 3,
            Self::Cmyk => 4,
        }
    }
}

impl Word {
    pub const NATIVE_16: Self = if cfg!(target_endian = "big") { Self::Big16 } else { Self::Little16 };

    pub fn bytes(self) -> usize {
        if self == Self::Byte { 1 } else { 2 }
    }
}

impl Samples {
    /// Grey, grey and alpha, RGB or RGBA, by the number of channels.
    pub fn interleaved(count: usize, word: Word) -> Self {
        let model = if count < 3 { Model::Grey } else { Model::Rgb };
        let alpha = if count.is_multiple_of(2) { Alpha::Straight } else { Alpha::Opaque };
        Self::Direct(Channels { model, alpha, count, word })
    }

    /// Indices past the end of `colours` are black.
    pub fn indexed(bits: usize, colours: impl IntoIterator<Item = [u8; 4]>) -> Self {
        let mut palette = Box::new([[0, 0, 0, 255]; 256]);
        palette.iter_mut().zip(colours).take(1 << bits).for_each(|(entry, colour)| *entry = colour);
        Self::Indexed { bits, palette }
    }

    /// The palette of a picture whose samples are evenly spaced greys, from black to white.
    pub fn grey_levels(bits: usize) -> impl DoubleEndedIterator<Item = [u8; 4]> {
        let top = (1usize << bits) - 1;
        (0..=top).map(move |level| (level * 255 / top) as u8).map(|grey| [grey, grey, grey, 255])
    }

    pub fn row_bytes(&self, width: u32) -> usize {
        match self {
            Self::Indexed { bits, .. } => (width as usize * bits).div_ceil(8),
            Self::Direct(channels) => width as usize * channels.count * channels.word.bytes(),
            Self::YCbCr => Depth::YCbCr.row_bytes(width),
        }
    }

    pub fn depth(&self) -> Depth {
        if let Some([zero, one]) = self.two_colours() {
            return Depth::Bits(if is_light(one) { [zero, one] } else { [one, zero] });
        }
        let is_grey = match self {
            Self::Indexed { palette, .. } => {
                palette.iter().all(|[red, green, blue, _]| red == green && red == blue)
            }
            Self::Direct(channels) => channels.model.channels() == 1,
            Self::YCbCr => return Depth::YCbCr,
        };
        if is_grey { Depth::Grey } else { Depth::Rgb }
    }

    /// The colours of a zero and a one, if one bit a pixel tells dark from light.
    pub fn two_colours(&self) -> Option<[[u8; 3]; 2]> {
        let Self::Indexed { bits: 1, palette } = self else { return None };
        let over = |backdrop| [palette[0], palette[1]].map(|colour| flatten(colour, backdrop));
        [WHITE, BLACK].map(over).into_iter().find(|&[zero, one]| is_light(zero) != is_light(one))
    }

    pub fn has_alpha(&self) -> bool {
        match self {
            Self::Indexed { palette, .. } => palette.iter().any(|colour| colour[3] < 255),
            Self::Direct(channels) => channels.alpha != Alpha::Opaque,
            Self::YCbCr => false,
        }
    }

    /// Whether stored rows have their [`depth`](Self::depth) already.
    pub fn is_plain(&self) -> bool {
        *self == Self::YCbCr || [1, 3].into_iter().any(|count| *self == Self::interleaved(count, Word::Byte))
    }
}

pub(super) const WHITE: u8 = 255;
pub(super) const BLACK: u8 = 0;

/// Turns stored rows into RGBA with straight alpha, one at a time.
pub(super) struct Unpacker<'a> {
    samples: &'a Samples,
    narrowed: Vec<u8>,
    rgba: Vec<[u8; 4]>,
}

impl<'a> Unpacker<'a> {
    pub fn new(samples: &'a Samples, width: u32) -> Self {
        Self { samples, narrowed: Vec::new(), rgba: vec![[0; 4]; width as usize] }
    }

    pub fn rgba<'b>(&'b mut self, row: &'b [u8]) -> &'b [[u8; 4]] {
        match self.samples {
            Samples::Indexed { bits: 1, palette } => look_up::<8>(row, palette, &mut self.rgba),
            Samples::Indexed { bits: 2, palette } => look_up::<4>(row, palette, &mut self.rgba),
            Samples::Indexed { bits: 4, palette } => look_up::<2>(row, palette, &mut self.rgba),
            Samples::Indexed { palette, .. } => look_up::<1>(row, palette, &mut self.rgba),
            Samples::YCbCr => {
                let pixels = self.rgba.iter_mut().zip(ycbcr_colours(row));
                pixels.for_each(|(pixel, [red, green, blue])| *pixel = [red, green, blue, 255]);
            }
            Samples::Direct(channels) => {
                let row = narrow(row, channels.word, &mut self.narrowed);
                if (channels.model, channels.alpha, channels.count) == (Model::Rgb, Alpha::Straight, 4) {
                    return row.as_chunks().0;
                }
                spread(row, *channels, &mut self.rgba);
            }
        }
        &self.rgba
    }
}

fn look_up<const PER_BYTE: usize>(row: &[u8], palette: &[[u8; 4]; 256], rgba: &mut [[u8; 4]]) {
    let bits = 8 / PER_BYTE;
    let colour = |byte: u8, place: usize| palette[usize::from(byte << (place * bits) >> (8 - bits))];
    let (whole, rest) = rgba.as_chunks_mut::<PER_BYTE>();
    for (pixels, &byte) in whole.iter_mut().zip(row) {
        *pixels = std::array::from_fn(|place| colour(byte, place));
    }
    for (place, pixel) in rest.iter_mut().enumerate() {
        *pixel = colour(row[whole.len()], place);
    }
}

/// The high byte of each sample.
fn narrow<'a>(row: &'a [u8], word: Word, narrowed: &'a mut Vec<u8>) -> &'a [u8] {
    let shift = match word {
        Word::Byte => return row,
        Word::Big16 => 0,
        Word::Little16 => 8,
    };
    narrowed.clear();
    narrowed.extend(row.as_chunks().0.iter().map(|&pair| (u16::from_le_bytes(pair) >> shift) as u8));
    narrowed
}

#[multiversion(targets("x86_64+avx2"))]
fn spread(row: &[u8], channels: Channels, rgba: &mut [[u8; 4]]) {
    #[inline(always)]
    fn each<const COUNT: usize>(row: &[u8], rgba: &mut [[u8; 4]], convert: impl Fn([u8; COUNT]) -> [u8; 4]) {
        rgba.iter_mut().zip(row.as_chunks().0).for_each(|(pixel, &stored)| *pixel = convert(stored));
    }
    match (channels.model, channels.alpha, channels.count) {
        (Model::Grey, _, 1) => each(row, rgba, |[grey]| [grey, grey, grey, 255]),
        (Model::Grey, Alpha::Straight, 2) => each(row, rgba, |[grey, alpha]| [grey, grey, grey, alpha]),
        (Model::Rgb, _, 3) => each(row, rgba, |[red, green, blue]| [red, green, blue, 255]),
        _ => {
            let pixels = rgba.iter_mut().zip(row.chunks_exact(channels.count));
            pixels.for_each(|(pixel, stored)| *pixel = any_pixel(stored, channels));
        }
    }
}

#[inline(always)]
fn any_pixel(stored: &[u8], channels: Channels) -> [u8; 4] {
    let colour = match channels.model {
        Model::Grey => [stored[0]; 3],
        Model::Ink => [!stored[0]; 3],
        Model::Rgb => [stored[0], stored[1], stored[2]],
        Model::Cmyk => [0, 1, 2].map(|ink| over_255(u16::from(!stored[ink]) * u16::from(!stored[3]))),
    };
    let alpha = if channels.alpha == Alpha::Opaque { 255 } else { stored[channels.model.channels()] };
    let [red, green, blue] = if channels.alpha == Alpha::Premultiplied && !matches!(alpha, 0 | 255) {
        colour.map(|value| (u16::from(value) * 255 / u16::from(alpha)).min(255) as u8)
    } else {
        colour
    };
    [red, green, blue, alpha]
}

#[inline(always)]
fn over_255(product: u16) -> u8 {
    ((product + 127) / 255) as u8
}

#[inline(always)]
fn flatten([red, green, blue, alpha]: [u8; 4], backdrop: u8) -> [u8; 3] {
    let behind = u16::from(backdrop) * u16::from(!alpha);
    let blend = |value: u8| over_255(u16::from(value) * u16::from(alpha) + behind);
    [blend(red), blend(green), blend(blue)]
}

/// Lays a row over a grey `backdrop`. The length of `out` says whether it is grey or RGB.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn flatten_row(rgba: &[[u8; 4]], backdrop: u8, out: &mut [u8]) {
    if out.len() == rgba.len() {
        out.iter_mut().zip(rgba).for_each(|(grey, &pixel)| *grey = flatten(pixel, backdrop)[0]);
    } else {
        out.as_chunks_mut().0.iter_mut().zip(rgba).for_each(|(rgb, &pixel)| *rgb = flatten(pixel, backdrop));
    }
}

/// How much of a transparent picture's drawing each backdrop would show.
#[derive(Default)]
pub(super) struct Outlines {
    on_white: u64,
    on_black: u64,
}

impl Outlines {
    /// Faint enough for pale grey walls, which read well on white.
    const NEAR_WHITE: u16 = 3 * 235;

    pub fn count(&mut self, rgba: &[[u8; 4]]) {
        let sum = |pixel, backdrop| brightness(flatten(pixel, backdrop));
        let edges = |backdrop, level| {
            let pairs = rgba.iter().zip(&rgba[1..]).filter(|(left, right)| left != right);
            pairs
                .filter(|&(&left, &right)| (sum(left, backdrop) > level) != (sum(right, backdrop) > level))
                .count()
        };
        self.on_white += edges(WHITE, Self::NEAR_WHITE) as u64;
        self.on_black += edges(BLACK, 3 * 128) as u64;
    }

    /// White, like paper, unless that would hide most of the drawing.
    pub fn backdrop(&self) -> u8 {
        if self.on_black > 3 * self.on_white { BLACK } else { WHITE }
    }
}

/// Copies a stored one-bit row into the words of a grid's row, with every bit XORed by `flip`.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn pack_bits(row: &[u8], flip: u64, words: &mut [u64]) {
    let word = |bytes: [u8; 8]| u64::from_le_bytes(bytes.map(u8::reverse_bits)) ^ flip;
    let (whole, rest) = row.as_chunks();
    words.iter_mut().zip(whole).for_each(|(out, &bytes)| *out = word(bytes));
    if let Some(last) = words.get_mut(whole.len()) {
        *last = word(std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0)));
    }
}
