//! The bytes of a file or stream, for any number of readers at once.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock},
};

use super::limits;
use crate::{Error, Result};

/// A file up to this size is read at once, so later changes to it do no harm.
const EAGER_BYTES: u64 = 16 << 20;
const READ_BUFFER_BYTES: usize = 64 << 10;

/// Cloning is cheap.
#[derive(Clone)]
pub(super) enum Source {
    Memory(Arc<Vec<u8>>),
    Disk(Arc<LargeFile>),
}

pub(super) struct LargeFile {
    path: PathBuf,
    file: Mutex<File>,
    length: u64,
    loaded: OnceLock<Vec<u8>>,
}

pub(super) trait Reader: BufRead + Seek + Send {}
impl<R: BufRead + Seek + Send> Reader for R {}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(unreadable(path))?;
        let metadata = file.metadata().map_err(unreadable(path))?;
        let length = metadata.len();
        if metadata.is_file() && length > EAGER_BYTES {
            let (path, file) = (path.to_owned(), Mutex::new(file));
            return Ok(Self::Disk(Arc::new(LargeFile { path, file, length, loaded: OnceLock::new() })));
        }
        read_to_end(file, length.min(EAGER_BYTES), path).map(Self::from)
    }

    pub fn length(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::Disk(large) => large.length,
        }
    }

    /// A reader with a position of its own, which holds little of a large file in memory.
    pub fn reader(&self) -> Box<dyn Reader + '_> {
        match self {
            Self::Memory(bytes) => Box::new(Cursor::new(&bytes[..])),
            Self::Disk(large) => {
                Box::new(BufReader::with_capacity(READ_BUFFER_BYTES, LargeReader { large, at: 0 }))
            }
        }
    }

    /// A reader of `length` bytes from `offset` on.
    pub fn section(&self, offset: u64, length: u64) -> io::Result<impl BufRead + '_> {
        let mut reader = self.reader();
        reader.seek(SeekFrom::Start(offset))?;
        Ok(reader.take(length))
    }

    /// The first `length` bytes, or all if there are fewer.
    pub fn head(&self, length: u64) -> Result<Vec<u8>> {
        match self {
            Self::Memory(bytes) => Ok(bytes[..bytes.len().min(length as usize)].to_vec()),
            Self::Disk(large) => read_to_end(self.reader().take(length), length, &large.path),
        }
    }

    pub fn bytes(&self) -> Result<&[u8]> {
        match self {
            Self::Memory(bytes) => Ok(bytes),
            Self::Disk(large) => {
                if let Some(loaded) = large.loaded.get() {
                    return Ok(loaded);
                }
                limits::check_memory("the file", large.length)?;
                let bytes = self.head(large.length)?;
                Ok(large.loaded.get_or_init(|| bytes))
            }
        }
    }
}

impl From<Vec<u8>> for Source {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Memory(Arc::new(bytes))
    }
}

pub(super) fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error + '_ {
    |source| Error::Read { path: path.to_owned(), source }
}

/// Reads up to the limit on memory. `expected` only sizes the buffer.
pub(super) fn read_to_end(stream: impl Read, expected: u64, name: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected as usize);
    stream.take(limits::MEMORY_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable(name))?;
    if bytes.len() as u64 > limits::MEMORY_BYTES {
        let limit = limits::MEMORY_BYTES / 1_000_000;
        return Err(Error::limit(format!("the stream is past the limit of {limit} MB; save it as a file")));
    }
    Ok(bytes)
}

struct LargeReader<'a> {
    large: &'a LargeFile,
    at: u64,
}

impl Read for LargeReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.large.file.lock().unwrap();
        file.seek(SeekFrom::Start(self.at))?;
        let count = file.read(buffer)?;
        self.at += count as u64;
        Ok(count)
    }
}

impl Seek for LargeReader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.at.checked_add_signed(offset),
            SeekFrom::End(offset) => self.large.length.checked_add_signed(offset),
        };
        self.at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}
