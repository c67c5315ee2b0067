//! Seeded puzzles for the tests of every search.

use fastrand::Rng;

use crate::{Direction, Grid, Point, Size, grid::Puzzle};

/// `#` is wall, `S` and `F` the ends, and `r` a cell under an endpoint's mark.
pub(crate) fn drawn(text: &str) -> Puzzle {
    let rows: Vec<&[u8]> = text.split_whitespace().map(str::as_bytes).collect();
    let size = Size::new(rows[0].len() as u32, rows.len() as u32);
    let holding =
        |wanted: &[u8]| Grid::from_fn(size, |cell| wanted.contains(&rows[cell.y as usize][cell.x as usize]));
    let end = |letter| holding(&[letter]).ones().next().unwrap();
    Puzzle { blobs: holding(b"r").ones().collect(), ..Puzzle::new(holding(b".SFr"), end(b'S'), end(b'F')) }
}

/// The longest route of Parr's paper: 69 cells.
pub(crate) fn zig_zag() -> Puzzle {
    let (wall, room, east_door, west_door) =
        ("################ ", "#..............# ", "#############..# ", "#..############# ");
    let (start, finish) = ("#S.............# ", "#.............F# ");
    drawn(
        &[
            wall, room, start, east_door, room, room, west_door, room, room, east_door, room, room,
            west_door, finish, room, wall,
        ]
        .concat(),
    )
}

/// Every 3×4 grid with every pair of open cells as its ends.
pub(crate) fn every_small_grid() -> impl Iterator<Item = Puzzle> {
    (0..1u32 << 12).flat_map(|bits| {
        let open = std::sync::Arc::new(Grid::from_fn(Size::new(4, 3), |cell| {
            bits >> (cell.y * 4 + cell.x) & 1 == 1
        }));
        let cells: Vec<Point> = open.ones().collect();
        let pairs: Vec<_> =
            cells.iter().flat_map(|&start| cells.iter().map(move |&finish| (start, finish))).collect();
        pairs.into_iter().map(move |(start, finish)| Puzzle::new(open.clone(), start, finish))
    })
}

/// Noise, or a maze with corridors of some width and perhaps loops, specks and extra walls.
/// Sizes are ragged or lie at tile borders, and the ends are sometimes the same or adjacent.
pub(crate) fn random(seed: u64, longest_side: u32) -> Puzzle {
    let mut random = Rng::with_seed(seed);
    let mut side = || match random.u32(0..4) {
        0 => (random.u32(1..=longest_side).next_multiple_of(32) + random.u32(0..3) - 1).min(longest_side + 1),
        _ => random.u32(1..=longest_side),
    };
    let size = Size::new(side(), side());
    let mut open = if random.u32(0..3) == 0 {
        let walls = random.f32() * 0.45;
        Grid::from_fn(size, |_| random.f32() >= walls)
    } else {
        let (corridor, wall) = [(1, 1), (1, 1), (2, 1), (5, 2), (40, 3)][random.usize(0..5)];
        let mut open = perfect_maze(&mut random, size, corridor, wall);
        for _ in 0..[0, 0, 2, size.area() / 60][random.usize(0..4)] {
            open.set(any_cell(&mut random, size), random.u32(0..4) != 0);
        }
        open
    };
    let start = any_open_cell(&mut random, &open);
    let finish = match random.u32(0..12) {
        0 => start,
        1 => Some(start.step(Direction::ALL[random.usize(0..4)]))
            .filter(|&cell| size.contains(cell))
            .unwrap_or(start),
        _ => any_open_cell(&mut random, &open),
    };
    open.set(start, true);
    open.set(finish, true);
    Puzzle::new(open, start, finish)
}

fn any_cell(random: &mut Rng, size: Size) -> Point {
    Point::new(random.u32(0..size.width), random.u32(0..size.height))
}

fn any_open_cell(random: &mut Rng, open: &Grid) -> Point {
    (0..20).map(|_| any_cell(random, open.size())).find(|&cell| open.get(cell)).unwrap_or_default()
}

/// A depth-first maze whose first room is at the top left, cut off at `size`.
pub(crate) fn perfect_maze(random: &mut Rng, size: Size, corridor: u32, wall: u32) -> Grid {
    let (pitch, mut open) = (corridor + wall, Grid::new(size));
    let mut carve = |from: Point, to: Point| {
        let span = |a: u32, b: u32| a.min(b) * pitch..a.max(b) * pitch + corridor;
        span(from.y, to.y).filter(|&y| y < size.height).for_each(|y| open.fill(y, span(from.x, to.x), true));
    };
    let mut unvisited = Grid::from_fn(size.in_blocks(pitch), |room| room != Point::default());
    let mut trail = vec![Point::default()];
    carve(trail[0], trail[0]);
    while let Some(&room) = trail.last() {
        let choices: Vec<Point> = Direction::ALL
            .iter()
            .map(|&direction| room.step(direction))
            .filter(|&next| unvisited.get(next))
            .collect();
        if let Some(next) = random.choice(choices) {
            unvisited.set(next, false);
            carve(room, next);
            trail.push(next);
        } else {
            trail.pop();
        }
    }
    open
}
