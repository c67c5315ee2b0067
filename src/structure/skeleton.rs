//! The floor, worn down from its walls to lines of one cell, less the twigs that corners and bumps leave.

use crate::{Direction, Grid, Point, Size, shape::runs};

/// A step to the side, and a diagonal one, in the units of [`Distances`].
const STEPS: [u16; 2] = [12, 17];

/// A branch that reaches less than so many corridors past its junction is a corner. A corner reaches 0.24, and the
/// shallowest dead end 0.84.
const TWIG: f32 = 0.52;

const MIDDLE: usize = 1 << 4;

/// For each [patch](Skeleton::patch): whether its middle is no tip, and has one chain of neighbours round it. Such a
/// cell joins nothing, and parts no two walls.
static CAN_BE_SPARED: [bool; 512] = {
    const RING: [usize; 9] = [1, 2, 5, 8, 7, 6, 3, 0, 1];
    let (mut table, mut patch) = ([false; 512], 0);
    while patch < table.len() {
        let (mut sides, mut chains, mut at) = (0, 0, 0);
        while at < 8 {
            let side = patch >> RING[at] & 1;
            (sides, chains) =
                (sides + side, chains + (side & !(patch >> RING[at + 1] & patch >> RING[at + 2])));
            at += 2;
        }
        table[patch] = patch & MIDDLE != 0 && sides > 1 && chains == 1;
        patch += 1;
    }
    table
};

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
        for (y, row) in (0..).zip(values.chunks_exact_mut(width)) {
            runs(grid.row(y)).for_each(|run| row[run.start as usize..run.end as usize].fill(u16::MAX));
        }
        // Turning the whole field half round lets one sweep serve both ways.
        for _ in 0..2 {
            let mut above = vec![outside; width + 2];
            for row in values.chunks_exact_mut(width) {
                for (value, ((before, over), after)) in
                    row.iter_mut().zip(above.iter().zip(&above[1..]).zip(&above[2..]))
                {
                    *value = (*value)
                        .min(over.saturating_add(side))
                        .min(before.min(after).saturating_add(diagonal));
                }
                row.iter_mut().fold(outside, |left, value| {
                    *value = (*value).min(left.saturating_add(side));
                    *value
                });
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
        while let Some(cell) = waiting.pop() {
            let mut patch = self.patch(cell);
            if CAN_BE_SPARED[patch] && !self.ends.contains(&cell) {
                self.cells.set(cell, false);
                patch &= !MIDDLE;
                while patch != 0 {
                    let at = patch.trailing_zeros();
                    let next = Point::new(cell.x + at % 3 - 1, cell.y + at / 3 - 1);
                    if self.room.level(next) <= level {
                        waiting.push(next);
                    }
                    patch &= patch - 1;
                }
            }
        }
    }

    /// The nine cells round `cell` as bits, row by row.
    #[inline]
    fn patch(&self, cell: Point) -> usize {
        let row = |y: u32| match cell.x % 64 {
            _ if y >= self.cells.size().height => 0,
            bit @ 1..63 => (self.cells.row(y)[cell.x as usize / 64] >> (bit - 1) & 7) as usize,
            _ => (0..3)
                .map(|at| usize::from(self.cells.get(Point::new((cell.x + at).wrapping_sub(1), y))) << at)
                .sum(),
        };
        row(cell.y.wrapping_sub(1)) | row(cell.y) << 3 | row(cell.y + 1) << 6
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
