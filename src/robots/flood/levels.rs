//! The stack of levels, and the way back through it.

use std::collections::VecDeque;

use super::{Entry, Flood};
use crate::{
    Error, Result, Stage, Watch,
    robots::{
        cells::CellSet,
        game::Game,
        position::{Axes, Helpers, Position},
    },
    strategy::Problem,
};

/// Entries kept for the way back: 240 MB. Deeper searches forget their first levels, and flood to them again.
pub(super) const HISTORY: usize = 6_000_000;

pub(super) struct Levels<'a, F: Flood> {
    game: &'a Game,
    flood: F,
    watch: &'a Watch,
    history: usize,
    /// Never empty. The deepest is last.
    kept: VecDeque<F::Level>,
    forgotten: usize,
    generations: u64,
}

impl<'a, F: Flood> Levels<'a, F> {
    pub fn new(game: &'a Game, flood: F, history: usize, watch: &'a Watch) -> Result<Self> {
        let mut levels =
            Self { game, flood, watch, history, kept: VecDeque::new(), forgotten: 0, generations: 0 };
        levels.restart()?;
        Ok(levels)
    }

    fn restart(&mut self) -> Result<()> {
        let starts: Vec<Entry> = self.game.starts.iter().map(Entry::of).collect();
        self.kept.clear();
        self.kept.push_back(self.flood.restart(&starts)?);
        self.forgotten = 0;
        Ok(())
    }

    /// The moves to the deepest level.
    pub fn depth(&self) -> usize {
        self.forgotten + self.kept.len() - 1
    }

    /// The entries of the deepest level.
    pub fn width(&self) -> usize {
        F::entries(self.deepest())
    }

    pub fn generations(&self) -> u64 {
        self.generations
    }

    fn deepest(&self) -> &F::Level {
        &self.kept[self.kept.len() - 1]
    }

    /// Adds a level of what may be within `moves_left` of the goal.
    pub fn probe(&mut self, moves_left: usize) -> Result<()> {
        self.watch.report(Stage::Search, self.generations, None)?;
        self.generations += 1;
        let next = self.flood.spread(&self.kept[self.kept.len() - 1], moves_left)?;
        self.kept.push_back(next);
        Ok(())
    }

    /// Adds a complete level.
    pub fn settle(&mut self) -> Result<()> {
        self.probe(self.game.bound.horizon())?;
        while self.kept.len() > 1 && self.kept.iter().map(F::entries).sum::<usize>() > self.history {
            self.kept.pop_front();
            self.forgotten += 1;
        }
        Ok(())
    }

    pub fn retreat_to(&mut self, depth: usize) -> Result<()> {
        self.kept.drain(depth - self.forgotten + 1..).try_for_each(|level| self.flood.retract(level))
    }

    /// The least position of the deepest level that ends the game. One that still owes a turn does not.
    pub fn arrival(&self) -> Result<Option<Position>> {
        if self.width() == 0 {
            return Ok(None);
        }
        let goal = CellSet::only(self.game.goal);
        self.least(|entry| entry.cells & goal, |position| self.game.is_goal(position))
    }

    /// The positions from a start to `end`, which is in the deepest level. Of several ways, it takes the least.
    pub fn trace_back(mut self, end: Position) -> Result<Vec<Position>> {
        let mut path = vec![end];
        while let Some(depth) = self.depth().checked_sub(1) {
            self.kept.pop_back();
            if self.kept.is_empty() {
                self.restart()?;
                (0..depth).try_for_each(|_| self.settle())?;
            }
            path.push(self.before(path[path.len() - 1])?);
        }
        path.reverse();
        Ok(path)
    }

    /// A position of the deepest level that is one move before `later`.
    fn before(&self, later: Position) -> Result<Position> {
        let leads_there = |position| {
            let mut found = false;
            self.game.successors(position, |next| found |= next == later);
            found
        };
        // Either the first robot has moved, or one helper has.
        let candidates = |entry: &Entry| {
            if entry.helpers == later.helpers {
                return entry.cells;
            }
            let stayed = |cell: &&u8| later.helpers.places.contains(cell);
            let one_moved = || entry.helpers.places.iter().filter(stayed).count() >= Helpers::MOST - 1;
            if entry.cells.contains(later.first) && one_moved() {
                CellSet::only(later.first)
            } else {
                CellSet::EMPTY
            }
        };
        let earlier = self.least(candidates, leads_there)?;
        earlier.ok_or_else(|| Error::Internal("the flood left no way back from the goal".to_owned()))
    }

    /// The least position of the deepest level that has its first robot among `candidates` and `fits`.
    fn least(
        &self,
        candidates: impl Fn(&Entry) -> CellSet,
        fits: impl Fn(Position) -> bool,
    ) -> Result<Option<Position>> {
        let mut found = Vec::new();
        self.flood.scan(self.deepest(), |entry| {
            let (helpers, owed) = (entry.helpers, entry.owed as Axes);
            let position = |first| Position { first, helpers, owed, ..self.game.starts[0] };
            let cells = candidates(entry);
            if !cells.is_empty() {
                found.extend(cells.into_iter().map(position));
            }
        })?;
        Ok(found.into_iter().filter(|&position| fits(position)).min())
    }
}
