//! Wall detection against the neighbourhood's mean, and the CPU twin of its three kernels.

pub(super) mod gpu;

use rayon::prelude::*;

use super::plane::{Plane, pack};
use crate::{Grid, Result, backend::Job};

/// The largest radius whose sums, times three, fit 32 bits.
pub(super) const LARGEST_RADIUS: u32 = 1000;

/// Red + green + blue of white.
pub(super) const WHITE: u32 = 765;

/// A cell is wall when it is more than `threshold` darker than the mean within `radius` cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WallTest {
    pub radius: u32,
    /// In red + green + blue, which is three times the tone.
    pub threshold: u32,
}

impl WallTest {
    pub(super) fn apply(self, tones: &Plane, job: &Job) -> Result<Grid> {
        match job.gpu_for(tones.size.area())? {
            Some(device) => gpu::walls(&device, tones, self),
            None => Ok(self.on_cpu(tones)),
        }
    }

    pub fn on_cpu(self, tones: &Plane) -> Grid {
        let mut walls = Grid::new(tones.size);
        let (stride, rows) = (walls.stride(), 128.max(4 * self.radius));
        let bands = walls.words_mut().par_chunks_mut(stride * rows as usize).enumerate();
        bands.for_each(|(band, words)| decide_band(self, tones, band as u32 * rows, words));
        walls
    }
}

/// Keeps only the difference of the two rows of the summed-area table that one row of cells needs.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn decide_band(test: WallTest, tones: &Plane, top: u32, words: &mut [u64]) {
    let (width, radius) = (tones.size.width as usize, test.radius as usize);
    let spans: Vec<u32> =
        (0..width).map(|x| ((x + radius + 1).min(width) - x.saturating_sub(radius)) as u32).collect();
    let (mut columns, mut table, mut flags) =
        (vec![0u32; width], vec![0u32; width + 2 * radius + 1], vec![0; width]);
    let mut rows = top.saturating_sub(test.radius)..top.saturating_sub(test.radius);
    for (y, bits) in (top..).zip(words.chunks_exact_mut(width.div_ceil(64))) {
        while rows.end < (y + test.radius + 1).min(tones.size.height) {
            columns.iter_mut().zip(tones.row(rows.end)).for_each(|(sum, &tone)| *sum += u32::from(tone));
            rows.end += 1;
        }
        if y > rows.start + test.radius {
            columns.iter_mut().zip(tones.row(rows.start)).for_each(|(sum, &tone)| *sum -= u32::from(tone));
            rows.start += 1;
        }
        let mut sum = 0u32;
        for (entry, column) in table[radius + 1..].iter_mut().zip(&columns) {
            sum = sum.wrapping_add(*column);
            *entry = sum;
        }
        table[radius + 1 + width..].fill(sum);
        let sums = table[2 * radius + 1..].iter().zip(&table).map(|(high, low)| high.wrapping_sub(*low));
        for (flag, ((&tone, span), sum)) in flags.iter_mut().zip(tones.row(y).iter().zip(&spans).zip(sums)) {
            let bar = (3 * u32::from(tone) + test.threshold).min(WHITE);
            *flag = u8::from(3 * sum > bar * span * (rows.end - rows.start));
        }
        pack(&flags, width, 1, 1, bits);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    #[test]
    fn equals_the_plain_definition() {
        let mut random = fastrand::Rng::with_seed(3);
        let size = Size::new(70, 150);
        let tones = Plane { size, values: (0..size.area()).map(|_| random.u8(..)).collect() };
        let area = Grid::new(size);
        let expected = Grid::from_fn(size, |cell| {
            let near: Vec<f64> = area.around(cell, 5).map(|other| f64::from(tones.at(other))).collect();
            3.0 * near.iter().sum::<f64>() / near.len() as f64 > 3.0 * f64::from(tones.at(cell)) + 20.0
        });
        assert_eq!(WallTest { radius: 5, threshold: 20 }.on_cpu(&tones), expected);
    }
}
