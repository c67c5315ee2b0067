//! Writing a file whole or not at all, and never over an input.

mod draft;

#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::{
    fs::{self, File, OpenOptions},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use draft::Draft;
pub use draft::{abandon_drafts, before_named_drafts};

use crate::{Error, Result};

/// As many links as Linux follows before it reports a loop.
const MOST_LINKS: usize = 40;

/// Where an output's bytes go.
pub type Sink<'a> = dyn Write + Send + 'a;

/// Writes `path` whole or not at all: what `write` produces replaces the file only once it is complete.
///
/// A symbolic link is written through, an existing file keeps its permissions, and a pipe or device is
/// written in place. An [`Error`] that `write` wraps with `io::Error::other` comes back as itself.
pub fn write_file(path: &Path, write: impl FnOnce(&mut Sink) -> io::Result<()>) -> Result<()> {
    let written = Destination::of(path).and_then(|destination| match destination {
        Destination::Stream => fill(&OpenOptions::new().append(true).open(path)?, write),
        Destination::File(target) => replace(&target, write),
    });
    written.map_err(|cause| write_error(path, cause))
}

/// Fails now if [`write_file`] could not create or replace `path`, or if that is one of `inputs` under any
/// name. The input `-` is standard input.
pub fn check_destination(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    refuse_inputs(path, inputs)?;
    let probed = Destination::of(path).and_then(|destination| match destination {
        Destination::Stream => Ok(()),
        Destination::File(target) => Draft::new(folder_of(&target)).map(drop),
    });
    probed.map_err(|cause| write_error(path, cause))
}

/// Whether `path` is a pipe, a device or an open descriptor, which is written in place.
pub fn is_stream(path: &Path) -> bool {
    matches!(Destination::of(path), Ok(Destination::Stream))
}

/// Fails if `path` is one of `inputs` under any name.
pub fn refuse_inputs(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    let Some(output) = identity(path) else { return Ok(()) };
    match inputs.iter().map(AsRef::as_ref).find(|input| identity(input).as_ref() == Some(&output)) {
        Some(input) => Err(Error::invalid_option(format!(
            "writing {} would replace the input {}; choose another name for the output",
            path.display(),
            input.display()
        ))),
        None => Ok(()),
    }
}

/// What a regular file is under all of its names. Pipes have none, since opening one would block.
fn identity(path: &Path) -> Option<same_file::Handle> {
    if path == Path::new("-") {
        return same_file::Handle::stdin().ok();
    }
    path.is_file().then(|| same_file::Handle::from_path(path).ok())?
}

/// The failure to write `path`, or the [`Error`] that `cause` wraps.
pub fn write_error(path: &Path, cause: io::Error) -> Error {
    cause.downcast().unwrap_or_else(|source| Error::Write { path: path.to_owned(), source })
}

enum Destination {
    /// A pipe, a device or an open descriptor, which cannot be replaced.
    Stream,
    /// The regular file, existing or not, at the end of any links.
    File(PathBuf),
}

impl Destination {
    fn of(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => return Ok(Self::Stream),
            // Renaming over a file would get round its write protection.
            Ok(_) => _ = OpenOptions::new().append(true).open(path)?,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            Err(cause) => return Err(cause),
        }
        let mut target = path.to_owned();
        for _ in 0..MOST_LINKS {
            if target.starts_with("/dev/fd") || target.starts_with("/proc") {
                return Ok(Self::Stream);
            }
            let Ok(next) = fs::read_link(&target) else { break };
            target = folder_of(&target).join(next);
        }
        Ok(Self::File(target))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn fill(file: &File, write: impl FnOnce(&mut Sink) -> io::Result<()>) -> io::Result<()> {
    let mut buffered = BufWriter::with_capacity(1 << 16, file);
    write(&mut buffered)?;
    buffered.flush()
}

fn replace(target: &Path, write: impl FnOnce(&mut Sink) -> io::Result<()>) -> io::Result<()> {
    let draft = Draft::new(folder_of(target))?;
    if let Ok(old) = fs::metadata(target) {
        // Only root may keep another's ownership, and some file systems have no permissions to keep.
        #[cfg(unix)]
        let _ = std::os::unix::fs::fchown(draft.file(), Some(old.uid()), Some(old.gid()));
        let _ = draft.file().set_permissions(old.permissions());
    }
    fill(draft.file(), write)?;
    draft.publish(target)
}
