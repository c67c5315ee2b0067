//! The searches against a plain one that knows only the board's own rules.

use std::collections::HashSet;

use super::{Board, game::Game, rules::Position, samples};
use crate::{
    Direction, Error, Point, Size, Watch,
    backend::Backend,
    gpu::Gpu,
    solver::Solver,
    strategy::{Algorithm, Strategy},
};

/// Breadth-first over the robots' points, with no tables, no bound and no interchanging of helpers.
pub(super) fn fewest_moves(board: &Board) -> Option<usize> {
    let mut level = vec![board.robots().to_vec()];
    let mut seen: HashSet<Vec<Point>> = level.iter().cloned().collect();
    for depth in 0.. {
        if level.is_empty() || level.iter().any(|robots| robots[0] == board.goal()) {
            return (!level.is_empty()).then_some(depth);
        }
        for robots in std::mem::take(&mut level) {
            for step in board.moves(&robots) {
                let mut next = robots.clone();
                next[step.robot] = step.to;
                if seen.insert(next.clone()) {
                    level.push(next);
                }
            }
        }
    }
    None
}

/// One to four robots among scattered walls and blocks. Many robots get a small board, for the plain search's sake.
pub(super) fn scattered(seed: u64) -> Board {
    let mut random = fastrand::Rng::with_seed(seed);
    loop {
        let robots = random.usize(1..=4);
        let most_cells = [256, 256, 36, 18][robots - 1];
        let mut side = || if random.u8(..4) == 0 { 16 } else { random.u32(1..=16) };
        let size = Size::new(side(), side());
        if size.area() > most_cells {
            continue;
        }
        let rarity = random.u32(4..40);
        let mut walls = || {
            if random.u32(..2 * rarity) == 0 {
                15
            } else {
                (0..4).map(|bit| u8::from(random.u32(..rarity) == 0) << bit).sum()
            }
        };
        let walls = (0..size.area()).map(|_| walls()).collect();
        let mut cell = || Point::new(random.u32(..size.width), random.u32(..size.height));
        if let Ok(board) = Board::new(size, walls, (0..robots).map(|_| cell()).collect(), cell()) {
            return board;
        }
    }
}

/// As [`scattered`], with each number of robots equally often.
pub(super) fn varied(count: usize) -> impl Iterator<Item = Board> {
    let with = move |robots| {
        (0..).map(scattered).filter(move |board| board.robots().len() == robots).take(count / 4)
    };
    (1..=4).flat_map(with)
}

#[test]
fn every_strategy_agrees_with_the_plain_search() {
    let (solver, mut unsolvable, mut deepest) = (Solver::new(Backend::Cpu), 0, 0);
    for board in varied(240) {
        let fewest = fewest_moves(&board);
        unsolvable += usize::from(fewest.is_none());
        deepest = deepest.max(fewest.unwrap_or(0));
        for algorithm in Strategy::ALL.map(Algorithm::Textbook).into_iter().chain([Algorithm::Fast]) {
            let answer = solver.robots(&board, algorithm, None).unwrap();
            let shortest = answer.effort.is_none_or(|effort| effort.shortest);
            assert!(shortest || algorithm == Algorithm::Textbook(Strategy::DepthFirst));
            assert_eq!(answer.moves.is_some(), fewest.is_some(), "{algorithm}\n{board}");
            assert!(!shortest || answer.moves.as_ref().map(Vec::len) == fewest, "{algorithm}\n{board}");
            assert!(answer.moves.is_none_or(|moves| board.is_solved_by(&moves)), "{algorithm}\n{board}");
        }
    }
    assert!((30..200).contains(&unsolvable) && deepest >= 15, "{unsolvable} unsolvable, {deepest} moves");
}

#[test]
fn both_backends_give_the_same_moves() {
    let (cpu, gpu) = (Solver::new(Backend::Cpu), Solver::on_gpu(Backend::Gpu, Gpu::for_tests()));
    for board in varied(120).chain((0..8).map(Board::random)) {
        let [expected, found] =
            [&cpu, &gpu].map(|solver| solver.robots(&board, Algorithm::Fast, None).unwrap());
        assert_eq!(found.moves, expected.moves, "\n{board}");
        assert_eq!(
            (found.backend, found.counters.generations),
            (Backend::Gpu, expected.counters.generations)
        );
        assert!(found.counters.dispatches >= found.counters.generations);
    }
}

#[test]
fn the_flood_agrees_with_pruned_breadth_first_on_full_boards() {
    let solver = Solver::new(Backend::Cpu);
    for board in (100..130).map(Board::random) {
        let moves = |algorithm| solver.robots(&board, algorithm, None).unwrap().moves.unwrap().len();
        assert_eq!(
            moves(Algorithm::Fast),
            moves(Algorithm::Textbook(Strategy::PrunedBreadthFirst)),
            "\n{board}"
        );
    }
}

#[test]
fn the_bound_never_exceeds_the_moves_left_and_is_exact_for_one_robot_that_gets_there() {
    for board in varied(400) {
        let game = Game::new(&board);
        let Some(fewest) = fewest_moves(&board) else { continue };
        let bound = game.bound.of(Position::of(board.robots()));
        assert!(bound.is_some_and(|bound| bound <= fewest), "{bound:?} for {fewest}\n{board}");
        assert!(board.robots().len() > 1 || bound == Some(fewest), "\n{board}");
    }
}

#[test]
fn the_samples_need_the_moves_that_they_claim() {
    for sample in samples() {
        let answer = Solver::new(Backend::Cpu).robots(&sample.board, Algorithm::Fast, None).unwrap();
        assert_eq!(answer.moves.unwrap().len(), sample.fewest_moves as usize);
    }
}

#[test]
fn a_drawing_reads_back_and_no_damage_to_it_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    for board in varied(200) {
        let drawing = board.to_string();
        let read = Board::parse(drawing.as_bytes()).unwrap();
        assert_eq!(
            (read.to_string(), read.robots(), read.goal()),
            (drawing.clone(), board.robots(), board.goal())
        );
        for intact in [drawing.into_bytes(), serde_json::to_vec(&board).unwrap()] {
            for _ in 0..20 {
                let (mut damaged, at) = (intact.clone(), random.usize(..intact.len()));
                let end = intact.len().min(at + random.usize(..3));
                damaged.splice(at..end, random.choice(*b"+-|#*AD19,[ \t\n\xff"));
                assert!(Board::parse(&damaged).map_or(true, |board| board.size().contains(board.goal())));
            }
        }
    }
}

#[test]
fn the_replay_refuses_a_stop_in_the_open_and_a_miss() {
    let board = Board::parse(b"+-+-+-+\n|A * B|\n+-+-+-+").unwrap();
    let east = |to| super::Move {
        robot: 0,
        direction: Direction::East,
        from: Point::new(0, 0),
        to: Point::new(to, 0),
    };
    assert!(board.is_solved_by(&[east(1)]));
    assert!(!board.is_solved_by(&[east(2)]) && !board.is_solved_by(&[]));
    assert!(!board.with_pieces(vec![Point::new(0, 0)], board.goal()).unwrap().is_solved_by(&[east(1)]));
}

#[test]
fn a_listener_can_cancel_either_backend_mid_search() {
    for solver in [Solver::new(Backend::Cpu), Solver::on_gpu(Backend::Gpu, Gpu::for_tests())] {
        let slot = std::sync::Arc::new(std::sync::OnceLock::<Watch>::new());
        let listener = slot.clone();
        let watch = slot.get_or_init(|| {
            Watch::new(move |progress| {
                listener.get().filter(|_| progress.done == 5).map_or((), Watch::cancel)
            })
        });
        let deep = samples().pop().unwrap().board;
        assert!(matches!(
            solver.watched(watch.clone()).robots(&deep, Algorithm::Fast, None),
            Err(Error::Cancelled)
        ));
    }
}

#[test]
fn a_device_lost_mid_search_is_an_error_on_gpu_and_no_harm_on_auto() {
    let sample = samples().pop().unwrap();
    for backend in [Backend::Gpu, Backend::Auto] {
        let gpu = Gpu::start_plain();
        let device = gpu.device.clone();
        let watch = Watch::new(move |progress| {
            if progress.done == 5 {
                device.destroy();
            }
        });
        match Solver::on_gpu(backend, gpu).watched(watch).robots(&sample.board, Algorithm::Fast, None) {
            Ok(answer) => {
                assert_eq!((backend, answer.backend), (Backend::Auto, Backend::Cpu));
                assert_eq!(answer.moves.unwrap().len(), sample.fewest_moves as usize);
            }
            Err(error) => assert!(backend == Backend::Gpu && matches!(error, Error::Gpu(_)), "{error}"),
        }
    }
}
