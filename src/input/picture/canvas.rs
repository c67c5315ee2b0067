//! A browser decodes every picture to RGBA. Here it gets back the form that its own decoder would give,
//! because the readers treat greys, JPEGs and transparency each in their own way.

use std::ops::Range;

use bytemuck::cast;
use wide::{i16x8, i32x4, u8x16, u16x8};

use super::{Bands, Decode, Depth, Header, Samples, Word};
use crate::{Input, Result, Size};

/// Pixels that are converted together.
const LANES: usize = 16;
/// JFIF's factors for each plane in 256ths, and the plane's zero.
const TO_YCBCR: [([i16; 3], i32); 3] = [([77, 150, 29], 0), ([-43, -85, 128], 128), ([128, -107, -21], 128)];

struct Rows(Vec<u8>);

impl Decode for Rows {
    fn decode(&self, rows: Range<u32>, bands: &mut Bands) -> Result<()> {
        bands.copy(&self.0[..rows.len() * bands.row_bytes()])
    }
}

impl Input {
    /// The upright pixels of a canvas. `is_lossy` says that they come from a JPEG or a camera.
    #[doc(hidden)]
    pub fn from_canvas(size: Size, mut rgba: Vec<u8>, is_lossy: bool) -> Result<Self> {
        assert_eq!(rgba.len() as u64, 4 * size.area(), "a canvas has four bytes a pixel");
        let samples = if is_lossy {
            Samples::YCbCr
        } else if !is_flawless(&rgba, |pixel| !pixel >> 24) {
            Samples::interleaved(4, Word::Byte)
        } else if is_flawless(&rgba, |pixel| (pixel ^ pixel >> 8) & 0xffff) {
            Samples::interleaved(1, Word::Byte)
        } else {
            Samples::interleaved(3, Word::Byte)
        };
        if !samples.has_alpha() {
            repack(&mut rgba, size, &samples);
        }
        Self::of_picture(Header::new(size, samples, Rows(rgba)))
    }
}

/// Whether `flaw` is zero for every pixel, taken as a word with red in its low byte.
fn is_flawless(rgba: &[u8], flaw: impl Fn(u32) -> u32) -> bool {
    let flaws =
        |stretch: &[[u8; 4]]| stretch.iter().fold(0, |seen, &pixel| seen | flaw(u32::from_le_bytes(pixel)));
    rgba.as_chunks().0.chunks(4096).all(|stretch| flaws(stretch) == 0)
}

/// In place, since a phone may have no room for a second copy.
fn repack(bytes: &mut Vec<u8>, size: Size, samples: &Samples) {
    let (width, row_bytes) = (size.width as usize, samples.row_bytes(size.width));
    let mut pixels = vec![[0; 4]; width.next_multiple_of(LANES)];
    for y in 0..size.height as usize {
        pixels[..width].as_flattened_mut().copy_from_slice(&bytes[4 * y * width..][..4 * width]);
        repack_row(&pixels, samples, &mut bytes[y * row_bytes..][..row_bytes]);
    }
    bytes.truncate(size.height as usize * row_bytes);
    bytes.shrink_to_fit();
}

/// A browser optimises a function only between its calls, so this must not become part of one long call.
#[inline(never)]
fn repack_row(pixels: &[[u8; 4]], samples: &Samples, row: &mut [u8]) {
    match samples.depth() {
        Depth::YCbCr => {
            for (plane, (factors, zero)) in row.chunks_exact_mut(row.len() / 3).zip(TO_YCBCR) {
                let ((whole, rest), groups) = (plane.as_chunks_mut(), pixels.as_chunks().0);
                whole.iter_mut().zip(groups).for_each(|(out, group)| *out = weighted(group, factors, zero));
                rest.copy_from_slice(&weighted(&groups[groups.len() - 1], factors, zero)[..rest.len()]);
            }
        }
        Depth::Grey => row.iter_mut().zip(pixels).for_each(|(grey, pixel)| *grey = pixel[0]),
        _ => row.as_chunks_mut().0.iter_mut().zip(pixels).for_each(|(rgb, &[r, g, b, _])| *rgb = [r, g, b]),
    }
}

/// The sum of each pixel's channels by their factors. The compiler does not find these multiply-adds of pairs.
#[inline(always)]
fn weighted(pixels: &[[u8; 4]; LANES], [red, green, blue]: [i16; 3], zero: i32) -> [u8; LANES] {
    let [even, odd] = [[[red, blue]; 4], [[green, 0]; 4]].map(cast::<_, i16x8>);
    let sum = |four: u16x8| {
        let [low, high] = [four & u16x8::splat(255), four >> 8u32].map(cast::<_, i16x8>);
        (low.dot(even) + high.dot(odd) + i32x4::splat(256 * zero + 128)) >> 8u32
    };
    let [a, b, c, d] = cast::<_, [u16x8; 4]>(*pixels).map(sum);
    let narrowed = |pair: [i32x4; 2]| i16x8::from_i32x8_saturate(cast(pair));
    cast(u8x16::narrow_i16x8(narrowed([a, b]), narrowed([c, d])))
}

#[test]
fn a_canvas_takes_the_form_of_its_file_and_keeps_its_colours() {
    use super::{Purpose, depth::colour_at};
    let (size, mut random) = (Size::new(37, 11), fastrand::Rng::with_seed(1));
    let colours = Vec::from_iter((0..size.area()).map(|_| random.u32(..).to_le_bytes()));
    type Form = fn([u8; 4]) -> [u8; 4];
    let forms: [(Form, _, _, _); 5] = [
        (|[red, green, blue, _]| [red, green, blue, 255], false, Depth::Rgb, 0),
        (|[red, green, blue, _]| [red, green, blue, 255], true, Depth::YCbCr, 2),
        (|[grey, ..]| [grey, grey, grey, 255], false, Depth::Grey, 0),
        (|[grey, ..]| [grey, grey, grey, 255], true, Depth::YCbCr, 0),
        (|[_, _, _, alpha]| [0, 0, 0, if alpha < 128 { 0 } else { 255 }], false, Depth::Rgb, 0),
    ];
    for (form, is_lossy, depth, slack) in forms {
        let pixels = Vec::from_iter(colours.iter().copied().map(form));
        let input = Input::from_canvas(size, pixels.concat(), is_lossy).unwrap();
        let crate::input::Content::Picture(picture) = input.content else { panic!("a canvas is a picture") };
        assert_eq!(picture.stored.depth, depth);
        let mut shown = Vec::new();
        let mut keep = |_, rows: &[u8]| {
            for row in rows.chunks(depth.row_bytes(size.width)) {
                shown.extend((0..size.width as usize).flat_map(|x| colour_at(depth, row, x)));
            }
            Ok(())
        };
        picture.stored.rows(&Default::default(), Purpose::Showing, &mut keep).unwrap();
        let over_white =
            pixels.iter().flat_map(|&[r, g, b, alpha]| if alpha == 0 { [255; 3] } else { [r, g, b] });
        assert_eq!(shown.len(), 3 * pixels.len());
        assert!(over_white.zip(shown).all(|(own, shown)| own.abs_diff(shown) <= slack), "{depth:?}");
    }
}
