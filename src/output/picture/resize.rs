//! Resizes RGB rows as they stream past. Each new pixel is the mean of the area that it covers, so thin walls
//! fade and never vanish.

use crate::{Result, Size};

pub(super) struct Resizer {
    /// Old rows along a new one.
    down: f64,
    /// For each new column, the first old one and the weights from there on.
    columns: Vec<(usize, Vec<f32>)>,
    height: u32,
    rows_in: u32,
    rows_out: u32,
    /// The old rows' weighted sum for the new row at hand, and the sum of those weights.
    sums: Vec<f32>,
    weight: f32,
    row: Vec<u8>,
}

impl Resizer {
    /// `extent` is the old width and height. They have fractions if the last old pixels are partial.
    pub fn new(extent: [f64; 2], size: Size) -> Self {
        let (across, old_width) = (extent[0] / f64::from(size.width), extent[0].ceil() as usize);
        let column = |x: u32| {
            let (from, to) = (f64::from(x) * across, f64::from(x + 1) * across);
            let weight = |old: usize| ((to.min(old as f64 + 1.0) - from.max(old as f64)) / across) as f32;
            (from as usize, (from as usize..old_width.min(to.ceil() as usize)).map(weight).collect())
        };
        Self {
            down: extent[1] / f64::from(size.height),
            columns: (0..size.width).map(column).collect(),
            height: size.height,
            rows_in: 0,
            rows_out: 0,
            sums: vec![0.0; old_width * 3],
            weight: 0.0,
            row: vec![0; size.width as usize * 3],
        }
    }

    /// Takes whole old rows, and hands each new row that they complete to `sink`.
    pub fn push(&mut self, rows: &[u8], sink: &mut impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        for old in rows.chunks_exact(self.sums.len()) {
            let (top, bottom) = (f64::from(self.rows_in), f64::from(self.rows_in + 1));
            self.rows_in += 1;
            while self.rows_out < self.height {
                let (from, to) =
                    (f64::from(self.rows_out) * self.down, f64::from(self.rows_out + 1) * self.down);
                let weight = (to.min(bottom) - from.max(top)) as f32;
                if weight > 0.0 {
                    self.weight += weight;
                    self.sums.iter_mut().zip(old).for_each(|(sum, &value)| *sum += f32::from(value) * weight);
                }
                // The allowance keeps rounding from holding back the last row.
                if to > bottom + 1e-6 {
                    break;
                }
                sink(self.finish_row())?;
            }
        }
        Ok(())
    }

    fn finish_row(&mut self) -> &[u8] {
        let (sums, scale) = (self.sums.as_chunks::<3>().0, 1.0 / self.weight);
        for (pixel, (first, weights)) in self.row.as_chunks_mut::<3>().0.iter_mut().zip(&self.columns) {
            let mut total = [0.0; 3];
            for (sum, weight) in sums[*first..].iter().zip(weights) {
                total = [0, 1, 2].map(|channel| total[channel] + sum[channel] * weight);
            }
            *pixel = total.map(|value| (value * scale + 0.5) as u8);
        }
        self.sums.fill(0.0);
        (self.weight, self.rows_out) = (0.0, self.rows_out + 1);
        &self.row
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resized(greys: &[u8], extent: [f64; 2], size: Size) -> Vec<u8> {
        let rgb: Vec<u8> = greys.iter().flat_map(|&grey| [grey; 3]).collect();
        let mut result = Vec::new();
        let mut keep = |row: &[u8]| {
            result.extend(row.iter().step_by(3));
            Ok(())
        };
        Resizer::new(extent, size).push(&rgb, &mut keep).unwrap();
        result
    }

    #[test]
    fn each_pixel_is_the_mean_of_its_area() {
        assert_eq!(resized(&[0, 90, 180, 0, 90, 180], [3.0, 2.0], Size::new(2, 1)), [30, 150]);
        assert_eq!(resized(&[0, 200], [1.0, 2.0], Size::new(2, 4)), [0, 0, 0, 0, 200, 200, 200, 200]);
        assert_eq!(resized(&[0, 90], [1.5, 1.0], Size::new(1, 1)), [30]);
    }

    #[test]
    fn every_size_gets_all_of_its_rows() {
        for (old, new) in (1..40).flat_map(|old| (1..40).map(move |new| (old, new))) {
            assert_eq!(resized(&vec![77; old], [1.0, old as f64], Size::new(1, new)), vec![77; new as usize]);
        }
    }
}
