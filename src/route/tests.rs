//! Properties of the centred line, the turns and the gap, on seeded grids.

use super::*;
use crate::{
    Direction, Grid, Route, Size,
    grid::{Frame, Puzzle},
    search::oracle::canonical_route,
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

fn drawn(rows: &[&str], scale: u32) -> Grid {
    let size = Size::new(rows[0].len() as u32 * scale, rows.len() as u32 * scale);
    Grid::from_fn(size, |cell| rows[(cell.y / scale) as usize].as_bytes()[(cell.x / scale) as usize] != b'#')
}

fn line_of(puzzle: &Puzzle, route: &Route, cell_size: u32) -> Option<Vec<Place>> {
    let size = puzzle.open.size();
    centred(
        &puzzle.open,
        route,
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
        let Some(route) = canonical_route(&puzzle) else { continue };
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
        assert!(length(&line) <= 2.0 * route.steps() as f64, "seed {seed}: the line wanders");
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
        let Some(route) = canonical_route(&puzzle) else { continue };
        let (mut at, (mut dx, mut dy)) = (puzzle.start, route.heading().map_or((0, 0), Direction::offset));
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
    let solve = |clearance| canonical_route(&keep_clear(puzzle.clone(), clearance, frame).unwrap());
    assert_eq!(solve(1.5).unwrap().corners(), [Point::new(1, 5), Point::new(35, 5)]);
    assert!(solve(2.0).unwrap().cells().any(|cell| cell.y > 32));
    assert_eq!((solve(5.0), solve(1e30)), (None, None));
    assert!(keep_clear(puzzle, f64::NAN, frame).is_err());
}
