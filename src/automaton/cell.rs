//! One cell in one word. `shaders/automaton/cell.wgsl` is its twin.

use bytemuck::{Pod, Zeroable};

use crate::Direction;

pub(super) const STATE: u32 = 7;
pub(super) const EMPTY: u32 = 0;
pub(super) const WALL: u32 = 1;
pub(super) const START: u32 = 2;
pub(super) const FINISH: u32 = 3;
pub(super) const FLUX: u32 = 4;
pub(super) const DEAD: u32 = 5;
pub(super) const PATH: u32 = 6;

pub(super) const FINISH_SIDE: u32 = 8;
/// On a wall: marker-coloured. On an empty cell: cleared by state 99.
pub(super) const MARKER: u32 = 16;
pub(super) const SEED: u32 = 32;

pub(super) const EXIT_NORTH: u32 = 64;
pub(super) const EXIT_WEST: u32 = 128;
pub(super) const EXIT_EAST: u32 = 256;
pub(super) const EXIT_SOUTH: u32 = 512;
pub(super) const EXITS: u32 = EXIT_NORTH | EXIT_WEST | EXIT_EAST | EXIT_SOUTH;

/// The metric fills the top 22 bits and wraps; the rules only compare neighbours.
pub(super) const METRIC_ONE: u32 = 1 << 10;
pub(super) const METRIC: u32 = !(METRIC_ONE - 1);

/// The paper's seven cell states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellState {
    /// Open, and not flooded.
    Empty,
    /// Closed.
    Wall,
    /// Flooded from the start.
    Start,
    /// Flooded from the finish.
    Finish,
    /// On some shortest route.
    Flux,
    /// Flooded, and not on the chosen route.
    Dead,
    /// On the chosen route.
    Path,
}

/// One cell of the automaton.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Cell(u32);

impl Cell {
    pub(crate) fn new(state: CellState, metric: u32) -> Self {
        let side = if state == CellState::Finish { FINISH_SIDE } else { 0 };
        Self(state as u32 | side | metric.wrapping_mul(METRIC_ONE))
    }

    /// The cell's state.
    pub fn state(self) -> CellState {
        match self.0 & STATE {
            EMPTY => CellState::Empty,
            WALL => CellState::Wall,
            START => CellState::Start,
            FINISH => CellState::Finish,
            FLUX => CellState::Flux,
            DEAD => CellState::Dead,
            _ => CellState::Path,
        }
    }

    /// Steps from the endpoint whose flood reached the cell, modulo 2²².
    pub fn metric(self) -> u32 {
        self.0 / METRIC_ONE
    }

    /// The first direction in which the cell leads on towards the finish.
    pub fn exit(self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.0 & EXIT_NORTH << direction as u32 != 0)
    }
}
