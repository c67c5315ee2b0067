//! Names for the outputs of a batch.

use std::{
    collections::{HashMap, HashSet},
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use super::Format;

/// The bytes of a stem that are kept, leaving room for the suffixes in a name of 255.
const LONGEST_STEM: usize = 210;

/// `STEM.solved.EXTENSION` in `folder` for each input, with `label` after the stem. Standard input, `-`, has the stem `stdin`.
///
/// Where that name is taken by an earlier output, in any case of letters, or is one of the inputs, the stem
/// gets `-2`, `-3` and so on.
pub fn solved_names(inputs: &[PathBuf], folder: &Path, label: &str, format: Format) -> Vec<PathBuf> {
    let protected: HashSet<PathBuf> = inputs.iter().flat_map(fs::canonicalize).collect();
    let folded = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let mut taken = HashSet::new();
    let mut copies = HashMap::new();
    let name_for = |input: &PathBuf| {
        let stem = stem(input);
        let copy = copies.entry(folded(stem.as_os_str())).or_insert(0);
        loop {
            *copy += 1;
            let mut name = stem.clone().into_os_string();
            if *copy > 1 {
                name.push(format!("-{copy}"));
            }
            name.push(format!("{label}.solved.{}", format.extension()));
            let path = folder.join(&name);
            if taken.insert(folded(&name))
                && !fs::canonicalize(&path).is_ok_and(|real| protected.contains(&real))
            {
                return path;
            }
        }
    };
    inputs.iter().map(name_for).collect()
}

/// `path` with `label` before its extension, and before any `.solved`.
pub fn labelled(path: &Path, label: &str) -> PathBuf {
    let stem = path.with_extension("");
    let is_solved = stem.extension().is_some_and(|ending| ending == "solved");
    let mut name = if is_solved { stem.with_extension("") } else { stem }.into_os_string();
    name.push(label);
    name.push(if is_solved { ".solved" } else { "" });
    PathBuf::from(name).with_added_extension(path.extension().unwrap_or_default())
}

fn stem(input: &Path) -> PathBuf {
    match input.file_stem() {
        Some(stem) if stem.len() > LONGEST_STEM => {
            let stem = stem.to_string_lossy();
            stem[..stem.floor_char_boundary(LONGEST_STEM)].into()
        }
        Some(stem) if input != Path::new("-") => stem.into(),
        _ => "stdin".into(),
    }
}
