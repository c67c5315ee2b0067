//! What a cell becomes in each machine state. Twin of the rules in `shaders/automaton/generation.wgsl`.

use super::{MachineState, cell::*};

/// A cell's neighbours: north, west, east, south.
pub(super) type Around = [u32; 4];

const EXIT_TO: Around = [EXIT_NORTH, EXIT_WEST, EXIT_EAST, EXIT_SOUTH];

#[inline(always)]
pub(super) fn next(machine: MachineState, cell: u32, around: Around) -> u32 {
    match machine {
        MachineState::Blobs => eat_blobs(cell, around),
        MachineState::Seek => seek(cell, around),
        MachineState::Retrace => retrace(cell, around),
        MachineState::Vertical => {
            prune(cell, around, if cell & EXITS == EXIT_SOUTH { 0 } else { EXIT_SOUTH })
        }
        MachineState::Horizontal if cell & EXIT_NORTH != 0 => prune(cell, around, EXIT_WEST | EXIT_EAST),
        MachineState::Horizontal => prune(cell, around, if cell & EXIT_WEST != 0 { EXIT_EAST } else { 0 }),
        MachineState::Solved | MachineState::Failed if cell & STATE == FLUX => cell & !STATE | PATH,
        MachineState::Solved | MachineState::Failed => cell,
    }
}

/// The union of `words` in the directions whose neighbour has `value` under `mask`.
#[inline(always)]
fn merged(words: Around, around: Around, mask: u32, value: u32) -> u32 {
    (0..4).fold(0, |union, side| union | if around[side] & mask == value { words[side] } else { 0 })
}

#[inline(always)]
fn exits_to(around: Around, mask: u32, value: u32) -> u32 {
    merged(EXIT_TO, around, mask, value)
}

#[inline(always)]
fn with_state(cell: u32, state: u32) -> u32 {
    cell & !(STATE | EXITS) | state
}

#[inline(always)]
fn eat_blobs(cell: u32, around: Around) -> u32 {
    let eaters = exits_to(around, SEED, SEED) | exits_to(around, STATE | MARKER, EMPTY | MARKER);
    if cell == WALL | MARKER && eaters != 0 { EMPTY | MARKER } else { cell }
}

#[inline(always)]
fn seek(cell: u32, around: Around) -> u32 {
    // The flooded neighbours of an empty cell all date from the last frame, so they share one metric.
    let starts = merged(around, around, STATE, START);
    let finishes = merged(around, around, STATE, FINISH);
    let (flood, opposing) =
        (if starts != 0 { starts } else { finishes }, if cell & STATE == START { finishes } else { starts });
    let grown = (flood & (STATE | FINISH_SIDE | METRIC)).wrapping_add(METRIC_ONE);
    let joined = if is_flooded(cell) & (opposing != 0) { with_state(cell, FLUX) } else { cell };
    if (cell & STATE == EMPTY) & (flood != 0) { grown } else { joined }
}

#[inline(always)]
fn retrace(cell: u32, around: Around) -> u32 {
    let identity = STATE | FINISH_SIDE | METRIC;
    let peer = FLUX | cell & (FINISH_SIDE | METRIC);
    let one_higher = exits_to(around, identity, peer.wrapping_add(METRIC_ONE));
    let one_lower = exits_to(around, identity, peer.wrapping_sub(METRIC_ONE));
    let across = exits_to(around, STATE | FINISH_SIDE, FLUX | FINISH_SIDE);
    let exits = if cell & FINISH_SIDE == 0 { one_higher | across } else { one_lower };
    let traced = if is_flooded(cell) & (one_higher != 0) { with_state(cell, FLUX) } else { cell };
    if cell & STATE == FLUX { cell | exits } else { traced }
}

/// A flux cell lives while a neighbour exits into it. Only flux cells have exits.
#[inline(always)]
fn prune(cell: u32, [north, west, east, south]: Around, dropped: u32) -> u32 {
    let entries = north & EXIT_SOUTH | west & EXIT_EAST | east & EXIT_WEST | south & EXIT_NORTH;
    let entered = (entries != 0) | (cell & (SEED | FINISH_SIDE) == SEED);
    if is_flooded(cell) | (cell & STATE == FLUX) & !entered {
        with_state(cell, DEAD)
    } else {
        cell & !dropped
    }
}

#[inline(always)]
fn is_flooded(cell: u32) -> bool {
    (cell & STATE == START) | (cell & STATE == FINISH)
}
