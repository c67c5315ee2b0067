//! The picture for an input that got no answer: the best guess and its doubts, or the possible endpoints.

use std::{io, path::Path};

use super::{
    Format, Sink, Style,
    framing::Framing,
    picture::{Overlay, Raster},
    svg,
};
use crate::{
    Error, Result, Size, Watch,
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
    pub const FORMATS: [Format; 4] = [Format::Png, Format::Jpg, Format::Svg, Format::Pdf];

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
        let (framing, watch) = (self.framing().map_err(io::Error::other)?, Watch::default());
        let (picture, size) = (&framing.picture, self.style.picture_size(&framing.picture));
        let overlay = self.overlay(&framing, size);
        match format {
            Format::Png | Format::Jpg => Raster::new(picture, size, &overlay, &watch).write(format, out),
            Format::Svg => {
                svg::write_over(picture, &self.style, &self.error.to_string(), &overlay, &watch, out)
            }
            #[cfg(feature = "pdf")]
            Format::Pdf => {
                let mut key = super::Key::new(self.style);
                key.add(self.input, &[], std::slice::from_ref(self)).map_err(io::Error::other)?;
                key.write(out)
            }
            _ => Err(io::Error::other(Error::invalid_option("only PNG, JPEG, SVG and PDF can show doubts"))),
        }
    }

    /// It is never made tidy, since a person must judge the picture as it is.
    pub(super) fn framing(&self) -> Result<Framing> {
        Framing::cropped(self.input, &self.style)
    }

    pub(super) fn overlay(&self, framing: &Framing, size: Size) -> Overlay<'static> {
        Overlay::of_error(self.error, framing, size)
    }
}
