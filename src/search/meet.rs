//! The search for open or tangled grids: a flood from each end, on a core each, until they meet.

use super::{
    Found,
    flood::{Aim, Flood},
    walk,
};
use crate::{Result, Route, Stage, Watch, grid::Puzzle};

/// Tiles that a flood sweeps between looks at the other: enough to hide the cost of joining the
/// threads, and few enough to sweep twice.
pub(super) const SURGE: usize = 8192;

const FIRST_DETOUR: u64 = 24;
/// With longer detours the band is about as large as the grid.
const STRAIGHT_STEPS_A_DETOUR: u64 = 3;

pub(super) struct TwoFloods<'a> {
    puzzle: &'a Puzzle,
    from_start: Flood<'a>,
    from_finish: Flood<'a>,
    /// The fronts share a cell.
    have_met: bool,
}

/// Across an open field the route is hardly longer than a straight one, and floods that give up on
/// longer routes stay in a narrow band. How far they get tells how much more to allow the next time.
pub(super) fn search(puzzle: &Puzzle, surge: usize, watch: &Watch) -> Result<Found> {
    let straight = u64::from(puzzle.start.manhattan(puzzle.finish));
    let (mut detour, mut generations) = (FIRST_DETOUR, 0);
    loop {
        let longest = (detour <= straight / STRAIGHT_STEPS_A_DETOUR).then_some(straight + detour);
        let mut floods = TwoFloods::new(puzzle, longest);
        floods.run(surge, watch)?;
        let steps = floods.generations();
        generations += steps;
        if longest.is_none_or(|longest| floods.have_met && steps <= longest) {
            return Ok(Found { generations, ..floods.answer()? });
        }
        let farthest = floods.from_start.generation().max(floods.from_finish.generation());
        // Floods that met have found a route, so none is needed that is longer.
        detour = if floods.have_met {
            steps - straight
        } else {
            (detour * straight / farthest.max(1)).max(2 * detour) * 3 / 2
        };
    }
}

impl<'a> TwoFloods<'a> {
    /// Floods that follow only routes of up to `longest` steps, if that is given.
    pub fn new(puzzle: &'a Puzzle, longest: Option<u64>) -> Self {
        let flood =
            |source, target| Flood::new(&puzzle.open, source, longest.map(|longest| Aim { target, longest }));
        let (from_start, from_finish) =
            (flood(puzzle.start, puzzle.finish), flood(puzzle.finish, puzzle.start));
        Self { puzzle, from_start, from_finish, have_met: puzzle.start == puzzle.finish }
    }

    pub fn generations(&self) -> u64 {
        self.from_start.generation() + self.from_finish.generation()
    }

    /// Whether the floods have met, or one has filled its part of the maze without meeting the other.
    fn are_done(&self) -> bool {
        self.have_met || self.from_start.front_tiles() == 0 || self.from_finish.front_tiles() == 0
    }

    /// Advances the smaller front one generation at a time, so that the first meeting is seen, until
    /// `budget` tiles are swept. Returns whether the answer is known.
    pub fn creep(&mut self, mut budget: usize) -> bool {
        while budget != 0 && !self.are_done() {
            let (mut moving, mut waiting) = (&mut self.from_finish, &mut self.from_start);
            if (waiting.front_tiles(), waiting.generation()) < (moving.front_tiles(), moving.generation()) {
                std::mem::swap(&mut moving, &mut waiting);
            }
            budget = budget.saturating_sub(moving.front_tiles());
            moving.advance();
            self.have_met = moving.front().any(|(corner, cells)| cells & waiting.tile_at(corner).front != 0);
        }
        self.are_done()
    }

    fn run(&mut self, surge: usize, watch: &Watch) -> Result<()> {
        if !self.creep(surge) {
            // On a pool thread, each join hands one side to a neighbour that is still awake.
            rayon::scope(|_| self.surge_until_near(surge, watch))?;
            self.creep(usize::MAX);
        }
        Ok(())
    }

    /// What floods that are done have found.
    pub fn answer(self) -> Result<Found> {
        let generations = self.generations();
        Ok(Found { route: self.have_met.then(|| self.retrace()).transpose()?, generations })
    }

    /// Lets both floods run blind, until one dries up or they overlap. An overlap is undone.
    fn surge_until_near(&mut self, tiles: usize, watch: &Watch) -> Result<()> {
        while !self.are_done() {
            watch.report(Stage::Search, self.generations(), None)?;
            let Self { puzzle, from_start, from_finish, .. } = self;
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
    fn retrace(self) -> Result<Route> {
        let Self { puzzle, from_start, mut from_finish, .. } = self;
        from_finish.narrow(|corner| from_start.tile_at(corner).front);
        for distance in (0..from_start.generation()).rev() {
            from_finish.advance();
            from_finish.narrow(|corner| from_start.tile_at(corner).in_phase_with(distance));
        }
        from_finish.advance();
        walk::downhill(puzzle.start, puzzle.finish, |cell| from_finish.phase(cell))
    }
}
