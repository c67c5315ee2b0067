//! Whole pictures in memory, by the shortest way that each codec offers.

use std::{
    fs,
    io::{self, Cursor, Error},
    path::Path,
};

use image::{ImageFormat, ImageReader};
use tiff::decoder::{DecodingResult, Limits};
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};

use crate::Size;

/// Rows of grey or RGB bytes.
pub struct Pixels {
    /// Columns and rows.
    pub size: Size,
    /// Row after row, with no padding.
    pub bytes: Vec<u8>,
}

impl Pixels {
    pub(super) fn to_grey(&self) -> Self {
        let luma = |&[red, green, blue]: &[u8; 3]| {
            ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8) as u8
        };
        Self { size: self.size, bytes: self.bytes.as_chunks().0.iter().map(luma).collect() }
    }
}

/// The picture at one byte a pixel.
pub fn grey(path: &Path) -> io::Result<Pixels> {
    let file = fs::read(path)?;
    let direct = match image::guess_format(&file).map_err(Error::other)? {
        ImageFormat::Jpeg => Some(jpeg(&file, ColorSpace::Luma)?),
        ImageFormat::Png => one_bit_png(&file)?,
        ImageFormat::Tiff => Some(tiff(&file).map_err(Error::other)?),
        _ => None,
    };
    direct.map_or_else(
        || match any(&file)? {
            image::DynamicImage::ImageLuma8(grey) => Ok(pixels(grey)),
            other => Ok(pixels(other.into_rgb8()).to_grey()),
        },
        Ok,
    )
}

/// The picture at three bytes a pixel.
pub fn rgb(path: &Path) -> io::Result<Pixels> {
    let file = fs::read(path)?;
    match image::guess_format(&file).map_err(Error::other)? {
        ImageFormat::Jpeg => jpeg(&file, ColorSpace::RGB),
        _ => Ok(pixels(any(&file)?.into_rgb8())),
    }
}

fn pixels<P: image::Pixel<Subpixel = u8>>(image: image::ImageBuffer<P, Vec<u8>>) -> Pixels {
    Pixels { size: Size::new(image.width(), image.height()), bytes: image.into_raw() }
}

fn any(file: &[u8]) -> io::Result<image::DynamicImage> {
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
    reader.no_limits();
    reader.decode().map_err(Error::other)
}

fn jpeg(file: &[u8], colours: ColorSpace) -> io::Result<Pixels> {
    let options = DecoderOptions::new_fast().set_max_width(1 << 16).set_max_height(1 << 16);
    let source = zune_jpeg::zune_core::bytestream::ZCursor::new(file);
    let mut decoder =
        zune_jpeg::JpegDecoder::new_with_options(source, options.jpeg_set_out_colorspace(colours));
    let bytes = decoder.decode().map_err(Error::other)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    Ok(Pixels { size: Size::new(width as u32, height as u32), bytes })
}

/// `None` for any other kind of PNG.
fn one_bit_png(file: &[u8]) -> io::Result<Option<Pixels>> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
    if reader.output_color_type() != (png::ColorType::Grayscale, png::BitDepth::One) {
        return Ok(None);
    }
    let mut packed = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut packed)?;
    Ok(Some(unpack(&packed, Size::new(frame.width, frame.height))))
}

fn tiff(file: &[u8]) -> Result<Pixels, Box<dyn std::error::Error + Send + Sync>> {
    let mut decoder = tiff::decoder::Decoder::new(Cursor::new(file))?.with_limits(Limits::unlimited());
    let (width, height) = decoder.dimensions()?;
    let size = Size::new(width, height);
    match (decoder.colortype()?, decoder.read_image()?) {
        (tiff::ColorType::Gray(1), DecodingResult::U8(packed)) => Ok(unpack(&packed, size)),
        (tiff::ColorType::Gray(8), DecodingResult::U8(bytes)) => Ok(Pixels { size, bytes }),
        (tiff::ColorType::RGB(8), DecodingResult::U8(bytes)) => Ok(Pixels { size, bytes }.to_grey()),
        (other, _) => Err(format!("it reads no {other:?} TIFF").into()),
    }
}

/// Eight pixels at a time, from a table.
fn unpack(packed: &[u8], size: Size) -> Pixels {
    let table: [[u8; 8]; 256] =
        std::array::from_fn(|byte| std::array::from_fn(|bit| (byte >> (7 - bit) & 1) as u8 * 255));
    let width = size.width as usize;
    let mut bytes = vec![0; size.area() as usize];
    for (row, bits) in bytes.chunks_exact_mut(width).zip(packed.chunks_exact(width.div_ceil(8))) {
        let (whole, rest) = row.as_chunks_mut();
        whole.iter_mut().zip(bits).for_each(|(eight, &byte)| *eight = table[usize::from(byte)]);
        rest.copy_from_slice(&table[usize::from(bits[bits.len() - 1])][..width % 8]);
    }
    Pixels { size, bytes }
}
