//! The fast search on the CPU: a flood from each end, on a core each, until they meet.

use super::{Found, flood::Flood, walk};
use crate::{Result, Route, Stage, Watch, grid::Puzzle};

/// How much the floods do between looks at each other, in tiles swept.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// A search this short is over before a second thread would have woken.
    pub alone: usize,
    /// Long enough to hide the cost of joining the threads, short enough to do twice.
    pub surge: usize,
}

impl Pace {
    pub const USUAL: Self = Self { alone: 20_000, surge: 20_000 };
}

struct Floods<'a> {
    from_start: Flood<'a>,
    from_finish: Flood<'a>,
}

#[derive(PartialEq)]
enum Outcome {
    /// The fronts share a cell.
    Met,
    /// One flood has filled its part of the maze without meeting the other.
    Apart,
    Undecided,
}

pub(super) fn search(puzzle: &Puzzle, pace: Pace, watch: &Watch) -> Result<Found> {
    let mut floods = Floods {
        from_start: Flood::new(&puzzle.open, puzzle.start),
        from_finish: Flood::new(&puzzle.open, puzzle.finish),
    };
    let mut outcome = if puzzle.start == puzzle.finish { Outcome::Met } else { floods.creep(pace.alone) };
    if outcome == Outcome::Undecided {
        // On a pool thread, each join hands one side to a neighbour that is still awake.
        rayon::scope(|_| floods.surge_until_near(puzzle, pace.surge, watch))?;
        outcome = floods.creep(usize::MAX);
    }
    let generations = floods.generations();
    let route = if outcome == Outcome::Met { Some(floods.retrace(puzzle)?) } else { None };
    Ok(Found { route, generations })
}

impl Floods<'_> {
    fn generations(&self) -> u64 {
        self.from_start.generation() + self.from_finish.generation()
    }

    /// Advances the smaller front one generation at a time, so that the first meeting is seen.
    fn creep(&mut self, mut budget: usize) -> Outcome {
        while budget != 0 {
            let (mut moving, mut waiting) = (&mut self.from_finish, &mut self.from_start);
            if waiting.front_tiles() < moving.front_tiles() {
                std::mem::swap(&mut moving, &mut waiting);
            }
            if moving.front_tiles() == 0 {
                return Outcome::Apart;
            }
            budget = budget.saturating_sub(moving.front_tiles());
            moving.advance();
            if moving.front().any(|(corner, cells)| cells & waiting.tile_at(corner).front != 0) {
                return Outcome::Met;
            }
        }
        Outcome::Undecided
    }

    /// Lets both floods run blind, until one dries up or they overlap. An overlap is undone.
    fn surge_until_near(&mut self, puzzle: &Puzzle, tiles: usize, watch: &Watch) -> Result<()> {
        while self.from_start.front_tiles() != 0 && self.from_finish.front_tiles() != 0 {
            watch.report(Stage::Search, self.generations(), None)?;
            let Self { from_start, from_finish } = self;
            rayon::join(|| from_start.surge(tiles), || from_finish.surge(tiles));
            let overlaps = |(corner, cells)| cells & from_finish.tile_at(corner).reached() != 0;
            if from_start.has_reached(puzzle.finish) || from_start.front().any(overlaps) {
                from_start.rewind();
                from_finish.rewind();
                break;
            }
        }
        Ok(())
    }

    /// Carries the finish's flood on to the start over the cells of shortest routes only, then walks down it.
    fn retrace(self, puzzle: &Puzzle) -> Result<Route> {
        let Self { from_start, mut from_finish } = self;
        from_finish.narrow(|corner| from_start.tile_at(corner).front);
        for distance in (0..from_start.generation()).rev() {
            from_finish.advance();
            from_finish.narrow(|corner| from_start.tile_at(corner).in_phase_with(distance));
        }
        from_finish.advance();
        walk::downhill(puzzle.start, puzzle.finish, |cell| from_finish.phase(cell))
    }
}
