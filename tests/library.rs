//! The library as a caller uses it.

use std::sync::{Arc, Mutex};

use mazeflood::{
    Algorithm, Backend, Error, Grid, Input, Options, Point, Settings, Size, Solver, Stage, Watch,
    automaton::{CellState, MachineState},
    generate::Recipe,
    wgpu,
};

fn between(start: Point, finish: Point) -> Options {
    Options { start: Some(start), finish: Some(finish), ..Options::default() }
}

fn plain_device() -> (wgpu::Device, wgpu::Queue) {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()));
    pollster::block_on(adapter.expect("GPU tests need an adapter").request_device(&Default::default()))
        .unwrap()
}

#[test]
fn a_path_a_buffer_and_a_grid_give_the_same_route() {
    let made = Recipe { loops: 0.05, ..Recipe::pixels(Size::new(101, 61), 4) }.build().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.png");
    made.save(&path).unwrap();
    let (solver, options) = (Solver::default(), made.options());
    let from_grid = solver.solve(made.grid(), &options).unwrap().path();
    assert!(made.accepts(&from_grid));
    assert_eq!(solver.solve(path, &options).unwrap().path(), from_grid);
    assert_eq!(solver.solve(made.image(), &options).unwrap().path(), from_grid);
}

#[test]
fn every_backend_and_algorithm_agrees_on_a_picture_with_dots() {
    let made =
        Recipe { size: Size::new(420, 300), seed: 2, loops: 0.1, ..Recipe::default() }.build().unwrap();
    let (device, queue) = plain_device();
    let expected = mazeflood::solve(made.image()).unwrap();
    assert!(made.accepts(&expected.path()));
    for (solver, backend) in [
        (Solver::new(Backend::Cpu), Backend::Cpu),
        (Solver::with_device(Backend::Gpu, device, queue), Backend::Gpu),
    ] {
        for algorithm in [Algorithm::Fast, Algorithm::Automaton] {
            let solution = solver.solve(made.image(), &Options { algorithm, ..Options::default() }).unwrap();
            assert_eq!(solution.route(), expected.route(), "{backend:?} {algorithm:?}");
            assert_eq!(solution.backend, backend);
            assert_eq!(solution.counters.dispatches > 0, backend == Backend::Gpu);
        }
    }
}

#[test]
fn many_routes_agree_with_the_distance_field() {
    let made = Recipe { loops: 0.02, ..Recipe::pixels(Size::new(201, 201), 5) }.build().unwrap();
    let solver = Solver::default();
    let maze = solver.read(made.grid(), &Settings::default()).unwrap();
    let distances = solver.distances(&maze, made.start()).unwrap();
    let mut pairs: Vec<_> =
        (0..50).map(|index| (made.start(), Point::new(index * 4 + 1, 199 - index * 2))).collect();
    pairs.push((made.start(), Point::new(201, 1)));
    let mut solutions = solver.routes(&maze, &pairs, &Options::default());
    assert!(matches!(solutions.pop(), Some(Err(Error::PointOutside { .. }))));
    for ((_, finish), solution) in pairs.into_iter().zip(solutions) {
        assert_eq!(solution.unwrap().steps(), Some(distances.get(finish).unwrap().into()));
    }
}

#[test]
fn the_automaton_can_be_stepped_and_read() {
    let solver = Solver::default();
    let maze = solver.read(Grid::from_fn(Size::new(9, 1), |_| true), &Settings::default()).unwrap();
    let mut automaton = solver.automaton(&maze, &between(Point::new(0, 0), Point::new(8, 0))).unwrap();
    automaton.advance(3).unwrap();
    assert_eq!((automaton.state(), automaton.flips()), (MachineState::Seek, &[0, 2, 2][..]));
    let cells = automaton.cells().unwrap();
    assert_eq!((cells[2].state(), cells[2].metric()), (CellState::Start, 2));
    assert_eq!((cells[4].state(), cells[7].state()), (CellState::Empty, CellState::Finish));
    assert_eq!(automaton.route().unwrap(), None);
    automaton.advance(u64::MAX).unwrap();
    assert_eq!(automaton.route().unwrap().unwrap().steps(), 8);
}

#[test]
fn progress_is_reported_and_work_can_be_cancelled() {
    let made = Recipe::pixels(Size::new(601, 601), 6).build().unwrap();
    let stages = Arc::new(Mutex::new(Vec::new()));
    let seen = stages.clone();
    let watch = Watch::new(move |progress| seen.lock().unwrap().push(progress.stage));
    let solver = Solver::default().watched(watch.clone());
    solver.solve(made.image(), &made.options()).unwrap();
    assert!([Stage::Analyze, Stage::Search].iter().all(|stage| stages.lock().unwrap().contains(stage)));

    watch.cancel();
    assert!(matches!(solver.solve(made.image(), &made.options()), Err(Error::Cancelled)));
    assert!(solver.watched(Watch::default()).solve(made.image(), &made.options()).is_ok());
}

#[test]
fn a_callers_destroyed_device_is_an_error() {
    let made = Recipe::default().build().unwrap();
    let (device, queue) = plain_device();
    let solver = Solver::with_device(Backend::Gpu, device.clone(), queue);
    assert!(solver.solve(made.image(), &made.options()).is_ok());
    device.destroy();
    assert!(matches!(solver.solve(made.image(), &made.options()), Err(Error::Gpu(_))));
    assert!(matches!(solver.solve(made.grid(), &made.options()), Err(Error::Gpu(_))));
}

#[test]
fn errors_are_typed() {
    assert!(matches!(mazeflood::solve("no such maze.png"), Err(Error::Read { .. })));
    assert!(matches!(
        mazeflood::solve(Grid::from_fn(Size::new(5, 5), |_| true)),
        Err(Error::Endpoints { .. })
    ));
    assert!(
        Solver::default()
            .solve(Grid::new(Size::new(0, 0)), &between(Point::new(0, 0), Point::new(0, 0)))
            .is_err_and(|error| !error.to_string().contains("4294967295"))
    );
}

#[test]
fn a_micromouse_run_ends_at_the_nearest_cell_of_its_goal() {
    let text = "o---o---o---o\n| G   G   S |\no---o---o---o\n";
    let solution = mazeflood::solve(Input::from_bytes(text.into(), 1).unwrap()).unwrap();
    assert_eq!((solution.start(), solution.finish()), (Point::new(5, 1), Point::new(3, 1)));
}
