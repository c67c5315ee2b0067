//! PBM, PGM and PPM. The usual binary forms are rows as they stand, and stream.

use std::{
    io::{Read, Seek},
    ops::Range,
};

use image::{
    ImageFormat,
    codecs::pnm::{PnmDecoder, PnmHeader, PnmSubtype, SampleEncoding},
};

use super::{damaged, whole};
use crate::{
    Result, Size,
    input::{
        picture::{Bands, Decode, Header, Samples, Word},
        source::Source,
    },
};

struct Raster {
    source: Source,
    offset: u64,
}

pub(super) fn open(source: Source) -> Result<Header> {
    let (mut reader, header) =
        PnmDecoder::new(source.reader()).map_err(|cause| damaged("PNM", cause))?.into_inner();
    match binary_samples(&header) {
        Some(samples) if matches!(header.maximal_sample(), 255 | 65535) || header.as_bitmap().is_some() => {
            let offset = reader.stream_position().map_err(|cause| damaged("PNM", cause))?;
            let size = Size::new(header.width(), header.height());
            Ok(Header::new(size, samples, Raster { source: source.clone(), offset }))
        }
        _ => whole::open(source.clone(), ImageFormat::Pnm),
    }
}

/// Reads a header, and no further. Returns the length of the rows that follow, if they are binary.
pub(in crate::input) fn raster_bytes(stream: impl Read) -> Option<u64> {
    let (_, header) = PnmDecoder::new(stream).ok()?.into_inner();
    (binary_samples(&header)?.row_bytes(header.width()) as u64).checked_mul(header.height().into())
}

fn binary_samples(header: &PnmHeader) -> Option<Samples> {
    let word = if header.maximal_sample() > 255 { Word::Big16 } else { Word::Byte };
    match header.subtype() {
        PnmSubtype::Bitmap(SampleEncoding::Binary) => {
            Some(Samples::indexed(1, Samples::grey_levels(1).rev()))
        }
        PnmSubtype::Graymap(SampleEncoding::Binary) => Some(Samples::interleaved(1, word)),
        PnmSubtype::Pixmap(SampleEncoding::Binary) => Some(Samples::interleaved(3, word)),
        _ => None,
    }
}

impl Decode for Raster {
    fn decode(&self, rows: Range<u32>, bands: &mut Bands) -> Result<()> {
        let short = |_| damaged("PNM", "it ends before its last row");
        let mut reader = self.source.section(self.offset, u64::MAX).map_err(short)?;
        bands.stream(rows.len(), |band| reader.read_exact(band).map_err(short))
    }
}
