//! Seeded boards in the manner of the boxed game.

use fastrand::Rng;

use super::{
    Board,
    board::{BLOCKED, MAX_SIDE, NAMES, wall_bit},
};
use crate::{Direction, Point, Size};

const SIZE: Size = Size::new(MAX_SIDE, MAX_SIDE);
const LAST: u32 = MAX_SIDE - 1;
const HALF: u32 = MAX_SIDE / 2;
/// Each quarter of the board has one corner of each kind.
const CORNERS: [[Direction; 2]; 4] = [
    [Direction::North, Direction::West],
    [Direction::North, Direction::East],
    [Direction::South, Direction::West],
    [Direction::South, Direction::East],
];

impl Board {
    /// A 16×16 board with four robots: a blocked centre, and in each quarter four corners of two walls
    /// and two short walls at the edge. The goal is in a corner. A seed always gives the same position.
    pub fn random(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut walls = vec![0; SIZE.area() as usize];
        let mut corners: Vec<Point> = Vec::new();
        for (right, bottom) in [(false, false), (true, false), (false, true), (true, true)] {
            let mirrored =
                |x, y| Point::new(if right { LAST - x } else { x }, if bottom { LAST - y } else { y });
            let mut build = |cell: Point, sides: u8| walls[SIZE.index(cell)] |= sides;
            build(mirrored(HALF - 1, HALF - 1), BLOCKED);
            build(mirrored(random.u32(2..HALF - 1), 0), wall_bit(Direction::West));
            build(mirrored(0, random.u32(2..HALF - 1)), wall_bit(Direction::North));
            for [one, other] in CORNERS {
                let cell = loop {
                    let (x, y) = (random.u32(1..HALF), random.u32(1..HALF));
                    let cell = mirrored(x, y);
                    let touches = |other: &Point| cell.x.abs_diff(other.x).max(cell.y.abs_diff(other.y)) < 2;
                    if x.min(y) < HALF - 2 && !corners.iter().any(touches) {
                        break cell;
                    }
                };
                build(cell, wall_bit(one) | wall_bit(other));
                corners.push(cell);
            }
        }
        let board = Self::new(SIZE, walls, vec![corners[0]], corners[0]).expect("a corner is an open cell");
        board.deal(NAMES.len(), &mut random)
    }

    /// The same walls and number of robots, with the robots and the goal dealt anew.
    /// The goal is in a corner of two walls, if the board has one away from its edge.
    pub fn dealt(&self, seed: u64) -> Self {
        self.deal(self.robots().len(), &mut Rng::with_seed(seed))
    }

    fn deal(&self, robots: usize, random: &mut Rng) -> Self {
        let mut open: Vec<Point> = self.cells().filter(|&cell| !self.is_blocked(cell)).collect();
        // Sorting by drawn keys shuffles alike whatever the width of `usize`.
        open.sort_by_cached_key(|_| random.u32(..));
        let (robots, rest) = open.split_at(robots);
        let is_corner = |&&cell: &&Point| {
            let inland = Direction::ALL.iter().all(|&side| !self.is_blocked(cell.step(side)));
            inland && CORNERS.iter().any(|sides| sides.iter().all(|&side| self.has_wall(cell, side)))
        };
        let goal = rest.iter().find(is_corner).unwrap_or(&open[open.len() - 1]);
        self.with_pieces(robots.to_vec(), *goal).expect("the pieces are on different open cells")
    }
}

/// A built-in position whose answer is known.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sample {
    /// As in `robots-12`.
    pub name: String,
    /// The position.
    pub board: Board,
    /// The length of its shortest solution.
    pub fewest_moves: u32,
}

/// The fewest moves, and the seed of [`Board::random`] that needs them. Deals are seldom deeper than
/// 18 moves, so the last two have their goal moved into the open.
const SAMPLES: [(u32, u64, Option<Point>); 7] = [
    (4, 16, None),
    (8, 1, None),
    (12, 32, None),
    (15, 1560, None),
    (18, 2192, None),
    (21, 100, Some(Point::new(6, 10))),
    (23, 175, Some(Point::new(9, 4))),
];

/// Positions of rising depth, for benchmarks.
pub fn samples() -> Vec<Sample> {
    let sample = |(fewest_moves, seed, goal): (u32, u64, Option<Point>)| {
        let dealt = Board::random(seed);
        let board = dealt.with_pieces(dealt.robots().to_vec(), goal.unwrap_or(dealt.goal()));
        Sample {
            name: format!("robots-{fewest_moves}"),
            board: board.expect("its goal is open"),
            fewest_moves,
        }
    };
    SAMPLES.map(sample).into()
}
