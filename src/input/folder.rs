//! Which files of a folder are inputs.

use std::{
    collections::HashSet,
    ffi::OsStr,
    fs, io,
    path::{Path, PathBuf},
};

use super::{kind, source::unreadable, text};
use crate::Result;

/// The usual extensions of the files that can be read, pictures first.
pub const EXTENSIONS: &[&str] = &[
    "png", "jpg", "jpeg", "jfif", "tif", "tiff", "webp", "bmp", "gif", "pnm", "pbm", "pgm", "ppm", "pam",
    "pdf", "svg", "svgz", "map", "maz", "num", "npy", "csv", "tsv", "json", "yaml", "yml", "txt",
];
/// These say nothing about the content.
const GENERAL_EXTENSIONS: &[&str] = &["npy", "csv", "tsv", "json", "yaml", "yml", "txt"];

/// The inputs directly in `folder`, in order of name.
///
/// It leaves out hidden files, earlier results (`*.solved.*`), the images of ROS maps, and files that
/// have neither the content nor the extension of an input. A damaged picture is listed, so that
/// opening it reports the damage.
pub fn in_folder(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let folder = folder.as_ref();
    let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<io::Result<Vec<_>>>());
    let mut paths: Vec<_> = entries.map_err(unreadable(folder))?.iter().map(fs::DirEntry::path).collect();
    paths.retain(|path| looks_like_input(path));
    paths.sort();
    let maps = paths.iter().filter(|path| has_extension(path, &["yaml", "yml"]));
    let images: HashSet<_> = maps.filter_map(|map| text::ros_image(map)?.canonicalize().ok()).collect();
    paths.retain(|path| !path.canonicalize().is_ok_and(|real| images.contains(&real)));
    Ok(paths)
}

fn looks_like_input(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name.starts_with('.') || name.contains(".solved.") || !path.is_file() {
        return false;
    }
    let named = has_extension(path, EXTENSIONS);
    named && !has_extension(path, GENERAL_EXTENSIONS) || kind::is_input(path).unwrap_or(named)
}

fn has_extension(path: &Path, among: &[&str]) -> bool {
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
    among.iter().any(|known| known.eq_ignore_ascii_case(extension))
}
