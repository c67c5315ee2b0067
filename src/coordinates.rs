//! Points and areas as callers give them, which may be wrong.

use std::str::FromStr;

use crate::{Error, Point, Rect, Result, grid::Frame};

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let (x, y) = text.split_once(',')?;
            Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        parse().ok_or_else(|| {
            Error::invalid_option(format!("{text:?} is not a point; write X,Y as two whole numbers from 0"))
        })
    }
}

impl FromStr for Rect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split(',').map(|part| part.trim().parse()).collect::<Result<Vec<u32>, _>>().as_deref() {
            Ok(&[x, y, width, height]) => Ok(Self { x, y, width, height }),
            _ => Err(Error::invalid_option(format!(
                "{text:?} is not an area; write X,Y,W,H as four whole numbers from 0"
            ))),
        }
    }
}

impl Frame {
    pub fn cell_at(self, pixel: Point) -> Result<Point> {
        if !self.pixels.contains(pixel) {
            return Err(Error::PointOutside { point: pixel, size: self.pixels });
        }
        Ok(Point::new(pixel.x / self.cell_size, pixel.y / self.cell_size))
    }
}
