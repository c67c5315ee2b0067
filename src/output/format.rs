//! The output formats, and the choices that they take.

use std::path::Path;

use super::framing::turn;
use crate::{Error, Rect, Result, Setting, Size, input::Input};

pub(super) const MM_PER_INCH: f64 = 25.4;
/// A JPEG's header has 16 bits a side, and libjpeg reads a little less.
const JPEG_LONGEST_SIDE: u32 = 65_500;
/// A grid file has no pixels of its own, so it is enlarged towards this many along its longer side.
const GRID_PICTURE_SIDE: u32 = 1200;
/// The most pixels that such an enlargement gives one cell.
const GRID_LARGEST_ZOOM: u32 = 32;

/// What a solution can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// The picture with the route drawn on
    Png,
    /// The same, as a JPEG
    #[cfg_attr(feature = "cli", value(alias = "jpeg"))]
    Jpg,
    /// The route as a path over the picture
    Svg,
    /// The search, animated
    Gif,
    /// The route, the centred line, the turns and the costs
    Json,
    /// One row for each cell of the route
    Csv,
    /// Directions: forward 12, left, forward 3
    Txt,
    /// The line as moves of a plotter or mill
    Gcode,
    /// The answer key: the pages, with the routes as lines on top
    Pdf,
}

impl Format {
    const ALL: [Self; 9] = [
        Self::Png,
        Self::Jpg,
        Self::Svg,
        Self::Gif,
        Self::Json,
        Self::Csv,
        Self::Txt,
        Self::Gcode,
        Self::Pdf,
    ];

    /// The format that a file's extension names, in either case.
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "jpeg" => Ok(Self::Jpg),
            "nc" | "ngc" => Ok(Self::Gcode),
            extension => {
                Self::ALL.into_iter().find(|format| format.extension() == extension).ok_or_else(|| {
                    let known = Self::ALL.map(|format| format!(".{}", format.extension())).join(" ");
                    Error::invalid_option(format!(
                        "cannot tell the format of {}; end its name with one of {known}",
                        path.display()
                    ))
                })
            }
        }
    }

    /// Whether the output shows the input's pixels.
    pub const fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Jpg | Self::Svg | Self::Gif | Self::Pdf)
    }

    /// The usual extension, without its dot.
    pub const fn extension(self) -> &'static str {
        ["png", "jpg", "svg", "gif", "json", "csv", "txt", "gcode", "pdf"][self as usize]
    }
}

/// Which line pictures and G-code follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Line {
    /// A smooth line down the middle of the corridors
    #[default]
    #[cfg_attr(feature = "cli", value(alias = "centered"))]
    Centred,
    /// The exact shortest route, from cell to cell
    Shortest,
    /// The route pulled taut, at any angle
    Straight,
}

/// How a solution is drawn and scaled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    /// The line that pictures and G-code follow.
    pub line: Line,
    /// The most pixels along a picture's longer side.
    pub max_size: Option<u32>,
    /// Pixels along the side of one input pixel. `None` is 1 for a picture, and enlarges a small grid.
    pub zoom: Option<u32>,
    /// The line's red, green and blue. `None` picks one that stands out from the walls and the floor.
    pub colour: Option<[u8; 3]>,
    /// The line's width in pixels of the written picture. `None` follows the corridors.
    pub line_width: Option<f64>,
    /// The part of the input that pictures show.
    pub crop: Option<Rect>,
    /// Pictures are cropped to the maze, straightened and whitened.
    pub tidy: bool,
    /// JSON and the summary give the [`Stats`](crate::Stats), and pictures show any second way.
    pub stats: bool,
    /// CSV holds the points of the [line](Self::line), in place of the route's cells.
    pub line_in_csv: bool,
    /// The outer corners of the maze in the input's pixels, clockwise from the top left. `None` looks for them.
    pub corners: Option<[[f64; 2]; 4]>,
    /// The real width and height between the corners. JSON, CSV and G-code then have millimetres without perspective.
    pub size_mm: Option<[f64; 2]>,
    /// The scale of JSON, CSV and G-code. For G-code, `None` takes it from the file's DPI or the map's resolution.
    pub mm_per_pixel: Option<f64>,
    /// The speed of G-code's moves, in millimetres a minute. `None` is 1,000.
    pub feed: Option<f64>,
    /// How many millimetres below Z = 0 G-code lowers the tool. `None` leaves Z alone.
    pub cut_depth: Option<f64>,
}

impl Style {
    /// Fails if `input` cannot be written as `format` in this style. It needs only the input's header.
    pub fn check(&self, format: Format, input: &Input) -> Result<()> {
        let lengths = [self.mm_per_pixel, self.feed, self.cut_depth, self.line_width];
        let counts = [self.max_size, self.zoom];
        if lengths
            .iter()
            .flatten()
            .chain(self.size_mm.iter().flatten())
            .any(|length| !(length.is_finite() && *length > 0.0))
            || counts.contains(&Some(0))
        {
            return Err(Error::invalid_option("every size, scale and speed of an output must be above 0"));
        }
        let is_clockwise = |corners: [[f64; 2]; 4]| {
            (0..4)
                .map(|at| turn(corners[at], corners[(at + 1) % 4], corners[(at + 2) % 4]))
                .all(|turn| turn > 0.0 && turn.is_finite())
        };
        if !self.corners.is_none_or(is_clockwise) {
            return Err(Error::invalid_option(
                "the corners must go clockwise round the maze, from its top left",
            ));
        }
        let size = self.picture_size(input);
        match format {
            Format::Pdf if !cfg!(feature = "pdf") => Err(Error::Unsupported(
                "this build writes no PDF files; build it with the Cargo feature `pdf`".to_owned(),
            )),
            Format::Gcode if self.size_mm.is_none() => self.millimetres(input).map(drop),
            Format::Jpg if size.width.max(size.height) > JPEG_LONGEST_SIDE => Err(Error::limit(format!(
                "a JPEG cannot be {size} pixels; write a PNG, or shrink it to {JPEG_LONGEST_SIDE} or less"
            ))
            .mended_by(Setting::MaxSize)),
            _ if size.area() > input.size().area().max(1 << 30) => {
                Err(Error::limit(format!("the enlarged picture would be {size} pixels; enlarge it less"))
                    .mended_by(Setting::Zoom))
            }
            _ => Ok(()),
        }
    }

    /// Millimetres along a pixel, across and down.
    pub(super) fn millimetres(&self, input: &Input) -> Result<[f64; 2]> {
        let square = self.mm_per_pixel.or(input.world().map(|world| world.resolution() * 1000.0));
        square.map(|side| [side; 2]).or(input.dpi().map(|dpi| dpi.map(|dots| MM_PER_INCH / dots))).ok_or_else(
            || {
                Error::invalid_option("G-code needs a scale, and the file states no DPI")
                    .mended_by(Setting::MmPerPixel)
            },
        )
    }

    /// The size of the picture that is written for `input`.
    pub(super) fn picture_size(&self, input: &Input) -> Size {
        let size = input.size();
        let longest = size.width.max(size.height).max(1);
        let natural = match input.content {
            crate::input::Content::Grid(_) => (GRID_PICTURE_SIDE / longest).clamp(1, GRID_LARGEST_ZOOM),
            crate::input::Content::Picture(_) => 1,
        };
        let limit = self.max_size.unwrap_or(u32::MAX);
        let zoom = self.zoom.unwrap_or(natural).min(limit / longest);
        if zoom > 0 {
            return Size::new(size.width * zoom, size.height * zoom);
        }
        let shrunk =
            |side: u32| ((f64::from(side) * f64::from(limit) / f64::from(longest)).round() as u32).max(1);
        Size::new(shrunk(size.width), shrunk(size.height))
    }
}
