//! Breadth-first search, without and with path pruning.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Meter, Problem, meter::Held, tree::Tree};
use crate::Result;

/// Merges equal states within a level, but lets those of earlier levels come back.
///
/// Each level follows from the one before alone, so a level that repeats proves that there is no way.
/// Comparing with the level at the last power of two finds a cycle of any length (Brent's method).
pub(super) fn plain<P: Problem>(problem: &P, meter: &mut Meter) -> Result<Option<Vec<P::State>>> {
    let mut levels = Levels::new(problem.start());
    let (mut depth, mut landmark) = (0_u32, 0..1);
    loop {
        levels.seen.clear();
        levels.descend(problem, meter, Held::default())?;
        if let Some(path) = levels.path_to_goal(problem) {
            return Ok(Some(path));
        }
        let repeats = landmark.len() == levels.deepest.len()
            && levels.tree.states(landmark.clone()).all(|state| levels.seen.contains(&state));
        if repeats || levels.deepest.is_empty() {
            return Ok(None);
        }
        depth += 1;
        if depth.is_power_of_two() {
            landmark = levels.deepest.clone();
        }
    }
}

/// Visits each state once.
pub(super) fn pruned<P: Problem>(problem: &P, meter: &mut Meter) -> Result<Option<Vec<P::State>>> {
    let mut levels = Levels::new(problem.start());
    while !levels.deepest.is_empty() {
        levels.descend(problem, meter, Held::default())?;
        if let Some(path) = levels.path_to_goal(problem) {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

/// A tree that grows a level at a time.
pub(super) struct Levels<S> {
    pub tree: Tree<S>,
    pub deepest: Range<u32>,
    seen: FxHashSet<S>,
}

impl<S: Copy + Eq + std::hash::Hash> Levels<S> {
    pub fn new(root: S) -> Self {
        Self { tree: Tree::new(root), deepest: 0..1, seen: FxHashSet::from_iter([root]) }
    }

    /// Adds the level of successors not seen yet. The search also holds `besides`.
    pub fn descend(
        &mut self,
        problem: &impl Problem<State = S>,
        meter: &mut Meter,
        besides: Held,
    ) -> Result<()> {
        for node in self.deepest.clone() {
            meter.expand(self.held() + besides)?;
            problem.successors(self.tree.state(node), |next| {
                if self.seen.insert(next) {
                    self.tree.add(next, node);
                }
            });
        }
        self.deepest = self.deepest.end..self.tree.len();
        Ok(())
    }

    fn path_to_goal(&self, problem: &impl Problem<State = S>) -> Option<Vec<S>> {
        let goal = self.deepest.clone().find(|&node| problem.is_goal(self.tree.state(node)))?;
        Some(self.tree.path(goal))
    }

    pub fn held(&self) -> Held {
        self.tree.held() + Held::set(&self.seen)
    }
}
