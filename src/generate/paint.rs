//! Draws any band of the picture's rows.

use std::ops::Range;

use image::RgbImage;
use rayon::prelude::*;

use super::{Ends, Generated, photo, sheet::Ground};

/// Rows drawn at a time: many against a blur's overlap, few enough to stay in the cache.
pub(super) const BAND_ROWS: u32 = 64;
const DOTS: [[u8; 3]; 2] = [[255, 0, 0], [0, 0, 255]];

impl Generated {
    /// The whole picture in memory. [`save`](Self::save) needs far less for a large one.
    pub fn image(&self) -> RgbImage {
        let mut image = RgbImage::new(self.size().width, self.size().height);
        let band_bytes = self.size().width as usize * 3 * BAND_ROWS as usize;
        image.par_chunks_mut(band_bytes).zip(self.bands()).for_each(|(rgb, rows)| self.draw(rows, rgb));
        image
    }

    /// Whether every pixel is black or white.
    pub(super) fn is_bilevel(&self) -> bool {
        self.recipe.photo.is_none() && self.recipe.ends != Ends::Dots
    }

    pub(super) fn bands(&self) -> Vec<Range<u32>> {
        let height = self.size().height;
        (0..height).step_by(BAND_ROWS as usize).map(|top| top..height.min(top + BAND_ROWS)).collect()
    }

    /// The rows as PNG and TIFF store them: one bit a pixel, leftmost highest, if bilevel, and else RGB.
    pub(super) fn band(&self, rows: Range<u32>) -> Vec<u8> {
        let width = self.size().width as usize;
        if !self.is_bilevel() {
            let mut rgb = vec![0; width * 3 * rows.len()];
            self.draw(rows, &mut rgb);
            return rgb;
        }
        let (mut packed, mut words) = (Vec::new(), vec![0; width.div_ceil(64)]);
        for y in rows {
            words.fill(0);
            self.sheet.row_bits(y, true, &mut words);
            words.iter_mut().for_each(|word| *word = word.reverse_bits().to_be());
            packed.extend_from_slice(&bytemuck::cast_slice(&words)[..width.div_ceil(8)]);
        }
        packed
    }

    fn draw(&self, rows: Range<u32>, rgb: &mut [u8]) {
        if let Some(photo) = &self.recipe.photo {
            return photo::draw(self, photo, rows, rgb);
        }
        for (y, row) in rows.zip(rgb.chunks_exact_mut(self.size().width as usize * 3)) {
            self.sheet.each_run(y, |columns, ground| {
                row[3 * columns.start..3 * columns.end].fill(if ground == Ground::Wall { 0 } else { 255 });
            });
            let (y, radius) = (y as f32 + 0.5, self.sheet.dot_radius);
            if radius.is_some_and(|radius| self.sheet.ends.iter().any(|end| (end[1] - y).abs() <= radius)) {
                for (x, pixel) in row.as_chunks_mut().0.iter_mut().enumerate() {
                    *pixel = self.sheet.dot_at([x as f32 + 0.5, y]).map_or(*pixel, |end| DOTS[end]);
                }
            }
        }
    }
}
