//! TIFF files put together by hand, as scanners write them.

use std::collections::BTreeMap;

use super::*;

const WIDTH: u16 = 256;
const HEIGHT: u16 = 257;
const BITS: u16 = 258;
const COMPRESSION: u16 = 259;
const PHOTOMETRIC: u16 = 262;
const FILL_ORDER: u16 = 266;
const ORIENTATION: u16 = 274;
const SAMPLES: u16 = 277;
const STRIP_ROWS: u16 = 278;
const PLANAR: u16 = 284;
const GROUP_3_OPTIONS: u16 = 292;
const PREDICTOR: u16 = 317;
const TILE_WIDTH: u16 = 322;
const TILE_HEIGHT: u16 = 323;
const SAMPLE_FORMAT: u16 = 339;

#[derive(Clone)]
struct Page {
    tags: BTreeMap<u16, Vec<u32>>,
    chunks: Vec<Vec<u8>>,
}

fn page(tags: &[(u16, u32)], chunks: impl IntoIterator<Item = Vec<u8>>) -> Page {
    Page {
        tags: tags.iter().map(|&(tag, value)| (tag, vec![value])).collect(),
        chunks: chunks.into_iter().collect(),
    }
}

fn rgb_page(image: &RgbImage, tags: &[(u16, u32)], chunks: impl IntoIterator<Item = Vec<u8>>) -> Page {
    let usual = [(WIDTH, image.width()), (HEIGHT, image.height()), (BITS, 8), (SAMPLES, 3), (PHOTOMETRIC, 2)];
    page(&[&usual, tags].concat(), chunks)
}

/// A little-endian TIFF whose offsets have `word` bytes: 4, or 8 for BigTIFF.
fn file(pages: &[Page], word: usize) -> Vec<u8> {
    let number = |value: usize, bytes: usize| (value as u64).to_le_bytes()[..bytes].to_vec();
    let mut file = if word == 4 { b"II*\0".to_vec() } else { b"II+\0\x08\0\0\0".to_vec() };
    let mut link = file.len();
    file.extend(number(0, word));
    for Page { mut tags, chunks } in pages.iter().cloned() {
        let (offsets, lengths) = if tags.contains_key(&TILE_WIDTH) { (324, 325) } else { (273, 279) };
        for chunk in chunks {
            tags.entry(offsets).or_default().push(file.len() as u32);
            tags.entry(lengths).or_default().push(chunk.len() as u32);
            file.extend(chunk);
        }
        let mut directory = number(tags.len(), if word == 4 { 2 } else { 8 });
        for (tag, values) in tags {
            let (kind, size) = if values.iter().all(|&value| value < 65536) { (3, 2) } else { (4, 4) };
            let mut bytes: Vec<u8> = values.iter().flat_map(|&value| number(value as usize, size)).collect();
            if bytes.len() > word {
                let place = number(file.len(), word);
                file.extend(std::mem::replace(&mut bytes, place));
            }
            bytes.resize(word, 0);
            directory
                .extend([number(tag.into(), 2), number(kind, 2), number(values.len(), word), bytes].concat());
        }
        let place = number(file.len(), word);
        file[link..][..word].copy_from_slice(&place);
        file.extend(directory);
        link = file.len();
        file.extend(number(0, word));
    }
    file
}

fn read(page: Page) -> RgbImage {
    pixels(&file(&[page], 4))
}

fn lzw(bytes: &[u8]) -> Vec<u8> {
    weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8).encode(bytes).unwrap()
}

fn pack_bits(bytes: &[u8]) -> Vec<u8> {
    let run = |run: &[u8]| match run {
        [first, _, ..] if run.iter().all(|byte| byte == first) => vec![128, (257 - run.len()) as u8, *first],
        _ => [&[run.len() as u8 - 1], run].concat(),
    };
    bytes.chunks(5).flat_map(run).collect()
}

fn bits(text: &str) -> Vec<u8> {
    let digits: Vec<u8> = text.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    digits
        .chunks(8)
        .map(|byte| byte.iter().zip((0..8).rev()).map(|(bit, place)| bit << place).sum())
        .collect()
}

#[test]
fn strips_in_each_compression() {
    let mut image = squares(700, 601);
    image.as_mut()[..500].fill(7);
    type Packer = fn(&[u8]) -> Vec<u8>;
    let codings: [(u32, Packer); 4] = [(1, <[u8]>::to_vec), (5, lzw), (8, deflated), (32773, pack_bits)];
    for (coding, pack) in codings {
        for rows in [7, 601] {
            let strips = image.chunks(rows * 700 * 3).map(pack);
            assert_close(
                &read(rgb_page(&image, &[(COMPRESSION, coding), (STRIP_ROWS, rows as u32)], strips)),
                &image,
                0,
            );
        }
        let mut short = pack(&image);
        short.truncate(short.len() / 2);
        assert_refused(
            &file(&[rgb_page(&image, &[(COMPRESSION, coding)], [short])], 4),
            "truncated or corrupt",
        );
    }
}

#[test]
fn tiles_planes_and_bigtiff() {
    let image = squares(75, 50);
    for planes in [1, 3] {
        let tile = |index: u32| {
            let at = |x, y| {
                image.get_pixel_checked(index % 3 * 32 + x, index / 3 % 4 * 16 + y).map_or([0; 3], |at| at.0)
            };
            let samples = (0..16).flat_map(|y| (0..32).flat_map(move |x| at(x, y)));
            lzw(&samples.skip(index as usize / 12).step_by(planes).collect::<Vec<_>>())
        };
        let tags = [
            (COMPRESSION, 5),
            (TILE_WIDTH, 32),
            (TILE_HEIGHT, 16),
            (PLANAR, if planes == 1 { 1 } else { 2 }),
        ];
        let tiled = [rgb_page(&image, &tags, (0..12 * planes as u32).map(tile))];
        assert_close(&pixels(&file(&tiled, 4)), &image, 0);
        assert_close(&pixels(&file(&tiled, 8)), &image, 0);
        assert_no_part_is_taken(&file(&tiled, 4));
    }
}

#[test]
fn colour_models_and_the_predictor() {
    let two = |tags: &[(u16, u32)], strip: &[u8]| {
        page(&[&[(WIDTH, 2), (HEIGHT, 1), (BITS, 8)], tags].concat(), [strip.to_vec()])
    };
    let differenced = [(COMPRESSION, 5), (PREDICTOR, 2)];
    let rgb =
        two(&[&differenced[..], &[(PHOTOMETRIC, 2), (SAMPLES, 3)]].concat(), &lzw(&[1, 2, 3, 10, 255, 0]));
    assert_eq!(*read(rgb), [1, 2, 3, 11, 1, 3]);
    let deep = two(&[&differenced[..], &[(PHOTOMETRIC, 1), (BITS, 16)]].concat(), &lzw(&[0xff, 9, 1, 0]));
    assert_eq!(*read(deep), [9, 9, 9, 10, 10, 10]);
    assert_eq!(*read(two(&[(PHOTOMETRIC, 0)], &[0, 55])), [255, 255, 255, 200, 200, 200]);
    assert_eq!(
        *read(two(&[(PHOTOMETRIC, 5), (SAMPLES, 4)], &[255, 0, 0, 0, 0, 0, 0, 55])),
        [0, 255, 255, 200, 200, 200]
    );
    let rgba = two(&[(PHOTOMETRIC, 2), (SAMPLES, 4), (338, 1)], &[0, 0, 0, 0, 51, 0, 0, 51]);
    assert_eq!(*read(rgba), [255, 255, 255, 255, 204, 204]);
    let mut palette = two(&[(PHOTOMETRIC, 3), (BITS, 2)], &[0b1101_0000]);
    palette.tags.insert(320, (1..=12).map(|level| level * 257).collect());
    assert_eq!(*read(palette), [4, 8, 12, 2, 6, 10]);
}

#[test]
fn fax_codings_in_both_bit_orders() {
    // Two rows of four white, eight black and four white pixels.
    let (runs, end_of_line) = ("1011 000101 1011", "000000000001");
    let codings = [
        (2, 0, format!("{runs} 00 {runs}")),
        (3, 0, format!("{end_of_line} {runs} {end_of_line} {runs}")),
        (3, 4, format!("0000 {end_of_line} {runs} 000000 {end_of_line} {runs}")),
        (3, 1, format!("{end_of_line} 1 {runs} {end_of_line} 0 111")),
        (4, 0, format!("001 1011 000101 1 111 {end_of_line} {end_of_line}")),
    ];
    let wanted = RgbImage::from_fn(16, 2, |x, _| Rgb([if (4..12).contains(&x) { 0 } else { 255 }; 3]));
    for (coding, options, code) in codings {
        for order in [1, 2] {
            let strip: Vec<_> =
                bits(&code).iter().map(|&byte| if order == 2 { byte.reverse_bits() } else { byte }).collect();
            let tags = [
                (WIDTH, 16),
                (HEIGHT, 2),
                (PHOTOMETRIC, 0),
                (COMPRESSION, coding),
                (GROUP_3_OPTIONS, options),
                (FILL_ORDER, order),
            ];
            let whole = file(&[page(&tags, [strip.clone()])], 4);
            assert_close(&pixels(&whole), &wanted, 0);
            assert!(picture(&whole, 1).unwrap().is_bilevel());
            assert_refused(&file(&[page(&tags, [strip[..1].to_vec()])], 4), "truncated or corrupt");
        }
    }
}

#[test]
fn jpeg_strips() {
    let image = squares(75, 48);
    let strip = |top| {
        jpeg(&image::imageops::crop_imm(&image, 0, top, 75, 16).to_image(), |encoder| {
            encoder.set_sampling_factor(SamplingFactor::F_1_1)
        })
    };
    let tags = [(COMPRESSION, 7), (PHOTOMETRIC, 6), (STRIP_ROWS, 16)];
    assert_close(&read(rgb_page(&image, &tags, [0, 16, 32].map(strip))), &image, 5);
}

#[test]
fn pages_skip_thumbnails_and_keep_their_orientation() {
    let (first, second) = (squares(20, 40), squares(48, 32));
    let thumbnail = rgb_page(&squares(2, 2), &[(254, 1)], [vec![0; 12]]);
    let pages = [
        rgb_page(&first, &[], [first.to_vec()]),
        thumbnail,
        rgb_page(&second, &[(ORIENTATION, 6)], [second.to_vec()]),
    ];
    let book = file(&pages, 4);
    assert_close(&pixels(&book), &first, 0);
    assert_close(&page_pixels(&book, 2).unwrap(), &image::imageops::rotate90(&second), 0);
    assert!(page_pixels(&book, 3).unwrap_err().to_string().contains("the file has 2 pages"));
}

#[test]
fn vast_pictures_and_tiles_are_refused_from_the_tags() {
    let small = squares(16, 16);
    let vast: [&[(u16, u32)]; 2] =
        [&[(WIDTH, 70_000), (HEIGHT, 70_000)], &[(TILE_WIDTH, 40_000), (TILE_HEIGHT, 40_000)]];
    for tags in vast {
        assert!(matches!(
            Input::from_bytes(file(&[rgb_page(&small, tags, [vec![0]])], 4), 1),
            Err(Error::Limit(_))
        ));
    }
}

#[test]
fn floating_point_and_signed_samples_span_black_to_white() {
    let greys = |format: u32, bits: u32, strip: Vec<u8>| {
        let tags = [(WIDTH, 3), (HEIGHT, 1), (PHOTOMETRIC, 1), (BITS, bits), (SAMPLE_FORMAT, format)];
        assert_refused(
            &file(&[page(&[&tags[..], &[(HEIGHT, 90)]].concat(), [strip.clone()])], 4),
            "truncated",
        );
        Vec::from_iter(read(page(&tags, [strip])).pixels().map(|pixel| pixel[0]))
    };
    let floats = |numbers: [f32; 3]| greys(3, 32, numbers.map(f32::to_le_bytes).concat());
    assert_eq!(floats([0.0, 0.2, 0.8]), [0, 51, 204]);
    assert_eq!(floats([0.0, 100.0, 255.0]), [0, 100, 255]);
    assert_eq!(floats([f32::NAN, f32::MIN, 1.0]), [0, 0, 255]);
    assert_eq!(greys(3, 64, [0.0, 0.2, 1.0].map(f64::to_le_bytes).concat()), [0, 51, 255]);
    assert_eq!(greys(2, 16, [-100, 0, 400].map(i16::to_le_bytes).concat()), [0, 51, 255]);
    assert_eq!(greys(2, 64, [0, 1, 0].map(i64::to_le_bytes).concat()), [0, 255, 0]);
    let tags = [
        (WIDTH, 1),
        (HEIGHT, 1),
        (PHOTOMETRIC, 2),
        (SAMPLES, 3),
        (PLANAR, 2),
        (BITS, 32),
        (SAMPLE_FORMAT, 3),
    ];
    assert_eq!(*read(page(&tags, [1f32, 0.0, 0.2].map(|level| level.to_le_bytes().to_vec()))), [255, 0, 51]);
}

#[test]
fn group_4_may_have_empty_runs_and_overshoot_a_row() {
    let tags = [(WIDTH, 10), (HEIGHT, 2), (PHOTOMETRIC, 0), (COMPRESSION, 4)];
    let wanted = RgbImage::from_fn(10, 2, |x, _| Rgb([if x < 4 { 255 } else { 0 }; 3]));
    let (no_pixels, four_and_six, four_and_eight) =
        ("001 00110101 0000110111", "001 1011 0010", "001 1011 000101");
    let (pass, end) = ("0001", "000000000001 000000000001");
    let strip = |code: String| file(&[page(&tags, [bits(&code)])], 4);
    assert_close(
        &pixels(&strip(format!("{no_pixels} {four_and_six} {pass} {four_and_six} {end}"))),
        &wanted,
        0,
    );
    assert_close(&pixels(&strip(format!("{four_and_eight} {four_and_eight} {end}"))), &wanted, 0);
    assert_refused(&strip(format!("{four_and_eight} {end}")), "truncated or corrupt");
}

#[test]
fn flaws_that_cost_no_pixel_are_passed_over() {
    let image = squares(40, 30);
    let (zlib, old_lzw) =
        (deflated(&image), weezl::encode::Encoder::new(weezl::BitOrder::Lsb, 8).encode(&image).unwrap());
    assert_close(&read(rgb_page(&image, &[(COMPRESSION, 8)], [zlib[..zlib.len() - 4].to_vec()])), &image, 0);
    assert_close(&read(rgb_page(&image, &[(COMPRESSION, 5)], [old_lzw])), &image, 0);
    for length in [0, 1 << 20] {
        let stated = rgb_page(&image, &[(273, 8), (279, length)], []);
        let mut whole = file(&[rgb_page(&image, &[], [image.to_vec()]), stated], 4);
        assert_close(&page_pixels(&whole, 2).unwrap(), &image, 0);
        whole.truncate(whole.len() - 30);
        assert_close(&pixels(&whole), &image, 0);
        assert!(matches!(page_pixels(&whole, 2), Err(Error::Malformed(_))));
    }
}
