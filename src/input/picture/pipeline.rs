//! Decoders on threads of their own hand bands of rows, in order, to the calling thread.
//!
//! A few buffers go round and round, because first touching fresh memory costs as much as decoding
//! into it. The threads are not rayon's: they block, and the caller may be one of its workers.

use std::{
    ops::Range,
    panic::{self, AssertUnwindSafe},
    sync::mpsc::{self, Receiver, Sender, SyncSender},
    thread,
};

use crate::{Error, Result};

/// Small enough to stay in the cache between the decoder and the consumer.
const BAND_BYTES: usize = 512 << 10;
/// Bands that may wait in one lane, to even out the two sides' pace.
const BANDS_AHEAD: usize = 6;
/// What all lanes together may hold.
const BYTES_IN_FLIGHT: usize = 192 << 20;
/// One consumer cannot keep up with more.
const MOST_LANES: usize = 8;

/// A codec, opened on one picture.
pub(in crate::input) trait Decode: Send + Sync {
    /// The rows in each part, if parts can be decoded independently.
    fn part_rows(&self) -> Option<u32> {
        None
    }

    /// Decodes one part, or the whole picture if it has no parts.
    fn decode(&self, rows: Range<u32>, bands: &mut Bands) -> Result<()>;
}

/// Where a decoder puts its rows.
pub(in crate::input) struct Bands<'a> {
    row_bytes: usize,
    buffer: Vec<u8>,
    /// Takes a full buffer and returns a used one.
    exchange: &'a mut dyn FnMut(Vec<u8>) -> Result<Vec<u8>>,
}

impl Bands<'_> {
    /// Hands on `rows` rows as one band, which `fill` overwrites.
    pub fn one(&mut self, rows: usize, fill: impl FnOnce(&mut [u8]) -> Result<()>) -> Result<()> {
        let length = rows * self.row_bytes;
        if length > self.buffer.capacity() {
            // Fresh zeros cost nothing until they are written, which a truncated file never does.
            self.buffer = vec![0; length];
        }
        self.buffer.resize(length, 0);
        fill(&mut self.buffer)?;
        self.buffer = (self.exchange)(std::mem::take(&mut self.buffer))?;
        Ok(())
    }

    /// Hands on `rows` rows as bands of the usual size.
    pub fn stream(&mut self, rows: usize, mut fill: impl FnMut(&mut [u8]) -> Result<()>) -> Result<()> {
        let step = band_rows(self.row_bytes);
        (0..rows).step_by(step).try_for_each(|first| self.one(step.min(rows - first), &mut fill))
    }

    /// Hands on rows that are decoded already.
    pub fn copy(&mut self, mut rows: &[u8]) -> Result<()> {
        self.stream(rows.len() / self.row_bytes, |band| {
            let (next, rest) = rows.split_at(band.len());
            band.copy_from_slice(next);
            rows = rest;
            Ok(())
        })
    }

    pub fn row_bytes(&self) -> usize {
        self.row_bytes
    }
}

/// The rows in a band of the usual size.
pub(in crate::input) fn band_rows(row_bytes: usize) -> usize {
    let (rows, tier) = ((BAND_BYTES / row_bytes).max(1), super::TIER_ROWS as usize);
    // Whole tiers are tested where they lie.
    if 8 * rows >= tier { (rows / tier).max(1) * tier } else { rows }
}

/// Takes the index of a band's first row, and its rows.
pub(super) type Sink<'a> = dyn FnMut(u32, &[u8]) -> Result<()> + 'a;

pub(super) struct Pipeline<'a> {
    pub decoder: &'a dyn Decode,
    pub height: u32,
    pub row_bytes: usize,
    /// The consumer may have to wait for a device, and the decoder should not.
    pub run_ahead: bool,
}

impl Pipeline<'_> {
    /// Succeeds only if the whole picture was decoded and the file ended well.
    pub fn run(&self, sink: &mut Sink) -> Result<()> {
        let mut done = 0;
        let mut take = |band: &[u8]| {
            sink(done, band)?;
            done += (band.len() / self.row_bytes) as u32;
            Ok(done)
        };
        // A browser has no threads to give.
        if cfg!(target_family = "wasm") || self.height as usize * self.row_bytes <= 2 * BAND_BYTES {
            return self.decode_lane(0, 1, &mut |band| take(&band).map(|_| band));
        }
        let (lanes, depth) = self.shape();
        thread::scope(|scope| {
            let start = |lane| {
                let ((to_consumer, full), (used, to_decoder)) = (mpsc::sync_channel(depth), mpsc::channel());
                let work = move || self.feed(lane, lanes, &to_consumer, &to_decoder);
                let spawned = thread::Builder::new().spawn_scoped(scope, work);
                spawned.map_err(|cause| Error::limit(format!("no thread would start: {cause}")))?;
                Ok(Lane { full, used })
            };
            self.drain(&(0..lanes).map(start).collect::<Result<Vec<_>>>()?, take)
        })
    }

    fn part_rows(&self) -> u32 {
        self.decoder.part_rows().unwrap_or(self.height).min(self.height)
    }

    /// How many lanes there are, and how many bands may wait in each.
    fn shape(&self) -> (usize, usize) {
        let parts = self.height.div_ceil(self.part_rows()) as usize;
        let band_rows = if parts > 1 { self.part_rows() as usize } else { band_rows(self.row_bytes) };
        let bands = BYTES_IN_FLIGHT / (band_rows * self.row_bytes);
        // Besides those that wait, a lane has one band at the decoder and one at the consumer.
        let lanes = rayon::current_num_threads().min(MOST_LANES).min(parts).min(bands / 3).max(1);
        let room = (bands / lanes).saturating_sub(2);
        (lanes, if self.run_ahead { room } else { room.min(BANDS_AHEAD) })
    }

    fn feed(&self, lane: usize, lanes: usize, full: &SyncSender<Result<Vec<u8>>>, used: &Receiver<Vec<u8>>) {
        let outcome = self.decode_lane(lane, lanes, &mut |band| {
            full.send(Ok(band)).map_err(|_| Error::Cancelled)?;
            Ok(used.try_recv().unwrap_or_default())
        });
        if let Err(error) = outcome {
            // If the consumer has gone, it has an error of its own.
            drop(full.send(Err(error)));
        }
    }

    /// Decodes every `lanes`th part.
    fn decode_lane(
        &self,
        lane: usize,
        lanes: usize,
        exchange: &mut dyn FnMut(Vec<u8>) -> Result<Vec<u8>>,
    ) -> Result<()> {
        let mut bands = Bands { row_bytes: self.row_bytes, buffer: Vec::new(), exchange };
        let step = self.part_rows();
        let mut firsts = (0..self.height).step_by(step as usize).skip(lane).step_by(lanes);
        contained(|| {
            firsts.try_for_each(|first| self.decoder.decode(first..self.height.min(first + step), &mut bands))
        })
    }

    fn drain(&self, lanes: &[Lane], mut take: impl FnMut(&[u8]) -> Result<u32>) -> Result<()> {
        let mut done = 0;
        while done < self.height {
            let lane = &lanes[(done / self.part_rows()) as usize % lanes.len()];
            let band =
                lane.full.recv().map_err(|_| Error::Internal("a decoder stopped early".to_owned()))??;
            done = take(&band)?;
            // A decoder that has finished needs no more buffers.
            drop(lane.used.send(band));
        }
        // A checksum can still fail after the last row.
        lanes.iter().flat_map(|lane| &lane.full).try_for_each(|last| last.map(drop))
    }
}

struct Lane {
    full: Receiver<Result<Vec<u8>>>,
    used: Sender<Vec<u8>>,
}

/// Runs a codec so that its panic on a corrupt file costs only that file.
pub(in crate::input) fn contained<T>(codec: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(codec))
        .unwrap_or_else(|_| Err(Error::Malformed("the file is corrupt; copy or save it again".to_owned())))
}
