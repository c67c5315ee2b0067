//! Checks of a page's streams. The renderer would unpack any amount, and draw a damaged stream's first part.

use std::io::{self, Read};

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use hayro::hayro_syntax::{
    Filter,
    object::{Array, Stream, dict::keys::CONTENTS},
    page::Page,
};

use super::damaged;
use crate::{
    Result, Size,
    input::{formats::jpeg, limits, picture::Picture},
};

/// The end of a stream that was flushed but never closed.
const FLUSHED: &[u8] = b"\0\0\xff\xff";

pub(super) fn check_contents(page: &Page) -> Result<()> {
    let array = page.raw().get::<Array>(CONTENTS);
    let several = array.iter().flat_map(Array::filter_iter::<Stream>);
    let mut bytes = 0;
    for stream in page.raw().get::<Stream>(CONTENTS).into_iter().chain(several) {
        bytes += unpacked_length(&stream, limits::DRAWING_BYTES)?;
        limits::check_drawing_bytes("the page's drawing", bytes)?;
    }
    if page.raw().contains_key(CONTENTS) && page.page_stream().is_none() {
        return Err(damaged("the page's drawing is missing"));
    }
    Ok(())
}

pub(super) fn check_picture(stream: &Stream, size: Size) -> Result<()> {
    limits::check_drawing_size("a picture in the PDF", size)?;
    // The renderer mends a JPEG's headers, so those are left to it.
    if stream.filters()[..] == [Filter::DctDecode]
        && let Ok(jpeg) = jpeg::open(stream.raw_data().into_owned().into()).and_then(Picture::new)
    {
        jpeg.verify()?;
    }
    limits::check_memory("a picture in the PDF", unpacked_length(stream, limits::MEMORY_BYTES)?)
}

/// Counts just past `most`.
fn unpacked_length(stream: &Stream, most: u64) -> Result<u64> {
    let packed = stream.raw_data();
    if stream.filters().first() != Some(&Filter::FlateDecode) || packed.trim_ascii().is_empty() {
        return Ok(packed.len() as u64);
    }
    io::copy(&mut ZlibDecoder::new(&packed[..]).take(most + 1), &mut io::sink())
        .or_else(|cause| length_without_checksum(&packed, most).ok_or_else(|| damaged(cause)))
}

/// `None` unless the data are whole and the checksum is absent, since a wrong one means damage.
fn length_without_checksum(packed: &[u8], most: u64) -> Option<u64> {
    let mut rest = packed.get(2..)?;
    let mut decoder = DeflateDecoder::new(&mut rest);
    let outcome = io::copy(&mut decoder.by_ref().take(most + 1), &mut io::sink());
    let length = decoder.total_out();
    let is_whole = match outcome {
        Ok(_) => rest.trim_ascii_end().len() < 4 || rest.starts_with(&[0; 4]) || length > most,
        Err(cause) => {
            cause.kind() == io::ErrorKind::UnexpectedEof && packed.trim_ascii_end().ends_with(FLUSHED)
        }
    };
    is_whole.then_some(length)
}
