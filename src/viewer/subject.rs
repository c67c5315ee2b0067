//! One input, and the picture of it that the canvas draws.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use egui::Color32;

use super::{
    canvas::{Masks, Pyramid, Tiled},
    theme,
};
use crate::{
    Result, Watch,
    backend::Job,
    input::{Content, Input},
    output::printable,
};

pub struct Subject {
    pub input: Input,
    pub page: u32,
    /// Stands in for the file's name where there is no file.
    origin: &'static str,
    backdrop: OnceLock<Backdrop>,
}

pub struct Backdrop {
    pub image: Tiled,
    /// The colour of the corridors, which the eraser paints.
    pub paper: Color32,
}

impl Subject {
    pub fn new(input: Input, page: u32, origin: &'static str) -> Arc<Self> {
        Arc::new(Self { input, page, origin, backdrop: OnceLock::new() })
    }

    /// Decodes the picture, unless that has been done. Slow.
    pub fn decode(&self, watch: &Watch) -> Result<()> {
        if self.backdrop.get().is_none() {
            let backdrop = match &self.input.content {
                Content::Grid(map) => {
                    Backdrop { image: Tiled::new(Masks::walls(&map.open), 1), paper: theme::EMPTY }
                }
                Content::Picture(picture) => {
                    let pyramid = Pyramid::decode(picture, &Job::on_cpu(watch.clone()))?;
                    let (paper, shrink) = (pyramid.paper, pyramid.shrink);
                    Backdrop { image: Tiled::new(pyramid, shrink), paper }
                }
            };
            self.backdrop.get_or_init(|| backdrop);
        }
        Ok(())
    }

    pub fn backdrop(&self) -> Option<&Backdrop> {
        self.backdrop.get()
    }

    pub fn is_grid(&self) -> bool {
        matches!(self.input.content, Content::Grid(_))
    }

    pub fn path(&self) -> Option<&Path> {
        self.input.files().first().map(PathBuf::as_path)
    }

    pub fn name(&self) -> String {
        self.path().map_or_else(|| self.origin.to_owned(), file_name)
    }

    /// A file beside this one and named after it, such as `maze.solved.png` for `solved.png`.
    pub fn companion(&self, ending: &str) -> PathBuf {
        let path = self.path().unwrap_or(Path::new(self.origin));
        match self.page {
            1 => path.with_extension(ending),
            page => path.with_extension(format!("page-{page}.{ending}")),
        }
    }
}

/// The last part of a path, fit to show.
pub fn file_name(path: &Path) -> String {
    printable(path.file_name().unwrap_or(path.as_os_str()).display())
}
