//! A solution becomes files: pictures, data, directions and tool paths.

mod file;

use std::path::Path;

pub use file::{Sink, abandon_and_exit, check_destination, write_file};

use crate::{Error, Result, Solution, input::Content, job::Job};

/// Which line a picture shows.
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
    /// The scale of G-code. `None` takes it from the input file.
    pub mm_per_pixel: Option<f64>,
}

impl Solution {
    /// Writes the solution to `path`, whole or not at all, in the format that its extension names.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_with(path, &Style::default())
    }

    /// [`save`](Self::save), with a choice of line, size and scale.
    pub fn save_with(&self, path: impl AsRef<Path>, _style: &Style) -> Result<()> {
        let path = path.as_ref();
        if path.extension().is_some_and(|extension| extension == "json") {
            let status = if self.route.is_some() { "solved" } else { "unsolvable" };
            let json = serde_json::json!({"version": 1, "status": status, "steps": self.steps(), "path": self.path(), "start": self.start(), "finish": self.finish()});
            return write_file(path, |out| writeln!(out, "{json}"));
        }
        let Content::Picture(picture) = &self.maze.input.content else {
            return Err(Error::Unsupported("grids are not drawn yet".to_owned()));
        };
        let mut pixels = Vec::new();
        picture.rgb_bands(&Job::default(), &mut |_, rows| {
            pixels.extend_from_slice(rows);
            Ok(())
        })?;
        let size = picture.size();
        for cell in self.route.iter().flat_map(|route| route.cells()) {
            pixels[size.index(self.maze.frame().centre(cell)) * 3..][..3].copy_from_slice(&[255, 0, 0]);
        }
        write_file(path, |out| {
            let mut encoder = png::Encoder::new(out, size.width, size.height);
            encoder.set_color(png::ColorType::Rgb);
            encoder.set_compression(png::Compression::Fastest);
            Ok(encoder.write_header()?.write_image_data(&pixels)?)
        })
    }
}
