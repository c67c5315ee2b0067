//! PNG, row by row and at the depth that it is stored in. Also the grid that `--save-grid` writes.

use std::{io::Read, ops::Range};

use png::{BitDepth, ColorType, Info, Transformations};

use super::{dots_an_inch, packs_poorly};
use crate::{
    Error, Point, Result, Size,
    backend::Job,
    input::{
        GridMap, Input, Picture, limits,
        picture::{Bands, Decode, Header, Orientation, Samples, Word},
        source::{Reader, Source},
    },
};

/// A text chunk of this name makes the file a grid, and holds its start and finish.
const GRID_KEYWORD: &str = "mazeflood-grid";
/// Room for the metadata that follow the pixels.
const TAIL_BYTES: u64 = 256 << 10;

struct Png(Source);

fn damaged(cause: impl std::fmt::Display) -> Error {
    super::damaged("PNG", cause)
}

pub(super) fn open(source: Source) -> Result<Input> {
    let reader = start(&source)?;
    let info = reader.info();
    let (size, samples) = (Size::new(info.width, info.height), samples(info, reader.output_color_type()));
    let stored_bytes = samples.row_bytes(size.width) as u64 * u64::from(size.height);
    if info.interlaced {
        limits::check_memory("this interlaced PNG", stored_bytes)?;
    }
    let per_metre = info.pixel_dims.filter(|density| density.unit == png::Unit::Meter);
    let header = Header {
        orientation: match &info.exif_metadata {
            Some(exif) => Orientation::from_exif(exif),
            None => orientation_after_pixels(&source),
        }
        .unwrap_or_default(),
        dpi: per_metre.map(|density| [density.xppu, density.yppu].map(dots_an_inch)),
        costly: info.interlaced || packs_poorly(source.length(), stored_bytes),
        may_stream_a_scan: packs_poorly(source.length(), stored_bytes),
        ..Header::new(size, samples, Png(source.clone()))
    };
    match saved_endpoints(info) {
        Some((start, finish)) if header.samples.two_colours().is_some() => {
            let open = Picture::new(header)?.light_pixels(&Job::default())?;
            Ok(Input::of_grid(GridMap::new(open, Some(start), Some(finish))))
        }
        _ => Input::of_picture(header),
    }
}

/// ImageMagick writes `eXIf` last. Walking the chunks to there would read all of a large file.
fn orientation_after_pixels(source: &Source) -> Option<Orientation> {
    let mut tail = Vec::new();
    source
        .section(source.length().saturating_sub(TAIL_BYTES), TAIL_BYTES)
        .ok()?
        .read_to_end(&mut tail)
        .ok()?;
    memchr::memmem::find_iter(&tail, b"eXIf").find_map(|at| {
        let length = u32::from_be_bytes(*tail[..at].last_chunk()?) as usize;
        let (named, rest) = tail[at..].split_at_checked(length.checked_add(4)?)?;
        rest.starts_with(&crc32fast::hash(named).to_be_bytes())
            .then(|| Orientation::from_exif(&named[4..]))?
    })
}

fn saved_endpoints(info: &Info) -> Option<(Point, Point)> {
    let chunk = info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == GRID_KEYWORD)?;
    let (start, finish) = chunk.text.split_once(' ')?;
    Some((start.parse().ok()?, finish.parse().ok()?))
}

fn start(source: &Source) -> Result<png::Reader<Box<dyn Reader + '_>>> {
    let mut decoder = png::Decoder::new(source.reader());
    decoder.set_ignore_iccp_chunk(true);
    let info = decoder.read_header_info().map_err(damaged)?;
    limits::check_size(Size::new(info.width, info.height))?;
    // This turns a transparent colour into alpha. For the others, the palette does that.
    if !is_indexed(info) {
        decoder.set_transformations(Transformations::EXPAND);
    }
    decoder.read_info().map_err(damaged)
}

fn is_indexed(info: &Info) -> bool {
    info.color_type == ColorType::Indexed || (info.bit_depth as u8) < 8
}

fn samples(info: &Info, (colours, depth): (ColorType, BitDepth)) -> Samples {
    let (bits, transparency) = (depth as usize, info.trns.as_deref().unwrap_or_default());
    if !is_indexed(info) {
        return Samples::interleaved(colours.samples(), if bits == 16 { Word::Big16 } else { Word::Byte });
    }
    if colours == ColorType::Indexed {
        let palette = info.palette.as_deref().unwrap_or_default().as_chunks().0.iter();
        let alphas = transparency.iter().chain(std::iter::repeat(&255));
        let colour = |(&[red, green, blue], &alpha): (&[u8; 3], &u8)| [red, green, blue, alpha];
        return Samples::indexed(bits, palette.zip(alphas).map(colour));
    }
    let colour = |(level, [grey, ..]): (u8, [u8; 4])| {
        [grey, grey, grey, if transparency.last() == Some(&level) { 0 } else { 255 }]
    };
    Samples::indexed(bits, (0..=u8::MAX).zip(Samples::grey_levels(bits)).map(colour))
}

impl Decode for Png {
    fn decode(&self, rows: Range<u32>, bands: &mut Bands) -> Result<()> {
        let (mut reader, row_bytes) = (start(&self.0)?, bands.row_bytes());
        if reader.info().color_type == ColorType::Indexed && reader.info().palette.is_none() {
            return Err(damaged("it has no palette"));
        }
        if reader.info().interlaced {
            bands.one(rows.len(), |all| reader.next_frame(all).map(drop).map_err(damaged))?;
        } else {
            let mut read = |row: &mut [u8]| {
                reader.read_row(row).map_err(damaged)?.ok_or_else(|| damaged("rows are missing"))
            };
            bands.stream(rows.len(), |band| {
                band.chunks_exact_mut(row_bytes).try_for_each(|row| read(row).map(drop))
            })?;
        }
        reader.finish().map_err(damaged)
    }
}
