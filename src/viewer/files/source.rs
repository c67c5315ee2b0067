//! Where a maze or its edits come from: a path, the clipboard or the generator. All of it is slow.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    Error, Result, Size, Watch,
    edits::Edits,
    generate::{Layout, Photo, Recipe},
    input::{Input, IntoInput},
    viewer::subject::{Subject, file_name},
};

pub const EDITS_ENDING: &str = "edits.json";

pub enum Origin {
    File { path: PathBuf, page: u32 },
    Subject(Arc<Subject>),
    Clipboard,
    Sample,
}

pub enum Opened {
    /// A maze, and the edits file that lies beside it, if there is one.
    Maze(Arc<Subject>, Option<PathBuf>),
    Edits(PathBuf, Edits),
}

impl Origin {
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::File { path: path.into(), page: 1 }
    }

    /// A maze is decoded in full here, so that a damaged file fails before it replaces the open one.
    pub fn open(self, watch: &Watch) -> Result<Opened> {
        let subject = match self {
            Self::File { path, .. } if is_json(&path) => {
                return Edits::load(&path).map(|edits| Opened::Edits(path, edits));
            }
            Self::File { path, page } => Subject::new(
                Input::open_page(&path, page).map_err(|error| naming(&file_name(&path), error))?,
                page,
                "",
            ),
            Self::Subject(subject) => subject,
            Self::Clipboard => return pasted()?.open(watch),
            Self::Sample => Subject::new(sample(fastrand::u64(..))?, 1, "sample"),
        };
        subject.decode(watch).map_err(|error| naming(&subject.name(), error))?;
        let edits = subject.path().map(|_| subject.companion(EDITS_ENDING)).filter(|path| path.is_file());
        Ok(Opened::Maze(subject, edits))
    }
}

/// The window tells edits from mazes by this extension.
pub fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

fn naming(name: &str, error: Error) -> Error {
    if let Error::Read { .. } = error { error } else { Error::Unsupported(format!("{name}: {error}")) }
}

/// A copied file, a copied picture or a copied path, in that order.
fn pasted() -> Result<Origin> {
    let mut clipboard = arboard::Clipboard::new().map_err(|cause| {
        Error::Unsupported(format!("the clipboard cannot be read ({cause}); open the file instead"))
    })?;
    if let Some(path) = clipboard.get().file_list().into_iter().flatten().find(|path| path.is_file()) {
        return Ok(Origin::file(path));
    }
    let as_image = |copied: arboard::ImageData| {
        image::RgbaImage::from_raw(copied.width as u32, copied.height as u32, copied.bytes.into_owned())
    };
    if let Some(image) = clipboard.get_image().ok().and_then(as_image) {
        return Ok(Origin::Subject(Subject::new(image.into_input()?, 1, "pasted")));
    }
    let path = clipboard.get_text().ok().map(|text| PathBuf::from(text.trim())).filter(|path| path.is_file());
    let nothing =
        || Error::Unsupported("the clipboard holds no picture; copy a picture or a file first".to_owned());
    path.map(Origin::file).ok_or_else(nothing)
}

/// A photographed maze with a red and a blue dot, whose corridors are wide enough to watch the floods in.
fn sample(seed: u64) -> Result<Input> {
    let (layout, size) = match seed % 3 {
        0 => (Layout::Circular, Size::new(1500, 1400)),
        _ => (Layout::Rectangular, Size::new(1800, 1400)),
    };
    let photo = Some(Photo::default());
    Recipe { size, seed, layout, corridor: 48, wall: 8, loops: 0.02, photo, ..Recipe::default() }
        .build()?
        .image()
        .into_input()
}
