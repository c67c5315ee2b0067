//! Both backends against a pixel-by-pixel reckoning, on pictures that the `image` crate turns upright.

use std::{ops::Range, sync::Mutex};

use fastrand::Rng;
use image::{DynamicImage, RgbImage};

use super::*;
use crate::{Error, Point, Watch, gpu::Gpu};

/// In place of a number of bits: YCbCr.
const PLANAR: usize = 0;
const COLOURS: [[u8; 3]; 2] = [[10, 20, 130], [250, 240, 200]];

/// Stored rows, handed on a few at a time from several lanes.
struct Rows {
    bytes: Vec<u8>,
    part_rows: u32,
    failing_row: Option<u32>,
}

impl Decode for Rows {
    fn part_rows(&self) -> Option<u32> {
        Some(self.part_rows)
    }

    fn decode(&self, rows: Range<u32>, bands: &mut Bands) -> Result<()> {
        let row_bytes = bands.row_bytes();
        bands.copy(&self.bytes[rows.start as usize * row_bytes..rows.end as usize * row_bytes])?;
        match self.failing_row {
            Some(row) if rows.contains(&row) => Err(Error::Malformed("checksum".to_owned())),
            _ => Ok(()),
        }
    }
}

struct Case {
    size: Size,
    samples: Samples,
    bytes: Vec<u8>,
    tag: u8,
    part_rows: u32,
    upright: RgbImage,
    /// The same with its channels as they are stored.
    channels: RgbImage,
}

impl Case {
    fn new(rng: &mut Rng, size: Size, bits: usize, tag: u8) -> Self {
        let samples = match bits {
            1 => Samples::indexed(
                1,
                COLOURS.map(|[red, green, blue]| [red, green, blue, 255]).into_iter().rev(),
            ),
            PLANAR => Samples::YCbCr,
            _ => Samples::interleaved(bits / 8, Word::Byte),
        };
        let row_bytes = samples.row_bytes(size.width);
        let mut bytes = vec![0; row_bytes * size.height as usize];
        for y in 0..size.height as usize {
            // Repeated and blank rows have paths of their own.
            match rng.u8(..4) {
                0 if y > 0 => bytes.copy_within((y - 1) * row_bytes..y * row_bytes, y * row_bytes),
                1 => bytes[y * row_bytes..][..row_bytes].fill(255),
                _ => rng.fill(&mut bytes[y * row_bytes..][..row_bytes]),
            }
        }
        let mut image = DynamicImage::from(RgbImage::from_fn(size.width, size.height, |x, y| {
            let (row, x) = (&bytes[y as usize * row_bytes..], x as usize);
            image::Rgb(match bits {
                1 => COLOURS[usize::from(!row[x / 8] >> (7 - x % 8) & 1)],
                8 => [row[x]; 3],
                PLANAR => [0, 1, 2].map(|plane| row[plane * size.width as usize + x]),
                _ => row.as_chunks().0[x],
            })
        }));
        image.apply_orientation(image::metadata::Orientation::from_exif(tag).unwrap());
        let channels = image.into_rgb8();
        let mut case = Self {
            size,
            samples,
            bytes,
            tag,
            part_rows: rng.u32(1..140),
            upright: channels.clone(),
            channels,
        };
        case.upright = RgbImage::from_fn(case.channels.width(), case.channels.height(), |x, y| {
            image::Rgb(case.as_rgb(case.channels[(x, y)].0))
        });
        case
    }

    fn as_rgb(&self, channels: [u8; 3]) -> [u8; 3] {
        if self.samples == Samples::YCbCr { depth::from_ycbcr(channels) } else { channels }
    }

    fn picture(&self, failing_row: Option<u32>) -> Picture {
        let rows = Rows { bytes: self.bytes.clone(), part_rows: self.part_rows, failing_row };
        let header = Header::new(self.size, self.samples.clone(), rows);
        Picture::new(Header { orientation: Orientation::from_tag(self.tag), ..header }).unwrap()
    }

    fn upright_size(&self) -> Size {
        Size::new(self.upright.width(), self.upright.height())
    }

    fn cells(&self, cell_size: u32) -> Cells {
        let size = self.upright_size().in_blocks(cell_size);
        let mut members = vec![Vec::new(); size.area() as usize];
        for (x, y, pixel) in self.channels.enumerate_pixels() {
            members[size.index(Point::new(x / cell_size, y / cell_size))].push(pixel.0.map(usize::from));
        }
        let value = |pixels: &Vec<[usize; 3]>| {
            let sum = |channel: usize| pixels.iter().map(|pixel| pixel[channel]).sum::<usize>();
            let mean = |channel| ((sum(channel) + pixels.len() / 2) / pixels.len()) as u8;
            let [red, green, blue] = self.as_rgb([0, 1, 2].map(mean));
            [red, green, blue, 0]
        };
        Cells { size, cell_size, values: members.iter().map(value).collect() }
    }

    fn light(&self) -> Grid {
        let sum = |at: Point| self.upright.get_pixel(at.x, at.y).0.map(u32::from).iter().sum::<u32>();
        Grid::from_fn(self.upright_size(), |at| sum(at) >= 384)
    }

    fn check(&self, cell_size: u32, job: &Job) {
        let label =
            format!("{} {:?}, orientation {}, cell {cell_size}", self.size, self.samples.depth(), self.tag);
        let (picture, expected) = (self.picture(None), self.cells(cell_size));
        assert!(picture.cells(cell_size, job).unwrap() == expected, "streamed cells of {label}");
        assert!(picture.cells(cell_size, job).unwrap() == expected, "kept cells of {label}");
        assert!(*self.picture(None).light_pixels(job).unwrap() == self.light(), "bits of {label}");
    }
}

fn small_cases(seed: u64, count: usize) -> impl Iterator<Item = (Case, u32)> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |index| {
        let mut side =
            || if rng.u8(..4) == 0 { rng.choice([1, 2, 63, 64, 65, 128]).unwrap() } else { rng.u32(1..200) };
        let size = Size::new(side(), side());
        let cell_size = if rng.u8(..4) == 0 { rng.u32(10..250) } else { rng.u32(1..10) };
        (Case::new(&mut rng, size, [1, 8, 24, PLANAR][index / 8 % 4], (index % 8) as u8 + 1), cell_size)
    })
}

#[test]
fn reduce_and_threshold_on_the_cpu() {
    small_cases(1, 480).for_each(|(case, cell_size)| case.check(cell_size, &Job::default()));
}

#[test]
fn reduce_and_threshold_on_the_gpu_in_bands_of_any_height() {
    for (index, (case, cell_size)) in small_cases(2, 96).enumerate() {
        let binding_limit = [56_000, 110_000, 1 << 27][index / 32];
        case.check(cell_size, &Job::on(Gpu::for_tests().with_binding_limit(binding_limit)));
    }
}

#[test]
fn ink_is_what_is_darker_than_the_paper_near_it_on_both_backends() {
    let mut rng = Rng::with_seed(8);
    for (index, (width, height)) in [(1, 1), (70, 64), (200, 30), (129, 200), (333, 129), (64, 257)]
        .into_iter()
        .cycle()
        .take(18)
        .enumerate()
    {
        let mut case = Case::new(&mut rng, Size::new(width, height), [8, 24, PLANAR][index / 6], 1);
        // Without this, every block would hold a white pixel.
        let dimming =
            Vec::from_iter((0..case.bytes.len().div_ceil(29)).map(|_| if rng.u8(..60) == 0 { 0 } else { 2 }));
        case.bytes
            .iter_mut()
            .enumerate()
            .for_each(|(at, byte)| *byte = (*byte >> dimming[at / 29]) + 20 * dimming[at / 29]);
        let (test, depth) =
            (InkTest { shares: [200, 170, 120], vivid: 20, negative: index % 2 == 1 }, case.samples.depth());
        let channels = |x: u32, y: u32| {
            let (row, x, width) =
                (&case.bytes[y as usize * depth.row_bytes(width)..], x as usize, width as usize);
            let at = |channel| [x, 3 * x + channel, channel * width + x][index / 6];
            [0, 1, 2].map(|channel| u32::from(row[at(channel)]))
        };
        let tone = |x, y| {
            let [first, second, third] = channels(x, y);
            (if depth == Depth::YCbCr { first } else { (first + 2 * second + third) / 4 })
                ^ (255 * u32::from(test.negative))
        };
        let papers = Vec::from_iter(
            crate::Rect::of(Size::new(width.div_ceil(32), height.div_ceil(64))).cells().map(|block| {
                let bottom = (64 * block.y + 64).min(height);
                let lightest = |block: u32| {
                    let columns = 32 * block..(32 * block + 32).min(width);
                    columns
                        .flat_map(|x| (bottom.saturating_sub(64)..bottom).map(move |y| tone(x, y)))
                        .max()
                        .unwrap()
                };
                lightest(block.x.max(1) - 1)
                    + lightest(block.x)
                    + lightest((block.x + 1).min((width - 1) / 32))
            }),
        );
        let darker = |share: u32| {
            let paper = |at: Point| papers[(at.y / 64 * width.div_ceil(32) + at.x / 32) as usize];
            Grid::from_fn(case.size, |at| tone(at.x, at.y) < paper(at) * share / 768)
        };
        let tint = |at: Point| match channels(at.x, at.y) {
            [_, blue, red] if depth == Depth::YCbCr => blue.abs_diff(128).max(red.abs_diff(128)),
            rgb => (rgb.iter().max().unwrap() - rgb.iter().min().unwrap()) / 2,
        };
        let from_grey = |at: Point| (tone(at.x, at.y) ^ (255 * u32::from(test.negative))).abs_diff(128);
        let vivid = Grid::from_fn(case.size, |at| tint(at) > 20 && 2 * tint(at) + 38 > from_grey(at));
        let expected = (
            case.picture(None).cells(3, &Job::default()).unwrap(),
            [darker(200), darker(170), darker(120), vivid],
        );
        for job in [Job::default(), Job::on(Gpu::for_tests().with_binding_limit(90_000))] {
            let (cells, inks) = case.picture(None).survey(3, test, &job).unwrap();
            assert_eq!(inks.has_vivid, !expected.1[3].is_empty());
            assert!(
                cells().unwrap() == expected.0 && inks.planes.into_grids().unwrap() == expected.1,
                "case {index}"
            );
        }
    }
}

#[test]
fn a_sketch_sorts_as_a_pass_of_its_own_would_unless_the_top_is_not_paper() {
    const BLEND: Blend = Blend { paper: [255; 3], ink: [0; 3], shares: [0.2, 0.4, 0.8], stray: 50.0 };
    for (bits, tag, top) in [(8, 1, 255), (24, 6, 255), (24, 1, 0)] {
        let mut case = Case::new(&mut Rng::with_seed(9), Size::new(150, 400), bits, tag);
        let half = case.bytes.len() / 2;
        case.bytes[..half].fill(top);
        let (picture, job) = (case.picture(None), Job::default());
        let (cells, sorting) = picture.sketch(4, |_| Some(BLEND), &job).unwrap();
        assert!(cells == picture.cells(4, &job).unwrap());
        assert!(sorting == (top == 255).then(|| (BLEND, picture.sorted(BLEND, &job).unwrap())));
    }
}

#[test]
fn large_cells_overflow_neither_a_column_nor_a_shader_loop() {
    let mut rng = Rng::with_seed(3);
    for (bits, cell_size, tag) in [(24, 700, 6), (8, 257, 3), (1, 600, 1), (24, 4096, 1), (24, 128, 8)] {
        let case = Case::new(&mut rng, Size::new(811, 790), bits, tag);
        case.check(cell_size, &Job::default());
        case.check(cell_size, &Job::on(Gpu::for_tests()));
    }
}

#[test]
fn a_blank_picture_has_blank_cells_of_any_size() {
    let blank =
        crate::IntoInput::into_input(RgbImage::from_pixel(700, 700, image::Rgb([255, 254, 253]))).unwrap();
    let crate::input::Content::Picture(picture) = blank.content else { panic!("a grid") };
    for cell_size in [3, 256, 257, 700] {
        let cells = picture.cells(cell_size, &Job::default()).unwrap();
        assert!(cells.values.iter().all(|&cell| cell == [255, 254, 253, 0]), "cell size {cell_size}");
    }
}

#[test]
fn bands_are_the_upright_picture() {
    let large = Case::new(&mut Rng::with_seed(4), Size::new(1700, 1400), 24, 6);
    for case in small_cases(5, 48).map(|(case, _)| case).chain([large]) {
        let (picture, row_bytes) = (case.picture(None), case.upright.width() as usize * 3);
        let mut rgb = Vec::new();
        let mut gather = |first: u32, rows: &[u8]| {
            assert_eq!(first as usize * row_bytes, rgb.len());
            rgb.extend_from_slice(rows);
            Ok(())
        };
        picture.rgb_bands(&Job::default(), &mut gather).unwrap();
        assert!(rgb == *case.upright, "{} in orientation {}", case.size, case.tag);
        if picture.is_grey() {
            let mut grey = Vec::new();
            let mut gather = |_, rows: &[u8]| {
                grey.extend_from_slice(rows);
                Ok(())
            };
            picture.grey_bands(&Job::default(), &mut gather).unwrap();
            assert!(grey.iter().eq(rgb.iter().step_by(3)));
        }
    }
}

#[test]
fn a_fault_in_any_lane_is_an_error_even_after_the_last_row() {
    let case = Case::new(&mut Rng::with_seed(6), Size::new(1000, 900), 24, 1);
    for row in [0, 450, 899] {
        let picture = case.picture(Some(row));
        for _ in 0..2 {
            assert!(matches!(picture.cells(4, &Job::default()), Err(Error::Malformed(_))), "row {row}");
        }
    }
}

#[test]
fn decoding_reports_its_rows_and_can_be_cancelled() {
    let case = Case::new(&mut Rng::with_seed(7), Size::new(1000, 900), 24, 1);
    let reports = Arc::new(Mutex::new(Vec::new()));
    let heard = reports.clone();
    let job =
        Job::on_cpu(Watch::new(move |progress| heard.lock().unwrap().push((progress.done, progress.total))));
    case.picture(None).cells(4, &job).unwrap();
    assert!(reports.lock().unwrap().is_sorted());
    assert_eq!(reports.lock().unwrap().last(), Some(&(900, Some(900))));
    job.watch.cancel();
    assert!(matches!(case.picture(None).cells(4, &job), Err(Error::Cancelled)));
    assert!(matches!(case.picture(None).rgb_bands(&job, &mut |_, _| Ok(())), Err(Error::Cancelled)));
}
