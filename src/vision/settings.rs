//! What the caller can choose about a reading.

use serde::{Deserialize, Serialize};

use crate::Rect;

/// How a picture becomes walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    /// Read scale and contrast from the picture
    #[default]
    Auto,
    /// The paper's constants: 120 rows, neighbourhood 5, threshold 20
    Paper,
    /// One cell a pixel, wall where darker than mid-grey, no clean-up and no fence
    Exact,
}

/// How a picture is read: a preset, and the values that override it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The values that are not overridden.
    pub preset: Preset,
    /// Pixels along a cell's side.
    pub cell_size: Option<u32>,
    /// How many cells in each direction make up a cell's neighbourhood.
    pub neighborhood: Option<u32>,
    /// How much darker than its neighbourhood a wall is, in red + green + blue (0 to 765).
    pub wall_threshold: Option<u32>,
    /// Walls are lighter than corridors.
    pub invert: bool,
    /// Walls are darker than corridors, whatever they look like.
    pub no_invert: bool,
    /// The part of the picture that holds the maze, in pixels. The rest is wall.
    pub crop: Option<Rect>,
}

impl Settings {
    /// Whether the walls are the lighter tone, if that is laid down.
    pub(crate) fn light_walls(&self) -> Option<bool> {
        (self.invert || self.no_invert).then_some(self.invert)
    }
}
