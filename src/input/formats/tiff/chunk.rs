//! The rows of one strip or tile, from its codec.

use std::io::{self, BufRead, Cursor, Read};

use weezl::{BitOrder, LzwStatus, decode::Configuration};

use super::{Tiff, damaged};
use crate::{
    Result,
    input::{formats::jpeg, limits, picture::Word},
};

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Coding {
    Plain,
    PackBits,
    Lzw,
    Deflate,
    /// Group 3's runs, with each row on a new byte.
    AlignedRuns,
    Group3 {
        two_dimensional: bool,
    },
    Group4,
    Jpeg {
        tables: Vec<u8>,
        is_ycbcr: bool,
    },
}

impl Coding {
    pub fn is_fax(&self) -> bool {
        matches!(self, Self::AlignedRuns | Self::Group3 { .. } | Self::Group4)
    }
}

pub(super) struct Chunk<'a> {
    tiff: &'a Tiff,
    bytes: Box<dyn Read + 'a>,
    bytes_left: usize,
}

impl Tiff {
    /// Starts on the first `rows` rows of a chunk.
    pub(super) fn open_chunk(&self, index: usize, rows: usize) -> Result<Chunk<'_>> {
        let (offset, length) = self.places[index];
        let mut packed: Box<dyn BufRead> = Box::new(self.source.section(offset, length).map_err(damaged)?);
        let whole = |mut packed: Box<dyn BufRead + '_>| {
            limits::check_memory("one strip of this TIFF", length)?;
            let mut bytes = Vec::with_capacity(length as usize);
            packed.read_to_end(&mut bytes).map_err(damaged).map(|_| bytes)
        };
        if self.reversed_bits {
            packed =
                Box::new(Cursor::new(whole(packed)?.into_iter().map(u8::reverse_bits).collect::<Vec<_>>()));
        }
        let bytes: Box<dyn Read> = match &self.coding {
            Coding::Plain => packed,
            Coding::PackBits => Box::new(PackBits { packed, run: Cursor::default() }),
            Coding::Lzw => Box::new(Lzw::new(packed).map_err(damaged)?),
            Coding::Deflate => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            Coding::Jpeg { tables, is_ycbcr } => {
                Box::new(Cursor::new(self.jpeg(tables, *is_ycbcr, &whole(packed)?)?))
            }
            _ => Box::new(Cursor::new(self.fax(&whole(packed)?, rows)?)),
        };
        Ok(Chunk { tiff: self, bytes, bytes_left: rows * self.chunk_row_bytes() })
    }

    /// The tables that all chunks share are a JPEG file of their own, which the chunk continues.
    fn jpeg(&self, tables: &[u8], is_ycbcr: bool, packed: &[u8]) -> Result<Vec<u8>> {
        let file = match tables.len().checked_sub(2).zip(packed.get(2..)) {
            Some((before_end, after_start)) => [&tables[..before_end], after_start].concat(),
            None => packed.to_vec(),
        };
        let file = if file.ends_with(b"\xff\xd9") { file } else { jpeg::closed(&file) };
        let mut decoder = jpeg::start(&file)?;
        if let Some(as_stored) = decoder.input_colorspace().filter(|_| !is_ycbcr) {
            decoder.set_options(decoder.options().jpeg_set_out_colorspace(as_stored));
        }
        let (size, channels) = jpeg::shape(&decoder);
        if (size.width, channels) != (self.chunk.width, self.channels)
            || size.height / 2 > self.chunk.height + 8
        {
            return Err(damaged("a JPEG strip or tile has the wrong size"));
        }
        decoder.decode().map_err(damaged)
    }
}

impl Chunk<'_> {
    /// Fills `rows` with the next rows.
    pub fn read(&mut self, rows: &mut [u8]) -> Result<()> {
        self.bytes.read_exact(rows).map_err(damaged)?;
        self.bytes_left -= rows.len();
        if self.bytes_left == 0 && self.tiff.coding == Coding::Deflate {
            // Reading on reaches the checksum, which may be missing but not wrong.
            match self.bytes.read(&mut [0]) {
                Err(cause) if cause.kind() != io::ErrorKind::UnexpectedEof => return Err(damaged(cause)),
                _ => {}
            }
        }
        if self.tiff.differenced {
            for row in rows.chunks_exact_mut(self.tiff.chunk_row_bytes()) {
                add_up(row, self.tiff.channels, self.tiff.word);
            }
        }
        Ok(())
    }
}

/// Undoes the horizontal predictor.
fn add_up(row: &mut [u8], channels: usize, word: Word) {
    /// With the pixel before in registers, which is several times faster.
    fn pixels<const CHANNELS: usize>(row: &mut [u8]) {
        let mut left = [0u8; CHANNELS];
        for pixel in row.as_chunks_mut::<CHANNELS>().0 {
            left = std::array::from_fn(|channel| left[channel].wrapping_add(pixel[channel]));
            *pixel = left;
        }
    }
    fn samples<T: Copy>(row: &mut [T], channels: usize, add: impl Fn(T, T) -> T) {
        (channels..row.len()).for_each(|index| row[index] = add(row[index], row[index - channels]));
    }
    match (word, channels) {
        (Word::Byte, 1) => pixels::<1>(row),
        (Word::Byte, 3) => pixels::<3>(row),
        (Word::Byte, 4) => pixels::<4>(row),
        (Word::Byte, _) => samples(row, channels, u8::wrapping_add),
        (Word::Big16, _) => samples(row.as_chunks_mut().0, channels, |this, left| {
            u16::from_be_bytes(this).wrapping_add(u16::from_be_bytes(left)).to_be_bytes()
        }),
        (Word::Little16, _) => samples(row.as_chunks_mut().0, channels, |this, left| {
            u16::from_le_bytes(this).wrapping_add(u16::from_le_bytes(left)).to_le_bytes()
        }),
    }
}

struct Lzw<R> {
    packed: R,
    decoder: weezl::decode::Decoder,
}

impl<R: BufRead> Lzw<R> {
    fn new(mut packed: R) -> io::Result<Self> {
        // Before TIFF 5, codes were written lowest bit first. The opening clear code shows it.
        let style = match packed.fill_buf()? {
            [0, second, ..] if second & 1 == 1 => Configuration::new(BitOrder::Lsb, 8),
            _ => Configuration::with_tiff_size_switch(BitOrder::Msb, 8),
        };
        // Many writers leave out the end code, so nothing past the last row may be looked at.
        Ok(Self { packed, decoder: style.with_yield_on_full_buffer(true).build() })
    }
}

impl<R: BufRead> Read for Lzw<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let step = self.decoder.decode_bytes(self.packed.fill_buf()?, buffer);
            self.packed.consume(step.consumed_in);
            if !matches!(step.status.map_err(io::Error::other)?, LzwStatus::Ok) || step.consumed_out > 0 {
                return Ok(step.consumed_out);
            }
        }
    }
}

/// A count, then that many bytes, or one byte to repeat. No crate offers this alone.
struct PackBits<R> {
    packed: R,
    run: Cursor<Vec<u8>>,
}

impl<R: Read> Read for PackBits<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.run.fill_buf()?.is_empty() {
            let mut byte = || {
                let mut one = [0];
                self.packed.read_exact(&mut one).map(|()| one[0])
            };
            self.run.set_position(0);
            let run = self.run.get_mut();
            run.clear();
            match byte()? {
                128 => {}
                count @ 129.. => run.resize(257 - usize::from(count), byte()?),
                count => {
                    run.resize(usize::from(count) + 1, 0);
                    self.packed.read_exact(run)?;
                }
            }
        }
        self.run.read(buffer)
    }
}
