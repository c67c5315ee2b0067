//! A picture that is decoded on demand, band by band, into cells, bits or rows.

mod blend;
mod canvas;
mod cells;
mod depth;
mod ink;
mod orientation;
mod part;
mod passes;
mod pipeline;
mod reduce;
mod samples;
mod show;
mod stored;
#[cfg(test)]
mod tests;
mod threshold;
mod tiers;
mod upload;

use std::sync::{Arc, OnceLock, atomic::Ordering};

pub(crate) use blend::{Blend, Sorting};
pub(crate) use cells::{Cells, Lattice};
pub(crate) use depth::Depth;
pub(crate) use ink::{InkTest, Inks};
pub(super) use orientation::Orientation;
pub(crate) use passes::{KERNELS, LaterCells};
pub(super) use pipeline::{Bands, Decode, band_rows, contained};
pub(super) use samples::{Alpha, Channels, Model, Samples, Word};
pub(super) use stored::Header;
use stored::{Purpose, Stored};
pub(super) use threshold::pack;
pub(crate) use tiers::TIER_ROWS;

use super::limits;
use crate::{Grid, Point, Result, Size, backend::Job, shape::Planes};

/// An upright picture that can be read any number of times. Cloning is cheap.
#[derive(Clone)]
pub(crate) struct Picture {
    stored: Arc<Stored>,
    /// The result of [`light_pixels`](Self::light_pixels).
    light: Arc<OnceLock<Arc<Grid>>>,
}

impl Picture {
    pub(super) fn new(header: Header) -> Result<Self> {
        limits::check_size(header.size)?;
        Ok(Self { stored: Arc::new(Stored::new(header)), light: Arc::default() })
    }

    fn orientation(&self) -> Orientation {
        self.stored.header.orientation
    }

    pub fn size(&self) -> Size {
        self.orientation().size(self.stored.header.size)
    }

    pub fn dpi(&self) -> Option<[f64; 2]> {
        let usable = |dpi: &[f64; 2]| dpi.iter().all(|&along| along.is_finite() && along > 1.0);
        self.stored.header.dpi.filter(usable).map(|dpi| self.orientation().pair(dpi))
    }

    /// Whether the file stores one bit a pixel, for a dark and a light colour.
    pub fn is_bilevel(&self) -> bool {
        self.two_colours().is_some()
    }

    /// The dark and the light colour of a one-bit picture.
    pub fn two_colours(&self) -> Option<[[u8; 3]; 2]> {
        match self.stored.depth {
            Depth::Bits(colours) => Some(colours),
            _ => None,
        }
    }

    /// Whether it is a PDF page or an SVG, whose size in pixels another release may choose otherwise.
    pub fn is_rendered(&self) -> bool {
        self.stored.header.is_rendered
    }

    /// Whether the file is a colour JPEG.
    pub fn is_lossy(&self) -> bool {
        self.stored.depth == Depth::YCbCr
    }

    /// Whether it is likely to be a scan or a photo, and too large to be decoded for a mere [`sample`](Self::sample).
    pub fn may_be_large_scan(&self) -> bool {
        self.stored.header.may_stream_a_scan && !self.stored.is_always_kept()
    }

    /// Whether its rows are too many to keep, so that each pass decodes it again.
    pub fn is_huge(&self) -> bool {
        self.stored.is_never_kept()
    }

    /// Whether the file can hold only greys.
    pub fn is_grey(&self) -> bool {
        match self.stored.depth {
            Depth::Bits(colours) => colours.iter().all(|&colour| colour == [colour[0]; 3]),
            depth => depth == Depth::Grey,
        }
    }

    /// Makes the next pass keep the rows, if they fit.
    pub(super) fn keep_pixels(&self) {
        self.stored.worth_keeping.store(true, Ordering::Relaxed);
    }

    /// One cell a pixel: open where no darker than mid-grey.
    pub fn light_pixels(&self, job: &Job) -> Result<Arc<Grid>> {
        job.decode.time(|| self.light(job, Purpose::Reading))
    }

    fn light(&self, job: &Job, purpose: Purpose) -> Result<Arc<Grid>> {
        if let Some(light) = self.light.get() {
            return Ok(light.clone());
        }
        let stored = match self.stored.depth {
            Depth::Bits(_) => self.stored.bits(job, purpose)?,
            _ => self.stored.settled(|| passes::threshold(&self.stored, job))?,
        };
        let upright = Arc::new(self.orientation().turn_grid(stored));
        Ok(self.light.get_or_init(|| upright).clone())
    }

    /// The pixels that are at least faint, those that are inked, and those of a third colour.
    pub fn sorted(&self, blend: Blend, job: &Job) -> Result<[Grid; 3]> {
        let mut grids = std::array::from_fn(|_| Grid::new(self.stored.header.size));
        job.decode.time(|| {
            self.stored.settle(job)?;
            self.stored.rows(job, Purpose::Reading, &mut |first, rows| {
                blend.sort(self.stored.depth, first, rows, &mut grids);
                Ok(())
            })
        })?;
        Ok(grids.map(|grid| self.orientation().turn_grid(grid)))
    }

    /// As [`cells`](Self::cells), and in the same pass [`sorted`](Self::sorted) by a blend that is guessed from the top.
    pub fn sketch(
        &self,
        cell_size: u32,
        guess: fn(&[[u8; 3]]) -> Option<Blend>,
        job: &Job,
    ) -> Result<(Cells, Option<Sorting>)> {
        let (stored, depth, lattice) = (&self.stored, self.stored.depth, self.lattice(cell_size));
        let pass = || {
            let (mut reducer, mut sorter) =
                (reduce::Reducer::new(lattice, depth), blend::EarlySorter::new(guess));
            stored.rows(job, Purpose::Reading, &mut |first, rows| {
                reducer.push(first, rows);
                sorter.push(lattice.pixels, depth, first, rows);
                Ok(())
            })?;
            let turned =
                |(blend, grids): Sorting| (blend, grids.map(|grid| self.orientation().turn_grid(grid)));
            Ok((reducer.cells.turned(self.orientation()), sorter.sorting.map(turned)))
        };
        job.decode.time(|| stored.settled(pass))
    }

    /// Pixels from all over a picture that is not of bits.
    pub fn sample(&self, job: &Job) -> Result<&[[u8; 3]]> {
        if self.stored.sample.get().is_none() {
            self.stored.worth_keeping.store(true, Ordering::Relaxed);
            job.decode.time(|| {
                self.stored.settled(|| self.stored.rows(job, Purpose::Reading, &mut |_, _| Ok(())))
            })?;
        }
        Ok(self.stored.sample.get().map_or(&[], Vec::as_slice))
    }

    /// As [`sample`](Self::sample), each with its place.
    pub fn placed_sample(&self, job: &Job) -> Result<impl Iterator<Item = (Point, [u8; 3])>> {
        let place =
            |index| self.orientation().place(self.stored.sample_place(index), self.stored.header.size);
        Ok((0..).map(place).zip(self.sample(job)?.iter().copied()))
    }

    /// Decodes the file only to see that it is sound.
    #[cfg(any(feature = "pdf", feature = "svg"))]
    pub(super) fn verify(&self) -> Result<()> {
        self.stored.decode(&Job::default(), Purpose::Showing, &mut |_, _| Ok(()))
    }

    /// The pixels whose colour and alpha pass `test`.
    pub(super) fn select(&self, test: impl Fn([u8; 4]) -> bool) -> Result<Grid> {
        Ok(self.orientation().turn_grid(self.stored.select(&Job::default(), test)?))
    }

    /// The picture in squares of `cell_size` pixels, from the top left. Every pixel counts.
    pub fn cells(&self, cell_size: u32, job: &Job) -> Result<Cells> {
        limits::check_cells(self.size(), cell_size)?;
        job.decode.time(|| match self.two_colours() {
            Some(colours) => {
                passes::reduce_bits(&*self.light(job, Purpose::Reading)?, colours, cell_size, job)
            }
            None => Ok(self
                .stored
                .settled(|| passes::reduce(&self.stored, self.lattice(cell_size), job))?
                .turned(self.orientation())),
        })
    }

    /// As [`cells`](Self::cells), with each pixel tested for ink in the same pass. The picture is not of bits.
    pub fn survey(&self, cell_size: u32, test: InkTest, job: &Job) -> Result<(LaterCells, Inks)> {
        limits::check_cells(self.size(), cell_size)?;
        let (lattice, orientation) = (self.lattice(cell_size), self.orientation());
        job.decode.time(|| {
            let (cells, mut inks) =
                self.stored.settled(|| passes::survey(&self.stored, lattice, test, job))?;
            if orientation != Orientation::default() {
                let grids = inks.planes.into_grids()?.into_iter();
                inks.planes = Planes::Host(grids.map(|plane| orientation.turn_grid(plane)).collect());
            }
            Ok((Box::new(move || Ok(cells()?.turned(orientation))) as LaterCells, inks))
        })
    }

    /// Cells over the pixels as they are stored: turning them afterwards moves far less.
    fn lattice(&self, cell_size: u32) -> Lattice {
        let pixels = self.stored.header.size;
        Lattice { pixels, cell_size, lead: self.orientation().lead(pixels, cell_size) }
    }
}
