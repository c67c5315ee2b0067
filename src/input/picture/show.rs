//! The upright picture, band by band, for drawing on and for the window.

use multiversion::multiversion;

use super::{
    Depth, Picture,
    depth::with_colours,
    pipeline::{Sink, band_rows},
    stored::{Purpose, check_cancelled},
};
use crate::{Result, backend::Job, input::limits};

/// Rows turned upright in one go, enough to share among cores.
const TURNED_ROWS: usize = 128;

impl Picture {
    /// Hands the upright picture to `sink` from the top down, as the first row's index and RGB rows.
    pub fn rgb_bands(&self, job: &Job, sink: &mut dyn FnMut(u32, &[u8]) -> Result<()>) -> Result<()> {
        match self.two_colours() {
            Some(colours) => self.paint_bits(colours, job, sink),
            None => self.upright_bands::<3>(job, sink),
        }
    }

    /// As [`rgb_bands`](Self::rgb_bands) with one byte a pixel, for a picture that [is grey](Self::is_grey).
    pub fn grey_bands(&self, job: &Job, sink: &mut dyn FnMut(u32, &[u8]) -> Result<()>) -> Result<()> {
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
        if self.orientation().is_upright() {
            return self.stored_bands::<BYTES>(job, sink);
        }
        // The first upright row may need the last stored one.
        let (size, bytes) = (self.size(), self.size().area() * BYTES as u64);
        limits::check_memory("turning the picture upright", bytes)?;
        let (mut pixels, mut turned) = (Vec::with_capacity(bytes as usize), Vec::new());
        self.stored_bands::<BYTES>(job, &mut |_, rows| {
            pixels.extend_from_slice(rows);
            Ok(())
        })?;
        for first in (0..size.height as usize).step_by(TURNED_ROWS) {
            turned.resize(TURNED_ROWS.min(size.height as usize - first) * size.width as usize, [0; BYTES]);
            self.orientation().copy_rows(pixels.as_chunks().0, self.stored.header.size, first, &mut turned);
            check_cancelled(job)?;
            sink(first as u32, turned.as_flattened())?;
        }
        Ok(())
    }

    /// Grey or RGB rows, not yet upright.
    fn stored_bands<const BYTES: usize>(&self, job: &Job, sink: &mut Sink) -> Result<()> {
        let (depth, width) = (self.stored.depth, self.stored.header.size.width);
        let (row_bytes, step) = (depth.row_bytes(width), band_rows(width as usize * BYTES));
        let (mut planes, mut rgb) = ([0; 3].map(|zero| vec![zero; width as usize]), Vec::new());
        self.stored.settle(job)?;
        self.stored.rows(job, Purpose::Showing, &mut |first, rows| {
            (first..).step_by(step).zip(rows.chunks(step * row_bytes)).try_for_each(|(first, band)| {
                check_cancelled(job)?;
                if BYTES == 1 || depth == Depth::Rgb {
                    return sink(first, band);
                }
                rgb.resize(band.len() / row_bytes * width as usize, [0; 3]);
                let rows = band.chunks_exact(row_bytes).zip(rgb.chunks_exact_mut(width as usize));
                rows.for_each(|(row, out)| interleave(depth, row, &mut planes, out));
                sink(first, rgb.as_flattened())
            })
        })
    }
}

/// Goes by way of three planes, because each half then vectorises at full width.
#[multiversion(targets("x86_64+avx2"))]
fn interleave(depth: Depth, row: &[u8], [reds, greens, blues]: &mut [Vec<u8>; 3], out: &mut [[u8; 3]]) {
    let planes = reds.iter_mut().zip(greens.iter_mut()).zip(blues.iter_mut());
    with_colours!(depth, row, |colours| {
        planes.zip(colours).for_each(|(((red, green), blue), colour)| [*red, *green, *blue] = colour);
    });
    let planes = reds.iter().zip(greens.iter()).zip(blues.iter());
    out.iter_mut().zip(planes).for_each(|(out, ((&red, &green), &blue))| *out = [red, green, blue]);
}
