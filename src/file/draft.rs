//! An output before it is complete.
//!
//! On Linux a draft has no name, so nothing is left however the process ends. Elsewhere, and on file systems
//! that cannot do that, it is a hidden file that a Ctrl-C handler can remove.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::{Builder, TempPath};

use super::folder_of;

const PREFIX: &str = ".mazeflood-";

struct Named {
    paths: Vec<PathBuf>,
    before_first: Option<fn()>,
}

fn named() -> MutexGuard<'static, Named> {
    static NAMED: Mutex<Named> = Mutex::new(Named { paths: Vec::new(), before_first: None });
    NAMED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has `hook` called before the first draft that a signal could leave behind.
pub fn before_named_drafts(hook: fn()) {
    named().before_first = Some(hook);
}

/// Removes every unfinished output. No other begins while the result is held.
#[must_use]
pub fn abandon_drafts() -> impl Sized {
    let named = named();
    for path in &named.paths {
        let _ = fs::remove_file(path);
    }
    named
}

/// A file that vanishes unless it is published.
pub(super) struct Draft {
    file: File,
    name: Option<TempPath>,
}

impl Draft {
    pub fn new(folder: &Path) -> io::Result<Self> {
        unnamed::create(folder).map(|file| Self { file, name: None }).or_else(|_| Self::named(folder))
    }

    fn named(folder: &Path) -> io::Result<Self> {
        let mut named = named();
        if let Some(hook) = named.before_first.take() {
            hook();
        }
        let (file, name) =
            Builder::new().prefix(PREFIX).make_in(folder, |name| File::create_new(name))?.into_parts();
        named.paths.retain(|earlier| earlier.exists());
        named.paths.push(name.to_path_buf());
        Ok(Self { file, name: Some(name) })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Makes the draft `target`, in one step.
    pub fn publish(self, target: &Path) -> io::Result<()> {
        let link = |name: &Path| unnamed::link(&self.file, name);
        let name = match self.name {
            Some(name) => name,
            None if link(target).is_ok() => return Ok(()),
            // A link cannot replace a file, and a rename can.
            None => Builder::new().prefix(PREFIX).make_in(folder_of(target), link)?.into_temp_path(),
        };
        name.persist(target).map_err(|failure| failure.error)
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::{fs::File, io, os::fd::AsRawFd, path::Path};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    /// The only place from which a file without a name can be linked.
    const DESCRIPTORS: &str = "/proc/self/fd";

    pub fn create(folder: &Path) -> io::Result<File> {
        Path::new(DESCRIPTORS).metadata()?;
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        Ok(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666))?.into())
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        let source = format!("{DESCRIPTORS}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, source, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::{fs::File, io, path::Path};

    pub fn create(_folder: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_named_draft_is_listed_for_removal_and_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let (target, files) = (folder.path().join("out"), || fs::read_dir(folder.path()).unwrap().count());
        let abandoned = Draft::named(folder.path()).unwrap();
        assert!(named().paths.iter().any(|path| path.starts_with(folder.path())));
        drop(abandoned);
        assert_eq!(files(), 0);

        let draft = Draft::named(folder.path()).unwrap();
        draft.file().write_all(b"whole").unwrap();
        draft.publish(&target).unwrap();
        assert_eq!((files(), fs::read(target).unwrap()), (1, b"whole".to_vec()));
    }
}
