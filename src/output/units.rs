//! Places in real lengths.

use super::{Style, framing::Projection};
use crate::{
    input::World,
    route::{self, Place},
    solver::Maze,
};

/// One way to measure the picture.
#[derive(Clone, Copy)]
pub(super) enum Ruler {
    Metres(World),
    /// From the top left, with y downwards. The length of a pixel is known unless there is perspective.
    Millimetres(Projection, Option<f64>),
}

impl Ruler {
    pub fn all(maze: &Maze, style: &Style) -> Vec<Self> {
        let by_scale = || {
            style
                .mm_per_pixel
                .map(|side| Self::Millimetres(Projection::scaling([side; 2], [0.0; 2]), Some(side)))
        };
        let millimetres = style.flattening(maze).map(|flat| Self::Millimetres(flat, None)).or_else(by_scale);
        maze.input.world().map(Self::Metres).into_iter().chain(millimetres).collect()
    }

    pub fn name(self) -> &'static str {
        if matches!(self, Self::Metres(_)) { "metres" } else { "millimetres" }
    }

    pub fn decimals(self) -> u32 {
        if matches!(self, Self::Metres(_)) { 4 } else { 3 }
    }

    /// The length of a pixel, if all have one.
    pub fn resolution(self) -> Option<f64> {
        match self {
            Self::Metres(world) => Some(world.resolution()),
            Self::Millimetres(_, side) => side,
        }
    }

    #[inline]
    pub fn measure(&self, pixel: Place) -> Place {
        match self {
            Self::Metres(world) => world.metres(pixel),
            Self::Millimetres(projection, _) => projection.apply(pixel),
        }
    }

    pub fn length(self, line: &[Place]) -> f64 {
        line.windows(2).map(|piece| route::distance(self.measure(piece[0]), self.measure(piece[1]))).sum()
    }
}

impl Style {
    /// From pixels to millimetres from the maze's top left corner, if its size is given.
    pub(super) fn flattening(&self, maze: &Maze) -> Option<Projection> {
        self.size_mm.map(|size| Projection::flattening(self.corners.unwrap_or_else(|| maze.corners()), size))
    }
}
