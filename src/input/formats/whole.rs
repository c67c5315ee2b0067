//! Pictures that the `image` crate decodes in one piece (WebP, BMP, GIF, rarer PNM), and its buffers.

use std::ops::Range;

use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::{
    Error, Result, Size,
    input::{
        limits,
        picture::{Bands, Decode, Header, Orientation, Samples, Word},
        source::Source,
    },
};

struct Whole {
    source: Source,
    format: ImageFormat,
}

pub(super) fn open(source: Source, format: ImageFormat) -> Result<Header> {
    let whole = Whole { source, format };
    let (size, colours, orientation) = {
        let mut decoder = whole.start()?;
        let (width, height) = decoder.dimensions();
        limits::check_size(Size::new(width, height))?;
        limits::check_memory(&format!("this {}", whole.name()), decoder.total_bytes())?;
        let orientation =
            decoder.exif_metadata().ok().flatten().and_then(|exif| Orientation::from_exif(&exif));
        (Size::new(width, height), decoder.color_type(), orientation.unwrap_or_default())
    };
    whole.check_length()?;
    let dpi = whole.bmp_dpi();
    Ok(Header {
        orientation,
        dpi,
        costly: true,
        may_stream_a_scan: false,
        ..Header::new(size, samples(colours), whole)
    })
}

pub(in crate::input) fn in_memory(image: DynamicImage) -> Header {
    let is_float = matches!(image.color(), ColorType::Rgb32F | ColorType::Rgba32F);
    let image = if is_float { image.into_rgba8().into() } else { image };
    Header::new(Size::new(image.width(), image.height()), samples(image.color()), image)
}

fn samples(colours: ColorType) -> Samples {
    let word =
        if colours.bytes_per_pixel() == colours.channel_count() { Word::Byte } else { Word::NATIVE_16 };
    Samples::interleaved(colours.channel_count().into(), word)
}

impl Whole {
    fn name(&self) -> &'static str {
        match self.format {
            ImageFormat::WebP => "WebP",
            ImageFormat::Bmp => "BMP",
            ImageFormat::Gif => "GIF",
            _ => "PNM",
        }
    }

    fn failure(&self, cause: ImageError) -> Error {
        match cause {
            ImageError::Unsupported(_) => Error::Unsupported(format!("{cause}; save the picture as a PNG")),
            ImageError::Limits(_) => {
                Error::limit(format!("the {} is too large; save it as a PNG", self.name()))
            }
            _ => super::damaged(self.name(), cause),
        }
    }

    fn start(&self) -> Result<impl ImageDecoder + '_> {
        let mut reader = ImageReader::with_format(self.source.reader(), self.format);
        let mut allowance = image::Limits::no_limits();
        allowance.max_alloc = Some(limits::MEMORY_BYTES);
        reader.limits(allowance);
        reader.into_decoder().map_err(|cause| self.failure(cause))
    }

    /// The little-endian number at this place in the file.
    fn number(&self, at: usize) -> Option<u32> {
        Some(u32::from_le_bytes(*self.source.head(at as u64 + 4).ok()?.get(at..)?.first_chunk()?))
    }

    /// The lossy WebP decoder makes up what a short file lacks.
    fn check_length(&self) -> Result<()> {
        let declared = self.number(4).filter(|_| self.format == ImageFormat::WebP).map_or(0, u64::from);
        // The count leaves out its own eight bytes, and the last may be padding.
        if declared > self.source.length().saturating_sub(7) {
            return Err(super::damaged(self.name(), "it is shorter than its header says"));
        }
        Ok(())
    }

    fn bmp_dpi(&self) -> Option<[f64; 2]> {
        let has_resolution = self.format == ImageFormat::Bmp && self.number(14)? >= 40;
        let dots_a_metre = has_resolution.then_some([self.number(38)?, self.number(42)?])?;
        Some(dots_a_metre.map(super::dots_an_inch))
    }
}

impl Decode for Whole {
    fn decode(&self, rows: Range<u32>, bands: &mut Bands) -> Result<()> {
        let decoder = self.start()?;
        bands.one(rows.len(), |all| decoder.read_image(all).map_err(|cause| self.failure(cause)))
    }
}

impl Decode for DynamicImage {
    fn decode(&self, rows: Range<u32>, bands: &mut Bands) -> Result<()> {
        bands.copy(&self.as_bytes()[..rows.len() * bands.row_bytes()])
    }
}
