//! Cells become walls and endpoints. Every decision about a picture lives here.
//!
//! [`ink`] decides which cells are drawn on. A [`Drawing`] then finds the maze in that ink, while a
//! [`Plain`] reading takes every cell as it stands.

mod border;
mod dots;
mod drawing;
mod ends;
mod explain;
mod ink;
mod plain;
mod plane;
mod presets;
pub(crate) mod purest;
mod scale;
mod walls;

use std::sync::Arc;

use drawing::Drawing;
#[cfg(feature = "viewer")]
pub(crate) use explain::Layer;
use plain::Plain;
pub(crate) use plane::Plane;
pub(crate) use walls::WallTest;

use crate::{
    Grid, Input, Point, Result, Settings,
    grid::{Frame, Puzzle},
    input::Content,
    job::Job,
    watch::Stage,
};

/// What was read from an input, whatever the endpoints.
#[derive(Clone)]
pub(crate) struct Reading {
    frame: Frame,
    layout: Layout,
    /// The settings with the values that the preset chose.
    used: Settings,
    /// How much darker than the paper each cell is, where the preset measured that.
    contrast: Option<Arc<Plane>>,
}

#[derive(Clone)]
enum Layout {
    Plain(Plain),
    Drawing(Drawing),
}

pub(crate) fn read(input: &Input, settings: &Settings, job: &Job) -> Result<Reading> {
    let reading = match &input.content {
        Content::Picture(picture) => presets::read(picture, settings, job)?,
        Content::Grid(map) => Reading {
            frame: Frame { pixels: map.open.size(), cell_size: 1 },
            layout: Layout::Plain(Plain::from_map(map)),
            used: *settings,
            contrast: None,
        },
    };
    job.watch.report(Stage::Analyze, 1, Some(1))?;
    Ok(reading)
}

impl Reading {
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// The settings with the values that the preset chose.
    #[cfg(feature = "viewer")]
    pub fn used(&self) -> Settings {
        self.used
    }

    /// The cells that are neither wall nor outside the maze.
    pub fn open(&self) -> &Arc<Grid> {
        match &self.layout {
            Layout::Plain(plain) => plain.open(),
            Layout::Drawing(drawing) => drawing.open(),
        }
    }

    /// Settles the endpoints, given in pixels or not at all. Both are open cells of the puzzle.
    pub fn pose(&self, start: Option<Point>, finish: Option<Point>) -> Result<Puzzle> {
        let cell = |pixel: Option<Point>| pixel.map(|pixel| self.frame.cell_at(pixel)).transpose();
        let given = [cell(start)?, cell(finish)?];
        match &self.layout {
            Layout::Plain(plain) => plain.pose(given, self.frame),
            Layout::Drawing(drawing) => drawing.pose(given, self.frame),
        }
    }

    /// This reading with the cells of `walls` closed and the cells of `erased` opened, by hand.
    pub fn painted(&self, walls: &Grid, erased: &Grid) -> Self {
        let layout = match &self.layout {
            Layout::Plain(plain) => Layout::Plain(plain.painted(walls, erased)),
            Layout::Drawing(drawing) => Layout::Drawing(drawing.painted(walls, erased)),
        };
        Self { layout, contrast: self.contrast.clone(), ..*self }
    }
}
