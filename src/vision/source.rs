//! The picture as cells of any size, each made once.

use std::{cell::RefCell, sync::Arc};

use crate::{
    Error, Rect, Result, Settings, Size,
    grid::Frame,
    input::{Cells, Picture},
    job::Job,
};

/// The most cells in a first look: enough for a hundred corridors across, and read in milliseconds.
const FIRST_LOOK: u64 = 800_000;

/// Cells of this size cost far less to read than the pixels cost to decode again for a closer look.
const COARSEST_FIRST_CELL: u32 = 8;

/// The most coloured cells held at once, at five bytes each and as much again to analyse them.
pub(super) const MOST_CELLS: u64 = 150_000_000;

/// The cells that the crop touches, or all of them.
pub(super) fn area(settings: &Settings, frame: Frame) -> Rect {
    let crop = settings.crop.unwrap_or(Rect { x: 0, y: 0, width: u32::MAX, height: u32::MAX });
    let (width, height) =
        (crop.width.min(frame.pixels.width - crop.x), crop.height.min(frame.pixels.height - crop.y));
    Rect { width, height, ..crop }.in_blocks(frame.cell_size)
}

pub(super) fn cells(picture: &Picture, cell_size: u32, job: &Job) -> Result<Arc<Cells>> {
    if picture.size().in_blocks(cell_size).area() > MOST_CELLS {
        let least = smallest_cell(picture.size(), MOST_CELLS);
        let millions = MOST_CELLS / 1_000_000;
        return Err(Error::Limit(format!(
            "that makes over {millions} million cells; pass --cell-size {least} or more"
        )));
    }
    picture.cells(cell_size, job).map(Arc::new)
}

fn smallest_cell(pixels: Size, most_cells: u64) -> u32 {
    (1..).find(|&side| pixels.in_blocks(side).area() <= most_cells).unwrap_or(1)
}

/// A picture that `auto` is reading, and the cells that it has been reduced to so far.
pub(super) struct Source<'a> {
    pub picture: &'a Picture,
    pub settings: &'a Settings,
    pub job: &'a Job,
    reduced: RefCell<Vec<Arc<Cells>>>,
}

impl<'a> Source<'a> {
    pub fn new(picture: &'a Picture, settings: &'a Settings, job: &'a Job) -> Self {
        Self { picture, settings, job, reduced: Default::default() }
    }

    pub fn frame(&self, cell_size: u32) -> Frame {
        Frame { pixels: self.picture.size(), cell_size }
    }

    /// The cells that the crop touches, or all of them.
    pub fn area(&self, frame: Frame) -> Rect {
        area(self.settings, frame)
    }

    pub fn finest_cell_size(&self) -> u32 {
        self.settings.cell_size.unwrap_or_else(|| smallest_cell(self.picture.size(), MOST_CELLS))
    }

    pub fn first_cell_size(&self) -> u32 {
        let area = self.area(self.frame(1));
        let fitting =
            || smallest_cell(Size::new(area.width, area.height), FIRST_LOOK).min(COARSEST_FIRST_CELL);
        self.settings.cell_size.unwrap_or_else(fitting).max(self.finest_cell_size())
    }

    pub fn first_look(&self) -> Result<Arc<Cells>> {
        self.cells(self.first_cell_size())
    }

    /// Cells that hold the detail of a copy of the picture at `zoom`. Ones that are nearly as fine spare a pass.
    pub fn cells_for(&self, zoom: f32) -> Result<Arc<Cells>> {
        let known = self.reduced.borrow().iter().find(|cells| cells.cell_size as f32 * zoom < 1.5).cloned();
        known.map_or_else(
            || self.cells(((0.6 / zoom) as u32).clamp(self.finest_cell_size(), self.first_cell_size())),
            Ok,
        )
    }

    pub fn cells(&self, cell_size: u32) -> Result<Arc<Cells>> {
        if let Some(known) = self.reduced.borrow().iter().find(|cells| cells.cell_size == cell_size) {
            return Ok(known.clone());
        }
        let made = cells(self.picture, cell_size, self.job)?;
        self.reduced.borrow_mut().push(made.clone());
        Ok(made)
    }

    /// Pixels from all over the picture.
    pub fn sample(&self) -> Result<&'a [[u8; 3]]> {
        // A JPEG is seldom a clean drawing, so its first pass had better make cells too.
        if self.picture.is_lossy() {
            self.first_look()?;
        }
        self.picture.sample(self.job)
    }
}
