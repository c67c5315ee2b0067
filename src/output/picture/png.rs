//! PNG on all cores: fdeflate compresses each strip alone, and the streams are joined as pigz joins them.

use std::io;

use png::{BitDepth, ColorType, PixelDimensions, Unit, chunk};

use super::{
    Ink, Raster,
    strip::{GREYS, Layout, Strip},
};
use crate::output::Sink;

const INCHES_A_METRE: f64 = 1000.0 / 25.4;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// The length of an empty stored block, and its complement.
const EMPTY_LENGTH: [u8; 4] = [0, 0, 0xff, 0xff];
const ADLER_MODULUS: u64 = 65_521;
const FILTER_SUB: u8 = 1;
const FILTER_UP: u8 = 2;

/// One strip's deflate blocks, which end on a whole byte.
struct Deflated {
    /// A zlib header and then the blocks.
    bytes: Vec<u8>,
    checksum: u32,
    /// Bytes before compression.
    length: usize,
}

pub(super) fn write(raster: &Raster, out: &mut Sink) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, raster.size.width, raster.size.height);
    let mut layout = Layout::Rgb;
    encoder.set_color(ColorType::Rgb);
    if let Some(colours) = raster.palette() {
        encoder.set_color(ColorType::Indexed);
        encoder.set_depth(BitDepth::Four);
        encoder.set_palette(Ink::palette(colours, raster.overlay.colour));
        layout = Layout::Palette;
    } else if raster.is_large_and_grey() {
        let grey = |level: usize| [((level * 255 + GREYS.len() / 2) / (GREYS.len() - 1)) as u8; 3];
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(
            [
                Ink::palette([[0; 3], [255; 3]], raster.overlay.colour),
                (0..GREYS.len()).flat_map(grey).collect(),
            ]
            .concat(),
        );
        layout = Layout::Greys;
    }
    let dots = raster.dpi().map(|dpi| dpi.map(|dots| (dots * INCHES_A_METRE).round() as u32));
    encoder.set_pixel_dims(dots.map(|[xppu, yppu]| PixelDimensions { xppu, yppu, unit: Unit::Meter }));

    let mut writer = encoder.write_header().map_err(unwrapped)?;
    writer.write_chunk(chunk::IDAT, &ZLIB_HEADER).map_err(unwrapped)?;
    let mut checksum = 1;
    raster.strips(layout, deflate, |deflated| {
        let deflated = deflated?;
        checksum = joined_checksum(checksum, &deflated);
        writer.write_chunk(chunk::IDAT, &deflated.bytes[ZLIB_HEADER.len()..]).map_err(unwrapped)
    })?;
    let last_block = [&[1][..], &EMPTY_LENGTH, &checksum.to_be_bytes()].concat();
    writer.write_chunk(chunk::IDAT, &last_block).and_then(|()| writer.finish()).map_err(unwrapped)
}

/// Keeps the kind of an I/O error, which says whether a pipe closed.
pub(in crate::output) fn unwrapped(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(cause) => cause,
        other => io::Error::other(other),
    }
}

fn deflate(strip: &Strip) -> io::Result<Deflated> {
    let row_bytes = strip.row_bytes();
    let mut compressor = fdeflate::Compressor::new(Vec::with_capacity(strip.bytes.len()))?;
    let mut filtered = vec![FILTER_SUB; row_bytes + 1];
    // The first row cannot refer to the one above, which another core has.
    let (first, pixel) = (&strip.bytes[..row_bytes], strip.layout.row_bytes(1));
    filtered[1..=pixel].copy_from_slice(&first[..pixel]);
    subtract(&first[pixel..], first, &mut filtered[1 + pixel..]);
    compressor.write_data(&filtered)?;
    filtered[0] = FILTER_UP;
    for (row, above) in strip.bytes[row_bytes..].chunks(row_bytes).zip(strip.bytes.chunks(row_bytes)) {
        subtract(row, above, &mut filtered[1..]);
        compressor.write_data(&filtered)?;
    }
    Ok(left_open(compressor.finish()?, strip.rows.len() * filtered.len()))
}

fn subtract(row: &[u8], earlier: &[u8], difference: &mut [u8]) {
    for ((difference, value), earlier) in difference.iter_mut().zip(row).zip(earlier) {
        *difference = value.wrapping_sub(*earlier);
    }
}

/// Turns fdeflate's whole stream, which is one final block, into blocks that more can follow.
fn left_open(mut bytes: Vec<u8>, length: usize) -> Deflated {
    let checksum = bytes.drain(bytes.len() - 4..).fold(0, |sum, byte| sum << 8 | u32::from(byte));
    bytes[ZLIB_HEADER.len()] &= !1;
    // The end-of-block code ends in a one and zeros pad it. An empty stored block opens with three zeros.
    if bytes[bytes.len() - 1].leading_zeros() < 3 {
        bytes.push(0);
    }
    bytes.extend(EMPTY_LENGTH);
    Deflated { bytes, checksum, length }
}

/// The Adler-32 of what `before` covers, followed by the strip.
fn joined_checksum(before: u32, strip: &Deflated) -> u32 {
    let halves = |checksum: u32| (u64::from(checksum & 0xffff), u64::from(checksum >> 16));
    let ((sum, weighted), (strip_sum, strip_weighted)) = (halves(before), halves(strip.checksum));
    let carried = sum + ADLER_MODULUS - 1;
    let low = (carried + strip_sum) % ADLER_MODULUS;
    let high = (weighted + strip_weighted + strip.length as u64 * carried) % ADLER_MODULUS;
    (high << 16 | low) as u32
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn joined_strips_are_one_zlib_stream_wherever_each_ends() {
        let mut random = fastrand::Rng::with_seed(3);
        let (mut whole, mut stream, mut checksum) = (Vec::new(), ZLIB_HEADER.to_vec(), 1);
        for length in 1..200 {
            let data: Vec<u8> = (0..length * 9).map(|_| random.u8(..) >> random.u8(..8)).collect();
            let deflated = left_open(fdeflate::compress_to_vec(&data), data.len());
            checksum = joined_checksum(checksum, &deflated);
            stream.extend(&deflated.bytes[ZLIB_HEADER.len()..]);
            whole.extend(data);
        }
        stream.extend([&[1][..], &EMPTY_LENGTH, &checksum.to_be_bytes()].concat());
        let mut inflated = Vec::new();
        flate2::read::ZlibDecoder::new(&stream[..]).read_to_end(&mut inflated).unwrap();
        assert!(inflated == whole);
    }
}
