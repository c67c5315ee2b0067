//! How far one cell is from the others.

use rustc_hash::FxHashMap;

use super::{
    Terrain,
    flood::{Flood, bit_within_tile},
    relax,
};
use crate::{Grid, Moves, Point, Result, Size, Stage, Watch};

/// Generations between progress reports.
const REPORT_EVERY: u64 = 1024;

/// The steps, or the least cost, from one cell to every other.
#[derive(Clone, Debug)]
pub struct Distances {
    size: Size,
    values: Values,
    most: f32,
    farthest: u32,
}

#[derive(Clone, Debug)]
enum Values {
    /// One more than each distance, so that untouched memory means "not reached".
    Steps(Vec<u32>),
    Costs(Vec<f32>),
}

impl Distances {
    pub(crate) fn from(open: &Grid, source: Point, watch: &Watch) -> Result<Self> {
        let (size, mut flood) = (open.size(), Flood::new(open, source, None));
        let mut steps = vec![0; size.area() as usize];
        while flood.front_tiles() != 0 {
            if flood.generation().is_multiple_of(REPORT_EVERY) {
                watch.report(Stage::Search, flood.generation(), None)?;
            }
            for (corner, mut cells) in flood.front() {
                while cells != 0 {
                    let bit = cells.trailing_zeros();
                    steps[size.index(Point::new(corner.x + bit % 8, corner.y + bit / 8))] =
                        flood.generation() as u32 + 1;
                    cells &= cells - 1;
                }
            }
            flood.advance();
        }
        let farthest = flood.generation() as u32 - 1;
        Ok(Self { size, values: Values::Steps(steps), most: farthest as f32, farthest })
    }

    pub(crate) fn over(terrain: &Terrain, source: Point, watch: &Watch) -> Result<Self> {
        if terrain.moves == Moves::Four && terrain.costs.is_none() {
            return Self::from(&terrain.open, source, watch);
        }
        let costs = relax::costs_from(terrain, source, watch)?;
        // Positive floats are in the order of their bits.
        let most = costs.iter().map(|cost| if cost.is_finite() { cost.to_bits() } else { 0 }).max();
        let most = f32::from_bits(most.unwrap_or(0));
        Ok(Self {
            size: terrain.open.size(),
            values: Values::Costs(costs),
            most,
            farthest: most.round() as u32,
        })
    }

    /// The grid's columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The steps to `cell`, or its cost rounded. `None` if it is wall, cut off or outside the grid.
    #[inline]
    pub fn get(&self, cell: Point) -> Option<u32> {
        match &self.values {
            Values::Steps(steps) => {
                self.size.contains(cell).then(|| steps[self.size.index(cell)])?.checked_sub(1)
            }
            Values::Costs(_) => self.cost(cell).map(|cost| cost.round() as u32),
        }
    }

    /// As [`get`](Self::get), without the rounding.
    #[inline]
    pub fn cost(&self, cell: Point) -> Option<f32> {
        match &self.values {
            Values::Steps(_) => self.get(cell).map(|steps| steps as f32),
            Values::Costs(costs) => {
                self.size.contains(cell).then(|| costs[self.size.index(cell)]).filter(|cost| cost.is_finite())
            }
        }
    }

    /// The largest value of [`get`](Self::get).
    pub fn farthest(&self) -> u32 {
        self.farthest
    }

    /// The largest value of [`cost`](Self::cost).
    pub fn highest_cost(&self) -> f32 {
        self.most
    }

    /// Every cell's cost, row by row. It is infinite where there is no way.
    pub fn into_costs(self) -> Vec<f32> {
        let cost = |steps: u32| if steps == 0 { f32::INFINITY } else { (steps - 1) as f32 };
        match self.values {
            Values::Steps(steps) => steps.into_iter().map(cost).collect(),
            Values::Costs(costs) => costs,
        }
    }
}

/// The first of those `goals` that are the fewest steps from `source`, or the first of all if none can be reached.
pub(crate) fn first_reached(open: &Grid, source: Point, goals: &[Point], watch: &Watch) -> Result<Point> {
    if let [only] = goals {
        return Ok(*only);
    }
    let mut tiles = FxHashMap::<Point, u64>::default();
    for &goal in goals {
        *tiles.entry(Point::new(goal.x / 8 * 8, goal.y / 8 * 8)).or_default() |= bit_within_tile(goal);
    }
    let holds_a_goal =
        |(corner, cells): (Point, u64)| tiles.get(&corner).is_some_and(|goals| goals & cells != 0);
    let mut flood = Flood::new(open, source, None);
    while flood.front_tiles() != 0 && !flood.front().any(holds_a_goal) {
        if flood.generation().is_multiple_of(REPORT_EVERY) {
            watch.report(Stage::Search, flood.generation(), None)?;
        }
        flood.advance();
    }
    Ok(goals.iter().copied().find(|&goal| flood.has_reached(goal)).unwrap_or(goals[0]))
}
