//! Seeded mazes of any size, with their true endpoints.
//!
//! ```
//! use mazeflood::{Size, generate::Recipe};
//!
//! let maze = Recipe { size: Size::new(640, 480), seed: 7, ..Recipe::default() }.build()?;
//! assert!(maze.grid().get(maze.start()));
//! # Ok::<(), mazeflood::Error>(())
//! ```

mod camera;
mod carve;
mod file;
mod judge;
mod paint;
mod photo;
mod recipe;
mod rings;
mod sheet;
mod squares;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

pub use recipe::{Ends, Layout, Paper, Photo, Recipe};

use crate::{Grid, Point, Result, Size, solver::Options};
use camera::Camera;
use sheet::Sheet;

/// A maze that has been carved. Its pixels are drawn on demand, so it is small at any size.
pub struct Generated {
    recipe: Recipe,
    sheet: Sheet,
    camera: Camera,
}

impl Recipe {
    /// Carves the maze. The same recipe always gives the same maze.
    pub fn build(&self) -> Result<Generated> {
        self.check()?;
        Ok(Generated { recipe: *self, sheet: Sheet::carve(self)?, camera: Camera::new(self) })
    }
}

impl Generated {
    /// The size of the picture.
    pub fn size(&self) -> Size {
        self.recipe.size
    }

    /// The true start, in pixels of the picture.
    pub fn start(&self) -> Point {
        self.camera.to_picture(self.sheet.ends[0])
    }

    /// The true finish, in pixels of the picture.
    pub fn finish(&self) -> Point {
        self.camera.to_picture(self.sheet.ends[1])
    }

    /// Default options, with the true endpoints given.
    pub fn options(&self) -> Options {
        Options { start: Some(self.start()), finish: Some(self.finish()), ..Options::default() }
    }

    /// The true corridors, one cell a pixel of the picture. The paper around the maze is closed.
    pub fn grid(&self) -> Grid {
        if self.recipe.photo.is_some() {
            return Grid::from_fn(self.size(), |pixel| self.is_corridor(pixel));
        }
        let mut grid = Grid::new(self.size());
        let stride = grid.stride();
        grid.words_mut().par_chunks_mut(stride).enumerate().for_each(|(y, words)| {
            self.sheet.row_bits(y as u32, false, words);
        });
        grid
    }

    fn is_corridor(&self, pixel: Point) -> bool {
        self.sheet.at(self.camera.to_sheet(camera::centre(pixel))) == sheet::Ground::Corridor
    }
}
