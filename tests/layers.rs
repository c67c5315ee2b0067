//! Each module imports only from those before it, and every shader translates for every graphics API.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use naga::{back, valid};

/// From the bottom up. `docs/architecture.md` groups them into layers.
const ORDER: &str = "grid doubt error coordinates watch file gpu shape backend input net vision automaton search route structure strategy \
                     robots solver generate edits output browser bench viewer";

fn files_in(path: &Path) -> Vec<PathBuf> {
    fs::read_dir(path).map_or(vec![path.to_owned()], |entries| {
        entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect()
    })
}

fn first_name(path: &str) -> &str {
    path.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

/// The first name of each path in `crate::name` or `crate::{one::two, three}`, given what follows `crate::`.
fn first_names(tree: &str) -> Vec<&str> {
    let (mut names, mut depth) = (vec![first_name(tree)], 0);
    for (at, letter) in tree.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        match (depth, letter) {
            (0, _) => break,
            (1, '{' | ',') => names.push(first_name(&tree[at + 1..])),
            _ => {}
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// The modules that `source` uses outside its comments and tests. `homes` has those of the names in the crate's root.
fn imports(source: &str, homes: &BTreeMap<&str, &str>) -> Vec<String> {
    let lines = source.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code = String::from_iter(lines.map(|line| line.split("//").next().unwrap()));
    let names = code.split("crate::").skip(1).flat_map(first_names);
    names.map(|name| homes.get(name).unwrap_or(&name).to_string()).collect()
}

#[test]
fn no_import_points_up() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (root, mut homes) = (fs::read_to_string(src.join("lib.rs")).unwrap(), BTreeMap::new());
    for (home, names) in root.lines().filter_map(|line| line.strip_prefix("pub use ")?.split_once("::")) {
        homes.extend(first_names(names).into_iter().map(|name| (name, home)));
    }
    assert_eq!(imports("use crate::{Maze, grid::{Point, Size}}; // crate::gpu", &homes), ["solver", "grid"]);

    let rank = |module: &str| {
        ORDER.split(' ').position(|known| known == module).unwrap_or_else(|| panic!("{module} has no layer"))
    };
    for file in files_in(&src) {
        let path = file.strip_prefix(&src).unwrap().to_str().unwrap();
        let module = first_name(path);
        if path.ends_with(".rs") && !path.contains("tests") && !["lib", "main", "cli"].contains(&module) {
            for used in imports(&fs::read_to_string(&file).unwrap().replace('\r', ""), &homes) {
                assert!(rank(&used) <= rank(module), "{path} imports {used}");
            }
        }
    }
}

#[test]
fn every_shader_translates_to_hlsl_msl_and_spirv() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let shader = |name: &str| root.join("shaders").join(format!("{name}.wgsl"));
    let mut unused = files_in(&root.join("shaders"));
    let sources = files_in(&root.join("src")).into_iter().filter_map(|file| fs::read_to_string(file).ok());
    for source in sources {
        for call in source
            .split_whitespace()
            .collect::<String>()
            .split("Kernel=kernel!(")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
        {
            let parts = Vec::from_iter(call.split('"').skip(1).step_by(2).chain(["gpu/prelude"]).map(shader));
            unused.retain(|file| !parts.contains(file));
            let wgsl = String::from_iter(parts.iter().map(|part| fs::read_to_string(part).unwrap()));
            assert!(
                !wgsl.contains("(num_workgroups)"),
                "{call}: on DirectX only the entry point can read it"
            );
            translate(&wgsl).unwrap_or_else(|fault| panic!("{call}: {fault:?}"));
        }
    }
    assert_eq!(unused, [] as [PathBuf; 0]);
}

fn translate(wgsl: &str) -> Result<(), Box<dyn std::error::Error>> {
    let module = naga::front::wgsl::parse_str(wgsl)?;
    let info = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty())
        .validate(&module)?;
    back::spv::write_vec(&module, &info, &Default::default(), None)?;
    let metal = back::msl::Options { lang_version: (2, 4), ..Default::default() };
    for entry in back::msl::write_string(&module, &info, &metal, &Default::default())?.1.entry_point_names {
        entry?;
    }
    let (mut hlsl, options, pipeline) = (String::new(), Default::default(), Default::default());
    for entry in
        back::hlsl::Writer::new(&mut hlsl, &options, &pipeline).write(&module, &info, None)?.entry_point_names
    {
        entry?;
    }
    Ok(())
}

#[test]
fn the_librarys_messages_name_no_flag() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let is_the_programs =
        |file: &PathBuf| ["cli", "bench"].iter().any(|part| file.starts_with(src.join(part)));
    for file in files_in(&src)
        .into_iter()
        .filter(|file| !is_the_programs(file) && !file.parent().unwrap().ends_with("tests"))
    {
        let source = fs::read_to_string(&file).unwrap_or_default();
        for line in
            source.lines().filter(|line| !line.trim_start().starts_with("//") && !line.contains("qpdf"))
        {
            let is_flag =
                |word: &str| word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_lowercase));
            assert!(!line.split(' ').any(is_flag), "{}: {line}", file.display());
        }
    }
}
