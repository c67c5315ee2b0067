// One generation of the automaton, on the tiles that are due. Twin: src/automaton/rule.rs.
//
// In: the previous frame, one word a cell, padded with wall to whole tiles; the machine state.
// Out: the next frame, the flip count, and the tiles of the next round.
// Invariant: a cell reads only itself and its four neighbours in the previous frame.
// Loops: at most 512 tiles a workgroup, four cells each.

struct Machine {
    state: i32,
}

@group(0) @binding(2) var<storage, read> previous: array<u32>;
@group(0) @binding(3) var<storage, read_write> next: array<u32>;
@group(0) @binding(4) var<uniform> machine: Machine;

var<workgroup> group_flips: atomic<u32>;

const TILE = 16u;
// Neighbours are held as north, west, east, south.
const EXIT_TO = vec4(EXIT_NORTH, EXIT_WEST, EXIT_EAST, EXIT_SOUTH);

fn index_of(x: u32, y: u32) -> u32 {
    return (y - slab.first_bound_row) * slab.tiles_across * TILE + x;
}

fn cell_at(x: u32, y: u32) -> u32 {
    if x >= slab.tiles_across * TILE || y >= slab.tiles_down * TILE {
        return WALL;
    }
    return previous[index_of(x, y)];
}

fn matching(around: vec4<u32>, mask: u32, value: u32) -> vec4<bool> {
    return (around & vec4(mask)) == vec4(value);
}

fn merged(words: vec4<u32>, chosen: vec4<bool>) -> u32 {
    let kept = select(vec4(0u), words, chosen);
    return kept.x | kept.y | kept.z | kept.w;
}

fn with_state(cell: u32, state: u32) -> u32 {
    return (cell & ~(STATE | EXITS)) | state;
}

fn eat_blobs(cell: u32, around: vec4<u32>) -> u32 {
    let eater = any(matching(around, SEED, SEED)) || any(matching(around, STATE | MARKER, EMPTY | MARKER));
    return select(cell, EMPTY | MARKER, cell == (WALL | MARKER) && eater);
}

fn seek(cell: u32, around: vec4<u32>) -> u32 {
    let state = cell & STATE;
    let starts = matching(around, STATE, START);
    let finishes = matching(around, STATE, FINISH);
    // The flooded neighbours of an empty cell all date from the last frame, so they share one metric.
    if state == EMPTY && any(starts) {
        return START | ((merged(around, starts) & METRIC) + METRIC_ONE);
    }
    if state == EMPTY && any(finishes) {
        return FINISH | FINISH_SIDE | ((merged(around, finishes) & METRIC) + METRIC_ONE);
    }
    let meets = (state == START && any(finishes)) || (state == FINISH && any(starts));
    return select(cell, with_state(cell, FLUX), meets);
}

fn retrace(cell: u32, around: vec4<u32>) -> u32 {
    let state = cell & STATE;
    let side = cell & FINISH_SIDE;
    let identity = STATE | FINISH_SIDE | METRIC;
    let one_higher = matching(around, identity, FLUX | side | ((cell & METRIC) + METRIC_ONE));
    if state == START || state == FINISH {
        return select(cell, with_state(cell, FLUX), any(one_higher));
    }
    if state != FLUX {
        return cell;
    }
    if side == 0u {
        let across = matching(around, STATE | FINISH_SIDE, FLUX | FINISH_SIDE);
        return cell | merged(EXIT_TO, one_higher) | merged(EXIT_TO, across);
    }
    return cell | merged(EXIT_TO, matching(around, identity, FLUX | side | ((cell & METRIC) - METRIC_ONE)));
}

// A flux cell lives while a neighbour exits into it. Only flux cells have exits.
fn prune(cell: u32, around: vec4<u32>, dropped: u32) -> u32 {
    let state = cell & STATE;
    if state == START || state == FINISH {
        return with_state(cell, DEAD);
    }
    if state != FLUX {
        return cell;
    }
    let entered = any((around & EXIT_TO.wzyx) != vec4(0u)) || (cell & (SEED | FINISH_SIDE)) == SEED;
    return select(with_state(cell, DEAD), cell & ~dropped, entered);
}

fn rule(cell: u32, around: vec4<u32>) -> u32 {
    switch machine.state {
        case 99: {
            return eat_blobs(cell, around);
        }
        case 1: {
            return seek(cell, around);
        }
        case 2: {
            return retrace(cell, around);
        }
        case 3: {
            return prune(cell, around, select(0u, EXIT_SOUTH, (cell & EXITS) != EXIT_SOUTH));
        }
        case 4: {
            let after_west = select(0u, EXIT_EAST, (cell & EXIT_WEST) != 0u);
            return prune(cell, around, select(after_west, EXIT_WEST | EXIT_EAST, (cell & EXIT_NORTH) != 0u));
        }
        default: {
            return select(cell, (cell & ~STATE) | PATH, (cell & STATE) == FLUX);
        }
    }
}

// Each invocation takes four cells of one column, and returns how many flipped.
fn advance_tile(tile: vec2<u32>, lane: u32) -> u32 {
    let column = lane % TILE;
    let first_row = lane / TILE * 4u;
    let x = tile.x * TILE + column;
    var flipped_rows = 0u;
    var joined = false;
    var above = cell_at(x, tile.y * TILE + first_row - 1u);
    var cell = cell_at(x, tile.y * TILE + first_row);
    for (var row = first_row; row < first_row + 4u; row++) {
        let y = tile.y * TILE + row;
        let below = cell_at(x, y + 1u);
        let result = rule(cell, vec4(above, cell_at(x - 1u, y), cell_at(x + 1u, y), below));
        next[index_of(x, y)] = result;
        flipped_rows |= u32(result != cell) << row;
        joined = joined || (result & STATE) == FLUX;
        above = cell;
        cell = below;
    }
    if flipped_rows == 0u {
        return 0u;
    }
    wake(tile);
    if column == 0u || column == TILE - 1u {
        wake(vec2(select(tile.x + 1u, tile.x - 1u, column == 0u), tile.y));
    }
    if (flipped_rows & (1u | (1u << (TILE - 1u)))) != 0u {
        wake(vec2(tile.x, select(tile.y + 1u, tile.y - 1u, first_row == 0u)));
    }
    if joined && machine.state == 1 {
        join();
    }
    return countOneBits(flipped_rows);
}

@compute @workgroup_size(64)
fn main(invocation: Invocation) {
    let due = open_round(invocation);
    var flips = 0u;
    for (var item = group_index(invocation); item < due; item += schedule.workgroups) {
        let tile = due_tile(item);
        if in_slab(tile) {
            flips += advance_tile(tile, invocation.lane);
        }
    }
    if flips != 0u {
        atomicAdd(&group_flips, flips);
    }
    workgroupBarrier();
    if invocation.lane == 0u && atomicLoad(&group_flips) != 0u {
        count_flips(atomicLoad(&group_flips));
    }
}
