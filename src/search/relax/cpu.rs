//! Relaxation on the CPU, in nearly the order of A*. It ends on the distances of `shaders/search/relax.wgsl`.
//!
//! Cells leave a bucket in any order, so now and then one is expanded again, which costs far less than a heap.
//! Which offers win is a coin toss, so each pass over a bucket lists its results without a branch.

use std::hint::select_unpredictable;

use super::{
    Terrain,
    buckets::Buckets,
    field::{Field, Index, ORIGIN, WALL},
    weights::Weights,
};
use crate::{Error, Moves, Point, Result, Stage, Watch};

/// Cells that are expanded between looks at the watch and at the waste.
const SPELL: u64 = 1 << 14;
/// So many cells are expanded before their neighbours are queued, which then are still in the nearest cache.
const BATCH: usize = 32;
/// A cell takes up to twelve bytes.
const MOST_CELLS: usize = 500_000_000;

/// `OUTWARD` measures the way from the sources to each cell, and otherwise from each cell to them.
pub(super) struct Relaxation<'a, const OUTWARD: bool> {
    pub field: Field<'a>,
    pub expanded: u64,
    moves: Moves,
    target: Option<Point>,
    waiting: Buckets,
    /// The waste that narrower buckets have already answered.
    answered: u64,
}

impl<'a, const OUTWARD: bool> Relaxation<'a, OUTWARD> {
    /// With a `target`, it makes for that cell, and is exact only along the cheapest routes to it.
    pub fn new(terrain: &'a Terrain, weights: Weights<'a>, sources: &[Point], target: Option<Point>) -> Self {
        let waiting = Buckets::new(weights.typical().ilog2().saturating_sub(1));
        let (field, moves) = (Field::new(&terrain.open, weights), terrain.moves);
        let mut relaxation = Self { field, expanded: 0, moves, target, waiting, answered: 0 };
        for &source in sources {
            let index = relaxation.field.index(source);
            relaxation.field.marks[index as usize] = 2 * ORIGIN + 1;
            relaxation.queue(index);
        }
        relaxation
    }

    /// Settles every distance up to `farthest`. Returns false if it has expanded `budget` cells first.
    pub fn run(&mut self, farthest: u64, budget: u64, watch: &Watch) -> Result<bool> {
        while self.expanded < budget {
            watch.report(Stage::Search, self.expanded, None)?;
            let until = budget.min(self.expanded + SPELL);
            let is_done = match self.moves {
                Moves::Four => self.spell::<4, false>(farthest, until),
                Moves::Eight => self.spell::<8, false>(farthest, until),
                Moves::EightCuttingCorners => self.spell::<8, true>(farthest, until),
            };
            if is_done {
                return Ok(true);
            }
            if self.field.marks.len() > MOST_CELLS {
                return Err(Error::limit(format!(
                    "a search with diagonals or costs is past the limit of {MOST_CELLS} cells; crop or shrink the input"
                )));
            }
            self.narrow_if_wasteful();
        }
        Ok(false)
    }

    #[inline(never)]
    fn spell<const WAYS: usize, const CUTS: bool>(&mut self, farthest: u64, until: u64) -> bool {
        let (mut bucket, mut due, mut lowered) = (Vec::new(), [0; BATCH], [0; 8 * BATCH]);
        while self.expanded < until {
            let best = self.target.map_or(farthest, |target| self.field.get(target));
            // Rounding the diagonals may lift a key a hair above the weight of its route.
            if !self.waiting.take(best.saturating_add(2 + (best >> 20)), &mut bucket) {
                return true;
            }
            for batch in bucket.chunks(BATCH) {
                let (mut dues, mut count) = (0, 0);
                for &index in batch {
                    let mark = &mut self.field.marks[index as usize];
                    due[dues % BATCH] = index;
                    dues += (*mark & 1) as usize;
                    *mark &= !1;
                }
                self.expanded += dues as u64;
                due[..dues]
                    .iter()
                    .for_each(|&index| self.expand::<WAYS, CUTS>(index, &mut lowered, &mut count));
                lowered[..count].iter().for_each(|&index| self.queue(index));
            }
        }
        false
    }

    /// Offers a cell's distance to its neighbours, and appends those that take it to the first `count` of `lowered`.
    #[inline(always)]
    fn expand<const WAYS: usize, const CUTS: bool>(
        &mut self,
        index: Index,
        lowered: &mut [Index; 8 * BATCH],
        count: &mut usize,
    ) {
        let around = self.field.around::<WAYS>(index);
        let (own, entering) = (self.field.marks[index as usize] | 1, self.field.entering(index));
        let mut is_wall = [false; 4];
        for (way, neighbour) in around.into_iter().enumerate() {
            let step = if OUTWARD { self.field.entering(neighbour) } else { entering }[way / 4];
            let (offer, mark) = (own + 2 * step, &mut self.field.marks[neighbour as usize]);
            let mut wins = offer < *mark;
            match way {
                0..4 => is_wall[way] = *mark == WALL,
                // North or south, and west or east.
                _ => wins &= CUTS | !(is_wall[way / 6 * 3] | is_wall[1 + way % 2]),
            }
            *mark = select_unpredictable(wins, offer, *mark);
            lowered[*count % lowered.len()] = neighbour;
            *count += usize::from(wins);
        }
    }

    /// Its key is the least that a route from the target through this cell can weigh.
    ///
    /// That counts the cell's own cost, so a neighbour's first offer is nearly always its best.
    #[inline(always)]
    fn queue(&mut self, index: Index) {
        let mut key = self.field.marks[index as usize] / 2;
        if let Some(target) = self.target.filter(|_| !OUTWARD) {
            let ([straight, diagonal], cell) = (self.field.weights.least, self.field.cell(index));
            let sideways = if self.moves == Moves::Four { straight } else { diagonal - straight };
            let (dx, dy) = (u64::from(cell.x.abs_diff(target.x)), u64::from(cell.y.abs_diff(target.y)));
            key += self.field.entering(index)[0] - straight + dx.max(dy) * straight + dx.min(dy) * sideways;
        }
        self.waiting.push(key, index);
    }

    /// Where many steps fit into one bucket, cells are expanded again and again. Narrower buckets end that.
    fn narrow_if_wasteful(&mut self) {
        let wasted = self.expanded.saturating_sub(self.field.marks.len() as u64);
        if wasted > self.answered + self.expanded / 8 && self.waiting.shift > 0 {
            self.answered = wasted;
            let narrower = Buckets::new(self.waiting.shift.saturating_sub(2));
            std::mem::replace(&mut self.waiting, narrower).into_cells().for_each(|index| self.queue(index));
        }
    }
}
