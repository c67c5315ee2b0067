//! The output formats, and the choices that they take.

use std::path::Path;

use crate::{Error, Result, Setting, Size, input::Input};

const MM_PER_INCH: f64 = 25.4;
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
    /// The automaton's run, animated
    Gif,
    /// The route, the centred line, the turns and the costs
    Json,
    /// One row for each cell of the route
    Csv,
    /// Directions: forward 12, left, forward 3
    Txt,
    /// The line as moves of a plotter or mill
    Gcode,
}

impl Format {
    const ALL: [Self; 8] =
        [Self::Png, Self::Jpg, Self::Svg, Self::Gif, Self::Json, Self::Csv, Self::Txt, Self::Gcode];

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
        matches!(self, Self::Png | Self::Jpg | Self::Svg | Self::Gif)
    }

    /// The usual extension, without its dot.
    pub const fn extension(self) -> &'static str {
        ["png", "jpg", "svg", "gif", "json", "csv", "txt", "gcode"][self as usize]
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
    /// The scale of G-code. `None` takes it from the file's DPI or the map's resolution.
    pub mm_per_pixel: Option<f64>,
    /// The speed of G-code's moves, in millimetres a minute. `None` is 1,000.
    pub feed: Option<f64>,
    /// How many millimetres below Z = 0 G-code lowers the tool. `None` leaves Z alone.
    pub cut_depth: Option<f64>,
}

impl Style {
    /// Fails if `input` cannot be written as `format` in this style. It needs only the input's header.
    pub fn check(&self, format: Format, input: &Input) -> Result<()> {
        let lengths = [self.mm_per_pixel, self.feed, self.cut_depth];
        let counts = [self.max_size, self.zoom];
        if lengths.iter().flatten().any(|length| !(length.is_finite() && *length > 0.0))
            || counts.contains(&Some(0))
        {
            return Err(Error::invalid_option("every size, scale and speed of an output must be above 0"));
        }
        let size = self.picture_size(input);
        match format {
            Format::Gcode => self.millimetres(input).map(drop),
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
