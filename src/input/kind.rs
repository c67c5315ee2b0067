//! Tells a file's format from its first bytes.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use image::ImageFormat;

use super::{
    Input,
    formats::PictureFormat,
    maz, npy,
    source::Source,
    text::{GridFormat, decode_text},
};
use crate::{Error, Result};

/// Room for the comments that may open an SVG or a YAML file.
const HEAD_BYTES: u64 = 16 << 10;
/// How far into a PDF its signature may stand.
const PDF_PREAMBLE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Picture(PictureFormat),
    Grid(GridFormat),
    Npy,
    Maz,
}

impl Kind {
    pub fn of(source: &Source) -> Result<Self> {
        Self::of_head(&source.head(HEAD_BYTES)?)
    }

    fn of_head(head: &[u8]) -> Result<Self> {
        if head.starts_with(npy::SIGNATURE) {
            return Ok(Self::Npy);
        }
        if let Some(format) = by_signature(head) {
            return Ok(Self::Picture(format));
        }
        if let Some((name, command)) = needs_converting(head) {
            return Err(Error::Unsupported(format!(
                "{name} pictures cannot be read; convert the file to JPEG or PNG, for example with `{command}`"
            )));
        }
        if head.starts_with(b"PK\x03\x04") {
            return Err(Error::Unsupported(
                "ZIP archives, such as .npz and .xlsx files, cannot be read; save the grid as .npy or CSV"
                    .to_owned(),
            ));
        }
        if maz::is_maze(head) {
            return Ok(Self::Maz);
        }
        let text = decode_text(head);
        if text.trim().is_empty() {
            return Err(Error::Malformed("the file is empty".to_owned()));
        }
        if text.trim_start().starts_with('<') && (text.contains("<svg") || text.contains(":svg")) {
            return Ok(Self::Picture(PictureFormat::Svg));
        }
        GridFormat::of(&text)?.map(Self::Grid).ok_or_else(|| {
            Error::Unsupported(
                "the format is not recognised; give a picture (JPEG, PNG, TIFF, WebP, BMP, GIF, PNM, PDF, SVG) \
                 or a grid (Moving AI, ROS map YAML, micromouse, numbers as CSV, JSON or .npy, or text with # for walls)"
                    .to_owned(),
            )
        })
    }
}

pub(super) fn by_signature(head: &[u8]) -> Option<PictureFormat> {
    Some(match head {
        [0xff, 0xd8, 0xff, ..] => PictureFormat::Jpeg,
        [0x89, b'P', b'N', b'G', ..] => PictureFormat::Png,
        [b'I', b'I', b'*' | b'+', 0, ..] | [b'M', b'M', 0, b'*' | b'+', ..] => PictureFormat::Tiff,
        [b'P', b'1'..=b'7', b' ' | b'\t' | b'\r' | b'\n' | b'#', ..] => PictureFormat::Pnm,
        [b'G', b'I', b'F', b'8', ..] => PictureFormat::Whole(ImageFormat::Gif),
        [b'B', b'M', ..] => PictureFormat::Whole(ImageFormat::Bmp),
        [0x1f, 0x8b, ..] => PictureFormat::CompressedSvg,
        _ if head.starts_with(b"RIFF") && head.get(8..12) == Some(b"WEBP") => {
            PictureFormat::Whole(ImageFormat::WebP)
        }
        _ if head.windows(5).take(PDF_PREAMBLE).any(|window| window == b"%PDF-") => PictureFormat::Pdf,
        _ => return None,
    })
}

/// The name of a picture format that is not read, and a command that converts it.
pub(super) fn needs_converting(head: &[u8]) -> Option<(&'static str, &'static str)> {
    let brands = head.get(4..).and_then(|rest| rest.strip_prefix(b"ftyp")).unwrap_or_default();
    let has_brand =
        |wanted: &[&[u8; 4]]| brands.as_chunks().0.iter().take(8).any(|brand| wanted.contains(&brand));
    if has_brand(&[b"avif", b"avis"]) {
        Some(("AVIF", "magick maze.avif maze.png"))
    } else if has_brand(&[b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1"]) {
        Some(("HEIC", "heif-convert maze.heic maze.jpg"))
    } else if head.starts_with(b"\xff\x0a") || head.starts_with(b"\0\0\0\x0cJXL ") {
        Some(("JPEG XL", "djxl maze.jxl maze.png"))
    } else if head.starts_with(b"\xff\x4f\xff\x51") || head.starts_with(b"\0\0\0\x0cjP  ") {
        Some(("JPEG 2000", "magick maze.jp2 maze.png"))
    } else {
        None
    }
}

/// Whether a file is meant as an input, be it one that must be converted. Most gzip files are not.
pub(super) fn is_input(path: &Path) -> io::Result<bool> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(match Kind::of_head(&head) {
        // Most tables and arrays are not mazes, and only all their numbers can tell.
        Ok(Kind::Npy | Kind::Grid(GridFormat::Table | GridFormat::Lists)) => Input::open(path).is_ok(),
        Ok(kind) => kind != Kind::Picture(PictureFormat::CompressedSvg),
        Err(_) => needs_converting(&head).is_some(),
    })
}
