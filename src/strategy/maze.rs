//! A maze as a search problem: a state is a cell.

use super::{Effort, Problem, Strategy};
use crate::{Direction, Point, Result, Route, Watch, grid::Puzzle};

/// The route that `strategy` finds. Among equally short routes it need not be the canonical one.
pub(crate) fn on_maze(
    strategy: Strategy,
    puzzle: &Puzzle,
    state_limit: Option<u64>,
    watch: &Watch,
) -> Result<(Option<Route>, Effort)> {
    let (cells, effort) = strategy.search(puzzle, state_limit, watch)?;
    Ok((cells.and_then(Route::through), effort))
}

impl Problem for Puzzle {
    type State = Point;

    fn start(&self) -> Point {
        self.start
    }

    fn goal(&self) -> Point {
        self.finish
    }

    fn is_goal(&self, cell: Point) -> bool {
        cell == self.finish
    }

    fn successors(&self, cell: Point, visit: impl FnMut(Point)) {
        let neighbours = Direction::ALL.map(|direction| cell.step(direction));
        neighbours.into_iter().filter(|&next| self.open.get(next)).for_each(visit);
    }

    fn lower_bound(&self, cell: Point) -> Option<u32> {
        Some(cell.manhattan(self.finish))
    }

    fn predecessors(&self, cell: Point, visit: impl FnMut(Point)) {
        self.successors(cell, visit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Error, Grid, Size, search::oracle::canonical_route};

    fn scattered(seed: u64) -> Puzzle {
        let mut random = fastrand::Rng::with_seed(seed);
        let size = Size::new(random.u32(1..20), random.u32(1..20));
        let [start, finish] =
            [(); 2].map(|()| Point::new(random.u32(..size.width), random.u32(..size.height)));
        let open = Grid::from_fn(size, |cell| cell == start || cell == finish || random.u32(..100) < 66);
        Puzzle::new(open, start, finish)
    }

    fn room(side: u32) -> Puzzle {
        Puzzle::new(
            Grid::from_fn(Size::new(side, side), |_| true),
            Point::new(0, 0),
            Point::new(side / 2, side / 2),
        )
    }

    #[test]
    fn every_strategy_agrees_with_the_oracle() {
        let mut unsolvable = 0;
        for seed in 0..400 {
            let puzzle = scattered(seed);
            let fewest = canonical_route(&puzzle).map(|route| route.steps());
            unsolvable += u32::from(fewest.is_none());
            for strategy in Strategy::ALL {
                let (route, effort) = on_maze(strategy, &puzzle, None, &Watch::default()).unwrap();
                let steps = route.as_ref().map(Route::steps);
                assert_eq!(steps.is_some(), fewest.is_some(), "{strategy}, seed {seed}");
                assert!(route.is_none_or(|route| route.solves(&puzzle)), "{strategy}, seed {seed}");
                assert!(effort.shortest || strategy == Strategy::DepthFirst);
                assert!(!effort.shortest || steps == fewest, "{strategy}, seed {seed}");
            }
        }
        assert!((50..350).contains(&unsolvable));
    }

    #[test]
    fn the_limit_stops_every_strategy_and_names_the_way_out() {
        for strategy in Strategy::ALL {
            let Err(Error::Limit(message)) = on_maze(strategy, &room(200), Some(100), &Watch::default())
            else {
                panic!("{strategy} ignored its limit");
            };
            assert!(
                message.starts_with(strategy.name()) && message.setting == Some(crate::Setting::StateLimit)
            );
        }
    }

    #[test]
    fn cancelling_stops_every_strategy() {
        let watch = Watch::default();
        watch.cancel();
        for strategy in Strategy::ALL {
            assert!(matches!(on_maze(strategy, &room(20), None, &watch), Err(Error::Cancelled)));
        }
    }

    #[test]
    fn effort_shows_what_pruning_and_the_bound_save() {
        let effort = |strategy| on_maze(strategy, &room(60), None, &Watch::default()).unwrap().1;
        let [plain, pruned, guided] =
            [Strategy::BreadthFirst, Strategy::PrunedBreadthFirst, Strategy::AStar].map(effort);
        // The cells less than 60 steps from a corner; then only the route's own.
        assert_eq!((pruned.expanded, guided.expanded), (60 * 61 / 2, 60));
        assert!(plain.expanded > 5 * pruned.expanded && plain.peak_bytes > pruned.peak_bytes);
    }
}
