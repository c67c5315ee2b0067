//! The picture for an input that got no answer: the best guess and its doubts, or the possible endpoints.

use std::{io, path::Path};

use super::{
    Format, Sink, Style,
    picture::{Overlay, Raster},
    svg,
};
use crate::{
    Error, Result, Watch,
    file::{refuse_inputs, write_file},
    input::Input,
};

/// Shows a person where to look, after an [`Error::Unsure`] or an [`Error::Endpoints`].
pub struct Question<'a> {
    input: &'a Input,
    error: &'a Error,
    style: Style,
}

impl<'a> Question<'a> {
    /// The formats that can show one.
    pub const FORMATS: [Format; 3] = [Format::Png, Format::Jpg, Format::Svg];

    /// `None` if `error`, which solving `input` gave, points at no place.
    pub fn new(input: &'a Input, error: &'a Error, style: Style) -> Option<Self> {
        let has_places = match error {
            Error::Endpoints { candidates, .. } => !candidates.is_empty(),
            other => matches!(other, Error::Unsure { .. }),
        };
        has_places.then_some(Self { input, error, style })
    }

    /// Writes `path` whole or not at all, in the format that its extension names. It never replaces the input.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, format) = (path.as_ref(), Format::of(path.as_ref())?);
        refuse_inputs(path, self.input.files())?;
        write_file(path, |out| self.write(format, out))
    }

    /// Writes one of the [`FORMATS`](Self::FORMATS) to `out`. An [`Error`] comes wrapped in the I/O error.
    pub fn write(&self, format: Format, out: &mut Sink) -> io::Result<()> {
        self.style.check(format, self.input).map_err(io::Error::other)?;
        let (size, watch) = (self.style.picture_size(self.input), Watch::default());
        let overlay = Overlay::of_error(self.error, self.input.size(), size);
        match format {
            Format::Png | Format::Jpg => Raster::new(self.input, size, &overlay, &watch).write(format, out),
            Format::Svg => {
                svg::write_over(self.input, &self.style, &self.error.to_string(), &overlay, &watch, out)
            }
            _ => Err(io::Error::other(Error::invalid_option("only PNG, JPEG and SVG can show doubts"))),
        }
    }
}
