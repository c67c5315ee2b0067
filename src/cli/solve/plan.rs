//! From arguments to tasks. Everything that can be refused without reading a maze is refused here.

use std::{
    collections::HashSet,
    fs,
    path::{self, Path, PathBuf},
};

use mazeflood::{
    Error, Result, input,
    output::{Format, check_destination, is_stream, solved_names},
};

use super::Args;

/// One input, and the files to write for it.
pub(super) struct Task {
    pub input: PathBuf,
    /// Why the input, a folder, gave no files.
    pub fault: Option<Error>,
    pub outputs: Vec<(PathBuf, Format)>,
}

/// `-` is standard input, or standard output.
pub(super) fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

pub(super) fn tasks(args: &Args) -> Result<Vec<Task>> {
    args.map.check(&args.maze, args.all)?;
    let mut tasks: Vec<Task> = args.inputs.iter().flat_map(|input| expand(input)).collect();
    let inputs = tasks.iter().map(|task| &task.input).chain(&args.maze.edits).chain(&args.map.scenarios);
    let inputs: Vec<PathBuf> = inputs.cloned().collect();
    if tasks.len() > 1 && (args.named_outputs().next().is_some() || args.map.scenarios.is_some()) {
        return Err(Error::invalid_option(format!(
            "-o, --explain, --heat-map, --save-grid and --scenarios take one input, and there are {}; for a batch, use --out-dir DIR or --json",
            tasks.len()
        )));
    }
    check_named_outputs(args, &inputs)?;
    for output in &args.output {
        tasks[0].outputs.push((output.clone(), format_of(output, args.format)?));
    }

    let default_folder = (args.names_no_result() && args.map.scenarios.is_none()).then_some(Path::new(""));
    if let Some(folder) = args.out_dir.as_deref().or(default_folder) {
        fs::create_dir_all(folder).map_err(|source| Error::Write { path: folder.to_owned(), source })?;
        let format = args.format.unwrap_or(Format::Png);
        let page = args.maze.page.filter(|&page| page > 1 && !args.all);
        let label = page.map(|page| format!(".page-{page}")).unwrap_or_default();
        for (task, name) in tasks.iter_mut().zip(solved_names(&inputs, folder, &label, format)) {
            task.outputs.push((name, format));
        }
    }
    Ok(tasks)
}

/// A folder stands for the mazes in it.
fn expand(path: &Path) -> Vec<Task> {
    let task = |input, fault| Task { input, fault, outputs: Vec::new() };
    if is_dash(path) || !path.is_dir() {
        return vec![task(path.to_owned(), None)];
    }
    let fault = match input::in_folder(path) {
        Ok(files) if !files.is_empty() => return files.into_iter().map(|file| task(file, None)).collect(),
        Ok(_) => Error::Unsupported(
            "this folder holds no pictures or grid files; folders in it are not searched".into(),
        ),
        Err(fault) => fault,
    };
    vec![task(path.to_owned(), Some(fault))]
}

fn check_named_outputs(args: &Args, inputs: &[PathBuf]) -> Result<()> {
    for picture in args.explain.iter().chain(&args.heat_map) {
        Format::of_still(picture)?;
    }
    if args.json && args.output.iter().any(|output| is_dash(output)) {
        return Err(Error::invalid_option("--json and -o - both need standard output; send one to a file"));
    }
    if args.save_grid.as_deref().is_some_and(is_dash) {
        return Err(Error::invalid_option("--save-grid needs the name of a file or a pipe"));
    }
    let mut seen = HashSet::new();
    for output in args.named_outputs() {
        if !seen.insert(resolved(output)) {
            return Err(Error::invalid_option(format!(
                "{} is named as two outputs; give each its own",
                output.display()
            )));
        }
        if !is_dash(output) {
            check_destination(output, inputs)?;
        }
    }
    Ok(())
}

/// One spelling of a path whose file need not exist.
fn resolved(path: &Path) -> PathBuf {
    let in_real_folder =
        || Some(path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}

fn format_of(output: &Path, chosen: Option<Format>) -> Result<Format> {
    let for_a_stream = || (is_dash(output) || is_stream(output)).then_some(Format::Png);
    Format::of(output).or_else(|unknown| chosen.or_else(for_a_stream).ok_or(unknown))
}
