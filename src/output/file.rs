//! Writing a file whole or not at all, and never over an input.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::NamedTempFile;

use crate::{Error, Result};

/// As many links as Linux follows before it reports a loop.
const MOST_LINKS: usize = 40;

/// The temporary files that are being written now.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Where an output's bytes go.
pub type Sink<'a> = dyn Write + Send + 'a;

/// Writes `path` whole or not at all: what `write` produces replaces the file only once it is complete.
///
/// A symbolic link is written through, an existing file keeps its permissions, and a pipe or device is
/// written in place. An [`Error`] that `write` wraps with [`io::Error::other`] comes back as itself.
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
        Destination::File(target) => tempfile::tempfile_in(folder_of(&target)).map(drop),
    });
    probed.map_err(|cause| write_error(path, cause))
}

/// Removes the temporary files of unfinished outputs and ends the process. For a Ctrl-C handler.
pub fn abandon_and_exit(status: i32) -> ! {
    // The lock is held to the end, so no further draft begins.
    let drafts = drafts();
    for draft in drafts.iter() {
        let _ = fs::remove_file(draft);
    }
    std::process::exit(status)
}

pub(super) fn refuse_inputs(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    let Some(output) = identity(path) else { return Ok(()) };
    match inputs.iter().map(AsRef::as_ref).find(|input| identity(input).as_ref() == Some(&output)) {
        Some(input) => Err(Error::InvalidOption(format!(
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

pub(super) fn write_error(path: &Path, cause: io::Error) -> Error {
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
            Ok(_) => drop(OpenOptions::new().append(true).open(path)?),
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
    let draft = begin_draft(folder_of(target))?;
    let name = draft.path().to_owned();
    let finished = keep_permissions(target, draft.as_file())
        .and_then(|()| fill(draft.as_file(), write))
        .and_then(|()| draft.persist(target).map(drop).map_err(|failure| failure.error));
    drafts().retain(|other| *other != name);
    finished
}

fn begin_draft(folder: &Path) -> io::Result<NamedTempFile> {
    let mut drafts = drafts();
    let draft =
        tempfile::Builder::new().prefix(".mazeflood-").make_in(folder, |name| File::create_new(name))?;
    drafts.push(draft.path().to_owned());
    Ok(draft)
}

fn keep_permissions(target: &Path, draft: &File) -> io::Result<()> {
    fs::metadata(target).map_or(Ok(()), |old| draft.set_permissions(old.permissions()))
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}
