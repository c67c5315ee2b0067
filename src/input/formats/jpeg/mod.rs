//! JPEG, at full size: undoing the entropy coding is most of the work at any scale, and a reduced
//! picture would lose the darkest pixels of thin walls.

mod bits;
mod huffman;
mod parts;
mod planes;
mod scan_reader;
mod segments;
mod skim;
mod surplus;

use std::ops::Range;

use parts::Parts;
use scan_reader::ScanReader;
use segments::Segments;
pub(in crate::input) use segments::marker_has_length;
use zune_jpeg::{
    JpegDecoder, PlaneInfo, ScanlineReadStatus,
    zune_core::{colorspace::ColorSpace, options::DecoderOptions},
};

use crate::{
    Error, Result, Size,
    input::{
        limits,
        picture::{Bands, Decode, Header, Samples, Word},
        source::Source,
    },
};

/// A picture that comes in several scans is held as coefficients until the last.
const BYTES_A_COEFFICIENT: u64 = 2;
/// Cameras leave a few unused bytes after the last block. More are looked into.
const MOST_SPARE_BYTES: usize = 32;
/// Ones before an end marker. They are no code, so a scan that was cut short fails on them.
const CLOSING: &[u8] = b"\xff\0\xff\0\xff\0\xff\0\xff\0\xff\0\xff\0\xff\0\xff\0\xff\0\xff\0\xff\0\xff\xd9";

type Decoder<'a> = JpegDecoder<ScanReader<'a>>;

struct Jpeg {
    source: Source,
    parts: Option<Parts>,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    super::damaged("JPEG", cause)
}

fn ends_early() -> Error {
    damaged("it ends before its last row")
}

pub(super) fn open(source: Source) -> Result<Header> {
    // Every row may be there without the end marker.
    let has_end = Segments::of(source.bytes()?).has_end();
    let source = if has_end { source } else { closed(source.bytes()?).into() };
    let bytes = source.bytes()?;
    let segments = Segments::of(bytes);
    if let Some(coding) = segments.unusual_coding() {
        return Err(Error::Unsupported(format!(
            "JPEG files with {coding} cannot be read; save it as an ordinary JPEG or a PNG, for example \
             with `magick maze.jpg maze.png`"
        )));
    }
    let mut decoder = start(bytes)?;
    let (size, channels) = shape(&decoder);
    limits::check_size(size)?;
    let planes = planes::layout(&mut decoder);
    let costly = !segments.is_one_scan();
    if costly {
        let in_planes = |planes: &Vec<PlaneInfo>| planes.iter().map(|plane| plane.byte_size as u64).sum();
        let coefficients = planes.as_ref().map_or(4 * size.area(), in_planes);
        limits::check_memory("this progressive JPEG", coefficients * BYTES_A_COEFFICIENT)?;
    }
    if segments.lacks_scans() || !has_end && !segments.has_every_scan() {
        return Err(damaged("it ends before its last scan"));
    }
    let samples = if planes.is_some() && channels == 3 {
        Samples::YCbCr
    } else {
        Samples::interleaved(channels, Word::Byte)
    };
    let jpeg = Jpeg { source: source.clone(), parts: Parts::of(&segments, size, bytes.len()) };
    Ok(Header {
        orientation: segments.orientation().unwrap_or_default(),
        dpi: segments.dpi(),
        costly,
        ..Header::new(size, samples, jpeg)
    })
}

/// A file that lacks its end marker, or half of it, with one.
pub(super) fn closed(bytes: &[u8]) -> Vec<u8> {
    [bytes.strip_suffix(&[0xff]).unwrap_or(bytes), CLOSING].concat()
}

/// A decoder to grey or RGB that has read the headers.
pub(super) fn start(bytes: &[u8]) -> Result<Decoder<'_>> {
    let any_size = DecoderOptions::default().set_max_width(u16::MAX.into()).set_max_height(u16::MAX.into());
    // Stray bytes between headers harm no pixel. In the scans, leniency would invent some.
    let mut decoder = JpegDecoder::new_with_options(ScanReader::new(bytes), any_size.set_strict_mode(false));
    decoder.decode_headers().map_err(damaged)?;
    let is_grey = decoder.input_colorspace() == Some(ColorSpace::Luma);
    let colours = if is_grey { ColorSpace::Luma } else { ColorSpace::RGB };
    decoder.set_options(any_size.set_strict_mode(true).jpeg_set_out_colorspace(colours));
    Ok(decoder)
}

/// The size and the channels of what a started decoder gives.
pub(super) fn shape(decoder: &Decoder) -> (Size, usize) {
    let (width, height) = decoder.dimensions().unwrap_or_default();
    (Size::new(width as u32, height as u32), decoder.options().jpeg_get_out_colorspace().num_components())
}

impl Decode for Jpeg {
    fn part_rows(&self) -> Option<u32> {
        self.parts.as_ref().map(|parts| parts.rows)
    }

    fn decode(&self, rows: Range<u32>, bands: &mut Bands) -> Result<()> {
        let bytes = self.source.bytes()?;
        let part = self.parts.as_ref().map(|parts| parts.file(bytes, rows.clone())).transpose()?;
        let bytes = part.as_deref().unwrap_or(bytes);
        let mut decoder = start(bytes)?;
        match planes::layout(&mut decoder) {
            Some(layout) => planes::stream(&mut decoder, &layout, bands)?,
            None => stream(&mut decoder, rows.len(), bands)?,
        }
        let (size, _) = shape(&decoder);
        if decoder.into_inner().most_skipped() > MOST_SPARE_BYTES
            && surplus::has_blocks(bytes, size) == Some(true)
        {
            return Err(damaged("it goes on after its last row"));
        }
        Ok(())
    }
}

/// Has the decoder convert what is not grey or the usual YCbCr.
fn stream(decoder: &mut Decoder, rows: usize, bands: &mut Bands) -> Result<()> {
    let (mut session, row_bytes) = (decoder.scanline_output(), bands.row_bytes());
    bands.stream(rows, |mut band| {
        while !band.is_empty() {
            match session.read_scanlines(band, row_bytes).map_err(damaged)? {
                ScanlineReadStatus::RowsProcessed { rows: rows @ 1.. } => {
                    band = &mut band[rows * row_bytes..]
                }
                _ => return Err(ends_early()),
            }
        }
        Ok(())
    })
}
