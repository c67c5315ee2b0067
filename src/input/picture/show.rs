//! The upright picture, band by band, for drawing on and for the window.

use super::{
    Depth, Picture,
    pipeline::{Sink, band_rows},
    stored::{Purpose, check_cancelled},
};
use crate::{Result, input::limits, job::Job};

/// Rows turned upright in one go, enough to share among cores.
const TURNED_ROWS: usize = 256;

impl Picture {
    /// Hands the upright picture to `sink` from the top down, as the first row's index and RGB rows.
    pub fn rgb_bands(
        &self,
        job: &Job,
        sink: &mut (dyn FnMut(u32, &[u8]) -> Result<()> + Send),
    ) -> Result<()> {
        match self.stored.depth {
            Depth::Bits(colours) => self.paint_bits(colours, job, sink),
            Depth::Rgb => self.upright_bands::<3>(job, sink),
            Depth::Grey => {
                let mut band = Vec::new();
                self.upright_bands::<1>(job, &mut |first, rows| {
                    band.clear();
                    band.extend(rows.iter().map(|&grey| [grey; 3]));
                    sink(first, band.as_flattened())
                })
            }
        }
    }

    /// As [`rgb_bands`](Self::rgb_bands) with one byte a pixel, for a picture that [is grey](Self::is_grey).
    pub fn grey_bands(
        &self,
        job: &Job,
        sink: &mut (dyn FnMut(u32, &[u8]) -> Result<()> + Send),
    ) -> Result<()> {
        debug_assert!(self.is_grey());
        match self.two_colours() {
            Some(colours) => self.paint_bits(colours.map(|[grey, ..]| [grey]), job, sink),
            None => self.upright_bands::<1>(job, sink),
        }
    }

    fn paint_bits<const BYTES: usize>(
        &self,
        colours: [[u8; BYTES]; 2],
        job: &Job,
        sink: &mut Sink,
    ) -> Result<()> {
        let bits = self.light(job, Purpose::Showing)?;
        let (width, height) = (bits.size().width as usize, bits.size().height);
        let painted: Vec<[[u8; BYTES]; 8]> =
            (0..256).map(|byte| std::array::from_fn(|bit| colours[byte >> bit & 1])).collect();
        let (step, mut band) = (band_rows(width * BYTES), Vec::new());
        for first in (0..height).step_by(step) {
            band.clear();
            for y in (first..height).take(step) {
                let end = band.len() + width;
                for byte in bits.row(y).iter().flat_map(|word| word.to_le_bytes()) {
                    band.extend_from_slice(&painted[usize::from(byte)]);
                }
                band.truncate(end);
            }
            check_cancelled(job)?;
            sink(first, band.as_flattened())?;
        }
        Ok(())
    }

    fn upright_bands<const BYTES: usize>(&self, job: &Job, sink: &mut Sink) -> Result<()> {
        let (stored, size) = (&self.stored, self.size());
        let row_bytes = size.width as usize * BYTES;
        let step = band_rows(row_bytes);
        let mut in_bands = |first: u32, rows: &[u8]| {
            let mut bands = (first..).step_by(step).zip(rows.chunks(step * row_bytes));
            bands.try_for_each(|(first, band)| check_cancelled(job).and_then(|()| sink(first, band)))
        };
        stored.settle(job)?;
        if self.orientation().is_upright() {
            return stored.rows(job, Purpose::Showing, &mut in_bands);
        }
        let (pixels, mut turned) = (self.all_rows(job)?.as_chunks::<BYTES>().0, Vec::new());
        for first in (0..size.height as usize).step_by(TURNED_ROWS) {
            turned.resize(TURNED_ROWS.min(size.height as usize - first) * size.width as usize, [0; BYTES]);
            self.orientation().copy_rows(pixels, stored.header.size, first, &mut turned);
            in_bands(first as u32, turned.as_flattened())?;
        }
        Ok(())
    }

    /// The first upright row of a turned picture may need the last stored one.
    fn all_rows(&self, job: &Job) -> Result<&[u8]> {
        limits::check_memory("turning the picture upright", self.stored.bytes())?;
        loop {
            match self.stored.kept.get() {
                Some(kept) => return Ok(kept),
                None => self.stored.keep(job, Purpose::Showing, &mut |_, _| Ok(()))?,
            }
        }
    }
}
