//! The entry: a board in, its moves out.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use super::{Board, Move, flood, game::Game, position::Position};
use crate::{
    Error, Result, Setting,
    backend::Job,
    backend::{Backend, Ran},
    gpu::Counters,
    strategy::{Algorithm, Effort},
};

/// The moves that solve a board, or the verdict that none do, and what it cost to find out.
#[derive(Clone, Debug)]
pub struct Answer {
    board: Board,
    /// `None` if it is proved that there is no solution. The fewest, unless `effort` says otherwise.
    pub moves: Option<Vec<Move>>,
    /// Where the search ran: [`Backend::Gpu`] or [`Backend::Cpu`].
    pub backend: Backend,
    /// The adapter's name, if the search ran on one.
    pub adapter: Option<String>,
    /// The GPU fault that made [`Backend::Auto`] finish on the CPU.
    pub fallback: Option<String>,
    /// The work that the flood issued.
    pub counters: Counters,
    /// What a textbook search expanded and held.
    pub effort: Option<Effort>,
    /// The wait for the device to start.
    pub startup: Duration,
    /// From the board to the checked moves, with every table and transfer.
    pub search: Duration,
}

impl Answer {
    /// The position that was searched.
    pub fn board(&self) -> &Board {
        &self.board
    }
}

pub(crate) fn solve(
    board: &Board,
    algorithm: Algorithm,
    state_limit: Option<u64>,
    job: &Job,
) -> Result<Answer> {
    let began = Instant::now();
    let game = Arc::new(Game::new(board));
    let shared = game.clone();
    let (ran, effort) = match algorithm {
        Algorithm::Fast => (
            job.search(
                u64::MAX,
                |watch| flood::on_cpu(&game, watch),
                move |gpu, watch| flood::on_gpu(&shared, gpu, watch),
            )?,
            None,
        ),
        Algorithm::Textbook(strategy) => {
            let (path, effort) = strategy.search(&*game, state_limit, &job.watch)?;
            (Ran::on_cpu(flood::Traced { path, generations: 0 }), Some(effort))
        }
        Algorithm::Automaton => {
            return Err(Error::invalid_option(
                "the automaton solves only mazes; for robots use the fast or a textbook search",
            )
            .mended_by(Setting::Algorithm));
        }
    };
    let Ran { value, backend, adapter, fallback, counters, startup } = ran;
    let moves = value.path.map(|path| replay(board, &path)).transpose()?;
    let counters = Counters { generations: value.generations, ..counters };
    let search = began.elapsed().saturating_sub(startup);
    Ok(Answer { board: board.clone(), moves, backend, adapter, fallback, counters, effort, startup, search })
}

/// The moves along `path`, by the board's own plain rules and not the searches' tables.
fn replay(board: &Board, path: &[Position]) -> Result<Vec<Move>> {
    let with_first = |first: usize| {
        let mut robots = board.robots().to_vec();
        let moves = path[1..].iter().map(|&next| {
            let leads_there = |step: &Move| {
                let after = |robot| if robot == step.robot { step.to } else { robots[robot] };
                Position::of(robots.len(), after, first) == Position { owed: 0, ..next }
            };
            let step = board.moves(&robots).find(leads_there)?;
            robots[step.robot] = step.to;
            Some(step)
        });
        moves.collect::<Option<Vec<Move>>>().filter(|moves| board.is_won(&robots, moves))
    };
    let moves = board.finishers().find_map(with_first);
    moves.ok_or_else(|| Error::Internal("the moves that were found break the rules".to_owned()))
}
