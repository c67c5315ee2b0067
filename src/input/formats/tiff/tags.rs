//! What the tags of one TIFF page say.

use tiff::{
    Directory,
    decoder::{Decoder, IfdDecoder, ifd::Value},
    tags::{ByteOrder, CompressionMethod, PhotometricInterpretation as Photometric, Tag},
};

use super::{Coding, Tiff, damaged, failure, numbers, unsupported};
use crate::{
    Result, Size,
    input::{
        formats::{CENTIMETRES_AN_INCH, packs_poorly},
        limits,
        picture::{Alpha, Channels, Header, Model, Orientation, Samples, Word},
        source::{Reader, Source},
    },
};

const GROUP_3_OPTIONS: Tag = Tag::Unknown(292);
/// The bits of `NewSubfileType` for a thumbnail and for a transparency mask.
const NOT_A_PAGE: u32 = 0b101;

pub(in crate::input) fn count_pages(source: &Source) -> Result<usize> {
    Ok(pages(&mut Decoder::new(source.reader()).map_err(failure)?)?.len())
}

pub(super) fn read(source: &Source, page: u32) -> Result<(Header, u32)> {
    let mut decoder = Decoder::new(source.reader()).map_err(failure)?;
    let mut pages = pages(&mut decoder)?;
    let count = pages.len();
    let (index, directory) = pages.swap_remove(limits::page_index(page, count)?)?;
    let wide = if decoder.byte_order() == ByteOrder::BigEndian { Word::Big16 } else { Word::Little16 };
    let mut tags = Tags(decoder.read_directory_tags(&directory));
    let tiff = tags.layout(source, wide)?;
    let (size, samples) = (tiff.size, tags.samples(&tiff)?);
    let packed_bytes = tiff.places.iter().map(|&(_, length)| length).sum();
    let stored_bytes = samples.row_bytes(size.width) as u64 * u64::from(size.height);
    let is_unsigned = matches!(tags.number(Tag::SampleFormat, 1)?, 1 | 4);
    let pixels = if is_unsigned && tiff.sample_bits <= 16 {
        Header {
            may_stream_a_scan: packs_poorly(packed_bytes, stored_bytes),
            costly: tiff.coding != Coding::Plain && packs_poorly(packed_bytes, stored_bytes),
            ..Header::new(size, samples, tiff)
        }
    } else {
        numbers::open(tiff, samples, index)?
    };
    let header = Header {
        orientation: Orientation::from_tag(tags.number(Tag::Orientation, 1).unwrap_or(1) as u8),
        dpi: tags.dpi(),
        ..pixels
    };
    Ok((header, count as u32))
}

/// Each page's place among all directories, and its own. A broken link spoils no page before it.
fn pages(decoder: &mut Decoder<Box<dyn Reader + '_>>) -> Result<Vec<Result<(usize, Directory)>>> {
    let (mut pages, mut next, mut seen) =
        (Vec::new(), decoder.ifd_pointer(), rustc_hash::FxHashSet::default());
    while let Some(pointer) = next.filter(|pointer| seen.insert(pointer.0)) {
        limits::page_index(1, seen.len())?;
        let directory = match decoder.read_directory(pointer) {
            Ok(directory) => directory,
            Err(cause) => {
                pages.push(Err(damaged(cause)));
                break;
            }
        };
        next = directory.next();
        let kind = Tags(decoder.read_directory_tags(&directory)).number(Tag::NewSubfileType, 0)?;
        if kind & NOT_A_PAGE == 0 || pages.is_empty() && next.is_none() {
            pages.push(Ok((seen.len() - 1, directory)));
        }
    }
    Ok(pages)
}

struct Tags<'a>(IfdDecoder<'a>);

impl Tags<'_> {
    /// Empty if the tag is absent.
    fn list<T: TryFrom<u64>>(&mut self, tag: Tag) -> Result<Vec<T>> {
        Ok(self.0.find_tag_unsigned_vec(tag).map_err(damaged)?.unwrap_or_default())
    }

    fn number(&mut self, tag: Tag, default: u32) -> Result<u32> {
        Ok(self.list(tag)?.first().copied().unwrap_or(default))
    }

    fn dpi(&mut self) -> Option<[f64; 2]> {
        let unit = match self.number(Tag::ResolutionUnit, 2).ok()? {
            2 => 1.0,
            3 => CENTIMETRES_AN_INCH,
            _ => return None,
        };
        let mut along = |tag| match self.0.find_tag(tag).ok()?? {
            Value::Rational(dots, units) => Some(f64::from(dots) / f64::from(units) * unit),
            _ => None,
        };
        Some([along(Tag::XResolution)?, along(Tag::YResolution)?])
    }

    fn layout(&mut self, source: &Source, wide: Word) -> Result<Tiff> {
        let size = Size::new(self.number(Tag::ImageWidth, 0)?, self.number(Tag::ImageLength, 0)?);
        limits::check_size(size)?;
        let (chunk, places) = self.chunks(size, source.length())?;
        let (samples, sample_bits) = (self.number(Tag::SamplesPerPixel, 1)? as usize, self.sample_bits()?);
        if !(1..=8).contains(&samples) || samples > 1 && sample_bits < 8 {
            return Err(unsupported(format!("{samples} channels of {sample_bits} bits")));
        }
        let planes = if self.number(Tag::PlanarConfiguration, 1)? == 2 { samples } else { 1 };
        let coding = self.coding()?;
        let tiff = Tiff {
            source: source.clone(),
            size,
            chunk,
            places,
            planes,
            channels: samples / planes,
            sample_bits,
            word: if sample_bits == 16 { wide } else { Word::Byte },
            reversed_bits: self.number(Tag::FillOrder, 1)? == 2 && !matches!(coding, Coding::Jpeg { .. }),
            differenced: self.number(Tag::Predictor, 1)? == 2
                && matches!(coding, Coding::Lzw | Coding::Deflate),
            coding,
        };
        check_layout(&tiff).map(|()| tiff)
    }

    fn sample_bits(&mut self) -> Result<usize> {
        match (self.number(Tag::SampleFormat, 1)?, self.number(Tag::BitsPerSample, 1)?) {
            (1 | 4, bits @ (1 | 2 | 4)) | (1..=4, bits @ (8 | 16 | 32 | 64)) => Ok(bits as usize),
            (1..=4, bits) => Err(unsupported(format!("{bits}-bit samples"))),
            _ => Err(unsupported("complex samples")),
        }
    }

    fn chunks(&mut self, size: Size, file_length: u64) -> Result<(Size, Vec<(u64, u64)>)> {
        let (chunk, offsets, lengths) = if self.0.find_entry(Tag::TileOffsets).is_some() {
            let tile = Size::new(self.number(Tag::TileWidth, 0)?, self.number(Tag::TileLength, 0)?);
            (tile, Tag::TileOffsets, Tag::TileByteCounts)
        } else {
            let rows = self.number(Tag::RowsPerStrip, u32::MAX)?.min(size.height);
            (Size::new(size.width, rows), Tag::StripOffsets, Tag::StripByteCounts)
        };
        limits::check_size(chunk)?;
        // Writers overstate a length, or leave it zero. If pixels are missing, the codec finds out.
        let within_file = |(offset, length): (u64, u64)| match file_length.checked_sub(offset) {
            Some(rest) if offset > 0 => Ok((offset, if length == 0 { rest } else { length.min(rest) })),
            _ => Err(damaged("some of its pixels are not in the file")),
        };
        let places = self.list(offsets)?.into_iter().zip(self.list(lengths)?).map(within_file);
        Ok((chunk, places.collect::<Result<_>>()?))
    }

    fn coding(&mut self) -> Result<Coding> {
        Ok(match CompressionMethod::from_u16_exhaustive(self.number(Tag::Compression, 1)? as u16) {
            CompressionMethod::None => Coding::Plain,
            CompressionMethod::Huffman => Coding::AlignedRuns,
            CompressionMethod::Fax3 => {
                Coding::Group3 { two_dimensional: self.number(GROUP_3_OPTIONS, 0)? & 1 == 1 }
            }
            CompressionMethod::Fax4 => Coding::Group4,
            CompressionMethod::LZW => Coding::Lzw,
            CompressionMethod::Deflate | CompressionMethod::OldDeflate => Coding::Deflate,
            CompressionMethod::PackBits => Coding::PackBits,
            CompressionMethod::ModernJPEG => {
                let tables = self
                    .0
                    .find_tag(Tag::JPEGTables)
                    .and_then(|found| found.map(Value::into_u8_vec).transpose());
                let is_ycbcr = self.photometric()? == Some(Photometric::YCbCr);
                Coding::Jpeg { tables: tables.map_err(damaged)?.unwrap_or_default(), is_ycbcr }
            }
            CompressionMethod::JPEG => return Err(unsupported("old-style JPEG compression")),
            other => return Err(unsupported(format!("{other:?} compression"))),
        })
    }

    fn photometric(&mut self) -> Result<Option<Photometric>> {
        Ok(Photometric::from_u16(self.number(Tag::PhotometricInterpretation, 0)? as u16))
    }

    fn samples(&mut self, tiff: &Tiff) -> Result<Samples> {
        let (bits, count) = (tiff.sample_bits, tiff.channels * tiff.planes);
        let model = match self.photometric()? {
            Some(Photometric::RGBPalette) if count == 1 && bits <= 8 => return self.palette(bits),
            Some(Photometric::BlackIsZero) if bits < 8 => {
                return Ok(Samples::indexed(bits, Samples::grey_levels(bits)));
            }
            Some(Photometric::WhiteIsZero) if bits < 8 => {
                return Ok(Samples::indexed(bits, Samples::grey_levels(bits).rev()));
            }
            Some(Photometric::BlackIsZero) => Model::Grey,
            Some(Photometric::WhiteIsZero) => Model::Ink,
            Some(Photometric::RGB) if count >= 3 => Model::Rgb,
            Some(Photometric::YCbCr) if tiff.channels == 3 && matches!(tiff.coding, Coding::Jpeg { .. }) => {
                Model::Rgb
            }
            Some(Photometric::CMYK) if count >= 4 => Model::Cmyk,
            Some(other) => {
                return Err(unsupported(format!("{other:?} colours in {count} channels of {bits} bits")));
            }
            None => return Err(unsupported("an unknown colour model")),
        };
        let alpha = match self.number(Tag::ExtraSamples, 2)? {
            1 if count > model.channels() => Alpha::Premultiplied,
            2 if count > model.channels() => Alpha::Straight,
            _ => Alpha::Opaque,
        };
        Ok(Samples::Direct(Channels { model, alpha, count, word: tiff.word }))
    }

    /// All the reds, then the greens, then the blues. Some writers use only eight of their 16 bits.
    fn palette(&mut self, bits: usize) -> Result<Samples> {
        let (levels, colours) = (self.list::<u16>(Tag::ColorMap)?, 1 << bits);
        if levels.len() < 3 * colours {
            return Err(damaged("its palette is too short"));
        }
        let shift = if levels.iter().all(|&level| level < 256) { 0 } else { 8 };
        let level =
            |channel: usize, index: usize| (levels[channel * levels.len() / 3 + index] >> shift) as u8;
        Ok(Samples::indexed(
            bits,
            (0..colours).map(|index| [level(0, index), level(1, index), level(2, index), 255]),
        ))
    }
}

fn check_layout(tiff: &Tiff) -> Result<()> {
    if (tiff.places.len() as u64) < tiff.chunks().area() * tiff.planes as u64 {
        return Err(damaged("strips or tiles are missing"));
    }
    if tiff.coding.is_fax() && tiff.sample_bits != 1 || tiff.differenced && tiff.sample_bits < 8 {
        return Err(unsupported(format!("this compression of {}-bit samples", tiff.sample_bits)));
    }
    if !tiff.is_in_strips() && !(tiff.chunk.width as usize * tiff.sample_bits).is_multiple_of(8) {
        return Err(unsupported("tiles that end within a byte"));
    }
    let streams = tiff.is_in_strips() && !matches!(tiff.coding, Coding::Jpeg { .. });
    // The row of chunks, one chunk, and the row before at the consumer.
    if streams {
        Ok(())
    } else {
        limits::check_memory("one row of this TIFF's tiles", tiff.tier_bytes().saturating_mul(3))
    }
}
