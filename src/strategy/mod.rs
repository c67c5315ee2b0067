//! The textbook searches, for comparison. Each is written once, and runs on mazes and on Ricochet Robots.

mod a_star;
mod breadth_first;
mod deepening;
mod depth_first;
mod human;
mod maze;
mod meter;
mod names;
mod replay;
mod tree;

use std::{fmt, hash::Hash};

pub(crate) use maze::on_maze;
use meter::Meter;
pub(crate) use replay::Show;

use crate::{Result, Watch};

/// How many states a textbook search may expand or hold unless told otherwise. They fit in about 1 GB.
pub const DEFAULT_STATE_LIMIT: u64 = 20_000_000;

/// How the route is searched for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// The tuned search.
    #[default]
    Fast,
    /// Every machine state of Parr's automaton, generation by generation.
    Automaton,
    /// A textbook search on one CPU core, for comparison.
    Textbook(Strategy),
}

/// A textbook search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Level by level, without asking whether an earlier level held a state.
    BreadthFirst,
    /// Level by level, visiting each state once.
    PrunedBreadthFirst,
    /// Along one path until it ends, then back to the last fork. Its answer is rarely shortest.
    DepthFirst,
    /// Depth-first to a limit that grows by one, in little memory.
    IterativeDeepening,
    /// Always the state whose moves so far and lower bound add up to the least.
    AStar,
    /// In turn forwards from the start and backwards from the goal, as practised players think.
    HumanInspired,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: [Self; 6] = [
        Self::BreadthFirst,
        Self::PrunedBreadthFirst,
        Self::DepthFirst,
        Self::IterativeDeepening,
        Self::AStar,
        Self::HumanInspired,
    ];

    /// The states from the start to a goal, or `None` if it is proved that there is no way.
    pub(crate) fn search<P: Problem>(
        self,
        problem: &P,
        state_limit: Option<u64>,
        watch: &Watch,
    ) -> Result<(Option<Vec<P::State>>, Effort)> {
        let mut meter = Meter::new(self, state_limit.unwrap_or(DEFAULT_STATE_LIMIT), watch);
        let search = match self {
            Self::BreadthFirst => breadth_first::plain,
            Self::PrunedBreadthFirst => breadth_first::pruned,
            Self::DepthFirst => depth_first::search,
            Self::IterativeDeepening => deepening::search,
            Self::AStar => a_star::search,
            Self::HumanInspired => human::search,
        };
        let start = problem.start();
        let path = if problem.is_goal(start) { Some(vec![start]) } else { search(problem, &mut meter)? };
        let meets_bound = |path: &Vec<P::State>| Some(path.len() as u32 - 1) == problem.lower_bound(start);
        let shortest = self != Self::DepthFirst || path.as_ref().is_none_or(meets_bound);
        Ok((path, meter.effort(shortest)))
    }
}

/// What a textbook search cost, and what its answer is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Effort {
    /// States whose successors were generated.
    pub expanded: u64,
    /// The most bytes that the search held at once.
    pub peak_bytes: u64,
    /// Whether the answer is known to be shortest.
    pub shortest: bool,
}

impl fmt::Display for Effort {
    /// As in `1830 states expanded, 0.05 MB at the peak, known to be shortest`.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (megabytes, negation) = (self.peak_bytes as f64 / 1e6, if self.shortest { "" } else { "not " });
        write!(
            formatter,
            "{} states expanded, {megabytes:.2} MB at the peak, {negation}known to be shortest",
            self.expanded
        )
    }
}

/// States, and moves between them that each cost one.
///
/// Working backwards deals in *outlines*: states that may leave out whatever does not matter yet.
pub(crate) trait Problem {
    type State: Copy + Eq + Hash;

    fn start(&self) -> Self::State;

    /// The outline that every goal state fits.
    fn goal(&self) -> Self::State;

    fn is_goal(&self, state: Self::State) -> bool;

    fn successors(&self, state: Self::State, visit: impl FnMut(Self::State));

    /// At most the moves left. `None` if there is no way.
    fn lower_bound(&self, state: Self::State) -> Option<u32>;

    /// Outlines such that every state one move before `outline` fits one of them, or `outline` itself.
    fn predecessors(&self, outline: Self::State, visit: impl FnMut(Self::State));

    /// The outlines that `state` fits.
    fn outlines(&self, state: Self::State) -> impl Iterator<Item = Self::State> {
        std::iter::once(state)
    }
}
