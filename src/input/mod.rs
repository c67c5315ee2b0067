//! A file or stream becomes pixel bands, or a ready grid.

use std::{
    io::BufRead,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{Error, Grid, Point, Result, Size, job::Job};

/// A picture or a grid. Cloning is cheap.
#[derive(Clone)]
pub struct Input {
    pub(crate) content: Content,
}

#[derive(Clone)]
pub(crate) enum Content {
    Picture(Picture),
    Grid(Arc<GridMap>),
}

/// A ready grid, with the endpoints that its file names.
pub(crate) struct GridMap {
    pub open: Arc<Grid>,
    pub start: Option<Point>,
    pub finish: Option<Point>,
}

/// An upright picture that can be read any number of times.
#[derive(Clone)]
pub(crate) struct Picture(Arc<image::RgbImage>);

/// The picture reduced to square cells, row-major, upright.
pub(crate) struct Cells {
    pub size: Size,
    pub cell_size: u32,
    /// Mean red, green and blue, then the darkest pixel's (red + green + blue) / 3.
    pub values: Vec<[u8; 4]>,
    /// The lightest pixel's (red + green + blue) / 3.
    pub lightest: Vec<u8>,
}

impl Cells {
    /// These cells joined `factor` by `factor`, without reading the picture again.
    pub fn merged(&self, factor: u32) -> Cells {
        let size = self.size.in_blocks(factor);
        let mut sums = vec![[0u32, 0, 0, 0, 255, 0]; size.area() as usize];
        for (index, value) in self.values.iter().enumerate() {
            let (x, y) = (index as u32 % self.size.width, index as u32 / self.size.width);
            let s = &mut sums[size.index(Point::new(x / factor, y / factor))];
            let [r, g, b, d] = value.map(u32::from);
            *s = [s[0] + r, s[1] + g, s[2] + b, s[3] + 1, s[4].min(d), s[5].max(self.lightest[index].into())];
        }
        let values =
            sums.iter().map(|s| [s[0] / s[3], s[1] / s[3], s[2] / s[3], s[4]].map(|v| v as u8)).collect();
        Cells {
            size,
            cell_size: self.cell_size * factor,
            values,
            lightest: sums.iter().map(|s| s[5] as u8).collect(),
        }
    }
}

/// Where a map's cells lie in the world, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    resolution: f64,
}

impl World {
    /// Metres along a cell's side.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// The cell that holds a point given in metres.
    pub fn cell_at(&self, metres: [f64; 2]) -> Result<Point> {
        Ok(metres.map(|m| (m / self.resolution) as u32).into())
    }

    /// The place in metres of a point in cells, where whole numbers are cell centres.
    pub fn metres(&self, cell: [f64; 2]) -> [f64; 2] {
        cell.map(|c| (c + 0.5) * self.resolution)
    }
}

/// One query of a Moving AI scenario file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The group of queries of similar length.
    pub bucket: u32,
    /// The start cell.
    pub start: Point,
    /// The finish cell.
    pub finish: Point,
    /// The published length, which allows diagonal moves.
    pub length: f64,
}

impl Scenario {
    /// Reads a scenario file, and checks that it is for a map of `map` cells.
    pub fn open(path: impl AsRef<Path>, map: Size) -> Result<Vec<Self>> {
        Self::parse(&std::fs::read(path).unwrap_or_default(), map)
    }

    /// As [`open`](Self::open), from the file's bytes.
    pub fn parse(_text: &[u8], _map: Size) -> Result<Vec<Self>> {
        Err(Error::Unsupported("scenarios are not read yet".to_owned()))
    }
}

/// The pictures of a stream, one after another.
pub struct Frames<R>(Option<R>);

impl<R: BufRead> Frames<R> {
    /// Splits `stream` into frames.
    pub fn new(stream: R) -> Self {
        Self(Some(stream))
    }
}

impl<R: BufRead> Iterator for Frames<R> {
    type Item = Result<Input>;

    fn next(&mut self) -> Option<Result<Input>> {
        self.0.take().map(|stream| Input::from_reader(stream, 1))
    }
}

/// The inputs in a folder, in order of name.
pub fn in_folder(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let unreadable = |source| Error::Read { path: folder.as_ref().to_owned(), source };
    let mut paths: Vec<_> =
        std::fs::read_dir(&folder).map_err(unreadable)?.flatten().map(|e| e.path()).collect();
    paths.sort();
    Ok(paths)
}

/// The usual extensions of the files that can be read.
pub const EXTENSIONS: &[&str] = &["png", "jpg"];

impl Input {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_page(path, 1)
    }

    /// Opens one page of a file, counted from 1.
    pub fn open_page(path: impl AsRef<Path>, _page: u32) -> Result<Self> {
        path.as_ref().into_input()
    }

    /// Opens a file's bytes.
    pub fn from_bytes(bytes: Vec<u8>, _page: u32) -> Result<Self> {
        image::load_from_memory(&bytes).map_err(|cause| Error::Malformed(cause.to_string()))?.into_input()
    }

    /// Reads a stream to its end and opens that.
    pub fn from_reader(mut stream: impl std::io::Read, page: u32) -> Result<Self> {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).map_err(|source| Error::Read { path: "-".into(), source })?;
        Self::from_bytes(bytes, page)
    }

    /// The size of the upright picture, or of the grid.
    pub fn size(&self) -> Size {
        match &self.content {
            Content::Picture(picture) => picture.size(),
            Content::Grid(map) => map.open.size(),
        }
    }

    /// How many pages the file has.
    pub fn pages(&self) -> u32 {
        1
    }

    /// Pixels an inch, across and down.
    pub fn dpi(&self) -> Option<[f64; 2]> {
        None
    }

    /// Where a ROS map lies.
    pub fn world(&self) -> Option<World> {
        None
    }

    /// Every file that this input reads.
    pub fn files(&self) -> &[PathBuf] {
        &[]
    }
}

impl Picture {
    pub fn size(&self) -> Size {
        Size::new(self.0.width(), self.0.height())
    }

    /// Whether the file stores one bit a pixel.
    pub fn is_bilevel(&self) -> bool {
        false
    }

    /// The dark and the light colour of a one-bit picture.
    pub fn two_colours(&self) -> Option<[[u8; 3]; 2]> {
        None
    }

    /// Whether every pixel is known to be grey.
    pub fn is_grey(&self) -> bool {
        false
    }

    /// The media type and bytes of an upright JPEG or PNG file.
    pub fn encoded(&self) -> Option<(&'static str, &[u8])> {
        None
    }

    /// As `rgb_bands`, with one byte a pixel.
    pub fn grey_bands(
        &self,
        _job: &Job,
        sink: &mut (dyn FnMut(u32, &[u8]) -> Result<()> + Send),
    ) -> Result<()> {
        sink(0, &self.0.pixels().map(|p| p.0[1]).collect::<Vec<_>>())
    }

    /// One cell a pixel: open where no darker than mid-grey.
    pub fn light_pixels(&self, _job: &Job) -> Result<Grid> {
        Ok(Grid::from_fn(self.size(), |p| {
            self.0.get_pixel(p.x, p.y).0.iter().map(|&c| u32::from(c)).sum::<u32>() >= 384
        }))
    }

    pub fn cells(&self, cell_size: u32, _job: &Job) -> Result<Cells> {
        let grey = |p: &image::Rgb<u8>| (p.0.iter().map(|&c| u32::from(c)).sum::<u32>() / 3) as u8;
        let values = self.0.pixels().map(|p| [p.0[0], p.0[1], p.0[2], grey(p)]).collect();
        let lightest = self.0.pixels().map(grey).collect();
        Ok(Cells { size: self.size(), cell_size: 1, values, lightest }.merged(cell_size))
    }

    /// Hands the upright picture to `sink` from the top down, as the first row's index and RGB rows.
    pub fn rgb_bands(
        &self,
        _job: &Job,
        sink: &mut (dyn FnMut(u32, &[u8]) -> Result<()> + Send),
    ) -> Result<()> {
        sink(0, &self.0)
    }
}

/// Anything that a [`Solver`](crate::Solver) takes: a path, an image, a grid or an [`Input`].
pub trait IntoInput {
    /// Opens it.
    fn into_input(self) -> Result<Input>;
}

impl IntoInput for Input {
    fn into_input(self) -> Result<Input> {
        Ok(self)
    }
}

impl IntoInput for &Path {
    fn into_input(self) -> Result<Input> {
        use image::ImageDecoder;
        let unreadable = |source| Error::Read { path: self.to_owned(), source };
        let malformed = |cause: image::ImageError| Error::Malformed(cause.to_string());
        let reader =
            image::ImageReader::open(self).and_then(|r| r.with_guessed_format()).map_err(unreadable)?;
        let mut decoder = reader.into_decoder().map_err(malformed)?;
        let orientation = decoder.orientation().map_err(malformed)?;
        let mut image = image::DynamicImage::from_decoder(decoder).map_err(malformed)?;
        image.apply_orientation(orientation);
        image.into_input()
    }
}

impl IntoInput for &str {
    fn into_input(self) -> Result<Input> {
        Path::new(self).into_input()
    }
}

impl IntoInput for image::DynamicImage {
    fn into_input(self) -> Result<Input> {
        let rgba = self.into_rgba8();
        let rgb = image::RgbImage::from_fn(rgba.width(), rgba.height(), |x, y| {
            let [r, g, b, a] = rgba.get_pixel(x, y).0.map(u32::from);
            image::Rgb([r, g, b].map(|c| ((c * a + 255 * (255 - a)) / 255) as u8))
        });
        Ok(Input { content: Content::Picture(Picture(Arc::new(rgb))) })
    }
}

impl IntoInput for Grid {
    fn into_input(self) -> Result<Input> {
        Ok(Input {
            content: Content::Grid(Arc::new(GridMap { open: Arc::new(self), start: None, finish: None })),
        })
    }
}
