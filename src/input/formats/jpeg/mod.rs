//! JPEG, at full size: undoing the entropy coding is most of the work at any scale, and a reduced
//! picture would lose the darkest pixels of thin walls.

mod segments;

use std::ops::Range;

pub(in crate::input) use segments::marker_has_length;
use segments::{Restarts, Segments};
use zune_jpeg::{
    JpegDecoder, ScanlineReadStatus,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use crate::{
    Error, Result, Size,
    input::{
        limits,
        picture::{Bands, Decode, Header, Orientation, Samples, Word},
        source::Source,
    },
};

/// Pixels and coefficients together, for each sample of a picture that comes in several scans.
const BYTES_A_BUFFERED_SAMPLE: u64 = 3;

struct Jpeg {
    source: Source,
    restarts: Option<Restarts>,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    super::damaged("JPEG", cause)
}

pub(super) fn open(source: Source) -> Result<Header> {
    let bytes = source.bytes()?;
    let segments = Segments::of(bytes);
    if let Some(coding) = segments.unusual_coding() {
        return Err(Error::Unsupported(format!(
            "JPEG files with {coding} cannot be read; save it as an ordinary JPEG or a PNG, for example \
             with `magick maze.jpg maze.png`"
        )));
    }
    let decoder = start(bytes)?;
    let (size, channels) = shape(&decoder);
    limits::check_size(size)?;
    let costly = !segments.is_one_scan();
    if costly {
        limits::check_memory(
            "this progressive JPEG",
            size.area() * channels as u64 * BYTES_A_BUFFERED_SAMPLE / 2,
        )?;
    }
    let jpeg = Jpeg { source: source.clone(), restarts: segments.restarts(size) };
    Ok(Header {
        orientation: Orientation::from_exif(decoder.exif().map(Vec::as_slice)),
        dpi: segments.dpi(),
        costly,
        original: Some(("image/jpeg", source.clone())),
        ..Header::new(size, Samples::interleaved(channels, Word::Byte), jpeg)
    })
}

/// A decoder to grey or RGB that has read the headers.
pub(super) fn start(bytes: &[u8]) -> Result<JpegDecoder<ZCursor<&[u8]>>> {
    let any_size = DecoderOptions::default().set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into());
    // Stray bytes between headers harm no pixel. In the scans, leniency would invent some.
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), any_size.set_strict_mode(false));
    decoder.decode_headers().map_err(damaged)?;
    let is_grey = decoder.input_colorspace() == Some(ColorSpace::Luma);
    let colours = if is_grey { ColorSpace::Luma } else { ColorSpace::RGB };
    decoder.set_options(any_size.set_strict_mode(true).jpeg_set_out_colorspace(colours));
    Ok(decoder)
}

/// The size and the channels of what a started decoder gives.
pub(super) fn shape(decoder: &JpegDecoder<ZCursor<&[u8]>>) -> (Size, usize) {
    let (width, height) = decoder.dimensions().unwrap_or_default();
    (Size::new(width as u32, height as u32), decoder.options().jpeg_get_out_colorspace().num_components())
}

impl Decode for Jpeg {
    fn part_rows(&self) -> Option<u32> {
        self.restarts.as_ref().map(|restarts| restarts.part_rows)
    }

    fn decode(&self, rows: Range<u32>, bands: &mut Bands) -> Result<()> {
        let bytes = self.source.bytes()?;
        match &self.restarts {
            Some(restarts) => stream(&restarts.part(bytes, rows.clone()), rows.len(), bands),
            None if Segments::of(bytes).is_one_scan() => stream(bytes, rows.len(), bands),
            // Asked for rows, the decoder would first copy its coefficients for every scan.
            None => bands.copy(&start(bytes)?.decode().map_err(damaged)?),
        }
    }
}

fn stream(bytes: &[u8], rows: usize, bands: &mut Bands) -> Result<()> {
    let (mut decoder, row_bytes) = (start(bytes)?, bands.row_bytes());
    let mut session = decoder.scanline_output();
    bands.stream(rows, |mut band| {
        while !band.is_empty() {
            match session.read_scanlines(band, row_bytes).map_err(damaged)? {
                ScanlineReadStatus::RowsProcessed { rows: rows @ 1.. } => {
                    band = &mut band[rows * row_bytes..]
                }
                _ => return Err(damaged("it ends before its last row")),
            }
        }
        Ok(())
    })
}
