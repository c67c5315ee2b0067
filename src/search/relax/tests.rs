use std::f64::consts::SQRT_2;

use fastrand::Rng;
use pathfinding::prelude::dijkstra_all;

use super::*;
use crate::{Size, search::samples};

const MOVES: [Moves; 3] = [Moves::Four, Moves::Eight, Moves::EightCuttingCorners];

/// A maze or noise, with costs of some kind or none, and now and then more finishes.
fn trip(seed: u64, longest_side: u32) -> Trip {
    let (Puzzle { open, start, finish, .. }, mut random) =
        (samples::random(seed, longest_side), Rng::with_seed(!seed));
    let (size, kind) = (open.size(), random.u32(..9));
    let mut cost = |cell: Point| match kind {
        _ if !open.get(cell) => random.choice([0.0, -1.0, f32::INFINITY, f32::NAN]).unwrap(),
        0 => random.u32(1..4) as f32,
        1 => random.f32() + 1e-6,
        2 => 2.0 + (cell.x as f32 / 9.0).sin() + (cell.y as f32 / 7.0).cos() + 0.01,
        3 => [1.0, 1.5, 2.0, 1e30][random.usize(..4)],
        4 => (random.f32() * 40.0 - 20.0).exp(),
        _ => 0.25,
    };
    let costs = (kind < 6).then(|| Costs::new(size, crate::Rect::of(size).cells().map(&mut cost).collect()));
    let mut finishes = vec![finish];
    if random.u32(..4) == 0 {
        finishes.extend(open.ones().filter(|_| random.u64(..size.area()) < 6));
    }
    Trip {
        terrain: Terrain { open, costs: costs.map(Arc::new), moves: MOVES[random.usize(..3)] },
        start,
        finishes,
    }
}

/// The least cost from the start to each cell, by another crate's Dijkstra on the rules as the manual has them.
fn least_costs(Trip { terrain, start, .. }: &Trip) -> impl Fn(Point) -> Option<f64> {
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    struct Bits(u64);
    impl std::ops::Add for Bits {
        type Output = Self;
        fn add(self, other: Self) -> Self {
            Self((f64::from_bits(self.0) + f64::from_bits(other.0)).to_bits())
        }
    }
    impl pathfinding::num_traits::Zero for Bits {
        fn zero() -> Self {
            Self(0)
        }
        fn is_zero(&self) -> bool {
            self.0 == 0
        }
    }
    let open = &terrain.open;
    let successors = |&from: &Point| {
        let near = open.around(from, 1).filter(move |&to| to != from && open.get(to));
        near.filter_map(move |to| {
            let sides_are_open = open.get(Point::new(from.x, to.y)) && open.get(Point::new(to.x, from.y));
            let length = match terrain.moves {
                _ if from.manhattan(to) == 1 => 1.0,
                Moves::Eight if sides_are_open => SQRT_2,
                Moves::EightCuttingCorners => SQRT_2,
                _ => return None,
            };
            let cost = terrain.costs.as_ref().map_or(1.0, |costs| costs.values[open.size().index(to)].into());
            Some((to, Bits((length * cost).to_bits())))
        })
    };
    let (all, start) = (dijkstra_all(start, successors), *start);
    move |cell| if cell == start { Some(0.0) } else { all.get(&cell).map(|(_, cost)| f64::from_bits(cost.0)) }
}

fn is_close(found: Option<f64>, expected: Option<f64>, tolerance: f64) -> bool {
    found
        .zip(expected)
        .map_or(found == expected, |(found, expected)| (found - expected).abs() <= tolerance * expected)
}

#[test]
fn the_cost_is_dijkstras() {
    let mut verdicts = [0; 2];
    for seed in 0..900 {
        let trip = trip(seed, if seed % 10 == 0 { 250 } else { 70 });
        let expected = trip.finishes.iter().copied().filter_map(least_costs(&trip)).reduce(f64::min);
        let route = trip.cheapest(None, &Watch::default()).unwrap().route;
        let cost = route.as_ref().map(|route| route.cost(trip.terrain.costs.as_deref()));
        assert!(is_close(cost, expected, 1e-6), "seed {seed}: {cost:?} for {expected:?}");
        let Trip { terrain, start, finishes } = &trip;
        assert!(route.is_none_or(|route| {
            route.keeps_to(&terrain.open, terrain.moves)
                && route.corners()[0] == *start
                && finishes.contains(&route.end())
        }));
        verdicts[usize::from(cost.is_some())] += 1;
    }
    assert!(verdicts[0] > 20 && verdicts[1] > 500, "{verdicts:?}");
}

#[test]
fn the_field_is_dijkstras() {
    for seed in 0..200 {
        let trip = trip(seed, 70);
        let (expected, size) = (least_costs(&trip), trip.terrain.open.size());
        let costs = costs_from(&trip.terrain, trip.start, &Watch::default()).unwrap();
        for (cell, cost) in crate::Rect::of(size).cells().zip(costs) {
            let cost = cost.is_finite().then_some(cost.into());
            assert!(
                is_close(cost, expected(cell), 2e-5),
                "seed {seed}, {cell}: {cost:?} for {:?}",
                expected(cell)
            );
        }
    }
}

#[test]
fn the_gpu_finds_the_same_route_whole_and_in_slabs() {
    for seed in 0..150 {
        let (trip, watch) = (trip(seed, 100), Watch::default());
        let gpu = Gpu::for_tests();
        let gpu = if seed % 3 == 0 { gpu.with_binding_limit(48 * 112 * 8) } else { gpu };
        let [on_gpu, on_cpu] = [Some(&gpu), None].map(|gpu| trip.cheapest(gpu, &watch).unwrap().route);
        assert_eq!(on_gpu, on_cpu, "seed {seed}");
    }
}

#[test]
fn neither_the_estimate_nor_closing_dead_ends_changes_the_route() {
    let (mut closed, mut chains) = (0, 0);
    for seed in 0..400 {
        let (Puzzle { open, start, finish, .. }, watch) = (samples::random(seed, 300), Watch::default());
        let terrain = Terrain { open, costs: None, moves: MOVES[seed as usize % 3] };
        let trip = Trip { terrain, start, finishes: vec![finish] };
        let weights = Weights::new(&trip.terrain, f64::MAX);
        let mut whole = Relaxation::<false>::new(&trip.terrain, weights, &trip.finishes, None);
        whole.run(UNREACHED, u64::MAX, &watch).unwrap();
        let expected = trip.downhill(weights, |cell| whole.field.get(cell)).unwrap();
        assert_eq!(trip.cheapest(None, &watch).unwrap().route, expected, "seed {seed}");
        if trip.terrain.moves == Moves::Four {
            let puzzle = Puzzle::new(trip.terrain.open.clone(), start, finish);
            assert_eq!(crate::search::oracle::canonical_route(&puzzle), expected, "seed {seed}");
        }
        match trip.without_dead_ends().unwrap() {
            Some(Left::Cells(left)) => closed += u32::from(2 * left.count() < trip.terrain.open.count()),
            Some(Left::Chain(_)) => chains += 1,
            None => {}
        }
    }
    assert!(closed > 30 && chains > 20, "only {closed} mazes lost their dead ends, and {chains} were chains");
}

#[test]
fn cutting_the_corners_of_a_chain_gives_the_searchs_route() {
    let mut random = Rng::with_seed(3);
    for _ in 0..300 {
        // Going only east and south makes staircases, and never touches itself.
        let step = |cell: &Point| Some(cell.towards([Heading::East, Heading::South][random.usize(..2)], 1));
        let cells = Vec::from_iter(std::iter::successors(Some(Point::default()), step).take(14));
        let chain = Route::through(cells.iter().copied()).unwrap();
        let open = Arc::new(Grid::from_fn(Size::new(14, 14), |cell| cells.contains(&cell)));
        let terrain = Terrain { open, costs: None, moves: Moves::EightCuttingCorners };
        let trip = Trip { terrain, start: cells[0], finishes: vec![chain.end()] };
        assert_eq!(Some(with_corners_cut(&chain)), trip.cheapest(None, &Watch::default()).unwrap().route);
    }
}

#[test]
fn a_cheap_region_in_dear_ground_is_not_expanded_again_and_again() {
    let (size, mut random) = (Size::new(900, 400), Rng::with_seed(1));
    let cost = |cell: Point| (0.01 + random.f32().powi(4)) * if cell.x < 400 { 1.0 } else { 1e5 };
    let costs = Arc::new(Costs::new(size, crate::Rect::of(size).cells().map(cost).collect()));
    let terrain = Terrain { open: costs.open.clone(), costs: Some(costs), moves: Moves::Eight };
    let mut all =
        Relaxation::<false>::new(&terrain, Weights::new(&terrain, f64::MAX), &[Point::default()], None);
    all.run(UNREACHED, u64::MAX, &Watch::default()).unwrap();
    assert!(all.expanded < 2 * size.area(), "{} expansions", all.expanded);
}
