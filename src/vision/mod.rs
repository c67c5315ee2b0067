//! Cells become walls and endpoints. Every decision about a picture lives here.

use std::sync::Arc;

use crate::{
    Error, Grid, Input, Point, Result, Settings,
    grid::{Frame, Puzzle},
    input::Content,
    job::Job,
};

/// What was read from an input, whatever the endpoints.
#[derive(Clone)]
pub(crate) struct Reading {
    frame: Frame,
    open: Arc<Grid>,
    ends: [Option<Point>; 2],
}

pub(crate) fn read(input: &Input, _settings: &Settings, job: &Job) -> Result<Reading> {
    let (open, ends) = match &input.content {
        Content::Picture(picture) => (Arc::new(picture.light_pixels(job)?), [None; 2]),
        Content::Grid(map) => (map.open.clone(), [map.start, map.finish]),
    };
    Ok(Reading { frame: Frame { pixels: open.size(), cell_size: 1 }, open, ends })
}

impl Reading {
    pub fn frame(&self) -> Frame {
        self.frame
    }

    pub fn open(&self) -> &Arc<Grid> {
        &self.open
    }

    /// Settles the endpoints, given in pixels or not at all. Both are open cells of the puzzle.
    pub fn pose(&self, start: Option<Point>, finish: Option<Point>) -> Result<Puzzle> {
        let settle = |point: Option<Point>| match point.map(|point| self.frame.cell_at(point)).transpose()? {
            Some(cell) if self.open.get(cell) => Ok(cell),
            _ => {
                Err(Error::Endpoints { reason: "no endpoints were found".to_owned(), candidates: Vec::new() })
            }
        };
        Ok(Puzzle::new(self.open.clone(), settle(start.or(self.ends[0]))?, settle(finish.or(self.ends[1]))?))
    }

    /// This reading with the cells of `walls` closed and the cells of `erased` opened, by hand.
    pub fn painted(&self, walls: &Grid, erased: &Grid) -> Self {
        let open = Grid::from_fn(self.open.size(), |cell| {
            (self.open.get(cell) || erased.get(cell)) && !walls.get(cell)
        });
        Self { open: Arc::new(open), ..self.clone() }
    }
}
