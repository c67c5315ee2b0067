//! TIFF. The `tiff` crate reads the tags, and the strips or tiles go straight to their codecs, so
//! that they stream, use several cores, and include the fax and palette forms that scanners write.

mod chunk;
mod fax;
mod numbers;
mod tags;

use std::ops::Range;

use chunk::Coding;
pub(super) use tags::count_pages;
use tiff::TiffError;

use crate::{
    Error, Result, Size,
    input::{
        picture::{Bands, Decode, Header, Word, band_rows},
        source::Source,
    },
};

/// Strips larger than this are streamed, one after another.
const LARGEST_PART_BYTES: usize = 32 << 20;

struct Tiff {
    source: Source,
    size: Size,
    /// A strip or a tile.
    chunk: Size,
    /// The offset and length of each chunk: row by row, then plane by plane.
    places: Vec<(u64, u64)>,
    /// More than one if each channel is stored apart.
    planes: usize,
    /// Samples a pixel within one plane.
    channels: usize,
    sample_bits: usize,
    word: Word,
    coding: Coding,
    /// Each byte holds its first pixel or code in the lowest bit.
    reversed_bits: bool,
    /// Each sample is stored as its difference from the pixel to the left.
    differenced: bool,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    super::damaged("TIFF", cause)
}

fn unsupported(what: impl std::fmt::Display) -> Error {
    Error::Unsupported(format!(
        "TIFF files with {what} cannot be read; convert it, for example with `magick maze.tif -depth 8 maze.png`"
    ))
}

fn failure(cause: TiffError) -> Error {
    match cause {
        TiffError::UnsupportedError(what) => unsupported(format!("these tags ({what})")),
        TiffError::LimitsExceeded => Error::limit("the TIFF is too large; save it as a PNG"),
        _ => damaged(cause),
    }
}

/// The page, and how many there are.
pub(super) fn open(source: Source, page: u32) -> Result<(Header, u32)> {
    tags::read(&source, page)
}

impl Tiff {
    fn chunk_row_bytes(&self) -> usize {
        (self.chunk.width as usize * self.channels * self.sample_bits).div_ceil(8)
    }

    /// Whether a chunk's rows are rows of the picture.
    fn is_in_strips(&self) -> bool {
        self.planes == 1 && self.chunk.width == self.size.width
    }

    fn chunks(&self) -> Size {
        Size::new(self.size.width.div_ceil(self.chunk.width), self.size.height.div_ceil(self.chunk.height))
    }

    /// The bytes of one row of chunks.
    fn tier_bytes(&self) -> u64 {
        let across = u64::from(self.chunks().width) * self.planes as u64;
        (self.chunk_row_bytes() as u64 * across).saturating_mul(self.chunk.height.into())
    }

    /// Lays the tiles and planes of one row of chunks side by side and between each other.
    fn assemble(&self, tier: usize, band: &mut [u8], row_bytes: usize) -> Result<()> {
        let (chunks, chunk_row_bytes) = (self.chunks(), self.chunk_row_bytes());
        let (rows, sample_bytes) = (band.len() / row_bytes, self.word.bytes());
        let mut decoded = vec![0; rows * chunk_row_bytes];
        for (plane, column) in
            (0..self.planes).flat_map(|plane| (0..chunks.width as usize).map(move |x| (plane, x)))
        {
            let index = (plane * chunks.height as usize + tier) * chunks.width as usize + column;
            self.open_chunk(index, rows)?.read(&mut decoded)?;
            for (row, piece) in band.chunks_exact_mut(row_bytes).zip(decoded.chunks_exact(chunk_row_bytes)) {
                let row = &mut row[column * chunk_row_bytes * self.planes..];
                if self.planes == 1 {
                    let length = row.len().min(piece.len());
                    row[..length].copy_from_slice(&piece[..length]);
                } else {
                    let slots = row.chunks_exact_mut(sample_bytes).skip(plane).step_by(self.planes);
                    slots
                        .zip(piece.chunks_exact(sample_bytes))
                        .for_each(|(slot, sample)| slot.copy_from_slice(sample));
                }
            }
        }
        Ok(())
    }
}

impl Decode for Tiff {
    fn part_rows(&self) -> Option<u32> {
        let tier_bytes = self.tier_bytes() as usize;
        let streams = self.is_in_strips() && tier_bytes > LARGEST_PART_BYTES;
        (!streams).then(|| {
            let usual = band_rows(tier_bytes / self.chunk.height as usize) as u32;
            self.chunk.height * (usual / self.chunk.height).max(1)
        })
    }

    fn decode(&self, rows: Range<u32>, bands: &mut Bands) -> Result<()> {
        let (row_bytes, step) = (bands.row_bytes(), self.chunk.height as usize);
        let tiers = rows.start as usize / step..(rows.end as usize).div_ceil(step);
        if self.part_rows().is_none() {
            return tiers.into_iter().try_for_each(|strip| {
                let count = step.min(rows.end as usize - strip * step);
                let mut chunk = self.open_chunk(strip, count)?;
                bands.stream(count, |band| chunk.read(band))
            });
        }
        bands.one(rows.len(), |part| {
            tiers.zip(part.chunks_mut(step * row_bytes)).try_for_each(|(tier, band)| {
                if self.is_in_strips() {
                    self.open_chunk(tier, band.len() / row_bytes)?.read(band)
                } else {
                    self.assemble(tier, band, row_bytes)
                }
            })
        })
    }
}
