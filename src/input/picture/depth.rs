//! The forms of row that the kernels take. shaders/input/pixel.wgsl reads the same.

/// How a row of pixels is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// The words of a [`Grid`](crate::Grid) row, with the colours of a clear and a set bit.
    Bits([[u8; 3]; 2]),
    Grey,
    Rgb,
    /// JPEG's own form: the row's lumas, then its blue differences, then its red differences.
    /// Interleaving them as RGB, only to take them apart again, would cost more than the reduction.
    YCbCr,
}

impl Depth {
    /// As the shaders number it.
    pub fn code(self) -> u32 {
        match self {
            Self::Bits(_) => 0,
            Self::Grey => 1,
            Self::Rgb => 2,
            Self::YCbCr => 3,
        }
    }

    pub fn row_bytes(self, width: u32) -> usize {
        match self {
            Self::Bits(_) => width.div_ceil(64) as usize * 8,
            Self::Grey => width as usize,
            Self::Rgb | Self::YCbCr => width as usize * 3,
        }
    }
}

#[inline(always)]
pub(super) fn brightness([red, green, blue]: [u8; 3]) -> u16 {
    u16::from(red) + u16::from(green) + u16::from(blue)
}

/// The colour in column `x` of a row that is not of bits.
pub(super) fn colour_at(depth: Depth, row: &[u8], x: usize) -> [u8; 3] {
    match depth {
        Depth::Grey => [row[x]; 3],
        Depth::YCbCr => from_ycbcr([0, 1, 2].map(|plane| row[plane * row.len() / 3 + x])),
        _ => row.as_chunks().0[x],
    }
}

/// Evaluates `$body` with `$colours` as an iterator over the RGB pixels of a row that is not of bits.
/// The body is compiled once for each depth, so that each can be vectorised.
macro_rules! with_colours {
    ($depth:expr, $row:expr, |$colours:ident| $body:expr) => {
        match $depth {
            Depth::Grey => {
                let $colours = $row.iter().map(|&grey| [grey; 3]);
                $body
            }
            Depth::YCbCr => {
                let $colours = $crate::input::picture::depth::ycbcr_colours($row);
                $body
            }
            _ => {
                let $colours = $row.as_chunks::<3>().0.iter().map(|&[red, green, blue]| [red, green, blue]);
                $body
            }
        }
    };
}
pub(super) use with_colours;

#[inline(always)]
pub(super) fn ycbcr_colours(row: &[u8]) -> impl Iterator<Item = [u8; 3]> {
    let (lumas, differences) = row.split_at(row.len() / 3);
    let (blues, reds) = differences.split_at(lumas.len());
    lumas.iter().zip(blues).zip(reds).map(|((&luma, &blue), &red)| from_ycbcr([luma, blue, red]))
}

/// JFIF's conversion with its factors in 128ths, which keeps every product within 16 bits.
#[inline(always)]
pub(super) fn from_ycbcr([luma, blue, red]: [u8; 3]) -> [u8; 3] {
    let (blue, red) = (i16::from(blue) - 128, i16::from(red) - 128);
    let channel = |offset: i16| (i16::from(luma) + ((offset + 64) >> 7)).clamp(0, 255) as u8;
    [channel(179 * red), channel(-44 * blue - 91 * red), channel(227 * blue)]
}
