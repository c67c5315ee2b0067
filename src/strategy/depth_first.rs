//! Depth-first search. It remembers where it has been, or it would circle for ever.

use rustc_hash::FxHashSet;

use super::{Meter, Problem, meter::Held};
use crate::Result;

pub(super) fn search<P: Problem>(problem: &P, meter: &mut Meter) -> Result<Option<Vec<P::State>>> {
    let mut seen = FxHashSet::from_iter([problem.start()]);
    let mut walk = Walk::new(problem.start());
    while let Some(state) = walk.advance() {
        if problem.is_goal(state) {
            return Ok(Some(walk.path));
        }
        meter.expand(walk.held() + Held::set(&seen).counting(seen.len()))?;
        problem.successors(state, |next| {
            if seen.insert(next) {
                walk.branch(next);
            }
        });
    }
    Ok(None)
}

/// One path from the root, and the branches off it that have not been taken.
pub(super) struct Walk<S> {
    pub path: Vec<S>,
    /// Each with its depth.
    branches: Vec<(S, u32)>,
}

impl<S: Copy> Walk<S> {
    pub fn new(root: S) -> Self {
        Self { path: Vec::new(), branches: vec![(root, 0)] }
    }

    /// Backs up to the newest branch and takes it.
    pub fn advance(&mut self) -> Option<S> {
        let (state, depth) = self.branches.pop()?;
        self.path.truncate(depth as usize);
        self.path.push(state);
        Some(state)
    }

    /// Notes a successor of the path's end.
    pub fn branch(&mut self, state: S) {
        self.branches.push((state, self.path.len() as u32));
    }

    pub fn held(&self) -> Held {
        Held::list::<S>(self.path.capacity()) + Held::list::<(S, u32)>(self.branches.capacity())
    }
}
