//! No grid file panics, and saving one as Windows does changes nothing.
#![no_main]

use std::sync::Once;

use mazeflood::{Backend, Grid, Input, Options, Solver};

/// The cells, and the steps or the refusal of the search.
fn outcome(bytes: &[u8]) -> Option<(Grid, Option<Option<u64>>)> {
    let (solver, options) = (Solver::new(Backend::Cpu), Options::default());
    let maze = solver.read(Input::from_bytes(bytes.to_vec(), 1).ok()?, &options.settings).ok()?;
    // These ends may choose another number or terrain as the floor.
    let corner = Options { start: Some([0, 0].into()), finish: Some([1, 0].into()), ..options };
    assert!(!matches!(solver.route(&maze, &corner), Err(mazeflood::Error::Internal(_))));
    Some((maze.open_cells().clone(), solver.route(&maze, &options).ok().map(|solution| solution.steps())))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static IMAGE: Once = Once::new();
    IMAGE.call_once(|| std::fs::write("map.pgm", b"P5 3 2 255\n\xfe\x00\xcd\xfe\xfe\xfe").unwrap());
    // A ROS map names a file. Without these characters, that file is in the fuzzer's own folder.
    if bytes.iter().any(|byte| b"/\\".contains(byte)) {
        return;
    }
    let plain = outcome(bytes);
    let is_text = bytes.iter().all(|byte| matches!(byte, b'\n' | b'\t' | b' '..=b'~'));
    // PNM pictures and .maz files may look like text.
    let is_grid = is_text && !bytes.starts_with(b"P") && ![256, 1024].contains(&bytes.len());
    if plain.is_some() && is_grid {
        let windows = format!("\u{feff}{}\r\n\r\n", String::from_utf8_lossy(bytes).replace('\n', "\r\n"));
        assert_eq!(outcome(windows.as_bytes()), plain);
    }
});
