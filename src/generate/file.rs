//! Writes a generated picture. PNG and TIFF go out band by band.

use std::{
    io::{self, BufWriter, Seek, Write},
    path::Path,
};

use image::{
    ImageFormat,
    codecs::pnm::{PnmEncoder, PnmSubtype, SampleEncoding},
};
use rayon::prelude::*;
use tiff::{
    encoder::TiffEncoder,
    tags::{CompressionMethod, PhotometricInterpretation, Tag},
};

use super::{Generated, paint::BAND_ROWS};
use crate::{Error, Result, file::write_file};

/// What phone cameras and scanners commonly use.
const JPEG_QUALITY: u8 = 85;

impl Generated {
    /// Writes the picture in the format of the path's extension: PNG, JPEG, TIFF, BMP, GIF, WebP or PPM.
    ///
    /// A maze with no dots and no photo look makes a one-bit PNG or TIFF.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        use ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm, Tiff, WebP};
        let path = path.as_ref();
        let Ok(format @ (Png | Jpeg | Tiff | Bmp | Gif | WebP | Pnm)) = ImageFormat::from_path(path) else {
            return Err(Error::invalid_option(format!(
                "cannot tell a picture format from {}; end it in .png, .jpg, .tif, .bmp, .gif, .webp or .ppm",
                path.display()
            )));
        };
        write_file(path, |out| match format {
            Pnm => self.write_ppm(out),
            Png => self.write_png(out),
            Jpeg => self.write_jpeg(out),
            _ => {
                // These encoders seek, which an output may not allow.
                let mut spool = BufWriter::new(tempfile::tempfile()?);
                match format {
                    Tiff => self.write_tiff(&mut spool).map_err(io::Error::other)?,
                    _ => self.image().write_to(&mut spool, format).map_err(io::Error::other)?,
                }
                spool.rewind()?;
                io::copy(spool.get_mut(), out).map(drop)
            }
        })
    }

    fn write_png(&self, file: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(file, self.size().width, self.size().height);
        encoder.set_color(if self.is_bilevel() { png::ColorType::Grayscale } else { png::ColorType::Rgb });
        encoder.set_depth(if self.is_bilevel() { png::BitDepth::One } else { png::BitDepth::Eight });
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        for rows in self.bands() {
            stream.write_all(&self.band(rows))?;
        }
        Ok(stream.finish()?)
    }

    fn write_tiff(&self, file: impl Write + Seek) -> tiff::TiffResult<()> {
        let mut encoder = TiffEncoder::new(file)?;
        let mut directory = encoder.image_directory()?;
        let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
        let strip = |rows: &std::ops::Range<u32>| {
            let mut strip = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::new(2));
            strip.write_all(&self.band(rows.clone())).and_then(|()| strip.finish())
        };
        for bands in self.bands().chunks(4 * rayon::current_num_threads()) {
            for strip in bands.par_iter().map(strip).collect::<io::Result<Vec<_>>>()? {
                offsets.push(u32::try_from(directory.write_data(&strip[..])?)?);
                lengths.push(u32::try_from(strip.len())?);
            }
        }
        let (bits, colours): (&[u16], _) = match self.is_bilevel() {
            true => (&[1], PhotometricInterpretation::BlackIsZero),
            false => (&[8; 3], PhotometricInterpretation::RGB),
        };
        directory.write_tag(Tag::ImageWidth, self.size().width)?;
        directory.write_tag(Tag::ImageLength, self.size().height)?;
        directory.write_tag(Tag::BitsPerSample, bits)?;
        directory.write_tag(Tag::SamplesPerPixel, bits.len() as u16)?;
        directory.write_tag(Tag::PhotometricInterpretation, colours.to_u16())?;
        directory.write_tag(Tag::Compression, CompressionMethod::Deflate.to_u16())?;
        directory.write_tag(Tag::RowsPerStrip, BAND_ROWS)?;
        directory.write_tag(Tag::StripOffsets, &offsets[..])?;
        directory.write_tag(Tag::StripByteCounts, &lengths[..])?;
        directory.finish()
    }

    fn write_ppm(&self, file: impl Write) -> io::Result<()> {
        let encoder = PnmEncoder::new(file).with_subtype(PnmSubtype::Pixmap(SampleEncoding::Binary));
        self.image().write_with_encoder(encoder).map_err(io::Error::other)
    }

    fn write_jpeg(&self, file: impl Write) -> io::Result<()> {
        let (Ok(width), Ok(height)) = (self.size().width.try_into(), self.size().height.try_into()) else {
            return Err(io::Error::other("a JPEG holds at most 65535 pixels a side; use PNG or TIFF"));
        };
        let encoder = jpeg_encoder::Encoder::new(file, JPEG_QUALITY);
        encoder.encode(&self.image(), width, height, jpeg_encoder::ColorType::Rgb).map_err(io::Error::other)
    }
}
