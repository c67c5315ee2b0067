//! From the start, past each via point, to the nearest finish: which search answers each leg.

use std::sync::Arc;

use super::{Options, Solver};
use crate::{
    Error, Moves, Point, Result, Route, Setting, Watch,
    automaton::Automaton,
    backend::Ran,
    gpu::{Counters, Gpu},
    grid::{Costs, Frame, Puzzle},
    route,
    search::{self, Found, Terrain, Trip},
    strategy::{self, Algorithm, Effort},
};

/// A puzzle with its other stops, in cells.
#[derive(Clone)]
pub(super) struct Tour {
    /// Its finish is the first of `finishes`, until one of them is reached.
    pub puzzle: Puzzle,
    pub costs: Option<Arc<Costs>>,
    pub via: Vec<Point>,
    pub finishes: Vec<Point>,
}

impl Tour {
    pub fn kept_clear(mut self, clearance: f64, frame: Frame) -> Result<Self> {
        let stops = self.via.iter_mut().chain(&mut self.finishes);
        self.puzzle = route::keep_clear(self.puzzle, stops, clearance, frame)?;
        Ok(self)
    }

    pub fn terrain(&self, moves: Moves) -> Terrain {
        Terrain { open: self.puzzle.open.clone(), costs: self.costs.clone(), moves }
    }

    /// The puzzle of one leg. The marks' cells are a puzzle's own, so another's has none.
    pub fn between(&self, start: Point, finish: Point) -> Puzzle {
        let is_own = (start, finish) == (self.puzzle.start, self.puzzle.finish);
        if is_own { self.puzzle.clone() } else { Puzzle::new(self.puzzle.open.clone(), start, finish) }
    }
}

/// What became of a tour.
pub(super) struct Travelled {
    /// A route to each stop, or as near to it as can be. It is empty if there is no way and none was asked for.
    pub legs: Vec<Route>,
    /// The finish that was reached or approached.
    pub finish: Point,
    /// The first stop that cannot be reached, counting the via points and then the finish.
    pub missed: Option<usize>,
    /// What all the searches cost, and where the last ran.
    pub ran: Ran<()>,
    pub effort: Option<Effort>,
}

impl Solver {
    pub(super) fn travel(&self, tour: &Tour, options: &Options) -> Result<Travelled> {
        let terrain = tour.terrain(options.moves);
        if options.algorithm != Algorithm::Fast && (options.moves != Moves::Four || tour.costs.is_some()) {
            return Err(Error::invalid_option("only the fast search takes diagonals and costs")
                .mended_by(Setting::Algorithm));
        }
        let (finish, ran) = (tour.puzzle.finish, Ran::on_cpu(()));
        let mut travelled = Travelled { legs: Vec::new(), finish, missed: None, ran, effort: None };
        let mut start = tour.puzzle.start;
        for (stop, wanted) in tour.via.chunks(1).chain([&tour.finishes[..]]).enumerate() {
            let finishes = wanted.iter().copied().filter(|&cell| terrain.open.get(cell)).collect();
            let mut trip = Trip { terrain: terrain.clone(), start, finishes };
            let mut route = self.leg(tour, &trip, options, &mut travelled)?;
            if route.is_none() {
                travelled.missed.get_or_insert(stop);
                if options.nearest {
                    trip.finishes = route::nearest_reachable(&terrain.open, terrain.moves, start, wanted);
                    route = self.leg(tour, &trip, options, &mut travelled)?;
                }
            }
            let Some(route) = route else { return Ok(Travelled { legs: Vec::new(), finish, ..travelled }) };
            let ends_well = route.corners()[0] == start && trip.finishes.contains(&route.end());
            if !ends_well || !route.keeps_to(&terrain.open, terrain.moves) {
                return Err(Error::Internal("the route that was found crosses a wall".to_owned()));
            }
            start = route.end();
            travelled.finish =
                wanted.iter().copied().min_by_key(|cell| cell.squared_distance(start)).unwrap_or(finish);
            travelled.legs.push(route);
        }
        Ok(travelled)
    }

    fn leg(
        &self,
        tour: &Tour,
        trip: &Trip,
        options: &Options,
        so_far: &mut Travelled,
    ) -> Result<Option<Route>> {
        let Trip { terrain, start, finishes } = trip;
        // A diagonal that cuts no corner needs four open cells, so a thin maze has none.
        let is_plain = terrain.varying_costs().is_none()
            && (terrain.moves == Moves::Four
                || terrain.moves == Moves::Eight && !route::has_any_room(&terrain.open));
        let (ran, effort) = if finishes.is_empty() {
            return Ok(None);
        } else if is_plain {
            let finish = search::first_reached(&terrain.open, *start, finishes, &self.watch)?;
            self.fewest_steps(&tour.between(*start, finish), options)?
        } else {
            let (cells, shared) = (terrain.open.size().area(), trip.clone());
            let on_gpu = move |gpu: &Gpu, watch: &Watch| shared.cheapest(Some(gpu), watch);
            (self.job().search(cells, |watch| trip.cheapest(None, watch), on_gpu)?, None)
        };
        let Ran { value: Found { route, generations }, backend, adapter, fallback, counters, startup } = ran;
        let earlier = so_far.ran.counters;
        let counters = Counters {
            generations: earlier.generations + generations,
            dispatches: earlier.dispatches + counters.dispatches,
            readbacks: earlier.readbacks + counters.readbacks,
            ..counters.after(earlier)
        };
        so_far.ran = Ran {
            value: (),
            backend,
            adapter,
            fallback: so_far.ran.fallback.take().or(fallback),
            counters,
            startup: startup + so_far.ran.startup,
        };
        so_far.effort = so_far.effort.into_iter().chain(effort).reduce(|earlier, later| Effort {
            expanded: earlier.expanded + later.expanded,
            peak_bytes: earlier.peak_bytes.max(later.peak_bytes),
            shortest: earlier.shortest && later.shortest,
        });
        Ok(route)
    }

    fn fewest_steps(&self, puzzle: &Puzzle, options: &Options) -> Result<(Ran<Found>, Option<Effort>)> {
        let algorithm = options.algorithm;
        if let Algorithm::Textbook(strategy) = algorithm {
            let (route, effort) = strategy::on_maze(strategy, puzzle, options.state_limit, &self.watch)?;
            return Ok((Ran::on_cpu(Found { route, generations: 0 }), Some(effort)));
        }
        let search = move |puzzle: &Puzzle, gpu: Option<&Gpu>, watch: &Watch| match (algorithm, gpu) {
            (Algorithm::Automaton, _) => {
                let mut automaton = Automaton::new(puzzle, gpu)?;
                Ok(Found { route: automaton.run(watch)?, generations: automaton.generation() })
            }
            (_, Some(gpu)) => search::on_gpu(gpu, puzzle, watch),
            (_, None) => search::on_cpu(puzzle, watch),
        };
        let (cells, shared) = (puzzle.open.size().area(), puzzle.clone());
        let on_gpu = move |gpu: &Gpu, watch: &Watch| search(&shared, Some(gpu), watch);
        Ok((self.job().search(cells, |watch| search(puzzle, None, watch), on_gpu)?, None))
    }
}
