//! The search for the route of least cost, with diagonals or costs.
//!
//! Take each cell's distance to the nearest finish. From the start, always take the first move of
//! [`Heading::ALL`] that stays on a cheapest route. Both backends return that route.

mod buckets;
mod cpu;
mod field;
mod gpu;
#[cfg(test)]
mod tests;
mod weights;

use std::sync::Arc;

use cpu::Relaxation;
use field::{ORIGIN, UNREACHED, WALL};
use rayon::prelude::*;
use weights::{PRECISE, Weights};

use super::{
    Found,
    dead_ends::{self, Left},
};
use crate::{
    Error, Grid, Heading, Moves, Point, Result, Route, Watch,
    gpu::Gpu,
    grid::{Costs, Puzzle, RouteBuilder},
};

/// The search expands one in so many cells before anything touches the whole grid.
const CELLS_A_FIRST_STEP: u64 = 512;
/// Fewer are expanded sooner than the dead ends are found.
const FEWEST_FIRST_STEPS: u64 = 256;
/// The cheapest cell of a distance field is at least so many units.
const PRECISE_IN_A_FIELD: u64 = 1 << 16;

/// Where a route may go, and at what cost.
#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    pub open: Arc<Grid>,
    /// Without them, every cell costs 1.
    pub costs: Option<Arc<Costs>>,
    pub moves: Moves,
}

impl Terrain {
    pub fn varying_costs(&self) -> Option<&Costs> {
        self.costs.as_deref().filter(|costs| costs.vary())
    }
}

/// From an open cell to the nearest of some others.
#[derive(Clone, Debug)]
pub(crate) struct Trip {
    pub terrain: Terrain,
    pub start: Point,
    pub finishes: Vec<Point>,
}

impl Trip {
    /// The cheapest route, on the GPU if one is given.
    pub fn cheapest(&self, gpu: Option<&Gpu>, watch: &Watch) -> Result<Found> {
        let (mut ceiling, mut generations) = (f64::MAX, 0);
        loop {
            let weights = Weights::new(&self.terrain, ceiling);
            let found = match gpu {
                Some(gpu) => gpu::search(gpu, self, weights, watch),
                None => self.on_cpu(weights, watch),
            }?;
            generations += found.generations;
            // Cells that cost far more than this whole route are on no cheapest one. Counting them as less
            // leaves more digits for the others.
            let priced = found.route.as_ref().zip(self.terrain.varying_costs());
            match priced.map(|(route, costs)| (route.cost(Some(costs)), route.steps() as f64)) {
                Some((cost, steps))
                    if cost * weights.scale < steps * PRECISE && 4.0 * cost < weights.ceiling =>
                {
                    ceiling = 2.0 * cost
                }
                _ => return Ok(Found { generations, ..found }),
            }
        }
    }

    fn on_cpu(&self, weights: Weights, watch: &Watch) -> Result<Found> {
        let begin = |terrain| Relaxation::<false>::new(terrain, weights, &self.finishes, Some(self.start));
        let first_steps = (self.terrain.open.size().area() / CELLS_A_FIRST_STEP).max(FEWEST_FIRST_STEPS);
        let pruned;
        let mut relaxation = begin(&self.terrain);
        if !relaxation.run(UNREACHED, first_steps, watch)? {
            match self.without_dead_ends()? {
                Some(Left::Chain(route)) => {
                    let cuts = self.terrain.moves == Moves::EightCuttingCorners;
                    return Ok(Found {
                        route: Some(if cuts { with_corners_cut(&route) } else { route }),
                        generations: 0,
                    });
                }
                Some(Left::Cells(open)) => {
                    pruned = Terrain { open: Arc::new(open), ..self.terrain.clone() };
                    relaxation = begin(&pruned);
                }
                None => {}
            }
            relaxation.run(UNREACHED, u64::MAX, watch)?;
        }
        Ok(Found { route: self.downhill(weights, |cell| relaxation.field.get(cell))?, generations: 0 })
    }

    fn without_dead_ends(&self) -> Result<Option<Left>> {
        let (Terrain { open, moves, .. }, &[finish]) = (&self.terrain, &self.finishes[..]) else {
            return Ok(None);
        };
        // A cheap recess may be worth a detour, and a corner that can be cut is a way out.
        let are_dead = self.terrain.varying_costs().is_none()
            && (*moves != Moves::EightCuttingCorners || !dead_ends::touch_at_corners(open));
        if are_dead { dead_ends::without(&Puzzle::new(open.clone(), self.start, finish)) } else { Ok(None) }
    }

    /// Walks from the start down the distances, which are exact along the cheapest routes.
    fn downhill(&self, weights: Weights, distance: impl Fn(Point) -> u64) -> Result<Option<Route>> {
        let (Terrain { open, moves, .. }, mut left) = (&self.terrain, distance(self.start));
        if left == UNREACHED {
            return Ok(None);
        }
        let mut route = RouteBuilder::new(self.start);
        while left != ORIGIN {
            let onward = |heading: Heading| {
                let next = route.at().towards(heading, 1);
                let rest =
                    open.get(next).then(|| distance(next)).filter(|&rest| rest != WALL && rest < left)?;
                let is_cheapest = left - rest == weights.entering(next)[usize::from(heading.is_diagonal())];
                (is_cheapest && moves.allow(open, route.at(), heading)).then_some((heading, rest))
            };
            let lost = || Error::Internal("the relaxation left no trail to the finish".to_owned());
            let (heading, rest) = Heading::ALL.into_iter().find_map(onward).ok_or_else(lost)?;
            route.go(heading, 1);
            left = rest;
        }
        Ok(Some(route.finish()))
    }
}

/// The canonical route along one chain of cells, where corners may be cut.
///
/// Of corners on neighbouring cells, every other one can be cut. The first need not be if their number is even.
fn with_corners_cut(chain: &Route) -> Route {
    let (corners, mut route) = (chain.corners(), RouteBuilder::new(chain.corners()[0]));
    let (finish, mut last_in_a_row) = (corners.len() - 1, 0);
    for corner in 1..=finish {
        if corner > last_in_a_row {
            let goes_on =
                |&last: &usize| last + 1 < finish && corners[last].manhattan(corners[last + 1]) == 1;
            last_in_a_row = corner + (corner..).take_while(goes_on).count();
        }
        let (heading, left) = (chain.stretch(corner - 1).0, route.at().manhattan(corners[corner]));
        let is_cut = corner < finish && left > 0 && (last_in_a_row - corner).is_multiple_of(2);
        if left > u32::from(is_cut) {
            route.go(heading, left - u32::from(is_cut));
        }
        if is_cut {
            route.step_to(corners[corner].towards(chain.stretch(corner).0, 1));
        }
    }
    route.finish()
}

/// The least cost from `source` to each cell, row by row. It is infinite where there is no way.
pub(super) fn costs_from(terrain: &Terrain, source: Point, watch: &Watch) -> Result<Vec<f32>> {
    let size = terrain.open.size();
    let mut costs = vec![f32::INFINITY; size.area() as usize];
    let (mut weights, mut farthest) = (Weights::new(terrain, f64::MAX), UNREACHED);
    loop {
        let mut relaxation = Relaxation::<true>::new(terrain, weights, &[source], None);
        relaxation.run(farthest, u64::MAX, watch)?;
        let (rows, unit) = (costs.par_chunks_mut(size.width as usize).enumerate(), 1.0 / weights.scale);
        rows.with_min_len((1usize << 16).div_ceil(size.width as usize)).for_each(|(y, row)| {
            for (x, cost) in (0..).zip(row) {
                let distance = relaxation.field.get(Point::new(x, y as u32));
                if (ORIGIN..farthest).contains(&distance) {
                    *cost = (((distance - ORIGIN) as f64 * unit) as f32).min(f32::MAX);
                }
            }
        });
        if weights.least[0] >= PRECISE_IN_A_FIELD {
            return Ok(costs);
        }
        // The costs span too many digits for one scale, so the near cells are measured again on a finer one.
        weights = Weights::new(terrain, weights.ceiling / 256.0);
        farthest = (weights.ceiling * weights.scale) as u64;
    }
}
