//! Iterative deepening: depth-first to a limit of one move, then of two, and so on.

use rustc_hash::FxHashMap;

use super::{Meter, Problem, depth_first::Walk, meter::Held};
use crate::Result;

/// The search remembers this many states and no more, so its memory stays near a megabyte or two.
/// Without any it could never tell that a larger limit reaches nothing new.
const REMEMBERED: usize = 100_000;

pub(super) fn search<P: Problem>(problem: &P, meter: &mut Meter) -> Result<Option<Vec<P::State>>> {
    // The fewest moves to a state, and the last limit under which it was entered.
    let mut known = FxHashMap::from_iter([(problem.start(), (0, 0))]);
    let mut limit = 0;
    loop {
        limit += 1;
        let known_before = known.len();
        let mut walk = Walk::new(problem.start());
        while let Some(state) = walk.advance() {
            let depth = walk.path.len() as u32;
            if problem.is_goal(state) {
                return Ok(Some(walk.path));
            }
            if depth <= limit {
                meter.expand(walk.held() + Held::map(&known).counting(known.len()))?;
                problem.successors(state, |next| {
                    if is_worth_entering(&mut known, next, depth, limit) {
                        walk.branch(next);
                    }
                });
            }
        }
        if known.len() == known_before && known_before < REMEMBERED {
            return Ok(None);
        }
    }
}

fn is_worth_entering<S: Eq + std::hash::Hash>(
    known: &mut FxHashMap<S, (u32, u32)>,
    state: S,
    depth: u32,
    limit: u32,
) -> bool {
    if let Some((fewest, entered)) = known.get_mut(&state) {
        return depth == *fewest && std::mem::replace(entered, limit) != limit;
    }
    if known.len() < REMEMBERED {
        known.insert(state, (depth, limit));
    }
    true
}
