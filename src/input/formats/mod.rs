//! One file a picture format. Each reads a header and hands the rest to a codec crate.

mod jpeg;
#[cfg(feature = "pdf")]
mod pdf;
mod png;
mod pnm;
#[cfg(feature = "svg")]
mod svg;
#[cfg(test)]
mod tests;
mod tiff;
mod whole;

use std::fmt::Display;

use image::ImageFormat;
pub(super) use jpeg::marker_has_length as jpeg_marker_has_length;
#[cfg(feature = "pdf")]
pub(crate) use pdf::PdfPage;
pub(super) use pnm::raster_bytes as pnm_raster_bytes;
pub(super) use whole::in_memory;

use super::{Input, picture::contained, source::Source};
use crate::{Error, Result};

const CENTIMETRES_AN_INCH: f64 = 2.54;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PictureFormat {
    Jpeg,
    Png,
    Tiff,
    Pnm,
    Pdf,
    Svg,
    CompressedSvg,
    /// One that the `image` crate decodes in one piece.
    Whole(ImageFormat),
}

pub(super) fn open(format: PictureFormat, source: Source, page: u32) -> Result<Input> {
    contained(|| match format {
        PictureFormat::Jpeg => Input::of_picture(jpeg::open(source)?),
        PictureFormat::Png => png::open(source),
        PictureFormat::Tiff => {
            let (header, pages) = tiff::open(source, page)?;
            Ok(Input { pages: Some(pages), ..Input::of_picture(header)? })
        }
        PictureFormat::Pnm => Input::of_picture(pnm::open(source)?),
        #[cfg(feature = "pdf")]
        PictureFormat::Pdf => pdf::open(source, page),
        #[cfg(not(feature = "pdf"))]
        PictureFormat::Pdf => Err(not_built_in("PDF")),
        #[cfg(not(feature = "svg"))]
        PictureFormat::Svg | PictureFormat::CompressedSvg => Err(not_built_in("SVG")),
        #[cfg(feature = "svg")]
        PictureFormat::Svg => Input::of_picture(svg::open(source.reader())?),
        #[cfg(feature = "svg")]
        PictureFormat::CompressedSvg => {
            Input::of_picture(svg::open(flate2::bufread::GzDecoder::new(source.reader()))?)
        }
        PictureFormat::Whole(format) => Input::of_picture(whole::open(source, format)?),
    })
}

/// Counts without opening any, since one may be damaged.
pub(super) fn count_pages(format: PictureFormat, source: &Source) -> Result<usize> {
    contained(|| match format {
        PictureFormat::Tiff => tiff::count_pages(source),
        #[cfg(feature = "pdf")]
        PictureFormat::Pdf => pdf::count_pages(source),
        _ => Ok(1),
    })
}

#[cfg(not(all(feature = "pdf", feature = "svg")))]
fn not_built_in(format: &str) -> Error {
    let feature = format.to_lowercase();
    Error::Unsupported(format!(
        "this build reads no {format} files; build it with the Cargo feature `{feature}`, or export a PNG"
    ))
}

/// The error for a file that its codec cannot decode.
fn damaged(format: &str, cause: impl Display) -> Error {
    let cause = cause.to_string();
    let cause = cause.trim().trim_matches(['"', '.']);
    Error::Malformed(format!("the {format} file is truncated or corrupt ({cause}); copy or save it again"))
}

/// Whether a losslessly packed picture is detailed enough to be slow to unpack.
fn packs_poorly(packed_bytes: u64, stored_bytes: u64) -> bool {
    packed_bytes.saturating_mul(50) > stored_bytes
}

/// Whole dots a metre cannot say 300 dpi exactly, and the nearest is taken to mean it.
fn dots_an_inch(dots_a_metre: u32) -> f64 {
    let inch = CENTIMETRES_AN_INCH / 100.0;
    let dpi = f64::from(dots_a_metre) * inch;
    if (dpi - dpi.round()).abs() < inch { dpi.round() } else { dpi }
}
