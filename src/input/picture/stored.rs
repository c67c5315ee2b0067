//! A picture as its file holds it, and the passes over it that turn its rows into grey, RGB or bits.

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering},
};

use super::{
    Decode, Depth, Orientation, Samples,
    depth::colour_at,
    pipeline::{Pipeline, Sink, band_rows},
    samples::{self, Outlines, Unpacker, WHITE},
    threshold::is_light,
};
use crate::{Error, Grid, Point, Result, Size, Stage, backend::Job};

/// Keeping this little costs less than any second decoding.
const ALWAYS_KEPT_BYTES: u64 = 6 << 20;
/// Larger pictures are streamed each time, however costly.
const MOST_KEPT_BYTES: u64 = 200 << 20;
/// Pixels in the sample: enough to meet a hairline round an empty room.
const SAMPLE: u64 = 8192;
/// The backdrop is judged on this many rows, evenly spaced.
const ROWS_FOR_BACKDROP: u32 = 128;

/// What a format finds in the header, with the decoder for the rest.
pub(in crate::input) struct Header {
    /// Before it is turned upright.
    pub size: Size,
    pub samples: Samples,
    pub decoder: Box<dyn Decode>,
    pub orientation: Orientation,
    pub dpi: Option<[f64; 2]>,
    /// Whether decoding again takes longer than filling fresh memory with the pixels.
    pub costly: bool,
    /// False where the file shows that it is a drawing, and where it is decoded in one piece.
    pub may_stream_a_scan: bool,
    /// Whether the size in pixels is our choice, and not the file's.
    pub is_rendered: bool,
}

impl Header {
    pub fn new(size: Size, samples: Samples, decoder: impl Decode + 'static) -> Self {
        let (decoder, orientation) = (Box::new(decoder), Orientation::default());
        Self {
            size,
            samples,
            decoder,
            orientation,
            dpi: None,
            costly: false,
            may_stream_a_scan: true,
            is_rendered: false,
        }
    }
}

/// What a pass is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Finding the walls: this is the decoding stage, and reports as such.
    Reading,
    /// Handing on rows, in a stage that reports for itself.
    Showing,
}

pub(super) struct Stored {
    pub header: Header,
    pub depth: Depth,
    /// All the rows, unless they are bits.
    pub kept: OnceLock<Vec<u8>>,
    /// Pixels from all over, taken during the first whole pass.
    pub sample: OnceLock<Vec<[u8; 3]>>,
    /// Set for a costly picture, and for one that is known to be needed again.
    pub worth_keeping: AtomicBool,
    /// What shows through transparent pixels, once a pass has seen them all.
    backdrop: OnceLock<u8>,
}

impl Stored {
    pub fn new(header: Header) -> Self {
        let backdrop = if header.samples.has_alpha() { OnceLock::new() } else { OnceLock::from(WHITE) };
        Self {
            depth: header.samples.depth(),
            worth_keeping: header.costly.into(),
            header,
            kept: OnceLock::new(),
            sample: OnceLock::new(),
            backdrop,
        }
    }

    fn bytes(&self) -> u64 {
        self.depth.row_bytes(self.header.size.width) as u64 * u64::from(self.header.size.height)
    }

    pub fn is_never_kept(&self) -> bool {
        self.bytes() > MOST_KEPT_BYTES
    }

    pub fn is_always_kept(&self) -> bool {
        self.bytes() <= ALWAYS_KEPT_BYTES
    }

    /// Runs `pass` on the guess of a white backdrop, and again if that proves wrong.
    pub fn settled<T>(&self, pass: impl Fn() -> Result<T>) -> Result<T> {
        let guessed = self.backdrop.get().is_none();
        let first = pass()?;
        if guessed && self.backdrop.get() != Some(&WHITE) { pass() } else { Ok(first) }
    }

    /// Settles the backdrop for a pass that cannot be run again.
    pub fn settle(&self, job: &Job) -> Result<()> {
        match self.backdrop.get() {
            Some(_) => Ok(()),
            None => self.rows(job, Purpose::Showing, &mut |_, _| Ok(())),
        }
    }

    /// Hands the rows to `sink`: all at once if they are kept, otherwise as they are decoded.
    pub fn rows(&self, job: &Job, purpose: Purpose, sink: &mut Sink) -> Result<()> {
        if let Some(kept) = self.kept.get() {
            return sink(0, kept);
        }
        let worth_keeping = self.worth_keeping.load(Ordering::Relaxed);
        let keeps = self.bytes() <= if worth_keeping { MOST_KEPT_BYTES } else { ALWAYS_KEPT_BYTES };
        let (mut kept, mut sample) =
            (Vec::with_capacity(if keeps { self.bytes() as usize } else { 0 }), Vec::new());
        let backdrop = self.convert(job, purpose, &mut |first, rows| {
            kept.extend_from_slice(if keeps { rows } else { &[] });
            self.take_sample(first, rows, &mut sample);
            sink(first, rows)
        })?;
        if self.backdrop.get() == Some(&backdrop) {
            self.sample.get_or_init(|| sample);
            if keeps {
                self.kept.get_or_init(|| kept);
            }
        }
        Ok(())
    }

    /// The sample's pixels lie evenly down the rows, at columns that never fall into step with a lattice.
    pub fn sample_place(&self, index: u32) -> Point {
        /// 2³² over the golden ratio.
        const STEP: u32 = 2_654_435_769;
        let size = self.header.size;
        let x = (u64::from(index.wrapping_mul(STEP)) * u64::from(size.width)) >> 32;
        let rows = (u64::from(index + 1) * u64::from(size.height)).div_ceil(SAMPLE.min(2 * size.area()));
        Point::new(x as u32, rows as u32 - 1)
    }

    fn take_sample(&self, first: u32, rows: &[u8], sample: &mut Vec<[u8; 3]>) {
        for (y, row) in (first..).zip(rows.chunks_exact(self.depth.row_bytes(self.header.size.width))) {
            while let place = self.sample_place(sample.len() as u32)
                && place.y <= y
            {
                sample.push(colour_at(self.depth, row, place.x as usize));
            }
        }
    }

    /// Returns the backdrop that it used.
    fn convert(&self, job: &Job, purpose: Purpose, sink: &mut Sink) -> Result<u8> {
        let Header { size, samples, .. } = &self.header;
        if samples.is_plain() {
            return self.decode(job, purpose, sink).map(|()| WHITE);
        }
        let (stored_bytes, row_bytes) = (samples.row_bytes(size.width), self.depth.row_bytes(size.width));
        let (known, spacing) = (self.backdrop.get().copied(), size.height.div_ceil(ROWS_FOR_BACKDROP) | 1);
        let (backdrop, step) = (known.unwrap_or(WHITE), band_rows(row_bytes));
        let (mut unpacker, mut outlines) = (Unpacker::new(samples, size.width), Outlines::default());
        let mut band = Vec::new();
        self.decode(job, purpose, &mut |first, stored| {
            for (first, stored) in (first..).step_by(step).zip(stored.chunks(step * stored_bytes)) {
                band.resize(stored.len() / stored_bytes * row_bytes, 0);
                for ((y, row), out) in
                    (first..).zip(stored.chunks(stored_bytes)).zip(band.chunks_mut(row_bytes))
                {
                    let rgba = unpacker.rgba(row);
                    samples::flatten_row(rgba, backdrop, out);
                    if known.is_none() && y % spacing == 0 {
                        outlines.count(rgba);
                    }
                }
                sink(first, &band)?;
            }
            Ok(())
        })?;
        self.backdrop.get_or_init(|| outlines.backdrop());
        Ok(backdrop)
    }

    /// The pixels of a one-bit picture, set where they are light.
    pub fn bits(&self, job: &Job, purpose: Purpose) -> Result<Grid> {
        let Header { size, samples, .. } = &self.header;
        let flip = if samples.two_colours().is_some_and(|[zero, _]| is_light(zero)) { u64::MAX } else { 0 };
        let mut grid = Grid::new(*size);
        self.decode(job, purpose, &mut |first, rows| {
            for (y, row) in (first..).zip(rows.chunks_exact(samples.row_bytes(size.width))) {
                samples::pack_bits(row, flip, grid.row_mut(y));
            }
            Ok(())
        })?;
        grid.clear_padding();
        Ok(grid)
    }

    /// The pixels whose colour and alpha pass `test`.
    pub fn select(&self, job: &Job, test: impl Fn([u8; 4]) -> bool) -> Result<Grid> {
        let Header { size, samples, .. } = &self.header;
        let (mut grid, mut unpacker) = (Grid::new(*size), Unpacker::new(samples, size.width));
        self.decode(job, Purpose::Reading, &mut |first, rows| {
            for (y, row) in (first..).zip(rows.chunks_exact(samples.row_bytes(size.width))) {
                super::threshold::pack(unpacker.rgba(row), grid.row_mut(y), &test);
            }
            Ok(())
        })?;
        Ok(grid)
    }

    /// Hands on the rows as they are stored.
    pub fn decode(&self, job: &Job, purpose: Purpose, sink: &mut Sink) -> Result<()> {
        let Header { size, samples, decoder, .. } = &self.header;
        let (height, row_bytes) = (size.height, samples.row_bytes(size.width));
        let run_ahead = purpose == Purpose::Reading && job.may_wait();
        Pipeline { decoder: &**decoder, height, row_bytes, run_ahead }.run(&mut |first, rows| {
            if purpose == Purpose::Reading {
                let done = u64::from(first) + (rows.len() / row_bytes) as u64;
                job.watch.report(Stage::Decode, done, Some(height.into()))?;
            }
            check_cancelled(job)?;
            sink(first, rows)
        })
    }
}

pub(super) fn check_cancelled(job: &Job) -> Result<()> {
    if job.watch.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
}
