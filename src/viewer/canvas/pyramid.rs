//! A picture in memory at every power-of-two scale.

use egui::Color32;
use rayon::prelude::*;

use super::tiles::{Texels, coarsest_level};
use crate::{Error, Point, Result, Size, backend::Job, input::Picture};

/// The most memory for the finest level. A larger picture is kept at half its size, or a quarter.
const MOST_BYTES: u64 = 1 << 30;
/// Pixels looked at to tell the paper's colour.
const PAPER_SAMPLES: usize = 4099;
/// Paper darker than this has light ink on it.
const DARK_PAPER: u8 = 80;

/// Rows of grey or RGB pixels.
struct Level {
    size: Size,
    bytes: Vec<u8>,
}

pub struct Pyramid {
    levels: Vec<Level>,
    /// Bytes a pixel: 1 or 3.
    channels: usize,
    /// Pixels of the picture along one pixel of the finest level.
    pub shrink: u32,
    /// The picture's median colour.
    pub paper: Color32,
}

impl Pyramid {
    pub fn decode(picture: &Picture, job: &Job) -> Result<Self> {
        let channels = if picture.is_grey() { 1 } else { 3 };
        let fits = |&shrink: &u32| picture.size().in_blocks(shrink).area() * channels as u64 <= MOST_BYTES;
        let shrink = (0..32).map(|halvings| 1 << halvings).find(fits).unwrap_or(u32::MAX);
        let mut finest = Level { size: picture.size().in_blocks(shrink), bytes: Vec::new() };
        finest.bytes.try_reserve_exact(finest.size.area() as usize * channels).map_err(|_| {
            Error::limit(
                "there is too little memory to show this picture; solving it without the window needs less",
            )
        })?;

        let (width, mut waiting) = (picture.size().width, Vec::new());
        let block = width as usize * channels * shrink as usize;
        let mut sink = |_, rows: &[u8]| {
            if shrink == 1 {
                finest.bytes.extend_from_slice(rows);
            } else {
                waiting.extend_from_slice(rows);
                let whole = waiting.drain(..waiting.len() / block * block).as_slice().to_vec();
                finest.bytes.extend(shrunk(whole, width, channels, shrink));
            }
            Ok(())
        };
        if channels == 1 { picture.grey_bands(job, &mut sink) } else { picture.rgb_bands(job, &mut sink) }?;
        finest.bytes.extend(shrunk(waiting, width, channels, shrink));
        Ok(Self { shrink, ..Self::over(finest, channels) })
    }

    pub fn of_image(image: image::RgbImage) -> Self {
        Self::over(Level { size: Size::new(image.width(), image.height()), bytes: image.into_raw() }, 3)
    }

    fn over(finest: Level, channels: usize) -> Self {
        let paper = finest.median(channels);
        let has_dark_ink = paper.r().max(paper.g()).max(paper.b()) >= DARK_PAPER;
        let mut levels = vec![finest];
        for level in 0..coarsest_level(levels[0].size) as usize {
            levels.push(levels[level].halved(channels, has_dark_ink));
        }
        Self { levels, channels, shrink: 1, paper }
    }
}

/// Whole rows, made smaller by a power of two before the paper's colour is known.
fn shrunk(bytes: Vec<u8>, width: u32, channels: usize, shrink: u32) -> Vec<u8> {
    let rows = Level { size: Size::new(width, (bytes.len() / channels / width as usize) as u32), bytes };
    (0..shrink.ilog2()).fold(rows, |level, _| level.halved(channels, true)).bytes
}

impl Level {
    fn median(&self, channels: usize) -> Color32 {
        let pixels = self.bytes.len() / channels;
        let sample =
            |index: usize| colour(&self.bytes[index * pixels / PAPER_SAMPLES * channels..][..channels]);
        let mut samples: Vec<Color32> = (0..PAPER_SAMPLES).map(sample).collect();
        *samples.select_nth_unstable_by_key(PAPER_SAMPLES / 2, |sample| sample.g()).1
    }

    fn halved(&self, channels: usize, has_dark_ink: bool) -> Self {
        let size = self.size.in_blocks(2);
        let mut bytes = vec![0; size.area() as usize * channels];
        let stride = self.size.width as usize * channels;
        let halve = match (channels, has_dark_ink) {
            (1, true) => halve_row::<1, true>,
            (1, false) => halve_row::<1, false>,
            (_, true) => halve_row::<3, true>,
            (_, false) => halve_row::<3, false>,
        };
        let rows =
            bytes.par_chunks_mut(size.width as usize * channels).zip(self.bytes.par_chunks(2 * stride));
        rows.with_min_len(16)
            .for_each(|(row, pair)| halve(&pair[..stride], &pair[pair.len() - stride..], row));
        Self { size, bytes }
    }
}

/// Each new pixel lies halfway between the mean of four and the inkiest of them. A thin line then
/// keeps three quarters of its contrast at each level, where the mean alone would keep half.
fn halve_row<const CHANNELS: usize, const DARK_INK: bool>(upper: &[u8], lower: &[u8], row: &mut [u8]) {
    let join = |four: [u8; 4]| {
        let [a, b, c, d] = four.map(u16::from);
        let ink = if DARK_INK { a.min(b).min(c.min(d)) } else { a.max(b).max(c.max(d)) };
        ((a + b + c + d + 4 * ink + 4) / 8) as u8
    };
    let pairs = upper.chunks_exact(2 * CHANNELS).zip(lower.chunks_exact(2 * CHANNELS));
    for (pixel, (upper, lower)) in row.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(pairs) {
        for channel in 0..CHANNELS {
            let next = channel + CHANNELS;
            pixel[channel] = join([upper[channel], upper[next], lower[channel], lower[next]]);
        }
    }
    let paired = upper.len() / (2 * CHANNELS) * CHANNELS;
    for (value, at) in row[paired..].iter_mut().zip(2 * paired..) {
        *value = join([upper[at], upper[at], lower[at], lower[at]]);
    }
}

fn colour(pixel: &[u8]) -> Color32 {
    match *pixel {
        [red, green, blue] => Color32::from_rgb(red, green, blue),
        _ => Color32::from_gray(pixel[0]),
    }
}

impl Texels for Pyramid {
    fn size(&self) -> Size {
        self.levels[0].size
    }

    fn fill(&self, level: u32, first: Point, row: &mut [Color32]) {
        let level = &self.levels[level as usize];
        let pixels = level.bytes[level.size.index(first) * self.channels..].chunks_exact(self.channels);
        row.iter_mut().zip(pixels).for_each(|(texel, pixel)| *texel = colour(pixel));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_one_pixel_wide_still_shows_sixteen_times_smaller() {
        let size = Size::new(1001, 333);
        for (channels, paper, ink) in [(1, 255, 0), (3, 255, 0), (1, 0, 255), (3, 0, 255)] {
            let value = |index: usize| if index / channels % 1001 == 500 { ink } else { paper };
            let bytes = (0..size.area() as usize * channels).map(value).collect();
            let pyramid = Pyramid::over(Level { size, bytes }, channels);
            let mut row = [Color32::RED; 63];
            pyramid.fill(4, Point::new(0, 20), &mut row);
            assert!(row[500 / 16].g().abs_diff(paper) > 70, "{:?}", row[500 / 16]);
            assert_eq!([pyramid.paper, row[0], row[62]], [Color32::from_gray(paper); 3]);
        }
    }

    #[test]
    fn shrinking_in_bands_equals_shrinking_the_whole() {
        let mut random = fastrand::Rng::with_seed(3);
        let bytes: Vec<u8> = (0..37 * 3 * 22).map(|_| random.u8(..)).collect();
        let bands =
            bytes.chunks(37 * 3 * 8).chain([&[][..]]).flat_map(|band| shrunk(band.to_vec(), 37, 3, 4));
        assert_eq!(bands.collect::<Vec<u8>>(), shrunk(bytes.clone(), 37, 3, 4));
    }
}
