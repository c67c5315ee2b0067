//! The rules as tables.

use super::{
    Board,
    cells::{CELLS, Cell, CellSet, cell_at},
};
use crate::{Direction, Point};

/// The cell `steps` away. Past a wall the result means nothing.
#[inline]
pub(super) const fn shifted(cell: Cell, direction: Direction, steps: u8) -> Cell {
    let (dx, dy) = direction.offset();
    cell.wrapping_add(((dy * 16 + dx) as u8).wrapping_mul(steps))
}

/// What stands in a robot's way: 16 bits a direction, where bit `n` stops it after `n` steps.
type Obstacles = u64;

const fn obstacle(way: usize, steps: u8) -> Obstacles {
    1 << (16 * way + steps as usize)
}

/// Another robot as an obstacle, by the difference of the two cells. Where the difference wraps round
/// the board, it marks a place beyond the edge, which does no harm.
static ROBOTS: [Obstacles; CELLS] = {
    let (mut table, mut index) = ([0; CELLS], 0);
    while index < 4 * 15 {
        let (way, steps) = (index % 4, (index / 4) as u8);
        table[shifted(0, Direction::ALL[way], steps + 1) as usize] |= obstacle(way, steps);
        index += 1;
    }
    table
};

/// How far the walls let a robot slide. Tables of four are in the order of [`Direction::ALL`].
pub(super) struct Rules {
    walls: [Obstacles; CELLS],
    /// From each cell, the cells up to the wall.
    pub rays: [[CellSet; 4]; CELLS],
    /// From each cell, the four cells where the walls stop a robot.
    ends: [CellSet; CELLS],
}

impl Rules {
    pub fn new(board: &Board) -> Self {
        let (rays, ends) = ([[CellSet::EMPTY; 4]; CELLS], [CellSet::EMPTY; CELLS]);
        let mut rules = Self { walls: [0; CELLS], rays, ends };
        for cell in 0..CELLS {
            for (way, direction) in Direction::ALL.into_iter().enumerate() {
                let from = Point::new(cell as u32 % 16, cell as u32 / 16);
                let mut at = from;
                while !board.has_wall(at, direction) {
                    at = at.step(direction);
                    rules.rays[cell][way] |= CellSet::only(cell_at(at));
                }
                rules.walls[cell] |= obstacle(way, from.manhattan(at) as u8);
                rules.ends[cell] |= CellSet::only(cell_at(at));
            }
        }
        rules
    }

    #[inline]
    pub fn ray(&self, cell: Cell, direction: Direction) -> CellSet {
        self.rays[usize::from(cell)][direction as usize]
    }

    /// The [`stops`](Self::stops) of a robot that meets no other.
    #[inline]
    pub fn ends(&self, cell: Cell) -> CellSet {
        self.ends[usize::from(cell)]
    }

    /// The next cell, unless a wall is in the way.
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        (self.steps(cell, &[])[direction as usize] > 0).then(|| shifted(cell, direction, 1))
    }

    /// How far a robot on `cell` slides each way. It may be among `robots` itself.
    #[inline(always)]
    pub fn steps(&self, cell: Cell, robots: &[Cell]) -> [u8; 4] {
        let add = |obstacles, robot: &Cell| obstacles | ROBOTS[usize::from(robot.wrapping_sub(cell))];
        let obstacles: Obstacles = robots.iter().fold(self.walls[usize::from(cell)], add);
        std::array::from_fn(|way| (obstacles >> (16 * way)).trailing_zeros() as u8)
    }

    /// Where a robot on `cell` stops each way; on `cell` if it cannot move.
    #[inline(always)]
    pub fn stops(&self, cell: Cell, robots: &[Cell]) -> [Cell; 4] {
        let steps = self.steps(cell, robots);
        std::array::from_fn(|way| shifted(cell, Direction::ALL[way], steps[way]))
    }
}
