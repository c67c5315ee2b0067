use super::*;
use crate::search::{Distances, oracle::canonical_route, samples};

fn solved(puzzle: &Puzzle, gpu: Option<&Gpu>) -> Option<Route> {
    Automaton::new(puzzle, gpu).unwrap().run(&Watch::default()).unwrap()
}

fn cells_in(automaton: &Automaton, state: CellState) -> crate::Grid {
    let cells = automaton.cells().unwrap();
    crate::Grid::from_fn(automaton.size(), |cell| cells[automaton.size().index(cell)].state() == state)
}

#[test]
fn every_small_grid_gets_the_canonical_route() {
    for puzzle in samples::every_small_grid() {
        assert_eq!(solved(&puzzle, None), canonical_route(&puzzle), "{puzzle:?}");
    }
}

#[test]
fn the_zig_zag_has_69_cells_and_passes_through_every_state() {
    for gpu in [None, Some(&Gpu::for_tests())] {
        let mut automaton = Automaton::new(&samples::zig_zag(), gpu).unwrap();
        let mut states = vec![automaton.state().number()];
        while !automaton.state().is_final() {
            automaton.advance(1).unwrap();
            states.push(automaton.state().number());
        }
        assert_eq!(states.iter().filter(|&&state| state == 1).count(), 68 / 2 + 1);
        states.dedup();
        assert_eq!(states, [99, 1, 2, 3, 4, -2]);
        assert_eq!(cells_in(&automaton, CellState::Path).count(), 69);
    }
}

#[test]
fn flux_is_every_shortest_route_and_path_is_only_the_canonical_one() {
    for seed in 0..600 {
        let puzzle = samples::random(seed, 70);
        let mut automaton = Automaton::new(&puzzle, None).unwrap();
        while !matches!(automaton.state(), MachineState::Vertical | MachineState::Failed) {
            automaton.advance(1).unwrap();
        }
        let Some(route) = canonical_route(&puzzle) else {
            assert_eq!(automaton.state(), MachineState::Failed, "seed {seed}");
            continue;
        };
        let fields = [puzzle.start, puzzle.finish]
            .map(|end| Distances::from(&puzzle.open, end, &Watch::default()).unwrap());
        let length_through = |cell| Some(u64::from(fields[0].get(cell)? + fields[1].get(cell)?));
        let shortest =
            crate::Grid::from_fn(puzzle.open.size(), |cell| length_through(cell) == Some(route.steps()));
        assert_eq!(cells_in(&automaton, CellState::Flux), shortest, "seed {seed}");

        automaton.advance(u64::MAX).unwrap();
        assert_eq!(
            cells_in(&automaton, CellState::Path).count(),
            route.steps() + 1,
            "seed {seed}: a knob or a fork"
        );
        assert_eq!(automaton.route().unwrap(), Some(route), "seed {seed}");
    }
}

#[test]
fn a_wide_front_is_swept_in_parallel() {
    let open = crate::Grid::from_fn(Size::new(1500, 1400), |cell| (cell.x * 7 + cell.y * 13) % 11 != 0);
    let puzzle = Puzzle::new(open, Point::new(501, 500), Point::new(1000, 901));
    assert_eq!(solved(&puzzle, None), canonical_route(&puzzle));
}

#[test]
fn the_gpu_equals_the_cpu_frame_for_frame_whole_or_split() {
    for seed in 0..40 {
        let gpu = if seed % 2 == 0 { Gpu::for_tests() } else { Gpu::for_tests().with_binding_limit(18_000) };
        let puzzle = samples::random(seed, 70);
        let [mut on_cpu, mut on_gpu] = [None, Some(&gpu)].map(|gpu| Automaton::new(&puzzle, gpu).unwrap());
        let mut random = fastrand::Rng::with_seed(seed);
        while !on_cpu.state().is_final() {
            let generations = random.u64(1..90);
            on_cpu.advance(generations).unwrap();
            on_gpu.advance(generations).unwrap();
            assert_eq!((on_gpu.state(), on_gpu.flips()), (on_cpu.state(), on_cpu.flips()), "seed {seed}");
            assert!(on_gpu.cells().unwrap() == on_cpu.cells().unwrap(), "seed {seed}");
        }
        assert_eq!(on_gpu.route().unwrap(), canonical_route(&puzzle), "seed {seed}");
    }
}

#[test]
fn state_99_eats_marks_and_no_wall() {
    for gpu in [None, Some(&Gpu::for_tests())] {
        assert_eq!(solved(&samples::drawn("rr#r rS#F rr#r"), gpu), None);
        let marked = samples::drawn("rrr#.. rSr#.. rrr..r ....rF");
        assert_eq!(solved(&marked, gpu), canonical_route(&marked));
        // A marker-coloured wall that touches neither endpoint is a wall.
        assert_eq!(solved(&samples::drawn("S.r.F"), gpu), None);
    }
}
