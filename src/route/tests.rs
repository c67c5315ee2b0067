//! Properties of the centred line, the turns and the gap, on seeded grids.

use super::*;
use crate::{
    Costs, Direction, Grid, Moves, Rect, Route, Size, Watch,
    grid::{Frame, Puzzle},
    search::{Terrain, Trip, oracle::canonical_route},
};

/// Open ground with specks, discs and thin strokes at every angle, and two open cells in it.
fn scattered(seed: u64) -> Puzzle {
    let mut random = fastrand::Rng::with_seed(seed);
    let size = Size::new(random.u32(2..150), random.u32(2..150));
    let specks = [0, 0, 1, 10, 30][seed as usize % 5];
    let somewhere =
        |random: &mut fastrand::Rng| Point::new(random.u32(..size.width), random.u32(..size.height));
    let strokes: Vec<(Place, Place, f64)> = (0..random.u32(..14))
        .map(|_| {
            let (from, to) = (place(somewhere(&mut random)), place(somewhere(&mut random)));
            (from, between(from, to, random.f64() * 0.7), 0.6 + random.f64().powi(3) * 8.0)
        })
        .collect();
    let mut open = Grid::from_fn(size, |cell| {
        let misses = |&(a, b, radius): &(Place, Place, f64)| {
            distance(place(cell), between(a, b, nearest_share(a, b, place(cell)))) > radius
        };
        random.u32(..100) >= specks && strokes.iter().all(misses)
    });
    let (start, finish) = (somewhere(&mut random), somewhere(&mut random));
    open.set(start, true);
    open.set(finish, true);
    Puzzle::new(open, start, finish)
}

const MOVES: [Moves; 3] = [Moves::Four, Moves::Eight, Moves::EightCuttingCorners];

fn cheapest(puzzle: &Puzzle, costs: Option<&Costs>, moves: Moves) -> Option<Route> {
    let terrain = Terrain { open: puzzle.open.clone(), costs: costs.cloned().map(Into::into), moves };
    Trip { terrain, start: puzzle.start, finishes: vec![puzzle.finish] }
        .cheapest(None, &Watch::default())
        .unwrap()
        .route
}

fn drawn(rows: &[&str], scale: u32) -> Grid {
    let size = Size::new(rows[0].len() as u32 * scale, rows.len() as u32 * scale);
    Grid::from_fn(size, |cell| rows[(cell.y / scale) as usize].as_bytes()[(cell.x / scale) as usize] != b'#')
}

fn line_of(puzzle: &Puzzle, route: &Route, cell_size: u32) -> Option<Vec<Place>> {
    let size = puzzle.open.size();
    centred(
        &puzzle.open,
        std::slice::from_ref(route),
        Frame { pixels: Size::new(size.width * cell_size, size.height * cell_size), cell_size },
    )
}

fn samples(line: &[Place]) -> impl Iterator<Item = Place> + '_ {
    line.windows(2).flat_map(|piece| {
        let count = (distance(piece[0], piece[1]) * 20.0) as u32 + 1;
        (0..=count).map(move |n| between(piece[0], piece[1], f64::from(n) / f64::from(count)))
    })
}

#[test]
fn the_centred_line_joins_the_ends_and_touches_no_wall() {
    let mut checked = 0;
    for seed in 0..1000 {
        let (puzzle, cell_size) = (scattered(seed), [1, 3, 9][seed as usize % 3]);
        let Some(route) = cheapest(&puzzle, None, MOVES[seed as usize % 2]) else { continue };
        let Some(line) = line_of(&puzzle, &route, cell_size) else { continue };
        let scale = f64::from(cell_size);
        let line: Vec<Place> = line.iter().map(|pixel| pixel.map(|along| (along + 0.5) / scale)).collect();
        let centre = |cell: Point| place(cell).map(|along| along + 0.5);
        assert_eq!(
            [line[0], line[line.len() - 1]],
            [centre(puzzle.start), centre(puzzle.finish)],
            "seed {seed}"
        );
        for [x, y] in samples(&line) {
            for (dx, dy) in [(-0.2, -0.2), (0.2, -0.2), (-0.2, 0.2), (0.2, 0.2)] {
                let cell = Point::new((x + dx).floor() as i32 as u32, (y + dy).floor() as i32 as u32);
                assert!(puzzle.open.get(cell), "seed {seed}: the line touches {cell}");
            }
        }
        assert!(length(&line) <= 2.0 * route.length(), "seed {seed}: the line wanders");
        checked += 1;
    }
    assert!(checked > 500, "only {checked} lines were checked");
}

#[test]
fn the_line_runs_down_the_middle_and_ignores_side_passages() {
    let rows = ["#########", "#.#.#...#", "#.#.#.#.#", "#.....#.#", "#.#.###.#", "#########"];
    let puzzle = Puzzle::new(drawn(&rows, 21), Point::new(31, 31), Point::new(157, 94));
    let line = line_of(&puzzle, &canonical_route(&puzzle).unwrap(), 1).unwrap();
    let middle = [[31.0, 31.0], [31.0, 73.0], [115.0, 73.0], [115.0, 31.0], [157.0, 31.0], [157.0, 94.0]];
    let off_middle = |at: Place| {
        let legs = middle.windows(2).map(|leg| between(leg[0], leg[1], nearest_share(leg[0], leg[1], at)));
        legs.map(|nearest| distance(at, nearest)).fold(f64::MAX, f64::min)
    };
    assert!(samples(&line).all(|at| off_middle(at) < 3.0), "{line:?}");
    assert!(samples(&line).filter(|at| (45.0..100.0).contains(&at[0])).all(|at| at[1] == 73.0), "{line:?}");
    assert_eq!(line.len(), 2 + 4 * 4, "two ends and four rounded corners: {line:?}");
}

#[test]
fn a_staircase_in_a_slanted_corridor_becomes_one_line() {
    let open = Grid::from_fn(Size::new(300, 160), |cell| cell.x.abs_diff(2 * cell.y) < 24);
    let puzzle = Puzzle::new(open, Point::new(20, 10), Point::new(280, 140));
    let line = line_of(&puzzle, &canonical_route(&puzzle).unwrap(), 1).unwrap();
    assert_eq!(line, [[20.0, 10.0], [280.0, 140.0]]);
}

#[test]
fn a_route_in_one_cell_corridors_is_its_own_line() {
    let puzzle = Puzzle::new(drawn(&["...#", "##.#", "#..."], 1), Point::new(0, 0), Point::new(3, 2));
    assert_eq!(line_of(&puzzle, &canonical_route(&puzzle).unwrap(), 1), None);
}

#[test]
fn replaying_the_turns_reaches_the_finish() {
    for puzzle in (0..100).map(scattered) {
        // There and back again, with diagonals one way.
        let back = Puzzle::new(puzzle.open.clone(), puzzle.finish, puzzle.start);
        let legs = [cheapest(&back, None, Moves::Eight), canonical_route(&puzzle)];
        let Some(route) = Route::joined(&Vec::from_iter(legs.into_iter().flatten())) else { continue };
        let (mut at, (mut dx, mut dy)) = (puzzle.finish, route.heading().map_or((0, 0), Direction::offset));
        for (turn, steps) in route.turns() {
            (dx, dy) = match turn {
                Turn::Forward => (dx, dy),
                Turn::Left => (dy, -dx),
                Turn::Right => (-dy, dx),
            };
            at = Point::new(
                at.x.wrapping_add_signed(dx * steps as i32),
                at.y.wrapping_add_signed(dy * steps as i32),
            );
        }
        assert_eq!(at, puzzle.finish);
    }
}

#[test]
fn the_gap_is_at_the_thinnest_part_of_the_barrier() {
    for thinnest in [1, 2, 3, 7, 20] {
        let thickness = |y: u32| if y == 70 { thinnest } else { thinnest + 4 };
        let open = Grid::from_fn(Size::new(100, 80), |cell| !(30..30 + thickness(cell.y)).contains(&cell.x));
        let floods = Floods::of(
            &Puzzle::new(open, Point::new(0, 0), Point::new(99, 0)),
            Moves::Four,
            None::<fn(Point) -> Option<u32>>,
        );
        assert_eq!(floods.closest, [Point::new(29, 70), Point::new(30 + thinnest, 70)]);
    }
}

#[test]
fn clearance_closes_narrow_doors_and_moves_endpoints_off_walls() {
    let open =
        Grid::from_fn(Size::new(41, 40), |cell| cell.x != 20 || (4..7).contains(&cell.y) || cell.y > 30);
    let frame = Frame { pixels: open.size(), cell_size: 1 };
    let puzzle = Puzzle::new(open, Point::new(0, 5), Point::new(35, 5));
    let solve = |clearance| {
        canonical_route(&keep_clear(puzzle.clone(), std::iter::empty(), clearance, frame).unwrap())
    };
    assert_eq!(solve(1.5).unwrap().corners(), [Point::new(1, 5), Point::new(35, 5)]);
    assert!(solve(2.0).unwrap().cells().any(|cell| cell.y > 32));
    assert_eq!((solve(5.0), solve(1e30)), (None, None));
    assert!(keep_clear(puzzle, std::iter::empty(), f64::NAN, frame).is_err());
}

#[test]
fn the_centred_line_crosses_open_floor_directly() {
    let is_pillar = |cell: Point| (130..170).contains(&cell.x) && (80..120).contains(&cell.y);
    for (has_pillar, longest) in [(false, 305.3), (true, 335.0)] {
        let open = Grid::from_fn(Size::new(300, 200), |cell| !(has_pillar && is_pillar(cell)));
        let puzzle = Puzzle::new(open, Point::new(20, 20), Point::new(280, 180));
        let line = line_of(&puzzle, &canonical_route(&puzzle).unwrap(), 1).unwrap();
        assert!(length(&line) < longest, "{} for {line:?}", length(&line));
    }
}

#[test]
fn the_straight_line_is_taut_and_keeps_the_clearance() {
    let mut bends = 0;
    for seed in 0..900 {
        let (walls, clearance, moves) =
            (scattered(seed), [0.5, 1.3, 2.6][seed as usize % 3], MOVES[seed as usize % 2]);
        let frame = Frame { pixels: walls.open.size(), cell_size: 1 };
        let puzzle = keep_clear(walls.clone(), std::iter::empty(), clearance, frame).unwrap();
        let Some(route) = cheapest(&puzzle, None, moves).filter(|route| route.steps() > 2) else { continue };
        let line = Vec::from_iter(straight(&puzzle.open, None, &route).into_iter().map(place));
        assert_eq!([line[0], line[line.len() - 1]], [puzzle.start, puzzle.finish].map(place), "seed {seed}");
        assert!(length(&line) <= route.length() + 1e-9, "seed {seed}");
        for at in samples(&line).step_by(3) {
            let near = walls.open.around(Point::new(at[0] as u32, at[1] as u32), 4);
            for wall in near.filter(|&cell| !walls.open.get(cell)).map(place) {
                let [dx, dy] = [0, 1].map(|axis| ((at[axis] - wall[axis]).abs() - 0.5).max(0.0));
                assert!(dx.hypot(dy) > clearance - 1e-6, "seed {seed}: {at:?} is beside {wall:?}");
            }
        }
        // No bend can be cut, however slightly.
        for &[before, bend, after] in line.array_windows() {
            let [from, to] =
                [before, after].map(|end| between(bend, end, 0.5 / distance(bend, end)).map(|at| at + 0.5));
            assert!(
                !line::is_clear(&puzzle.open, from, to, 0.5 - 1e-7),
                "seed {seed}: {bend:?} is slack in {line:?}"
            );
            bends += 1;
        }
    }
    assert!(bends > 1000, "only {bends} bends were checked");
}

#[test]
fn lines_along_cut_corners_enter_no_wall() {
    for seed in 0..500 {
        let puzzle = scattered(seed);
        let Some(route) = cheapest(&puzzle, None, Moves::EightCuttingCorners) else { continue };
        let taut = Vec::from_iter(straight(&puzzle.open, None, &route).into_iter().map(place));
        assert!(length(&taut) <= route.length() + 1e-9, "seed {seed}");
        for line in [Some(taut), line_of(&puzzle, &route, 1)].into_iter().flatten() {
            assert_eq!(
                [line[0], line[line.len() - 1]],
                [puzzle.start, puzzle.finish].map(place),
                "seed {seed}"
            );
            for [x, y] in samples(&line) {
                let is_open = |(dx, dy)| puzzle.open.get(Point::new((x + dx) as u32, (y + dy) as u32));
                assert!(
                    [(0.49, 0.49), (0.51, 0.49), (0.49, 0.51), (0.51, 0.51)].into_iter().any(is_open),
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn the_straight_line_goes_round_dear_ground() {
    let is_swamp = |cell: Point| (20..40).contains(&cell.x) && cell.y < 30;
    let size = Size::new(60, 40);
    let costs = Costs::new(
        size,
        Rect::of(size).cells().map(|cell| if is_swamp(cell) { 50.0 } else { 1.0 }).collect(),
    );
    let puzzle = Puzzle::new(costs.open.clone(), Point::new(2, 3), Point::new(57, 3));
    let route = cheapest(&puzzle, Some(&costs), Moves::Eight).unwrap();
    let line = Vec::from_iter(straight(&puzzle.open, Some(&costs), &route).into_iter().map(place));
    assert!(line.len() <= 5 && length(&line) < route.length() - 3.0, "{line:?}");
    assert!(samples(&line).all(|[x, y]| !(x > 20.0 && x < 39.0 && y < 29.0)), "{line:?}");
}
