//! Floods that run until they have filled all they can.

use super::flood::Flood;
use crate::{Grid, Point, Result, Size, Stage, Watch};

/// Generations between progress reports.
const REPORT_EVERY: u64 = 1024;

/// The steps from one cell to every other.
#[derive(Clone, Debug)]
pub struct Distances {
    size: Size,
    /// One more than each distance, so that untouched memory means "not reached".
    steps: Vec<u32>,
    farthest: u32,
}

impl Distances {
    pub(crate) fn from(open: &Grid, source: Point, watch: &Watch) -> Result<Self> {
        let (size, mut flood) = (open.size(), Flood::new(open, source, None));
        let mut steps = vec![0; size.area() as usize];
        while flood.front_tiles() != 0 {
            if flood.generation().is_multiple_of(REPORT_EVERY) {
                watch.report(Stage::Search, flood.generation(), None)?;
            }
            for (corner, mut cells) in flood.front() {
                while cells != 0 {
                    let bit = cells.trailing_zeros();
                    steps[size.index(Point::new(corner.x + bit % 8, corner.y + bit / 8))] =
                        flood.generation() as u32 + 1;
                    cells &= cells - 1;
                }
            }
            flood.advance();
        }
        Ok(Self { size, steps, farthest: flood.generation() as u32 - 1 })
    }

    /// The grid's columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The steps to `cell`, or `None` if it is wall, cut off or outside the grid.
    #[inline]
    pub fn get(&self, cell: Point) -> Option<u32> {
        self.size.contains(cell).then(|| self.steps[self.size.index(cell)])?.checked_sub(1)
    }

    /// The largest distance.
    pub fn farthest(&self) -> u32 {
        self.farthest
    }
}
