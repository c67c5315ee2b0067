//! The pipeline to beat: decode straight to grey, apply a fixed threshold, and search breadth-first.
//!
//! It runs on one core, and shares no code with the solver.

mod decode;
mod search;

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

use image::{
    ImageEncoder,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};

pub use decode::{Pixels, grey, rgb};
pub use search::{Board, corners};

use crate::Point;

/// Prints the route as JSON, and with `picture` also writes it drawn on the input as a PNG.
pub(super) fn solve(
    input: &Path,
    ends: [Point; 2],
    picture: Option<&Path>,
    out: impl Write,
) -> io::Result<()> {
    let colour = picture.map(|_| rgb(input)).transpose()?;
    let grey = colour.as_ref().map_or_else(|| grey(input), |colour| Ok(colour.to_grey()))?;
    let cells = Board::threshold(&grey).search(ends);
    if let Some((path, mut colour)) = picture.zip(colour) {
        for &cell in cells.iter().flatten() {
            colour.bytes[colour.size.index(cell) * 3..][..3].copy_from_slice(&[255, 0, 0]);
        }
        write_png(&colour, path)?;
    }
    #[derive(serde::Serialize)]
    struct Answer {
        path: Vec<Point>,
    }
    let mut out = BufWriter::with_capacity(1 << 16, out);
    serde_json::to_writer(&mut out, &Answer { path: corners(&cells.unwrap_or_default()) })?;
    out.flush()
}

/// `image`'s fast encoder, with the filter that makes it fastest.
pub fn write_png(colour: &Pixels, path: &Path) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Up)
        .write_image(&colour.bytes, colour.size.width, colour.size.height, image::ExtendedColorType::Rgb8)
        .map_err(io::Error::other)?;
    file.flush()
}
