//! Each format, written by an encoder or by hand, must give the pixels that went in.

#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "svg")]
mod svg;
mod tiff;

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use jpeg_encoder::{ColorType, PixelDensity, SamplingFactor};

use crate::{
    Error, Result, Size,
    backend::Job,
    input::{Content, Input, Picture},
};

fn picture(bytes: &[u8], page: u32) -> Result<Picture> {
    match Input::from_bytes(bytes.to_vec(), page)?.content {
        Content::Picture(picture) => Ok(picture),
        Content::Grid(_) => panic!("a grid"),
    }
}

fn page_pixels(bytes: &[u8], page: u32) -> Result<RgbImage> {
    let (picture, mut rgb) = (picture(bytes, page)?, Vec::new());
    picture.rgb_bands(&Job::default(), &mut |_, rows| {
        rgb.extend_from_slice(rows);
        Ok(())
    })?;
    Ok(RgbImage::from_raw(picture.size().width, picture.size().height, rgb).unwrap())
}

fn pixels(bytes: &[u8]) -> RgbImage {
    page_pixels(bytes, 1).unwrap()
}

#[track_caller]
fn assert_refused(bytes: &[u8], words: &str) -> Error {
    let error = page_pixels(bytes, 1).map(drop).unwrap_err();
    assert!(error.to_string().contains(words), "no {words:?} in: {error}");
    error
}

#[track_caller]
fn assert_close(found: &RgbImage, wanted: &RgbImage, tolerance: u8) {
    assert_eq!(found.dimensions(), wanted.dimensions());
    let worst = found.iter().zip(wanted.iter()).map(|(found, wanted)| found.abs_diff(*wanted)).max().unwrap();
    assert!(worst <= tolerance, "a sample is off by {worst}");
}

fn assert_no_part_is_taken(file: &[u8]) {
    for twentieths in 1..19 {
        assert!(
            page_pixels(&file[..file.len() * twentieths / 20], 1).is_err(),
            "{twentieths}/20 of the file"
        );
    }
}

/// Flat squares that no mirror or turn maps onto themselves, and that JPEG keeps well.
fn squares(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let mut rng = fastrand::Rng::with_seed(u64::from(y / 16 * 1000 + x / 16));
        Rgb([rng.u8(..), rng.u8(..), rng.u8(..)])
    })
}

#[cfg(any(feature = "pdf", feature = "svg"))]
fn left_half_black(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, _| Rgb([if x < width / 2 { 0 } else { 255 }; 3]))
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn jpeg(image: &RgbImage, set_up: impl FnOnce(&mut jpeg_encoder::Encoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, 98);
    set_up(&mut encoder);
    encoder.encode(image, image.width() as u16, image.height() as u16, ColorType::Rgb).unwrap();
    file
}

fn exif(orientation: u8) -> Vec<u8> {
    [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[orientation, 0, 0, 0, 0, 0, 0, 0]].concat()
}

fn png(size: Size, rows: &[u8], set_up: impl FnOnce(&mut png::Info)) -> Vec<u8> {
    let (mut info, mut file) = (png::Info::with_size(size.width, size.height), Vec::new());
    set_up(&mut info);
    png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap().write_image_data(rows).unwrap();
    file
}

/// A PNG of any header, around rows that carry their filter bytes.
fn raw_png(size: Size, [depth, colours, interlace]: [u8; 3], rows: &[u8]) -> Vec<u8> {
    let header =
        [&size.width.to_be_bytes()[..], &size.height.to_be_bytes(), &[depth, colours, 0, 0, interlace]]
            .concat();
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, body) in [(b"IHDR", header), (b"IDAT", deflated(rows)), (b"IEND", Vec::new())] {
        file.extend(png_chunk(name, &body));
    }
    file
}

fn png_chunk(name: &[u8], body: &[u8]) -> Vec<u8> {
    let named = [name, body].concat();
    [&(body.len() as u32).to_be_bytes()[..], &named, &crc32fast::hash(&named).to_be_bytes()].concat()
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn lossless_formats_give_their_pixels_or_an_error_when_cut_short() {
    let image = squares(75, 50);
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::WebP, ImageFormat::Pnm]
    {
        let file = encoded(image.clone(), format);
        assert_close(&pixels(&file), &image, 0);
        assert_no_part_is_taken(&file);
    }
    let deep = DynamicImage::from(image.clone());
    assert_close(&pixels(&encoded(deep.to_rgb16(), ImageFormat::Png)), &image, 0);
    assert_close(&pixels(&encoded(deep.to_rgba16(), ImageFormat::Png)), &image, 0);
    assert_close(
        &pixels(&encoded(deep.to_luma_alpha8(), ImageFormat::Png)),
        &DynamicImage::from(deep.to_luma8()).into(),
        0,
    );
}

#[test]
fn every_pnm_form() {
    let black_white = [0, 0, 0, 255, 255, 255];
    let files: [&[u8]; 8] = [
        b"P1\n2 1\n1 0\n",
        b"P2 2 1 15 0 15\n",
        b"P3\r\n# note\r\n2 1\r\n255\r\n0 0 0 255 255 255\r\n",
        b"P4\n2 1\n\x80",
        b"P5\n# note\n2 1\n255\n\0\xff",
        b"P5 2 1 100\n\0\x64",
        b"P5 2 1 65535\n\0\xff\xff\0",
        b"P6 2 1 255\n\0\0\0\xff\xff\xff",
    ];
    for file in files {
        assert_eq!(*pixels(file), black_white, "{}", file.escape_ascii());
    }
    assert!(picture(files[3], 1).unwrap().is_bilevel());
}

#[test]
fn png_palettes_and_packed_greys() {
    let three = Size::new(3, 1);
    let greys = [
        (png::BitDepth::One, &[0b0100_0000][..], 255),
        (png::BitDepth::Two, &[0b0010_0000], 170),
        (png::BitDepth::Four, &[0x03, 0], 51),
    ];
    for (depth, row, middle) in greys {
        let file = png(three, row, |info| info.bit_depth = depth);
        assert_eq!(*pixels(&file), [0, 0, 0, middle, middle, middle, 0, 0, 0]);
        assert_eq!(picture(&file, 1).unwrap().is_bilevel(), depth == png::BitDepth::One);
    }
    let file = png(three, &[0b0001_1000], |info| {
        (info.color_type, info.bit_depth) = (png::ColorType::Indexed, png::BitDepth::Two);
        (info.palette, info.trns) = (Some(vec![9, 9, 9, 200, 0, 0, 0, 0, 200].into()), Some(vec![0].into()));
    });
    assert_eq!(*pixels(&file), [255, 255, 255, 200, 0, 0, 0, 0, 200]);
}

#[test]
fn interlaced_png() {
    let passes = [0, 10, 0, 20, 0, 30, 40];
    assert_eq!(
        *pixels(&raw_png(Size::new(2, 2), [8, 0, 1], &passes)),
        [[10; 3], [20; 3], [30; 3], [40; 3]].concat()
    );
}

#[test]
fn transparency_shows_white_unless_the_drawing_is_white() {
    for (ink, behind) in [(0, 255), (200, 255), (255, 0)] {
        let lines = image::RgbaImage::from_fn(40, 40, |x, _| {
            image::Rgba([ink, ink, ink, if x % 8 == 3 { 255 } else { 0 }])
        });
        let wanted = RgbImage::from_fn(40, 40, |x, _| Rgb([if x % 8 == 3 { ink } else { behind }; 3]));
        let file = encoded(lines, ImageFormat::Png);
        assert_close(&pixels(&file), &wanted, 0);
        let cells = picture(&file, 1).unwrap().cells(1, &Job::default()).unwrap();
        assert_eq!([cells.values[0][0], cells.values[3][0]], [behind, ink]);
    }
    let keyed = png(Size::new(2, 1), &[1, 2, 3, 4, 5, 6], |info| {
        (info.color_type, info.trns) = (png::ColorType::Rgb, Some(vec![0, 1, 0, 2, 0, 3].into()));
    });
    assert_eq!(*pixels(&keyed), [255, 255, 255, 4, 5, 6]);
}

#[test]
fn a_flipped_bit_in_a_png_is_an_error() {
    let file = encoded(squares(75, 50), ImageFormat::Png);
    for at in (16..file.len() - 12).step_by(37) {
        let mut damaged = file.clone();
        damaged[at] ^= 4;
        assert!(page_pixels(&damaged, 1).is_err(), "byte {at}");
    }
}

#[test]
fn jpeg_in_every_sampling_and_scan_order() {
    let image = squares(75, 50);
    for sampling in
        [SamplingFactor::F_1_1, SamplingFactor::F_2_1, SamplingFactor::F_1_2, SamplingFactor::F_2_2]
    {
        for progressive in [false, true] {
            let file = jpeg(&image, |encoder| {
                encoder.set_sampling_factor(sampling);
                encoder.set_progressive(progressive);
            });
            assert_close(&pixels(&file), &image, 5);
            assert_no_part_is_taken(&file);
        }
    }
}

#[test]
fn grey_and_cmyk_jpeg() {
    let forms: [(ColorType, &[u8], [u8; 3]); 3] = [
        (ColorType::Luma, &[77], [77; 3]),
        (ColorType::Cmyk, &[255, 0, 255, 55], [0, 200, 0]),
        (ColorType::CmykAsYcck, &[0, 255, 255, 55], [200, 0, 0]),
    ];
    for (form, stored, wanted) in forms {
        let mut file = Vec::new();
        jpeg_encoder::Encoder::new(&mut file, 98).encode(&stored.repeat(20 * 9), 20, 9, form).unwrap();
        assert_close(&pixels(&file), &RgbImage::from_pixel(20, 9, Rgb(wanted)), 4);
    }
}

#[test]
fn restart_markers_split_a_jpeg_without_changing_it() {
    let image = squares(1100, 1501);
    let sampled = |interval| {
        jpeg(&image, |encoder| {
            encoder.set_sampling_factor(SamplingFactor::F_2_2);
            encoder.set_restart_interval(interval);
        })
    };
    let whole = pixels(&sampled(0));
    for interval in [69, 7] {
        let file = sampled(interval);
        assert!(super::jpeg::open(file.clone().into()).unwrap().decoder.part_rows().is_some());
        assert_close(&pixels(&file), &whole, 0);
    }
}

#[test]
fn a_skim_splits_a_jpeg_without_changing_it() {
    let mut random = fastrand::Rng::with_seed(1);
    // Noise fills blocks to their last coefficient, and a slow ramp leaves a fitted table few sizes of mean.
    let noisy = RgbImage::from_fn(1203, 1531, |x, y| Rgb([random.u8(..), (x + y) as u8, random.u8(..9)]));
    let ramp = RgbImage::from_fn(1203, 1531, |_, y| Rgb([(y / 7) as u8; 3]));
    let [one, several] =
        [1, 3].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    let forms = [SamplingFactor::F_1_1, SamplingFactor::F_2_1, SamplingFactor::F_2_2];
    let mut files =
        Vec::from_iter(forms.map(|form| jpeg(&noisy, |encoder| encoder.set_sampling_factor(form))));
    for image in [noisy, ramp] {
        let (grey, mut file) = (DynamicImage::from(image).into_luma8(), Vec::new());
        let mut encoder = jpeg_encoder::Encoder::new(&mut file, 90);
        encoder.set_optimized_huffman_tables(true);
        encoder.encode(&grey, 1203, 1531, ColorType::Luma).unwrap();
        files.push(file);
    }
    for file in files {
        let is_split = || super::jpeg::open(file.clone().into()).unwrap().decoder.part_rows().is_some();
        assert!(several.install(is_split) && !one.install(is_split));
        assert_close(&several.install(|| pixels(&file)), &one.install(|| pixels(&file)), 0);
        let (front, back) = file.split_at(file.len() / 2);
        for damaged in [front, &[front, b"\xff\xd9"].concat(), &[front, &back[back.len() / 2..]].concat()] {
            several.install(|| assert_refused(damaged, "truncated or corrupt"));
        }
    }
}

#[test]
fn jpeg_with_a_piece_missing_or_doubled_is_an_error_but_stray_bytes_are_not() {
    let image = squares(300, 300);
    let file = jpeg(&image, |_| {});
    let (front, back) = file.split_at(file.len() / 2);
    for damaged in [
        [front, b"\xff\xd9"].concat(),
        [front, &back[400..]].concat(),
        [front, &file[front.len() - 400..]].concat(),
    ] {
        assert_refused(&damaged, "truncated or corrupt");
    }
    let (header, rest) = file.split_at(20);
    let padded = [header, b"stray", &rest[..rest.len() - 2], &[0; 500], b"\xff\xd9a video follows"].concat();
    assert_close(&pixels(&padded), &image, 5);
}

#[test]
fn exif_turns_jpeg_and_png_upright_with_their_resolution() {
    let image = squares(48, 32);
    for tag in 1..=8 {
        let mut upright = DynamicImage::from(image.clone());
        upright.apply_orientation(image::metadata::Orientation::from_exif(tag).unwrap());
        let as_jpeg = jpeg(&image, |encoder| {
            encoder.add_exif_metadata(&exif(tag)).unwrap();
            encoder.set_density(PixelDensity { density: (300, 150), ..PixelDensity::dpi(1) });
        });
        let as_png = png(Size::new(48, 32), &image, |info| {
            (info.color_type, info.exif_metadata) = (png::ColorType::Rgb, Some(exif(tag).into()));
            info.pixel_dims = Some(png::PixelDimensions { xppu: 11811, yppu: 5906, unit: png::Unit::Meter });
        });
        for file in [as_jpeg, as_png] {
            assert_close(&pixels(&file), &upright.to_rgb8(), 5);
            let picture = picture(&file, 1).unwrap();
            assert_eq!(picture.dpi(), Some(if tag < 5 { [300.0, 150.0] } else { [150.0, 300.0] }));
        }
    }
}

#[test]
fn a_whole_jpeg_needs_no_end_marker_and_may_have_spare_bytes() {
    let (image, mut random) = (squares(300, 200), fastrand::Rng::with_seed(2));
    for (progressive, interval) in [(false, 0), (false, 5), (true, 0)] {
        let file = jpeg(&image, |encoder| {
            encoder.set_progressive(progressive);
            encoder.set_restart_interval(interval);
        });
        let (wanted, (scans, end)) = (pixels(&file), file.split_at(file.len() - 2));
        let noise = Vec::from_iter((0..700).map(|_| random.u8(..255)));
        for tail in [&[][..], &[0; 99], &[&[0x55; 64], end].concat(), &[&noise, end].concat()] {
            assert_close(&pixels(&[scans, tail].concat()), &wanted, 0);
        }
        for cut in (scans.len() / 2..scans.len() - 8).step_by(41) {
            assert!(
                page_pixels(&scans[..cut], 1).is_err(),
                "{progressive} {interval}: {cut} of {}",
                scans.len()
            );
        }
    }
}

#[test]
fn orientation_and_resolution_are_found_wherever_writers_put_them() {
    let image = squares(48, 32);
    let segment = |marker: u8, parts: [&[u8]; 2]| {
        [&[0xff, marker, 0, 2 + parts.concat().len() as u8][..], &parts.concat()].concat()
    };
    let (empty, long) =
        (b"II*\0\x08\0\0\0\0\0\0\0\0\0", b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x04\0\0\0\x01\0\0\0\x06\0\0\0\0");
    let plain = jpeg(&image, |encoder| encoder.set_density(PixelDensity::dpi(200)));
    let (jfif, rest) = plain.split_at(20);
    let sequences: [&[&[u8]]; 3] = [&[&exif(6), empty], &[empty, &exif(6)], &[long]];
    for sequence in sequences {
        let exifs = Vec::from_iter(sequence.iter().flat_map(|exif| segment(0xe1, [b"Exif\0\0", exif])));
        let file = [jfif, &segment(0xe0, [b"JFXX\0", b"\x13\0\0"]), &exifs, rest].concat();
        assert_close(&pixels(&file), &image::imageops::rotate90(&image), 5);
        assert_eq!(picture(&file, 1).unwrap().dpi(), Some([200.0; 2]));
    }
    let plain = encoded(image.clone(), ImageFormat::Png);
    let (front, end) = plain.split_at(plain.len() - 12);
    let file = [front, &png_chunk(b"tEXt", b"note\0eXIf"), &png_chunk(b"eXIf", long), end].concat();
    assert_close(&pixels(&file), &image::imageops::rotate90(&image), 0);
}

#[test]
fn unusual_jpeg_codings_are_not_called_corrupt() {
    let mut file = jpeg(&squares(16, 16), |_| {});
    let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    for (marker, name) in [(0xc3, "lossless"), (0xc5, "hierarchical"), (0xc9, "arithmetic")] {
        file[frame + 1] = marker;
        assert!(matches!(assert_refused(&file, name), Error::Unsupported(_)));
    }
}

#[test]
fn formats_that_are_not_read_are_named() {
    #[cfg(not(feature = "pdf"))]
    assert!(matches!(assert_refused(b"%PDF-1.4", "feature `pdf`"), Error::Unsupported(_)));
    #[cfg(not(feature = "svg"))]
    assert!(matches!(assert_refused(b"<svg/>", "feature `svg`"), Error::Unsupported(_)));
    assert_refused(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC pictures cannot be read; convert");
    assert_refused(b"\0\0\0\x1cftypmif1\0\0\0\0mif1avifmiaf", "AVIF pictures cannot be read; convert");
    assert_refused(b"Dear reader, here is no maze.", "not recognised");
    assert_refused(b"", "empty");
}

#[test]
fn sizes_past_a_limit_are_refused_from_the_header() {
    let mut huge_jpeg = jpeg(&squares(16, 16), |encoder| encoder.set_progressive(true));
    let frame = huge_jpeg.windows(2).position(|marker| marker == [0xff, 0xc2]).unwrap();
    huge_jpeg[frame + 5..][..4].copy_from_slice(&[0x9c, 0x40, 0x9c, 0x40]);
    let mut huge_gif = encoded(squares(16, 16), ImageFormat::Gif);
    huge_gif[6..10].fill(0x9c);
    let files = [
        raw_png(Size::new(100_000, 100_000), [1, 0, 0], &[0; 100]),
        raw_png(Size::new(2_000_000, 1), [8, 0, 0], &[0; 100]),
        raw_png(Size::new(40_000, 40_000), [8, 2, 1], &[0; 100]),
        b"P5 60000 60000 255\n".to_vec(),
        b"P2 40000 40000 255\n".to_vec(),
        huge_jpeg,
        huge_gif,
    ];
    for (index, file) in files.into_iter().enumerate() {
        assert!(matches!(Input::from_bytes(file, 1), Err(Error::Limit(_))), "file {index}");
    }
}

#[test]
fn only_paged_formats_have_a_second_page() {
    let error = page_pixels(&encoded(squares(4, 4), ImageFormat::Png), 2).unwrap_err();
    assert_eq!(error.to_string(), "there is no page 2: the file has one page");
}
