//! The picture as cells of any size, each made once.

use std::{cell::RefCell, sync::Arc};

use super::ink;
use crate::{
    Error, Rect, Result, Setting, Size,
    backend::Job,
    grid::Frame,
    input::{Blend, Cells, InkTest, Inks, LaterCells, Picture, Sorting},
    vision::Settings,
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
        return Err(Error::limit(format!(
            "that makes over {millions} million cells; give a cell size of {least} or more"
        ))
        .mended_by(Setting::CellSize));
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
    /// How often a scan's cells have been too coarse to show a route.
    pub retries: u32,
    reduced: RefCell<Vec<Arc<Cells>>>,
    /// From the pass that made the first look, for dark walls.
    inks: RefCell<Option<Inks>>,
    unread_look: RefCell<Option<LaterCells>>,
}

impl<'a> Source<'a> {
    pub fn new(picture: &'a Picture, settings: &'a Settings, job: &'a Job) -> Self {
        Self {
            picture,
            settings,
            job,
            retries: 0,
            reduced: Default::default(),
            inks: Default::default(),
            unread_look: Default::default(),
        }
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
        self.first_look()?;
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
        let made = match self.unread_look.borrow_mut().take_if(|_| cell_size == self.first_cell_size()) {
            Some(read) => Arc::new(read()?),
            None => cells(self.picture, cell_size, self.job)?,
        };
        self.reduced.borrow_mut().push(made.clone());
        Ok(made)
    }

    /// Tests the pixels for dark ink, and takes the first look in the same pass.
    pub fn survey(&self) -> Result<()> {
        if self.inks.borrow().is_none() {
            let (cells, inks) = self.picture.survey(self.first_cell_size(), ink::TEST, self.job)?;
            self.unread_look.replace(Some(cells));
            self.inks.replace(Some(inks));
        }
        Ok(())
    }

    pub fn take_inks(&self, negative: bool) -> Result<Inks> {
        let again =
            || self.picture.survey(self.first_cell_size(), InkTest { negative, ..ink::TEST }, self.job);
        self.inks.take().filter(|_| !negative).map_or_else(|| Ok(again()?.1), Ok)
    }

    /// Pixels from all over the picture. A huge drawing is sorted meanwhile, by what `guess` makes of its top.
    pub fn sample(&self, guess: fn(&[[u8; 3]]) -> Option<Blend>) -> Result<(&'a [[u8; 3]], Option<Sorting>)> {
        let mut sorting = None;
        if self.picture.may_be_large_scan() {
            self.survey()?;
        } else if self.picture.is_huge() {
            let cells;
            (cells, sorting) = self.picture.sketch(self.first_cell_size(), guess, self.job)?;
            self.reduced.borrow_mut().push(Arc::new(cells));
        }
        Ok((self.picture.sample(self.job)?, sorting))
    }
}
