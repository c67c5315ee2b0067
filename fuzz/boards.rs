//! No board file panics, a board's drawing reads back as itself, and a small one can be searched.
#![no_main]

use mazeflood::{Algorithm, Backend, Solver, robots::Board};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(board) = Board::parse(bytes) else { return };
    let again = Board::parse(board.to_string().as_bytes()).unwrap();
    assert_eq!(
        (again.size(), again.goal_robot(), again.must_turn()),
        (board.size(), board.goal_robot(), board.must_turn())
    );
    for (colour, cell) in board.colours().iter().zip(board.robots()) {
        assert!(again.colours().iter().zip(again.robots()).any(|robot| robot == (colour, cell)));
    }
    assert_eq!(again.goal(), board.goal());
    assert_eq!(again.to_string(), board.to_string());
    if board.size().area() <= 12 {
        Solver::new(Backend::Cpu).robots(&board, Algorithm::Fast, None).unwrap();
    }
});
