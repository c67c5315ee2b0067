use fastrand::Rng;

use super::{corridors::Corridors, oracle::canonical_route, rooms::Rooms, waves::Waves, *};
use crate::{
    Error, Grid, Point, Result, Size, Watch,
    gpu::Gpu,
    grid::Puzzle,
    search::moves::DeviceMaze,
    shape::{Components, Touch},
};

fn assert_canonical(
    seeds: std::ops::Range<u64>,
    longest_side: u32,
    search: impl Fn(&Puzzle, &Watch) -> Result<Found>,
) {
    let mut verdicts = [0; 2];
    for seed in seeds {
        let puzzle = samples::random(seed, longest_side);
        let expected = canonical_route(&puzzle);
        verdicts[usize::from(expected.is_some())] += 1;
        assert_eq!(search(&puzzle, &Watch::default()).unwrap().route, expected, "seed {seed}: {puzzle:?}");
    }
    assert!(verdicts[0] > 0 && verdicts[1] > 0, "the seeds should hold mazes with and without a route");
}

fn corner_to_corner(open: Grid) -> Puzzle {
    let finish = open.ones().last().unwrap();
    Puzzle::new(open, Point::default(), finish)
}

#[test]
fn the_route_is_walked_from_the_start_in_the_order_north_west_east_south() {
    let puzzle = samples::drawn("#S.. .... .... .#.. .F.#");
    let corners = [[1, 0], [1, 1], [0, 1], [0, 4], [1, 4]].map(Point::from);
    let east_first = [[1, 0], [2, 0], [2, 4], [1, 4]].map(Point::from);
    assert_ne!(canonical_route(&puzzle).unwrap().corners(), corners);
    assert_eq!(canonical_route(&puzzle).unwrap().corners(), east_first);
    assert_eq!(on_cpu(&puzzle, &Watch::default()).unwrap().route.unwrap().corners(), east_first);
    assert_eq!(
        on_gpu(&Gpu::for_tests(), &puzzle, &Watch::default()).unwrap().route.unwrap().corners(),
        east_first
    );
}

#[test]
fn the_zig_zag_has_69_cells() {
    let (puzzle, watch) = (samples::zig_zag(), Watch::default());
    for found in [on_cpu(&puzzle, &watch), on_gpu(&Gpu::for_tests(), &puzzle, &watch)] {
        assert_eq!(found.unwrap().route.unwrap().cells().count(), 69);
    }
}

#[test]
fn the_cpu_is_canonical_on_every_small_grid() {
    for puzzle in samples::every_small_grid() {
        assert_eq!(on_cpu(&puzzle, &Watch::default()).unwrap().route, canonical_route(&puzzle), "{puzzle:?}");
    }
}

#[test]
fn the_cpu_is_canonical_on_random_grids() {
    assert_canonical(0..3000, 140, on_cpu);
    assert_canonical(0..40, 1500, on_cpu);
}

#[test]
fn each_cpu_method_is_canonical_on_grids_that_do_not_suit_it() {
    let by_corridors = |puzzle: &Puzzle| Corridors::new(puzzle).search().unwrap();
    let by_floods = |puzzle: &Puzzle| meet::search(puzzle, meet::SURGE, &Watch::default()).unwrap().route;
    let (mut tried, mut declined) = (0, 0);
    let random = (0..2000).map(|seed| samples::random(seed, if seed < 100 { 400 } else { 140 }));
    for puzzle in samples::every_small_grid().chain(random) {
        let expected = canonical_route(&puzzle);
        assert_eq!(by_corridors(&puzzle), expected, "corridors: {puzzle:?}");
        assert_eq!(by_floods(&puzzle), expected, "floods: {puzzle:?}");
        match Waves::spread(&Rooms::new(&puzzle.open, usize::MAX).unwrap(), &puzzle) {
            Some(waves) => assert_eq!(waves.route().unwrap(), expected, "waves: {puzzle:?}"),
            None => declined += 1,
        }
        tried += 1;
    }
    assert!(declined * 1000 < tried, "the waves declined {declined} grids");
}

#[test]
fn floods_that_overshoot_each_other_are_rewound() {
    for surge in [1, 7, 300, meet::SURGE] {
        assert_canonical(0..400, 140, |puzzle, watch| meet::search(puzzle, surge, watch));
    }
}

#[test]
fn the_gpu_is_canonical_on_random_grids() {
    let gpu = Gpu::for_tests();
    assert_canonical(0..150, 140, |puzzle, watch| on_gpu(&gpu, puzzle, watch));
    assert_canonical(0..30, 900, |puzzle, watch| on_gpu(&gpu, puzzle, watch));
}

#[test]
fn the_gpu_flood_is_canonical_alone_and_after_cuts() {
    let gpu = Gpu::for_tests();
    assert_canonical(200..300, 200, |puzzle, watch| {
        device::flood(&DeviceMaze::upload(&gpu, puzzle)?, puzzle, watch)
    });
    assert_canonical(300..500, 200, |puzzle, watch| device::cut_first(&gpu, puzzle, 0, watch));
}

#[test]
fn contraction_is_canonical() {
    let gpu = Gpu::for_tests();
    assert_canonical(500..800, 300, |puzzle, watch| {
        let found = device::cut_first(&gpu, puzzle, puzzle.open.size().area(), watch)?;
        assert_eq!(found.generations, 0);
        Ok(found)
    });
}

#[test]
fn a_grid_past_one_binding_is_split() {
    // Three rows of tiles of the widest grid here, or less than the labels of most.
    let gpu = Gpu::for_tests().with_binding_limit(20_000);
    assert_canonical(0..50, 380, |puzzle, watch| on_gpu(&gpu, puzzle, watch));
    let tall = corner_to_corner(samples::perfect_maze(&mut Rng::with_seed(1), Size::new(130, 900), 5, 2));
    let found = on_gpu(&gpu, &tall, &Watch::default()).unwrap();
    assert!(found.generations > 0);
    assert_eq!(found.route, canonical_route(&tall));
}

#[test]
fn the_work_of_a_maze_with_few_loops_does_not_grow_with_its_route() {
    for (corridor, wall, loops) in [(1, 1, 0), (70, 8, 0), (1, 1, 30)] {
        let mut random = Rng::with_seed(7);
        let mut open = samples::perfect_maze(&mut random, Size::new(1201, 1101), corridor, wall);
        (0..loops)
            .for_each(|_| open.set(Point::new(random.u32(0..600) * 2, random.u32(0..550) * 2 + 1), true));
        let (puzzle, gpu) = (corner_to_corner(open), Gpu::for_tests());
        assert_eq!(on_gpu(&gpu, &puzzle, &Watch::default()).unwrap().route, canonical_route(&puzzle));
        assert!(gpu.counters().dispatches <= 7 && gpu.counters().readbacks <= 7, "{:?}", gpu.counters());
    }
}

#[test]
fn a_deep_flood_through_many_junctions_gives_way_to_the_graph() {
    // Ladders, joined end to end.
    let is_open = |Point { x, y }| match x % 4 {
        1 => y % 2 == 0,
        3 => y == if x % 8 == 3 { 200 } else { 0 },
        _ => true,
    };
    let puzzle =
        Puzzle::new(Grid::from_fn(Size::new(203, 201), is_open), Point::new(0, 0), Point::new(200, 0));
    let found = on_gpu(&Gpu::for_tests(), &puzzle, &Watch::default()).unwrap();
    assert_eq!(found.route, canonical_route(&puzzle));
    assert!((1..found.route.unwrap().steps() / 8).contains(&found.generations));
}

#[test]
fn a_long_flood_takes_few_dispatches_and_readbacks() {
    let puzzle = corner_to_corner(samples::perfect_maze(&mut Rng::with_seed(3), Size::new(601, 601), 1, 1));
    let gpu = Gpu::for_tests();
    let route = device::flood(&DeviceMaze::upload(&gpu, &puzzle).unwrap(), &puzzle, &Watch::default())
        .unwrap()
        .route
        .unwrap();
    assert!(route.steps() > 10_000);
    assert!(
        gpu.counters().dispatches <= route.steps() / 16 && gpu.counters().readbacks <= 32,
        "{:?}",
        gpu.counters()
    );
}

#[test]
fn runs_past_the_loop_cap_stay_undecided() {
    let gpu = Gpu::for_tests();
    for size in [Size::new(3, 12_288), Size::new(3, 70_000), Size::new(70_000, 3)] {
        let puzzle = corner_to_corner(Grid::from_fn(size, |_| true));
        assert_eq!(
            on_gpu(&gpu, &puzzle, &Watch::default()).unwrap().route,
            canonical_route(&puzzle),
            "{size}"
        );
    }
}

#[test]
fn distances_agree_with_the_routes() {
    for seed in 0..300 {
        let puzzle = samples::random(seed, 140);
        let distances = Distances::from(&puzzle.open, puzzle.start, &Watch::default()).unwrap();
        assert_eq!(
            distances.get(puzzle.finish).map(u64::from),
            canonical_route(&puzzle).map(|route| route.steps())
        );
        let parts = Components::of(&puzzle.open, Touch::Sides);
        let reached = parts.select(|label, _| Some(label) == parts.label_at(puzzle.start));
        assert_eq!(reached, Grid::from_fn(puzzle.open.size(), |cell| distances.get(cell).is_some()));
        assert_eq!(reached.ones().filter_map(|cell| distances.get(cell)).max(), Some(distances.farthest()));
    }
}

#[test]
fn a_cancelled_search_stops() {
    let puzzle = corner_to_corner(samples::perfect_maze(&mut Rng::with_seed(3), Size::new(901, 901), 1, 1));
    let watch = Watch::default();
    watch.cancel();
    assert!(matches!(on_cpu(&puzzle, &watch), Err(Error::Cancelled)));
}
