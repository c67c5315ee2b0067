//! Seeded boards in the manner of the boxed game.

use fastrand::Rng;

use super::{
    Board, Setup,
    board::{BLOCKED, BOXED, CENTRE, MAX_SIDE, Walls, wall_bit},
    setup::check_count,
};
use crate::{Direction, Error, Point, Result};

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
    /// A 16×16 board with four robots, as [`Setup::random`] deals it.
    pub fn random(seed: u64) -> Self {
        Setup::random(seed, Setup::USUAL_ROBOTS).and_then(|setup| setup.board()).expect("the board has room")
    }

    /// The same walls, rules and number of robots, with the robots and the goal dealt anew.
    pub fn dealt(&self, seed: u64) -> Self {
        let setup = Setup::from(self.clone()).dealt(seed, self.robots().len());
        setup.and_then(|setup| setup.board()).expect("the robots had room before")
    }
}

impl Setup {
    /// How many robots the game has without the silver one.
    pub const USUAL_ROBOTS: usize = 4;

    /// A 16×16 board with a blocked centre, and in each quarter four corners of two walls and two short
    /// walls at the edge. The goal is in a corner. A seed always gives the same position.
    pub fn random(seed: u64, robots: usize) -> Result<Self> {
        let mut random = Rng::with_seed(seed);
        let mut walls = vec![0; BOXED.area() as usize];
        CENTRE.into_iter().for_each(|cell| walls[BOXED.index(cell)] = BLOCKED);
        let mut corners: Vec<Point> = Vec::new();
        for (right, bottom) in [(false, false), (true, false), (false, true), (true, true)] {
            let mirrored =
                |x, y| Point::new(if right { LAST - x } else { x }, if bottom { LAST - y } else { y });
            let mut build = |cell: Point, sides: u8| walls[BOXED.index(cell)] |= sides;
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
        Self::new(BOXED, walls)?.deal(robots, &mut random)
    }

    /// The same walls and rules, with that many robots and the goal dealt anew.
    /// The goal is in a corner of two walls, if the board has one away from its edge.
    pub fn dealt(self, seed: u64, robots: usize) -> Result<Self> {
        self.deal(robots, &mut Rng::with_seed(seed))
    }

    fn deal(mut self, robots: usize, random: &mut Rng) -> Result<Self> {
        check_count(robots)?;
        let walls = Walls { size: self.size, sides: &self.walls };
        let mut open: Vec<Point> = walls.cells().filter(|&cell| !walls.is_blocked(cell)).collect();
        // Sorting by drawn keys shuffles alike whatever the width of `usize`.
        open.sort_by_cached_key(|_| random.u32(..));
        let (robots, rest) = open.split_at_checked(robots).ok_or_else(|| {
            Error::limit(format!("the board has {} open cells, too few for {robots} robots", open.len()))
        })?;
        let is_corner = |&&cell: &&Point| {
            let inland = Direction::ALL.iter().all(|&side| !walls.is_blocked(cell.step(side)));
            inland && CORNERS.iter().any(|sides| sides.iter().all(|&side| walls.has_wall(cell, side)))
        };
        self.goal = rest.iter().find(is_corner).or(open.last()).copied();
        self.set_robots(robots.to_vec())?;
        Ok(self)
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
