//! The floor, worn down from its walls to lines of one cell, less the twigs that corners and bumps leave.

use crate::{Direction, Grid, Point, Size};

/// A step to the side, and a diagonal one, in the units of [`Distances`].
const STEPS: [u16; 2] = [12, 17];

/// A branch that reaches less than so many corridors past its junction is a corner. A corner reaches 0.24, and the
/// shallowest dead end 0.84.
const TWIG: f32 = 0.52;

/// How far each cell is from the nearest that is not in a grid.
pub(super) struct Distances {
    size: Size,
    values: Vec<u16>,
}

impl Distances {
    /// Beyond the grid's edge, the distance is `outside`.
    pub fn within(grid: &Grid, outside: u16) -> Self {
        let (size, [side, diagonal]) = (grid.size(), STEPS);
        let width = size.width as usize;
        let mut values = vec![0; size.area() as usize];
        grid.ones().for_each(|cell| values[size.index(cell)] = u16::MAX);
        // Turning the whole field half round lets one sweep serve both ways.
        for _ in 0..2 {
            let mut above = vec![outside; width + 2];
            for row in values.chunks_exact_mut(width) {
                let mut left = outside;
                for (value, &[before, over, after]) in row.iter_mut().zip(above.array_windows()) {
                    *value = (*value)
                        .min(left.min(over).saturating_add(side))
                        .min(before.min(after).saturating_add(diagonal));
                    left = *value;
                }
                above[1..=width].copy_from_slice(row);
            }
            values.reverse();
        }
        Self { size, values }
    }

    /// In cells.
    pub fn at(&self, cell: Point) -> f32 {
        f32::from(self.level(cell)) / f32::from(STEPS[0])
    }

    fn level(&self, cell: Point) -> u16 {
        self.values[self.size.index(cell)]
    }
}

pub(super) struct Skeleton {
    pub cells: Grid,
    /// The distance to the nearest wall.
    pub room: Distances,
    pub corridor: f32,
    /// These cells stay, and end the branches that reach them.
    pub ends: Vec<Point>,
}

impl Skeleton {
    pub fn of(floor: &Grid, corridor: f32) -> Self {
        let mut skeleton =
            Self { cells: floor.clone(), room: Distances::within(floor, 0), corridor, ends: Vec::new() };
        let mut levels = Vec::<Vec<Point>>::new();
        for cell in floor.ones() {
            let level = usize::from(skeleton.room.level(cell));
            levels.resize_with(levels.len().max(level + 1), Vec::new);
            levels[level].push(cell);
        }
        let mut waiting = Vec::new();
        for (level, cells) in (0..=u16::MAX).zip(levels) {
            for cell in cells {
                waiting.push(cell);
                skeleton.wear(&mut waiting, level);
            }
        }
        skeleton.prune();
        skeleton
    }

    pub fn neighbours(&self, cell: Point) -> impl Iterator<Item = Point> + '_ {
        Direction::ALL.into_iter().map(move |way| cell.step(way)).filter(|&next| self.cells.get(next))
    }

    /// The cells from `next` on, away from `from`, as far as a junction, a tip or an end.
    pub fn branch(&self, from: Point, next: Point) -> impl Iterator<Item = Point> + '_ {
        let onward = move |&(before, cell): &(Point, Point)| {
            let mut others = self.neighbours(cell).filter(|&other| other != before);
            let only = others.next().filter(|_| others.next().is_none());
            only.filter(|_| cell != from && !self.ends.contains(&cell)).map(|only| (cell, only))
        };
        std::iter::successors(Some((from, next)), onward).map(|(_, cell)| cell)
    }

    /// Takes away the `waiting` cells that can be spared, and then their neighbours up to `level`.
    fn wear(&mut self, waiting: &mut Vec<Point>, level: u16) {
        use Direction::*;
        while let Some(cell) = waiting.pop() {
            let sides = [North, East, South, West, North];
            let has = sides.map(|way| self.cells.get(cell.step(way)));
            let goes_round =
                |at: usize| has[at + 1] && self.cells.get(cell.step(sides[at]).step(sides[at + 1]));
            // A cell whose neighbours are one chain joins nothing, and parts no two walls.
            let chains = (0..4).filter(|&at| has[at] && !goes_round(at)).count();
            let is_tip = has[1..].iter().filter(|&&has| has).count() < 2;
            if chains == 1 && !is_tip && self.cells.get(cell) && !self.ends.contains(&cell) {
                self.cells.set(cell, false);
                let is_due = |&next: &Point| self.cells.get(next) && self.room.level(next) <= level;
                waiting.extend(self.cells.around(cell, 1).filter(is_due));
            }
        }
    }

    /// Cuts off the twigs, the slightest first, so that the longest at each fork lives on as part of its branch.
    pub fn prune(&mut self) {
        let mut tips = Vec::from_iter(self.cells.ones().filter(|&cell| self.neighbours(cell).count() == 1));
        loop {
            let mut twigs = Vec::from_iter(tips.iter().filter_map(|&tip| Some((self.twig(tip)?.0, tip))));
            if twigs.is_empty() {
                return;
            }
            twigs.sort_by(|one, other| one.0.total_cmp(&other.0));
            tips = Vec::from_iter(twigs.into_iter().map(|(_, tip)| tip));
            for &tip in &tips {
                if let Some((_, cells, root)) = self.twig(tip) {
                    cells.into_iter().for_each(|cell| self.cells.set(cell, false));
                    self.wear(&mut vec![root], u16::MAX);
                }
            }
        }
    }

    /// The reach, the cells and the root of the branch at `tip`, if that is a twig.
    fn twig(&self, tip: Point) -> Option<(f32, Vec<Point>, Point)> {
        let next =
            self.neighbours(tip).next().filter(|_| self.cells.get(tip) && !self.ends.contains(&tip))?;
        let mut cells = Vec::from_iter([tip].into_iter().chain(self.branch(tip, next)));
        let root =
            cells.pop().filter(|root| self.neighbours(*root).count() > 2 || self.ends.contains(root))?;
        let room = self.room.at(root);
        let reach =
            cells.iter().map(|&cell| cell.distance(root) + self.room.at(cell) - room).fold(0.0, f32::max);
        // A wide room has long corners. The addend allows for corridors of a few cells.
        (reach < (TWIG * self.corridor + 0.4).max(0.7 * room)).then_some((reach, cells, root))
    }
}
