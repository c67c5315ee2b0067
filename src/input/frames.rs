//! Splits a stream of pictures, such as a camera's, without decoding them.

use std::{
    io::{self, BufRead, Read},
    path::Path,
};

use super::{
    Input,
    formats::{self, PictureFormat},
    kind, limits,
    source::unreadable,
};
use crate::{Error, Result};

/// Enough to know the formats that can follow one another.
const SIGNATURE_BYTES: u64 = 4;
const JPEG_END: u8 = 0xd9;

/// The pictures of a stream, each as soon as its last byte has arrived.
///
/// JPEG, PNG and binary PNM frames may follow one another, as `ffmpeg -f image2pipe` writes them.
/// Any other content is one input that runs to the end of the stream.
pub struct Frames<R> {
    /// `None` once it has ended or lost its place.
    stream: Option<R>,
    started: bool,
}

impl<R: BufRead> Frames<R> {
    /// Splits `stream` into frames.
    pub fn new(stream: R) -> Self {
        Self { stream: Some(stream), started: false }
    }

    /// Whether it is known that no frame follows.
    pub(super) fn is_at_end(&self) -> bool {
        self.stream.is_none()
    }

    pub(super) fn next_bytes(&mut self) -> Option<Result<Vec<u8>>> {
        let mut stream = self.stream.take()?;
        let mut frame = Recorder { stream: (&mut stream).take(limits::MEMORY_BYTES), bytes: Vec::new() };
        let outcome = frame.record(std::mem::replace(&mut self.started, true));
        let (may_go_on, bytes) = (frame.is_a_frame(), frame.bytes);
        match outcome {
            Ok(false) => None,
            Ok(true) => {
                self.stream = may_go_on.then_some(stream);
                Some(Ok(bytes))
            }
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                Some(Err(Error::Malformed("the stream ends in the middle of a frame".to_owned())))
            }
            Err(cause) => Some(Err(unreadable(Path::new("-"))(cause))),
        }
    }
}

impl<R: BufRead> Iterator for Frames<R> {
    type Item = Result<Input>;

    fn next(&mut self) -> Option<Result<Input>> {
        Some(self.next_bytes()?.and_then(|bytes| Input::from_bytes(bytes, 1)))
    }
}

/// The frames in `bytes`, if there are several of one size. What a phone appends to a photo has another.
pub(super) fn of_film(bytes: &[u8]) -> Option<Vec<Input>> {
    /// Spares a large scan from being copied only to find that it is one.
    const LARGEST_FRAME: usize = 128 << 20;
    let mut head = Frames::new(&bytes[..bytes.len().min(2 * LARGEST_FRAME)]);
    let (first, second) = (head.next_bytes()?.ok()?, head.next()?.ok()?);
    (Input::from_bytes(first, 1).ok()?.size() == second.size())
        .then(|| Frames::new(bytes).map_while(Result::ok).collect())
}

/// Keeps all that is read through it.
struct Recorder<R> {
    stream: R,
    bytes: Vec<u8>,
}

impl<R: BufRead> Recorder<R> {
    /// Reads one frame, and says whether there was one.
    fn record(&mut self, after_another: bool) -> io::Result<bool> {
        (&mut self.stream).take(SIGNATURE_BYTES).read_to_end(&mut self.bytes)?;
        // Cameras pad their frames, and phones append whatever they like.
        while after_another && !self.is_a_frame() {
            if self.read(&mut [0])? == 0 {
                return Ok(false);
            }
            self.bytes.remove(0);
        }
        match self.format() {
            Some(PictureFormat::Jpeg) => self.jpeg()?,
            Some(PictureFormat::Png) => self.png()?,
            Some(PictureFormat::Pnm) => self.pnm()?,
            _ => self.rest()?,
        }
        Ok(!self.bytes.is_empty())
    }

    fn format(&self) -> Option<PictureFormat> {
        kind::by_signature(&self.bytes)
    }

    fn is_a_frame(&self) -> bool {
        matches!(self.format(), Some(PictureFormat::Jpeg | PictureFormat::Png | PictureFormat::Pnm))
    }

    fn rest(&mut self) -> io::Result<()> {
        self.stream.read_to_end(&mut self.bytes).map(drop)
    }

    fn more(&mut self, count: u64) -> io::Result<()> {
        let arrived = (&mut self.stream).take(count).read_to_end(&mut self.bytes)?;
        if (arrived as u64) < count { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
    }

    fn array<const LENGTH: usize>(&mut self) -> io::Result<[u8; LENGTH]> {
        let mut bytes = [0; LENGTH];
        self.read_exact(&mut bytes).map(|()| bytes)
    }

    /// Segments are skipped by their length, since a thumbnail inside one has an end marker too.
    fn jpeg(&mut self) -> io::Result<()> {
        let mut marker = self.bytes[3];
        while marker != JPEG_END {
            if formats::jpeg_marker_has_length(marker) {
                let length = u16::from_be_bytes(self.array()?);
                self.more(length.saturating_sub(2).into())?;
            }
            if marker != 0xff {
                self.stream.read_until(0xff, &mut self.bytes)?;
            }
            [marker] = self.array()?;
        }
        Ok(())
    }

    fn png(&mut self) -> io::Result<()> {
        const CHECKSUM_BYTES: u64 = 4;
        self.more(8 - SIGNATURE_BYTES)?;
        loop {
            let (length, name) = (u32::from_be_bytes(self.array()?), self.array()?);
            self.more(u64::from(length) + CHECKSUM_BYTES)?;
            if &name == b"IEND" {
                return Ok(());
            }
        }
    }

    fn pnm(&mut self) -> io::Result<()> {
        let signature = io::Cursor::new(self.bytes.clone());
        match formats::pnm_raster_bytes(signature.chain(&mut *self)) {
            Some(length) => self.more(length),
            None => self.rest(),
        }
    }
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        self.bytes.extend_from_slice(&buffer[..count]);
        Ok(count)
    }
}
