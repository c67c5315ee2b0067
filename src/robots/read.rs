//! From a file or bytes to a board.

use std::{fs::File, io::Read, path::Path};

use super::{Board, Setup, json, list, text};
use crate::{Error, Result};

/// A board takes a few kilobytes. The rest is room for fields that are ignored.
const MAX_BYTES: usize = 1 << 20;

impl Setup {
    /// Reads a board file, which may leave things out.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|source| Error::Read { path: path.to_owned(), source })?;
        Self::from_reader(file, path)
    }

    /// Reads a board from a stream, which messages call `name`.
    pub fn from_reader(reader: impl Read, name: impl AsRef<Path>) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|source| Error::Read { path: name.as_ref().to_owned(), source })?;
        Self::parse(&bytes)
    }

    /// Reads a list, a drawing or JSON, told apart by content.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::limit("this is no board: a board file holds at most 1 MiB of text"));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if text.trim_start().starts_with(['{', '[']) {
            json::parse(&text)
        } else if text::is_a_drawing(&text) {
            text::parse(&text)
        } else {
            list::parse(&text)
        }
    }
}

impl Board {
    /// Reads a board file: a list, a drawing or JSON.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Setup::open(path)?.board()
    }

    /// Reads a board from a stream, which messages call `name`.
    pub fn from_reader(reader: impl Read, name: impl AsRef<Path>) -> Result<Self> {
        Setup::from_reader(reader, name)?.board()
    }

    /// Reads a list, a drawing or JSON, told apart by content.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        Setup::parse(bytes)?.board()
    }

    /// Whether `bytes` hold a valid board.
    pub fn recognises(bytes: &[u8]) -> bool {
        Self::parse(bytes).is_ok()
    }
}
