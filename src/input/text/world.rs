//! Cells and metres.

use crate::{Error, Point, Result, Size};

/// Decimal metres seldom divide exactly, and a point on a cell's edge belongs to the cell that starts there.
const EDGE_SLACK: f64 = 1e-9;

/// Where the cells of a map lie in the world. There y grows up the map's image, not down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    pub(super) size: Size,
    pub(super) resolution: f64,
    /// The outer corner of the bottom left cell.
    pub(super) origin: [f64; 2],
    /// The map's turn about its origin, anticlockwise in radians.
    pub(super) yaw: f64,
}

impl World {
    /// Metres along a cell's side.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// The cell that holds a point given in metres.
    pub fn cell_at(&self, [x, y]: [f64; 2]) -> Result<Point> {
        let along = turned([x - self.origin[0], y - self.origin[1]], -self.yaw);
        let [across, up] = along.map(|metres| (metres / self.resolution + EDGE_SLACK).floor());
        let (width, height) = (f64::from(self.size.width), f64::from(self.size.height));
        if (0.0..width).contains(&across) && (0.0..height).contains(&up) {
            return Ok(Point::new(across as u32, (height - 1.0 - up) as u32));
        }
        let ([left, bottom], [right, top]) = (self.origin, self.metres([width - 0.5, -0.5]));
        Err(Error::invalid_option(format!(
            "the point {x},{y} is off the map, which runs from {left:.3},{bottom:.3} to {right:.3},{top:.3} metres"
        )))
    }

    /// For a message: the first of the points that were `given` in metres that lies in `cell`.
    pub fn as_given(&self, cell: Point, given: &[[f64; 2]]) -> Option<String> {
        let [x, y] = given.iter().find(|&&metres| self.cell_at(metres).is_ok_and(|found| found == cell))?;
        Some(format!("at {x},{y} metres"))
    }

    /// The place in metres of a point given in cells, where whole numbers are cell centres.
    pub fn metres(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let cells = [x + 0.5, f64::from(self.size.height) - 0.5 - y];
        let [east, north] = turned(cells.map(|cells| cells * self.resolution), self.yaw);
        [self.origin[0] + east, self.origin[1] + north]
    }
}

fn turned([x, y]: [f64; 2], angle: f64) -> [f64; 2] {
    let (sine, cosine) = angle.sin_cos();
    [x * cosine - y * sine, x * sine + y * cosine]
}
