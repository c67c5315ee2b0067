//! The default search: a breadth-first flood over positions. Every decision is here, for both backends.
//!
//! A level is a list of [`Entry`]s, so one operation moves a helper in up to 256 positions at once.
//!
//! Where any robot may reach the goal, the flood starts from several positions, one with each as the first.
//!
//! The lower bound can prune only against a total number of moves, and starting afresh for each total
//! would repeat most of the work. So the first levels are *settled*: complete, and kept. For each total
//! in turn, a *probe* floods on from them, keeping only what the bound allows, and is taken back if it
//! dies out. When probes grow costly, another level is settled.

mod cpu;
mod gpu;
mod levels;
mod shards;

use bytemuck::{Pod, Zeroable};
pub(super) use cpu::on_cpu;
pub(super) use gpu::on_gpu;
use levels::Levels;

use super::{
    cells::CellSet,
    game::Game,
    position::{Axes, Helpers, Position},
};
use crate::{Error, Result, Watch, strategy::Problem};

/// Settling a level makes the next probe about this many times smaller.
const RELIEF_A_LEVEL: usize = 2;

/// All the positions of a level that have their helpers on the same cells, and owe the same.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    /// Where the first robot is.
    cells: CellSet,
    helpers: Helpers,
    /// [`Axes`], as wide as the shaders need.
    owed: u32,
}

impl Entry {
    #[inline]
    fn new(helpers: Helpers, owed: Axes, cells: CellSet) -> Self {
        Self { cells, helpers, owed: owed.into() }
    }

    fn of(position: &Position) -> Self {
        Self::new(position.helpers, position.owed, CellSet::only(position.first))
    }
}

/// Whether a table can have a place for every entry that may come up. If not, entries are hashed.
fn is_small(game: &Game) -> bool {
    game.helpers < Helpers::MOST && game.owed == 0
}

fn too_deep() -> Error {
    Error::limit(
        "the search would outgrow its memory: the position needs very many moves, or has no solution",
    )
}

/// The positions that have been seen, and the work on whole levels, on one backend.
trait Flood {
    type Level;

    /// Forgets all, and sees the level that holds only `starts`.
    fn restart(&mut self, starts: &[Entry]) -> Result<Self::Level>;

    /// Sees the new positions one move after `level` that the bound puts within `moves_left` of the goal.
    fn spread(&mut self, level: &Self::Level, moves_left: usize) -> Result<Self::Level>;

    /// Makes the positions of `level` unseen again.
    fn retract(&mut self, level: Self::Level) -> Result<()>;

    /// Visits the entries, in any order.
    fn scan(&self, level: &Self::Level, visit: impl FnMut(&Entry)) -> Result<()>;

    fn entries(level: &Self::Level) -> usize;
}

/// What a flood found.
#[derive(Debug, PartialEq)]
pub(super) struct Traced {
    /// From the start to the goal; the same on every backend.
    pub path: Option<Vec<Position>>,
    /// Levels spread, probes included.
    pub generations: u64,
}

/// Keeps about `history` entries for tracing the way back.
fn search(game: &Game, flood: impl Flood, history: usize, watch: &Watch) -> Result<Traced> {
    let Some(mut total) = game.lower_bound(game.start()).map(|moves| moves as usize) else {
        return Ok(Traced { path: None, generations: 0 });
    };
    let mut levels = Levels::new(game, flood, history, watch)?;
    let mut growth = 0;
    while levels.width() > 0 {
        let (settled, mut probed) = (levels.depth(), 0);
        while levels.depth() < total && levels.width() > 0 {
            levels.probe(total - levels.depth() - 1)?;
            probed += levels.width();
        }
        if let Some(end) = levels.arrival()? {
            return Ok(Traced { generations: levels.generations(), path: Some(levels.trace_back(end)?) });
        }
        levels.retreat_to(settled)?;
        // Probing from one level earlier saves what the levels grow by, so a probe may cost that much.
        // Past its horizon the bound prunes nothing more, however small the probes are.
        while (probed > growth || total - levels.depth() > game.bound.horizon()) && levels.depth() < total {
            let width = levels.width();
            levels.settle()?;
            (growth, probed) = (levels.width().saturating_sub(width), probed / RELIEF_A_LEVEL);
        }
        total += 1;
    }
    Ok(Traced { path: None, generations: levels.generations() })
}
