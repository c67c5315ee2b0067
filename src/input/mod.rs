//! A file or stream becomes pixel bands, or a ready grid.

use std::{path::Path, sync::Arc};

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
}

impl Picture {
    pub fn size(&self) -> Size {
        Size::new(self.0.width(), self.0.height())
    }

    /// Whether the file stores one bit a pixel.
    pub fn is_bilevel(&self) -> bool {
        false
    }

    /// One cell a pixel: open where no darker than mid-grey.
    pub fn light_pixels(&self, _job: &Job) -> Result<Grid> {
        Ok(Grid::from_fn(self.size(), |p| {
            self.0.get_pixel(p.x, p.y).0.iter().map(|&c| u32::from(c)).sum::<u32>() >= 384
        }))
    }

    pub fn cells(&self, cell_size: u32, _job: &Job) -> Result<Cells> {
        let size = self.size().in_blocks(cell_size);
        let mut sums = vec![[0u32, 0, 0, 0, 765]; size.area() as usize];
        for (x, y, pixel) in self.0.enumerate_pixels() {
            let sum = &mut sums[size.index(Point::new(x / cell_size, y / cell_size))];
            let [r, g, b] = pixel.0.map(u32::from);
            *sum = [sum[0] + r, sum[1] + g, sum[2] + b, sum[3] + 1, sum[4].min(r + g + b)];
        }
        let values =
            sums.iter().map(|s| [s[0] / s[3], s[1] / s[3], s[2] / s[3], s[4] / 3].map(|v| v as u8)).collect();
        Ok(Cells { size, cell_size, values })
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
