// The schedule of a ping-pong kernel that visits only the tiles where something can change.
//
// One round is one dispatch for each slab of the grid. It reads its own turn, fills in the next
// and clears the one after, so four turns rotate with no help from the host.
// Invariant: a tile that is not listed is equal in both buffers, and would not change.
// A round with no flips, or with a join, lists no work that the next round would do. That latches
// the stop on the device, and the rest of the batch does nothing.

struct Slab {
    tiles_across: u32,
    tiles_down: u32,
    // The tile rows that this dispatch writes.
    first_tile_row: u32,
    end_tile_row: u32,
    // The cell row at which its bindings begin.
    first_bound_row: u32,
    turn: u32,
}

struct Turn {
    round: atomic<u32>,
    listed: atomic<u32>,
    // Every tile is due, and the list is not used.
    everywhere: atomic<u32>,
    joined: atomic<u32>,
}

const LOG_ROUNDS = 4096u;
const JOINED = 0x80000000u;

struct Schedule {
    turns: array<Turn, 4>,
    // Those of each dispatch in this batch. They take the listed tiles in turn.
    workgroups: u32,
    // Each round's flip count, and JOINED. The host reads this back.
    log: array<atomic<u32>, LOG_ROUNDS>,
    // For each tile the last round that it was listed for, then the even and the odd rounds' lists.
    tiles: array<atomic<u32>>,
}

@group(0) @binding(0) var<uniform> slab: Slab;
@group(0) @binding(1) var<storage, read_write> schedule: Schedule;

fn tile_count() -> u32 {
    return slab.tiles_across * slab.tiles_down;
}

fn this_round() -> u32 {
    return atomicLoad(&schedule.turns[slab.turn].round);
}

// Returns how many tiles are due.
fn open_round(invocation: Invocation) -> u32 {
    let stopped = atomicLoad(&schedule.turns[slab.turn].joined) != 0u;
    if group_index(invocation) == 0u && invocation.lane == 0u {
        atomicStore(&schedule.turns[(slab.turn + 1u) % 4u].round, this_round() + 1u);
        let after_next = (slab.turn + 2u) % 4u;
        atomicStore(&schedule.turns[after_next].listed, 0u);
        atomicStore(&schedule.turns[after_next].everywhere, 0u);
        atomicStore(&schedule.turns[after_next].joined, 0u);
    }
    return select(atomicLoad(&schedule.turns[slab.turn].listed), 0u, stopped);
}

fn due_tile(item: u32) -> vec2<u32> {
    var tile = item;
    if atomicLoad(&schedule.turns[slab.turn].everywhere) == 0u {
        tile = atomicLoad(&schedule.tiles[(1u + slab.turn % 2u) * tile_count() + item]);
    }
    return vec2(tile % slab.tiles_across, tile / slab.tiles_across);
}

fn in_slab(tile: vec2<u32>) -> bool {
    return tile.y >= slab.first_tile_row && tile.y < slab.end_tile_row;
}

// Lists a tile for the next round, once. Tiles off the grid are ignored.
fn wake(tile: vec2<u32>) {
    if tile.x >= slab.tiles_across || tile.y >= slab.tiles_down {
        return;
    }
    let index = tile.y * slab.tiles_across + tile.x;
    let next_round = this_round() + 1u;
    if atomicExchange(&schedule.tiles[index], next_round) != next_round {
        let next = (slab.turn + 1u) % 4u;
        let item = atomicAdd(&schedule.turns[next].listed, 1u);
        atomicStore(&schedule.tiles[(1u + next % 2u) * tile_count() + item], index);
    }
}

fn count_flips(flips: u32) {
    atomicAdd(&schedule.log[this_round() % LOG_ROUNDS], flips);
}

fn join() {
    atomicOr(&schedule.log[this_round() % LOG_ROUNDS], JOINED);
    atomicStore(&schedule.turns[(slab.turn + 1u) % 4u].joined, 1u);
}
