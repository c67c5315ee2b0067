//! A few rows of a picture, and the inks that go on them.

use std::ops::{Range, RangeInclusive};

use crate::output::{FINISH_COLOUR, START_COLOUR};

/// How much of a wash's colour shows, out of 256.
const WASH_OPACITY: u16 = 110;

/// The places in a palette of one byte that run from black to white. More would keep a scan's grain, and double its size.
pub(super) const GREYS: RangeInclusive<u8> = Ink::Label as u8 + 1..=Ink::Label as u8 + 32;

/// What is drawn over the picture. Each value is its place in the palette, after the picture's two colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::output) enum Ink {
    /// A pale band that leads the eye to a thin line. Like the washes it lets the picture through, and so has
    /// two places: over dark and over light.
    Glow = 2,
    StartWash = 4,
    FinishWash = 6,
    Route = 8,
    Start,
    Finish,
    Rim,
    Gap,
    Guess,
    Label,
}

impl Ink {
    /// Given the colour of the route's `line`.
    pub fn colour(self, line: [u8; 3]) -> [u8; 3] {
        match self {
            Self::Glow => line.map(|value| value.midpoint(u8::MAX)),
            Self::Route | Self::Guess => line,
            Self::Start | Self::StartWash => START_COLOUR,
            Self::Finish | Self::FinishWash => FINISH_COLOUR,
            Self::Rim => [255; 3],
            Self::Gap => [255, 200, 0],
            Self::Label => [0; 3],
        }
    }

    fn is_opaque(self) -> bool {
        self as u8 >= Self::Route as u8
    }

    /// The colours of a palette strip, over a picture of these two.
    pub fn palette(picture: [[u8; 3]; 2], line: [u8; 3]) -> Vec<u8> {
        let over = |ink: Self| {
            picture.map(|mut pixel| {
                ink.paint(&mut pixel, line);
                pixel
            })
        };
        let clear = [Self::Glow, Self::StartWash, Self::FinishWash].map(over);
        let opaque = [Self::Route, Self::Start, Self::Finish, Self::Rim, Self::Gap, Self::Guess, Self::Label]
            .map(|ink| ink.colour(line));
        [&picture[..], clear.as_flattened(), &opaque].concat().into_flattened()
    }

    #[inline]
    fn paint(self, rgb: &mut [u8], line: [u8; 3]) {
        let (colour, pixels) = (self.colour(line), rgb.as_chunks_mut::<3>().0);
        match self {
            // Clamping twice is the same as once, so the glow's overlapping pieces do not show.
            Self::Glow => pixels
                .iter_mut()
                .for_each(|pixel| *pixel = [0, 1, 2].map(|n| pixel[n].clamp(line[n] / 3 * 2, colour[n]))),
            Self::StartWash | Self::FinishWash => {
                pixels.iter_mut().for_each(|pixel| mix(pixel, colour, WASH_OPACITY))
            }
            _ => pixels.fill(colour),
        }
    }
}

/// Moves `pixel` towards `colour` by `opacity` out of 256.
#[inline]
pub(in crate::output) fn mix(pixel: &mut [u8; 3], colour: [u8; 3], opacity: u16) {
    for (old, new) in pixel.iter_mut().zip(colour) {
        *old = ((u16::from(*old) * (256 - opacity) + u16::from(new) * opacity) >> 8) as u8;
    }
}

/// How a strip stores a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// Three bytes.
    Rgb,
    /// Four bits, the left pixel in a byte's high half: a place in [`Ink::palette`].
    Palette,
    /// One byte: a place in [`Ink::palette`], or after those one of [`GREYS`].
    Greys,
}

impl Layout {
    pub fn row_bytes(self, width: u32) -> usize {
        match self {
            Self::Rgb => width as usize * 3,
            Self::Palette => width.div_ceil(2) as usize,
            Self::Greys => width as usize,
        }
    }
}

/// Whole rows of a picture.
pub(super) struct Strip {
    pub layout: Layout,
    pub width: u32,
    pub rows: Range<u32>,
    pub bytes: Vec<u8>,
    /// The colour of the route's line.
    pub line: [u8; 3],
}

impl Strip {
    pub fn row_bytes(&self) -> usize {
        self.layout.row_bytes(self.width)
    }

    #[inline]
    pub fn row_mut(&mut self, y: u32) -> &mut [u8] {
        let row_bytes = self.row_bytes();
        &mut self.bytes[(y - self.rows.start) as usize * row_bytes..][..row_bytes]
    }

    /// Paints the pixels `columns` of row `y`, as far as they are on the picture.
    #[inline]
    pub fn paint(&mut self, y: u32, columns: Range<u32>, ink: Ink) {
        let (from, to) = (columns.start as usize, columns.end.min(self.width) as usize);
        if from >= to {
            return;
        }
        if self.layout == Layout::Rgb {
            let line = self.line;
            return ink.paint(&mut self.row_mut(y)[from * 3..to * 3], line);
        }
        if self.layout == Layout::Greys {
            // Only greys let an ink show through, so its overlapping pieces do not show.
            let shown = |place: u8| {
                if ink.is_opaque() {
                    ink as u8
                } else if GREYS.contains(&place) {
                    ink as u8 + u8::from(place > GREYS.start().midpoint(*GREYS.end()))
                } else {
                    place
                }
            };
            return self.row_mut(y)[from..to].iter_mut().for_each(|place| *place = shown(*place));
        }
        let (keep, set) = (if ink.is_opaque() { 0 } else { 0x11 }, ink as u8 * 0x11);
        let row = self.row_mut(y);
        let paint = |byte: &mut u8, mask: u8| *byte = *byte & (keep | !mask) | set & mask;
        if from % 2 == 1 {
            paint(&mut row[from / 2], 0x0f);
        }
        if to % 2 == 1 {
            paint(&mut row[to / 2], 0xf0);
        }
        row[from.div_ceil(2)..to / 2].iter_mut().for_each(|byte| paint(byte, 0xff));
    }

    /// Whether `ink` can cover a pixel in part.
    pub fn blends(&self, ink: Ink) -> bool {
        self.layout == Layout::Rgb && ink.is_opaque()
    }

    /// The pixels of row `y` of an RGB strip.
    #[inline]
    pub fn pixels(&mut self, y: u32) -> &mut [[u8; 3]] {
        self.row_mut(y).as_chunks_mut().0
    }
}
