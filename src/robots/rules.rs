//! The rules as tables, and positions as the searches hold them.

use std::hash::{Hash, Hasher};

use bytemuck::{Pod, Zeroable};

use super::{
    Board,
    cells::{CELLS, Cell, CellSet, cell_at},
};
use crate::{Direction, Point};

/// The robots that only help. Which is which does not matter, so their cells are kept in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C, align(4))]
pub(super) struct Helpers {
    /// Unused places hold the highest cell, which sorts last.
    pub places: [Cell; 3],
    count: u8,
}

impl Helpers {
    pub const NONE: Self = Self { places: [Cell::MAX; 3], count: 0 };

    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.places[..usize::from(self.count.min(3))]
    }

    /// With the helper at `index` on `cell`.
    #[inline]
    pub fn moved(self, index: usize, cell: Cell) -> Self {
        let [low, middle, high] = self.places;
        let [low, high] = [[middle, high], [low, high], [low, middle]][index];
        Self { places: [cell.min(low), cell.max(low).min(high), cell.max(high)], ..self }
    }

    /// With one more helper. There must be room for it.
    pub fn and(self, cell: Cell) -> Self {
        Self { count: self.count + 1, ..self.moved(2, cell) }
    }
}

/// Where the robots stand. As an outline it may leave helpers out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position {
    pub first: Cell,
    pub helpers: Helpers,
}

impl Position {
    pub fn of(robots: &[Point]) -> Self {
        let helpers = robots[1..].iter().map(|&robot| cell_at(robot)).fold(Helpers::NONE, Helpers::and);
        Self { first: cell_at(robots[0]), helpers }
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(bytemuck::cast::<_, u32>(self.helpers)) << 8 | u64::from(self.first));
    }
}

/// The cell `steps` away. Past a wall the result means nothing.
#[inline]
pub(super) fn shifted(cell: Cell, direction: Direction, steps: u8) -> Cell {
    let (dx, dy) = direction.offset();
    cell.wrapping_add(((dy * 16 + dx) as u8).wrapping_mul(steps))
}

/// For each direction, a numbering of all cells that rises by one with each step that way.
#[inline]
fn milestones(cell: Cell) -> [u8; 4] {
    let by_columns = cell.rotate_left(4);
    [!by_columns, !cell, cell, by_columns]
}

/// How far the walls let a robot slide. Tables of four are in the order of [`Direction::ALL`].
pub(super) struct Rules {
    /// The steps from each cell to the walls.
    pub room: [[u8; 4]; CELLS],
    /// The cells that those steps enter.
    pub rays: Box<[[CellSet; 4]; CELLS]>,
}

impl Rules {
    pub fn new(board: &Board) -> Self {
        let mut rules = Self { room: [[0; 4]; CELLS], rays: Box::new([[CellSet::EMPTY; 4]; CELLS]) };
        for from in board.cells() {
            for direction in Direction::ALL {
                let (cell, way, mut at) = (usize::from(cell_at(from)), direction as usize, from);
                while !board.has_wall(at, direction) {
                    at = at.step(direction);
                    rules.room[cell][way] += 1;
                    rules.rays[cell][way] |= CellSet::only(cell_at(at));
                }
            }
        }
        rules
    }

    #[inline]
    pub fn ray(&self, cell: Cell, direction: Direction) -> CellSet {
        self.rays[usize::from(cell)][direction as usize]
    }

    /// The next cell, unless a wall is in the way.
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        (self.room[usize::from(cell)][direction as usize] > 0).then(|| shifted(cell, direction, 1))
    }

    /// How far a robot on `cell` slides each way. It may be among `robots` itself.
    #[inline]
    pub fn steps(&self, cell: Cell, robots: &[Cell]) -> [u8; 4] {
        let here = milestones(cell);
        // The gap to a robot that is behind, or in another line, is never less than the room.
        robots.iter().fold(self.room[usize::from(cell)], |steps, &robot| {
            let there = milestones(robot);
            std::array::from_fn(|way| steps[way].min(there[way].wrapping_sub(here[way]).wrapping_sub(1)))
        })
    }

    /// Where a robot on `cell` stops each way; on `cell` if it cannot move.
    #[inline]
    pub fn stops(&self, cell: Cell, robots: &[Cell]) -> [Cell; 4] {
        let steps = self.steps(cell, robots);
        std::array::from_fn(|way| shifted(cell, Direction::ALL[way], steps[way]))
    }
}
