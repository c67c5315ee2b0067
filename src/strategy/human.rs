//! The human-inspired search: where can I get in a few moves, and from where is the goal a few moves away?
//!
//! Thinking backwards gives outlines, which may promise too much: a robot that the outline leaves out
//! can stand in the way. So where the two sides meet, the rest is played out forwards. The two depths add
//! up to one more each round, which makes the first answer a shortest one.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Meter, Problem, breadth_first::Levels, meter::Held};
use crate::Result;

pub(super) fn search<P: Problem>(problem: &P, meter: &mut Meter) -> Result<Option<Vec<P::State>>> {
    let mut forwards = Levels::new(problem.start());
    let mut backwards = Backwards::new(problem.goal());
    let mut went_backwards = false;
    while !forwards.deepest.is_empty() {
        // Every round looks at the whole forward level, so that side must not stand still for long.
        went_backwards = !went_backwards && backwards.farthest.len() <= forwards.deepest.len();
        if went_backwards {
            backwards.recede(problem, meter, forwards.held())?;
        } else {
            forwards.descend(problem, meter, backwards.held())?;
        }
        let fits = |&node: &u32| backwards.promises(problem, forwards.tree.state(node), backwards.depth);
        let meetings: Vec<u32> = forwards.deepest.clone().filter(fits).collect();
        if meetings.is_empty() && backwards.farthest.is_empty() {
            break;
        }
        if let Some(path) = play_out(problem, &mut forwards, &backwards, meetings, meter)? {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

/// Follows the `level` of nodes for as long as the outlines promise the goal in time.
fn play_out<P: Problem>(
    problem: &P,
    forwards: &mut Levels<P::State>,
    backwards: &Backwards<P::State>,
    mut level: Vec<u32>,
    meter: &mut Meter,
) -> Result<Option<Vec<P::State>>> {
    let mut seen = FxHashSet::default();
    for moves_left in (0..backwards.depth).rev() {
        if level.is_empty() {
            break;
        }
        for node in std::mem::take(&mut level) {
            meter.expand(forwards.held() + backwards.held() + Held::set(&seen))?;
            problem.successors(forwards.tree.state(node), |next| {
                if backwards.promises(problem, next, moves_left) && seen.insert(next) {
                    level.push(forwards.tree.add(next, node));
                }
            });
        }
    }
    let path = level.first().map(|&goal| forwards.tree.path(goal));
    forwards.tree.truncate(forwards.deepest.end);
    Ok(path)
}

/// The outlines within `depth` moves of the goal.
struct Backwards<S> {
    moves: FxHashMap<S, u32>,
    farthest: Vec<S>,
    depth: u32,
}

impl<S: Copy + Eq + Hash> Backwards<S> {
    fn new(goal: S) -> Self {
        Self { moves: FxHashMap::from_iter([(goal, 0)]), farthest: vec![goal], depth: 0 }
    }

    fn recede(&mut self, problem: &impl Problem<State = S>, meter: &mut Meter, besides: Held) -> Result<()> {
        self.depth += 1;
        for outline in std::mem::take(&mut self.farthest) {
            meter.expand(self.held() + besides)?;
            problem.predecessors(outline, |earlier| {
                self.moves.entry(earlier).or_insert_with(|| {
                    self.farthest.push(earlier);
                    self.depth
                });
            });
        }
        Ok(())
    }

    /// Whether `state` fits an outline within `moves` of the goal.
    fn promises(&self, problem: &impl Problem<State = S>, state: S, moves: u32) -> bool {
        problem.outlines(state).any(|outline| self.moves.get(&outline).is_some_and(|&needed| needed <= moves))
    }

    fn held(&self) -> Held {
        Held::map(&self.moves).counting(self.moves.len()) + Held::list::<S>(self.farthest.capacity())
    }
}
