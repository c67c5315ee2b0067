//! The searches against a plain one that knows only the board's own rules.

use rustc_hash::FxHashSet;

use super::{Board, Colour, GoalRobot, Setup, game::Game, samples};
use crate::{
    Direction, Error, Point, Size, Watch,
    backend::Backend,
    gpu::Gpu,
    solver::Solver,
    strategy::{Algorithm, Problem, Strategy},
};

/// Breadth-first over the robots' points and the axes that each has moved along, with no tables, no bound
/// and no interchanging of helpers.
pub(super) fn fewest_moves(board: &Board) -> Option<usize> {
    let owns_the_goal = |robot: usize| {
        board.goal_robot() == GoalRobot::Any || board.goal_robot() == GoalRobot::Only(board.colours()[robot])
    };
    let has_won = |(robots, axes): &(Vec<Point>, [[bool; 2]; 5])| {
        (0..robots.len()).any(|robot| {
            owns_the_goal(robot)
                && robots[robot] == board.goal()
                && (!board.must_turn() || axes[robot] == [true; 2])
        })
    };
    let mut level = vec![(board.robots().to_vec(), [[false; 2]; 5])];
    let mut seen: FxHashSet<_> = level.iter().cloned().collect();
    for depth in 0.. {
        if level.is_empty() || level.iter().any(has_won) {
            return (!level.is_empty()).then_some(depth);
        }
        for state in std::mem::take(&mut level) {
            for step in board.moves(&state.0) {
                let mut next = state.clone();
                next.0[step.robot] = step.to;
                next.1[step.robot][usize::from(step.from.x == step.to.x)] =
                    board.must_turn() && owns_the_goal(step.robot);
                if seen.insert(next.clone()) {
                    level.push(next);
                }
            }
        }
    }
    None
}

pub(super) fn five(seed: u64) -> Board {
    Setup::random(seed, 5).unwrap().board().unwrap()
}

/// Robots among scattered walls and blocks. Many robots get a small board, for the plain search's sake.
fn scattered(seed: u64, robots: usize) -> Board {
    let mut random = fastrand::Rng::with_seed(seed);
    loop {
        let most_cells = [256, 256, 36, 18, 12][robots - 1];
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

/// Each number of robots with each pair of rules in turn, and the colours shuffled. A robot that must turn
/// mostly has the goal in its row or column, where the rule matters.
pub(super) fn varied(count: u64) -> impl Iterator<Item = Board> {
    (0..count).map(|seed| {
        let (board, mut random) = (scattered(seed, 1 + seed as usize % 5), fastrand::Rng::with_seed(!seed));
        let (mut setup, mut colours) = (Setup::from(board.clone()), Colour::ALL);
        random.shuffle(&mut colours);
        setup.robots = colours.into_iter().zip(board.robots().to_vec()).collect();
        let (colour, cell) = random.choice(setup.robots.clone()).unwrap();
        setup.goal_robot = Some(if seed / 5 % 2 == 0 { GoalRobot::Only(colour) } else { GoalRobot::Any });
        setup.must_turn = seed / 10 % 2 == 1;
        let in_line =
            [Point::new(cell.x, board.goal().y), Point::new(board.goal().x, cell.y), cell, board.goal()];
        if setup.must_turn {
            setup.goal = random.choice(in_line).filter(|&goal| !board.is_blocked(goal)).or(setup.goal);
        }
        setup.board().unwrap()
    })
}

#[test]
fn every_strategy_and_both_backends_agree_with_the_plain_search() {
    let (cpu, gpu) = (Solver::new(Backend::Cpu), Solver::on_gpu(Backend::Gpu, Gpu::for_tests()));
    let textbook = Strategy::ALL.map(|strategy| (&cpu, Algorithm::Textbook(strategy)));
    let (mut unsolvable, mut deepest, mut longer_for_turning, mut shorter_for_any) = (0, 0, 0, 0);
    for board in varied(500) {
        let fewest = fewest_moves(&board);
        unsolvable += usize::from(fewest.is_none());
        deepest = deepest.max(fewest.unwrap_or(0));
        for (solver, algorithm) in
            textbook.into_iter().chain([(&cpu, Algorithm::Fast), (&gpu, Algorithm::Fast)])
        {
            let answer = solver.robots(&board, algorithm, None).unwrap();
            let shortest = answer.effort.is_none_or(|effort| effort.shortest);
            assert!(shortest || algorithm == Algorithm::Textbook(Strategy::DepthFirst));
            assert_eq!(answer.moves.is_some(), fewest.is_some(), "{algorithm}\n{board}");
            assert!(!shortest || answer.moves.as_ref().map(Vec::len) == fewest, "{algorithm}\n{board}");
            assert!(answer.moves.is_none_or(|moves| board.is_solved_by(&moves)), "{algorithm}\n{board}");
        }
        let differs =
            |other: Board| usize::from(fewest.is_some() && other != board && fewest_moves(&other) != fewest);
        longer_for_turning += differs(Board { must_turn: false, ..board.clone() });
        if board.goal_robot() == GoalRobot::Any {
            shorter_for_any +=
                differs(Board { goal_robot: GoalRobot::Only(board.colours()[0]), ..board.clone() });
        }
    }
    assert!((50..300).contains(&unsolvable) && deepest >= 15, "{unsolvable} unsolvable, {deepest} moves");
    assert!(longer_for_turning >= 40 && shorter_for_any >= 40, "{longer_for_turning}, {shorter_for_any}");
}

#[test]
fn both_backends_give_the_same_moves() {
    let (cpu, gpu) = (Solver::new(Backend::Cpu), Solver::on_gpu(Backend::Gpu, Gpu::for_tests()));
    for board in varied(120).chain((0..8).map(Board::random)).chain((0..4).map(five)) {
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
    // The robot's own cell as the goal makes it owe both axes.
    let round_trip = |board: Board| Board { goal: board.robots()[0], must_turn: true, ..board };
    let for_any = |board: Board| Board { goal_robot: GoalRobot::Any, ..board };
    let fives = (0..12).map(five).map(for_any).chain((0..4).map(five));
    let round_trips = (0..4).map(Board::random).map(|board| {
        round_trip(
            board
                .with_pieces(vec![board.goal(), board.robots()[0], board.robots()[1]], board.goal())
                .unwrap(),
        )
    });
    for board in (100..130).map(Board::random).chain(fives).chain(round_trips) {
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
    for board in varied(400).filter(|board| !board.must_turn()) {
        let game = Game::new(&board);
        let Some(fewest) = fewest_moves(&board) else { continue };
        let bound = game.lower_bound(game.start()).map(|moves| moves as usize);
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

fn listed(board: &Board) -> String {
    let mut list = format!("size {}\ngoal {} {}\n", board.size(), board.goal(), board.goal_robot());
    list += if board.must_turn() { "must-turn\n" } else { "" };
    list.extend(board.colours().iter().zip(board.robots()).map(|(colour, cell)| format!("{colour} {cell} ")));
    for cell in board.layout().cells() {
        let sides =
            [Direction::North, Direction::West].into_iter().filter(|&side| board.has_wall(cell, side));
        list.extend(sides.map(|side| format!("\n{side:?} {cell}")));
        list.extend(board.is_blocked(cell).then(|| format!("\nblock {cell}")));
    }
    list
}

#[test]
fn every_format_reads_back_and_no_damage_to_it_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    // As a list, a board of that size has a centrepiece.
    for board in varied(200).filter(|board| board.size() != Size::new(16, 16)).chain([five(0)]) {
        let drawing = board.to_string();
        let read = Board::parse(drawing.as_bytes()).unwrap();
        let mut expected = Setup::from(board.clone());
        expected.robots.sort_by_key(|&(colour, _)| colour);
        assert_eq!(Setup { walls: expected.walls.clone(), ..read.clone().into() }, expected);
        assert_eq!(read.to_string(), drawing);
        let (json, list) = (serde_json::to_vec(&board).unwrap(), listed(&board).into_bytes());
        assert_eq!(Board::parse(&json).unwrap(), board);
        assert_eq!(Board::parse(&list).unwrap().to_string(), drawing);
        for intact in [drawing.into_bytes(), json, list] {
            for _ in 0..20 {
                let (mut damaged, at) = (intact.clone(), random.usize(..intact.len()));
                let end = intact.len().min(at + random.usize(..3));
                damaged.splice(at..end, random.choice(*b"+-|#*AEx19,[ \t\n\xff"));
                assert!(Board::parse(&damaged).map_or(true, |board| board.size().contains(board.goal())));
            }
        }
    }
}

#[test]
fn the_replay_refuses_a_stop_in_the_open_a_miss_the_wrong_robot_and_no_turn() {
    let board = Board::parse(b"+-+-+-+\n|A * B|\n+-+-+-+").unwrap();
    let east = |to| super::Move {
        robot: 0,
        colour: Colour::Red,
        direction: Direction::East,
        from: Point::new(0, 0),
        to: Point::new(to, 0),
    };
    assert!(board.is_solved_by(&[east(1)]));
    assert!(!Board { must_turn: true, ..board.clone() }.is_solved_by(&[east(1)]));
    assert!(!Board { goal_robot: GoalRobot::Only(Colour::Blue), ..board.clone() }.is_solved_by(&[east(1)]));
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
