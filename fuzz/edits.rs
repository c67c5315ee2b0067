//! No edits file panics, when read or when applied, and each reads back as itself.
#![no_main]

use mazeflood::{Backend, Grid, Options, Solver, edits::Edits};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(edits) = Edits::from_json(bytes) else { return };
    assert_eq!(Edits::from_json(edits.to_json().as_bytes()).unwrap(), edits);
    if (1..10_000).contains(&edits.picture.area()) {
        let room = Grid::from_fn(edits.picture, |_| true);
        let outcome = Solver::new(Backend::Cpu).solve_edited(room, &edits, &Options::default());
        assert!(!matches!(outcome, Err(mazeflood::Error::Internal(_))));
    }
});
