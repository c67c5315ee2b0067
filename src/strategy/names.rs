//! What the algorithms are called on the command line and in reports.

use std::fmt;

use super::{Algorithm, Strategy};

impl Strategy {
    /// Its value of `--algorithm`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::BreadthFirst => "bfs",
            Self::PrunedBreadthFirst => "bfs-pruned",
            Self::DepthFirst => "dfs",
            Self::IterativeDeepening => "iddfs",
            Self::AStar => "astar",
            Self::HumanInspired => "human",
        }
    }
}

impl Algorithm {
    /// Its value of `--algorithm`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Automaton => "automaton",
            Self::Textbook(strategy) => strategy.name(),
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

#[cfg(feature = "cli")]
impl clap::ValueEnum for Algorithm {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: std::sync::LazyLock<Vec<Algorithm>> = std::sync::LazyLock::new(|| {
            [&[Algorithm::Fast, Algorithm::Automaton][..], &Strategy::ALL.map(Algorithm::Textbook)].concat()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        let help = match self {
            Self::Fast => "The tuned search",
            Self::Automaton => "Every machine state of Parr's automaton, generation by generation",
            Self::Textbook(Strategy::BreadthFirst) => "Textbook: breadth-first, blind to earlier levels",
            Self::Textbook(Strategy::PrunedBreadthFirst) => "Textbook: breadth-first with path pruning",
            Self::Textbook(Strategy::DepthFirst) => "Textbook: depth-first; rarely shortest",
            Self::Textbook(Strategy::IterativeDeepening) => "Textbook: iterative deepening",
            Self::Textbook(Strategy::AStar) => "Textbook: A*",
            Self::Textbook(Strategy::HumanInspired) => "Textbook: forwards and backwards in turn",
        };
        Some(clap::builder::PossibleValue::new(self.name()).help(help))
    }
}
