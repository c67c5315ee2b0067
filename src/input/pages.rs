//! Every page of a file, or every frame of a stream.

use std::{
    io::BufRead,
    path::{Path, PathBuf},
};

use super::{Frames, Input, formats, kind::Kind, limits, source::Source};
use crate::Result;

/// A page or a frame that is not opened yet, so that a damaged one costs only itself.
pub struct Page {
    /// Counted from 1.
    pub number: u32,
    /// How many there are. A stream does not say.
    pub count: Option<u32>,
    /// With the page's number in that source.
    source: Result<(Source, u32)>,
    path: Option<PathBuf>,
}

impl Page {
    /// The pages of a PDF or TIFF file. Any other file has one.
    pub fn all_of(path: impl AsRef<Path>) -> Vec<Self> {
        Self::all_in(Source::open(path.as_ref()), Some(path.as_ref()))
    }

    /// The [frames](Frames) of a stream, each as soon as it has arrived, or the pages of the one file that it holds.
    pub fn all_from(stream: impl BufRead) -> impl Iterator<Item = Self> {
        let mut frames = Frames::new(stream);
        (1..).zip(std::iter::from_fn(move || Some((frames.next_bytes()?, frames.is_at_end())))).flat_map(
            |(number, (bytes, is_last))| match bytes.map(Source::from) {
                source if number == 1 && is_last => Self::all_in(source, None),
                source => {
                    vec![Self { number, count: None, source: source.map(|frame| (frame, 1)), path: None }]
                }
            },
        )
    }

    fn all_in(source: Result<Source>, path: Option<&Path>) -> Vec<Self> {
        let page = |number, count, source| Self { number, count, source, path: path.map(Path::to_owned) };
        let counted = source.and_then(|source| {
            let count = match Kind::of(&source)? {
                Kind::Picture(format) => formats::count_pages(format, &source)?,
                _ => 1,
            };
            limits::page_index(1, count).map(|_| (source, count as u32))
        });
        match counted {
            Ok((source, count)) => {
                (1..=count).map(|number| page(number, Some(count), Ok((source.clone(), number)))).collect()
            }
            Err(error) => vec![page(1, Some(1), Err(error))],
        }
    }

    /// Reads its header.
    pub fn open(self) -> Result<Input> {
        let (source, number) = self.source?;
        Ok(Input {
            page: self.number,
            pages: self.count,
            ..Input::from_source(source, number, self.path.as_deref())?
        })
    }
}
