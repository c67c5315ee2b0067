//! A*: best first by moves so far plus the problem's lower bound.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::{Meter, Problem, meter::Held, tree::Tree};
use crate::Result;

/// The least total comes first; among equals, the deepest, which is nearest the goal.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    total: Reverse<u32>,
    moves: u32,
    node: u32,
}

pub(super) fn search<P: Problem>(problem: &P, meter: &mut Meter) -> Result<Option<Vec<P::State>>> {
    let mut tree = Tree::new(problem.start());
    let mut fewest = FxHashMap::from_iter([(problem.start(), 0)]);
    let mut open = BinaryHeap::from([Open { total: Reverse(0), moves: 0, node: 0 }]);
    while let Some(Open { moves, node, .. }) = open.pop() {
        let state = tree.state(node);
        if problem.is_goal(state) {
            return Ok(Some(tree.path(node)));
        }
        if fewest[&state] < moves {
            continue;
        }
        meter.expand(tree.held() + Held::map(&fewest) + Held::list::<Open>(open.capacity()))?;
        let moves = moves + 1;
        problem.successors(state, |next| {
            let Some(bound) = problem.lower_bound(next) else { return };
            let known = fewest.entry(next).or_insert(u32::MAX);
            if moves < *known {
                *known = moves;
                open.push(Open { total: Reverse(moves + bound), moves, node: tree.add(next, node) });
            }
        });
    }
    Ok(None)
}
