//! A file or stream becomes a picture or a ready grid. Formats are known by content, not by name.
//!
//! Opening a picture reads its header only. The pixels are decoded, in bands, when a
//! [`Solver`](crate::Solver) reads them, so that is when damage further into the file is reported.

mod arrays;
mod contest;
mod floors;
mod folder;
mod formats;
mod frames;
mod into_input;
mod kind;
mod limits;
mod maz;
mod meaning;
mod npy;
mod number_grid;
mod pages;
mod picture;
mod source;
mod text;
mod two_numbers;

use std::{
    fmt,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use folder::{EXTENSIONS, in_folder};
#[cfg(feature = "pdf")]
pub(crate) use formats::PdfPage;
pub use frames::Frames;
pub use into_input::IntoInput;
use kind::Kind;
pub use meaning::Meaning;
pub use pages::Page;
pub(crate) use picture::{Blend, Cells, InkTest, Inks, KERNELS, LaterCells, Picture, Sorting};
use source::Source;
pub(crate) use text::decode_text;
pub use text::{Scenario, World};

use crate::{Costs, Grid, Point, Result, Size};

/// A picture or a grid. Cloning is cheap.
#[derive(Clone)]
pub struct Input {
    pub(crate) content: Content,
    files: Arc<[PathBuf]>,
    page: u32,
    /// `None` in a stream that may go on.
    pages: Option<u32>,
    #[cfg(feature = "pdf")]
    pub(crate) pdf: Option<PdfPage>,
    world: Option<World>,
}

#[derive(Clone)]
pub(crate) enum Content {
    Picture(Picture),
    Grid(Arc<GridMap>),
}

/// A ready grid, with the endpoints that its file names.
#[derive(Clone)]
pub(crate) struct GridMap {
    pub open: Arc<Grid>,
    pub start: Option<Point>,
    pub finish: Option<Point>,
    /// Every finish that is marked, or a micromouse maze's goal area. The first to be reached ends the run.
    pub goals: Vec<Point>,
    pub costs: Option<Arc<Costs>>,
    /// The sets of cells that may be the open one, the usual first. Empty if the file leaves no choice.
    floors: Vec<Arc<Grid>>,
    /// Whether a scenario for another size stretches the map, as it does a Moving AI map.
    is_scalable: bool,
}

impl GridMap {
    fn new(open: impl Into<Arc<Grid>>, start: Option<Point>, finish: Option<Point>) -> Self {
        Self {
            open: open.into(),
            start,
            finish,
            goals: Vec::new(),
            costs: None,
            floors: Vec::new(),
            is_scalable: false,
        }
    }

    fn of_costs(costs: Costs) -> Self {
        let map = Self::new(costs.open.clone(), None, None);
        Self { costs: Some(Arc::new(costs)), ..map }
    }

    fn with_ends(self, start: Option<Point>, goals: Vec<Point>) -> Self {
        Self { start, finish: goals.first().copied(), goals, ..self }
    }
}

impl Input {
    /// Opens a file, at its first page if it has several.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_page(path, 1)
    }

    /// Opens one page of a PDF or TIFF file, counted from 1. Other files have only page 1.
    pub fn open_page(path: impl AsRef<Path>, page: u32) -> Result<Self> {
        Self::from_source(Source::open(path.as_ref())?, page, Some(path.as_ref()))
    }

    /// Opens the bytes of a file. The image of a ROS map is looked for in the current folder.
    pub fn from_bytes(bytes: Vec<u8>, page: u32) -> Result<Self> {
        Self::from_source(bytes.into(), page, None)
    }

    /// Reads a stream, such as standard input, to its end and opens that. Its [frames](Frames) are its pages.
    pub fn from_reader(stream: impl Read, page: u32) -> Result<Self> {
        let bytes = source::read_to_end(stream, 0, Path::new("-"))?;
        match frames::of_film(&bytes) {
            Some(mut frames) => {
                let pages = Some(frames.len() as u32);
                let index = limits::page_index(page, frames.len().min(page as usize))?;
                Ok(Self { page, pages, ..frames.swap_remove(index) })
            }
            None => Self::from_bytes(bytes, page),
        }
    }

    fn from_source(source: Source, page: u32, path: Option<&Path>) -> Result<Self> {
        let folder = path.and_then(Path::parent).unwrap_or(Path::new(""));
        let input = match Kind::of(&source)? {
            Kind::Picture(format) => formats::open(format, source, page)?,
            Kind::Grid(format) => text::open(format, &source, folder, Meaning::default())?,
            Kind::Npy => Self::of_grid(npy::parse(source.bytes()?, Meaning::default())?),
            Kind::Maz => Self::of_grid(maz::parse(source.bytes()?)?),
        };
        limits::page_index(page, input.pages() as usize)?;
        let files = path.map(Path::to_owned).into_iter().chain(input.files.iter().cloned()).collect();
        Ok(Self { files, page, ..input })
    }

    fn of(content: Content) -> Self {
        Self {
            content,
            files: Arc::default(),
            page: 1,
            pages: Some(1),
            #[cfg(feature = "pdf")]
            pdf: None,
            world: None,
        }
    }

    fn of_picture(header: picture::Header) -> Result<Self> {
        Picture::new(header).map(Self::from)
    }

    fn of_grid(map: GridMap) -> Self {
        Self::of(Content::Grid(Arc::new(map)))
    }

    /// The size of the upright picture in pixels, or of the grid in cells.
    pub fn size(&self) -> Size {
        match &self.content {
            Content::Picture(picture) => picture.size(),
            Content::Grid(map) => map.open.size(),
        }
    }

    /// Which page of its file it is, from 1.
    pub fn page(&self) -> u32 {
        self.page
    }

    /// How many pages the file has, or how many frames a stream has had so far.
    pub fn pages(&self) -> u32 {
        self.pages.unwrap_or(self.page)
    }

    pub(crate) fn known_pages(&self) -> Option<u32> {
        self.pages
    }

    /// Pixels an inch across and down the upright picture, if the file says.
    pub fn dpi(&self) -> Option<[f64; 2]> {
        match &self.content {
            Content::Picture(picture) => picture.dpi(),
            Content::Grid(_) => None,
        }
    }

    /// Says that the picture will be drawn on, so that reading it keeps its pixels (up to 200 MB)
    /// and drawing need not decode the file again.
    pub fn keep_pixels(&self) {
        if let Content::Picture(picture) = &self.content {
            picture.keep_pixels();
        }
    }

    /// Where the cells of a ROS map lie, in metres.
    pub fn world(&self) -> Option<World> {
        self.world
    }

    /// Every file that this input comes from: the one that was opened, then a ROS map's image.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}

impl From<Picture> for Input {
    fn from(picture: Picture) -> Self {
        Self::of(Content::Picture(picture))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Input")
            .field("files", &self.files)
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}
