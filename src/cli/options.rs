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
    /// Where the route finishes; solve takes several, and goes to the nearest
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, help_heading = "Route")]
    pub finish: Vec<Point>,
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
            finish: self.finish.first().copied(),
            settings: Settings { preset, cell_size, neighborhood, wall_threshold, invert, no_invert, crop },
            algorithm: self.algorithm,
            clearance: self.clearance,
            state_limit: self.state_limit,
            ..Options::default()
        }
    }
}

/// How outputs are drawn and scaled.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
#[command(group = clap::ArgGroup::new("flattened").args(["size_mm", "tidy"]).multiple(true))]
pub(super) struct StyleArgs {
    /// The line that pictures and G-code follow, and CSV too if it is given [default: centred]
    #[arg(long, value_enum, help_heading = "Output")]
    line: Option<Line>,
    /// The line's colour: a CSS name, #RRGGBB or R,G,B [default: one that stands out]
    #[arg(long, alias = "color", value_name = "C", value_parser = colour, help_heading = "Output")]
    colour: Option<[u8; 3]>,
    /// The line's width in pixels of the written picture [default: from the corridors]
    #[arg(long, value_name = "N", value_parser = positive, help_heading = "Output")]
    line_width: Option<f64>,
    /// Crop pictures to the maze, straighten it and whiten the paper
    #[arg(long, help_heading = "Output")]
    tidy: bool,
    /// Count dead ends, junctions and decisions, and show a second way if there is one
    #[arg(long, help_heading = "Output")]
    stats: bool,
    /// Shrink pictures to at most N pixels along the longer side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Output")]
    max_size: Option<u32>,
    /// Enlarge pictures N times [default: 1, and more for a small grid file]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Output")]
    zoom: Option<u32>,
    /// The maze's outer corners in pixels, clockwise from the top left [default: as found]
    #[arg(long, value_name = "X,Y,X,Y,X,Y,X,Y", value_parser = corners, allow_hyphen_values = true)]
    #[arg(requires = "flattened", help_heading = "Output")]
    corners: Option<[[f64; 2]; 4]>,
    /// The maze's real size, for millimetres without perspective in JSON, CSV and G-code
    #[arg(long, value_name = "WxH", value_parser = real_size, conflicts_with = "mm_per_pixel", help_heading = "Output")]
    size_mm: Option<[f64; 2]>,
    /// The scale of JSON, CSV and G-code [default for G-code: from the file's DPI or the map's resolution]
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
        Style {
            line: self.line.unwrap_or_default(),
            line_in_csv: self.line.is_some_and(|line| line != Line::Shortest),
            colour: self.colour,
            line_width: self.line_width,
            crop: None,
            tidy: self.tidy,
            stats: self.stats,
            max_size: self.max_size,
            zoom: self.zoom,
            corners: self.corners,
            size_mm: self.size_mm,
            mm_per_pixel: self.mm_per_pixel,
            feed: self.feed,
            cut_depth: self.cut_depth,
        }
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

/// `COUNT` finite numbers.
pub(super) fn numbers<const COUNT: usize>(text: &str, separators: &[char]) -> Option<[f64; COUNT]> {
    let number = |part: &str| part.trim().parse().ok().filter(|number: &f64| number.is_finite());
    text.split(separators).map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn corners(text: &str) -> Result<[[f64; 2]; 4], &'static str> {
    numbers::<8>(text, &[','])
        .map(bytemuck::cast)
        .ok_or("give X,Y for each of the four corners, all joined by commas")
}

fn real_size(text: &str) -> Result<[f64; 2], &'static str> {
    let size = numbers(text, &['x', 'X', '×']).filter(|size| size.iter().all(|&side| side > 0.0));
    size.ok_or("write WxH in millimetres, such as 420x297")
}

fn colour(text: &str) -> Result<[u8; 3], &'static str> {
    let spellings = [text.to_owned(), format!("#{text}"), format!("rgb({text})")];
    let parsed = spellings.iter().find_map(|spelling| color::parse_color(spelling).ok());
    let rgba = parsed
        .map(|colour| colour.to_alpha_color::<color::Srgb>().to_rgba8())
        .filter(|rgba| rgba.a == u8::MAX);
    rgba.map(|rgba| [rgba.r, rgba.g, rgba.b])
        .ok_or("give an opaque colour, such as green, #00a0ff or 0,160,255")
}
