//! Pictures: the input at its written size, an overlay, and two encoders. None is ever whole in memory.

mod figures;
mod jpeg;
mod overlay;
mod png;
mod raster;
mod resize;
mod strip;
mod stroke;
mod wash;

use std::{io, path::Path};

pub(super) use self::{
    overlay::Overlay,
    png::unwrapped,
    raster::Raster,
    strip::{Ink, mix},
    stroke::Stroke,
    wash::{Sampler, Wash},
};
use super::{Export, Format, Sink, Style, framing::Framing};
use crate::{
    Error, Point, Result, Watch,
    file::{refuse_inputs, write_file},
    input::{Input, IntoInput},
    search::Distances,
    solver::{Maze, Options},
};

pub(super) fn write_solved(export: &Export, format: Format, out: &mut Sink) -> io::Result<()> {
    let framing = export.framing().map_err(io::Error::other)?;
    let size = export.style.picture_size(&framing.picture);
    let overlay = Overlay::of(export, framing, size).map_err(io::Error::other)?;
    Raster::new(&framing.picture, size, &overlay, &export.watch).write(format, out)
}

impl Format {
    /// As [`of`](Self::of), for a file that must be a PNG or a JPEG.
    pub fn of_still(path: &Path) -> Result<Self> {
        Self::of(path).ok().filter(|format| matches!(format, Self::Png | Self::Jpg)).ok_or_else(|| {
            Error::invalid_option(format!(
                "{} is to be a picture; end its name with .png or .jpg",
                path.display()
            ))
        })
    }
}

impl Maze {
    /// Writes a PNG or JPEG in which each cell's colour is its distance, from yellow (near) to blue (far).
    ///
    /// `distances` must be this maze's, measured from the pixel `from`, which gets a mark.
    pub fn save_heat_map(
        &self,
        path: impl AsRef<Path>,
        distances: &Distances,
        from: Point,
        style: &Style,
    ) -> Result<()> {
        let (wash, framing) = (Wash::Heat(distances, self.frame()), Framing::of(self, style)?);
        let overlay = Overlay::around(wash, from, &framing, style.picture_size(&framing.picture));
        self.save_picture(path.as_ref(), &framing.picture, &overlay, style)
    }

    /// Writes [`explain`](Self::explain)'s picture of the layers as a PNG or JPEG.
    pub fn save_explanation(&self, path: impl AsRef<Path>, options: &Options) -> Result<()> {
        let layers = image::DynamicImage::from(self.explain(options)?).into_input()?;
        self.save_picture(path.as_ref(), &layers, &Overlay::default(), &Style::default())
    }

    fn save_picture(&self, path: &Path, picture: &Input, overlay: &Overlay, style: &Style) -> Result<()> {
        let format = Format::of_still(path)?;
        style.check(format, picture)?;
        refuse_inputs(path, self.input.files())?;
        let watch = Watch::default();
        write_file(path, |out| {
            Raster::new(picture, style.picture_size(picture), overlay, &watch).write(format, out)
        })
    }
}
