//! The options that `solve` and `view` share.

use std::path::PathBuf;

use mazeflood::{
    Algorithm, Backend, Options, Point, Preset, Rect, Settings,
    output::{Line, Style},
};

/// What to solve, and how.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct MazeArgs {
    /// Where the route starts, in pixels from the top left (cells, for a grid file)
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, help_heading = "Route")]
    pub start: Option<Point>,
    /// Where the route finishes
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, help_heading = "Route")]
    pub finish: Option<Point>,
    /// Keep the route this many pixels (cells, for a grid file) from every wall
    #[arg(long, value_name = "N", default_value_t = 0.0, hide_default_value = true)]
    #[arg(value_parser = distance, allow_negative_numbers = true, help_heading = "Route")]
    pub clearance: f64,

    /// How a picture becomes walls
    #[arg(long, value_enum, default_value_t, help_heading = "Reading")]
    pub preset: Preset,
    /// Pixels along a cell's side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Reading")]
    pub cell_size: Option<u32>,
    /// How many cells in each direction a cell is compared with
    #[arg(long, alias = "neighbourhood", value_name = "N", help_heading = "Reading")]
    pub neighborhood: Option<u32>,
    /// How much darker than its neighbourhood a wall is, in red + green + blue (0 to 765)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=765))]
    #[arg(help_heading = "Reading")]
    pub wall_threshold: Option<u32>,
    /// Walls are lighter than corridors
    #[arg(long, help_heading = "Reading")]
    pub invert: bool,
    /// Walls are darker than corridors, whatever they look like
    #[arg(long, conflicts_with = "invert", help_heading = "Reading")]
    pub no_invert: bool,
    /// Read only this part of the picture: its left, top, width and height in pixels
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, help_heading = "Reading")]
    pub crop: Option<Rect>,
    /// The page of a PDF or TIFF, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Reading")]
    pub page: Option<u32>,
    /// Apply the edits and settings that `view` saved
    #[arg(long, value_name = "FILE", help_heading = "Reading")]
    pub edits: Option<PathBuf>,

    /// Where the work runs
    #[arg(long, value_enum, default_value_t, help_heading = "Search")]
    pub backend: Backend,
    /// How the route is searched for
    #[arg(long, value_enum, default_value_t, help_heading = "Search")]
    pub algorithm: Algorithm,
    /// The most states that a textbook search may expand
    #[arg(long, value_name = "N", help_heading = "Search")]
    pub state_limit: Option<u64>,
}

impl MazeArgs {
    pub fn options(&self) -> Options {
        let Self { preset, cell_size, neighborhood, wall_threshold, invert, no_invert, crop, .. } = *self;
        Options {
            start: self.start,
            finish: self.finish,
            settings: Settings { preset, cell_size, neighborhood, wall_threshold, invert, no_invert, crop },
            algorithm: self.algorithm,
            clearance: self.clearance,
            state_limit: self.state_limit,
        }
    }
}

/// How outputs are drawn and scaled.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct StyleArgs {
    /// The line that pictures and G-code follow
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    line: Line,
    /// Shrink pictures to at most N pixels along the longer side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Output")]
    max_size: Option<u32>,
    /// Enlarge pictures N times [default: 1, and more for a small grid file]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Output")]
    zoom: Option<u32>,
    /// The scale of G-code [default: from the file's DPI or the map's resolution]
    #[arg(long, value_name = "MM", value_parser = positive, help_heading = "Output")]
    mm_per_pixel: Option<f64>,
    /// The speed of G-code's moves, in millimetres a minute [default: 1000]
    #[arg(long, value_name = "MM", value_parser = positive, help_heading = "Output")]
    feed: Option<f64>,
    /// Make G-code lower the tool this far below Z = 0 [default: no Z moves]
    #[arg(long, value_name = "MM", value_parser = positive, help_heading = "Output")]
    cut_depth: Option<f64>,
}

impl StyleArgs {
    pub fn style(&self) -> Style {
        let Self { line, max_size, zoom, mm_per_pixel, feed, cut_depth } = *self;
        Style { line, max_size, zoom, mm_per_pixel, feed, cut_depth }
    }
}

pub(super) fn distance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number >= 0.0)
        .ok_or("give a number from 0")
}

fn positive(text: &str) -> Result<f64, &'static str> {
    distance(text).ok().filter(|&number| number > 0.0).ok_or("give a number above 0")
}
