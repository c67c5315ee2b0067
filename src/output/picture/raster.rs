//! The input with an overlay on it, as strips that are drawn and encoded on all cores while it decodes.

use std::{
    io, mem,
    sync::{Arc, Mutex},
};

use super::{
    Overlay, Wash, jpeg, png,
    resize::Resizer,
    strip::{GREYS, Layout, Strip},
    stroke::SortedStroke,
};
use crate::{
    Grid, Result, Size, Stage, Watch,
    backend::Job,
    input::{Content, Input},
    output::{Format, Sink, in_order},
};

/// About how large a strip is. It should stay in a core's cache from decoding to compression.
const STRIP_BYTES: usize = 1 << 19;
/// A strip is whole rows of JPEG blocks, and has few enough blocks for one restart interval.
const STRIP_ROWS: std::ops::RangeInclusive<usize> = 16..=240;
/// A picture that shrinks this many times is first reduced to cells, of at least four pixels a side.
const REDUCED_FROM: u32 = 5;
const LARGE_PIXELS: u64 = 8_000_000;
const GRID_COLOURS: [[u8; 3]; 2] = [[30, 30, 36], [255; 3]];

pub(in crate::output) type RowSink<'a> = dyn FnMut(&[u8]) -> Result<()> + Send + 'a;

/// A picture that is about to be written.
pub(in crate::output) struct Raster<'a> {
    input: &'a Input,
    pub(super) size: Size,
    pub(super) overlay: &'a Overlay<'a>,
    watch: &'a Watch,
}

impl<'a> Raster<'a> {
    pub fn new(input: &'a Input, size: Size, overlay: &'a Overlay<'a>, watch: &'a Watch) -> Self {
        Self { input, size, overlay, watch }
    }

    /// Writes a JPEG if `format` is that, and otherwise a PNG.
    pub fn write(&self, format: Format, out: &mut Sink) -> io::Result<()> {
        if format == Format::Jpg { jpeg::write(self, out) } else { png::write(self, out) }
    }

    /// Pixels an inch, such that the picture prints as large as the input.
    pub(super) fn dpi(&self) -> Option<[f64; 2]> {
        let scale = f64::from(self.size.width) / f64::from(self.input.size().width);
        Some(self.input.dpi()?.map(|dots| dots * scale))
    }

    /// The picture's dark and light colour, if it can be written with a palette.
    pub(super) fn palette(&self) -> Option<[[u8; 3]; 2]> {
        let is_heat = matches!(self.overlay.wash, Some(Wash::Heat(..) | Wash::Costs(..)));
        self.two_colours().filter(|_| self.size == self.input.size() && !is_heat)
    }

    /// Whether a palette of greys should hold it, in a third of the bytes, at the price of the line's smooth edges.
    pub(super) fn is_large_and_grey(&self) -> bool {
        let is_grey = matches!(&self.input.content, Content::Picture(picture) if picture.is_grey());
        is_grey
            && self.size == self.input.size()
            && self.size.area() >= LARGE_PIXELS
            && self.overlay.wash.is_none()
    }

    /// Whether what is drawn on it may be a single pixel wide.
    pub(super) fn has_fine_colour(&self) -> bool {
        self.overlay.strokes.iter().any(|stroke| stroke.radius < 1.0)
            || self.overlay.wash.is_some() && self.two_colours().is_some()
    }

    pub(super) fn strip_rows(&self, layout: Layout) -> u32 {
        let rows =
            (STRIP_BYTES / layout.row_bytes(self.size.width)).clamp(*STRIP_ROWS.start(), *STRIP_ROWS.end());
        (rows - rows % STRIP_ROWS.start()) as u32
    }

    /// Draws and encodes each strip on some core, and hands the results to `consume` from the top down.
    pub(super) fn strips<Encoded: Send>(
        &self,
        layout: Layout,
        encode: impl Fn(&Strip) -> Encoded + Sync,
        mut consume: impl FnMut(Encoded) -> io::Result<()> + Send,
    ) -> io::Result<()> {
        let (Size { width, height }, strip_rows) = (self.size, self.strip_rows(layout));
        let strokes: Vec<_> =
            self.overlay.strokes.iter().map(|stroke| SortedStroke::new(stroke, strip_rows, height)).collect();
        let bits = (layout == Layout::Palette).then(|| self.bits()).transpose().map_err(io::Error::other)?;
        // Fresh memory costs a page fault for every 4 kB, which is more than filtering it.
        let spare = Mutex::new(Vec::new());
        let blank = |top: u32| {
            let bytes = spare.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default();
            Strip { layout, width, rows: top..height.min(top + strip_rows), bytes, line: self.overlay.colour }
        };
        let produce = |submit: &mut (dyn FnMut(Strip) -> Result<()> + Send)| match layout {
            Layout::Palette => (0..height).step_by(strip_rows as usize).map(blank).try_for_each(submit),
            Layout::Rgb | Layout::Greys => self.filled_strips(&blank, submit),
        };
        let work = |mut strip: Strip| {
            bits.iter().for_each(|bits| unpack(bits, &mut strip));
            if layout == Layout::Greys {
                let place = |grey: u8| {
                    GREYS.start() + ((u16::from(grey) * (GREYS.len() as u16 - 1) + 127) / 255) as u8
                };
                strip.bytes.iter_mut().for_each(|byte| *byte = place(*byte));
            }
            self.overlay
                .wash
                .iter()
                .for_each(|wash| wash.draw(&mut strip, self.size, self.input.size(), self.overlay.to_input));
            strokes.iter().for_each(|stroke| stroke.draw(&mut strip));
            let encoded = encode(&strip);
            strip.bytes.clear();
            spare.lock().iter_mut().for_each(|spare| spare.push(mem::take(&mut strip.bytes)));
            (strip.rows.end, encoded)
        };
        in_order(rayon::current_num_threads(), produce, work, |(done, encoded)| {
            self.watch.report(Stage::Output, done.into(), Some(height.into())).map_err(io::Error::other)?;
            consume(encoded)
        })
    }

    fn filled_strips(
        &self,
        blank: &(impl Fn(u32) -> Strip + Sync),
        submit: &mut (dyn FnMut(Strip) -> Result<()> + Send),
    ) -> Result<()> {
        let mut strip = blank(0);
        let layout = strip.layout;
        let mut fill = |mut rows: &[u8]| {
            while !rows.is_empty() && !strip.rows.is_empty() {
                let missing = strip.rows.len() * strip.row_bytes() - strip.bytes.len();
                let (taken, rest) = rows.split_at(missing.min(rows.len()));
                strip.bytes.reserve_exact(missing);
                strip.bytes.extend_from_slice(taken);
                rows = rest;
                if taken.len() == missing {
                    let next = blank(strip.rows.end);
                    submit(mem::replace(&mut strip, next))?;
                }
            }
            Ok(())
        };
        match &self.input.content {
            Content::Picture(picture) if layout == Layout::Greys => {
                picture.grey_bands(&self.job(), &mut |_, rows| fill(rows))
            }
            _ => self.resized_rows(&mut fill),
        }
    }

    /// The input's RGB rows at the raster's size.
    pub fn resized_rows(&self, mut sink: &mut RowSink) -> Result<()> {
        let source = self.input.size();
        if source == self.size {
            return self.rows(1, sink);
        }
        // Reducing to cells is the fastest way to shrink a lot, but holds them all, so it must leave few.
        let ratio = source.width.max(source.height) / self.size.width.max(self.size.height);
        let is_picture = matches!(self.input.content, Content::Picture(_));
        let cell_size = if is_picture && ratio >= REDUCED_FROM { 1 << (ratio - 1).ilog2() } else { 1 };
        let extent = [source.width, source.height].map(|side| f64::from(side) / f64::from(cell_size));
        let mut resizer = Resizer::new(extent, self.size);
        self.rows(cell_size, &mut |rows| resizer.push(rows, &mut sink))
    }

    /// The input's RGB rows, with each square of `cell_size` as one pixel.
    fn rows(&self, cell_size: u32, sink: &mut RowSink) -> Result<()> {
        match &self.input.content {
            Content::Picture(picture) if cell_size == 1 => {
                picture.rgb_bands(&self.job(), &mut |_, rows| sink(rows))
            }
            Content::Picture(picture) => {
                let cells = picture.cells(cell_size, &self.job())?;
                cells.values.chunks(cells.size.width as usize).try_for_each(|row| {
                    sink(
                        row.iter()
                            .map(|&[red, green, blue, _]| [red, green, blue])
                            .collect::<Vec<_>>()
                            .as_flattened(),
                    )
                })
            }
            Content::Grid(map) => (0..map.open.size().height).try_for_each(|y| {
                let colour = |x| GRID_COLOURS[usize::from(map.open.get(crate::Point::new(x, y)))];
                sink((0..map.open.size().width).map(colour).collect::<Vec<_>>().as_flattened())
            }),
        }
    }

    fn two_colours(&self) -> Option<[[u8; 3]; 2]> {
        match &self.input.content {
            Content::Picture(picture) => picture.two_colours(),
            Content::Grid(_) => Some(GRID_COLOURS),
        }
    }

    /// The light pixels of an input that has two colours.
    pub fn bits(&self) -> Result<Arc<Grid>> {
        match &self.input.content {
            Content::Picture(picture) => picture.light_pixels(&self.job()),
            Content::Grid(map) => Ok(map.open.clone()),
        }
    }

    /// Decoding is part of the output here, so it reports no progress of its own.
    fn job(&self) -> Job {
        Job::default()
    }
}

/// Fills a palette strip with the picture's bits.
fn unpack(bits: &Grid, strip: &mut Strip) {
    const NIBBLES: [[u8; 4]; 256] = {
        let mut table = [[0; 4]; 256];
        let mut index = 0;
        while index < 256 * 4 {
            let pair = (index / 4) >> (index % 4 * 2);
            table[index / 4][index % 4] = ((pair & 1) << 4 | pair >> 1 & 1) as u8;
            index += 1;
        }
        table
    };
    let row_bytes = strip.row_bytes();
    for y in strip.rows.clone() {
        let end = strip.bytes.len() + row_bytes;
        for word in bits.row(y) {
            strip
                .bytes
                .extend_from_slice(word.to_le_bytes().map(|byte| NIBBLES[usize::from(byte)]).as_flattened());
        }
        strip.bytes.truncate(end);
    }
}
