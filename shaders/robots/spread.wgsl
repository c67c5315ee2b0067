// Makes every move from a level of Ricochet Robots positions. One lane takes one entry.
//
// In:  `level`, the `rules`, and the `bound` before and after the move (at params.now and params.next).
// Out: the unseen successors that the bound allows are set in `seen` and `arrived`, and their slots
//      are in `arrivals`.
// Invariant: bits are only ever set, and LISTED lets one lane list a slot, so no order of lanes changes
//      the outcome but for the order of the list.
// Loops: at most 252 cells × 4 helpers, and 2 + 16 + 120 sends of about 60 turns each: under 10,000.

struct Set {
    low: vec4<u32>,
    high: vec4<u32>,
}

// Directions are north, west, east, south.
struct Rules {
    // For each cell and direction, the cells up to the wall.
    rays: array<Set, 1024>,
    // For each cell, the steps to the four walls, a byte each.
    room: array<u32, 256>,
}

@group(0) @binding(2) var<storage> level: array<Entry>;
@group(0) @binding(3) var<storage> rules: Rules;
// For each number of moves: the first robot's cells with no help, then with a helper on each cell.
@group(0) @binding(4) var<storage> bound: array<Set>;
@group(0) @binding(5) var<storage, read_write> seen: array<atomic<u32>>;
@group(0) @binding(6) var<storage, read_write> arrived: array<atomic<u32>>;
@group(0) @binding(7) var<storage, read_write> arrivals: Arrivals;

// What a step adds to a cell, modulo 256.
const STEP = vec4(240u, 255u, 1u, 16u);

fn both(left: Set, right: Set) -> Set {
    return Set(left.low & right.low, left.high & right.high);
}

fn either(left: Set, right: Set) -> Set {
    return Set(left.low | right.low, left.high | right.high);
}

fn without(left: Set, right: Set) -> Set {
    return Set(left.low & ~right.low, left.high & ~right.high);
}

fn is_empty(cells: Set) -> bool {
    return all((cells.low | cells.high) == vec4(0u));
}

fn only(cell: u32) -> Set {
    let bit = vec4(1u << (cell % 32u));
    let word = vec4(cell / 32u);
    return Set(select(vec4(0u), bit, word == vec4(0u, 1u, 2u, 3u)), select(vec4(0u), bit, word == vec4(4u, 5u, 6u, 7u)));
}

// An empty word has no trailing bit, which reads as the highest number.
fn lowest(cells: Set) -> u32 {
    let low = firstTrailingBit(cells.low) | vec4(0u, 32u, 64u, 96u);
    let high = firstTrailingBit(cells.high) | vec4(128u, 160u, 192u, 224u);
    let four = min(low, high);
    return min(min(four.x, four.y), min(four.z, four.w));
}

// For each direction, a numbering of all cells that rises by one with each step that way.
fn milestones(cell: u32) -> vec4<u32> {
    let by_columns = cell % 16u * 16u + cell / 16u;
    return vec4(255u - by_columns, 255u - cell, cell, by_columns);
}

// The gap to a helper that is behind, in another line or on `cell` itself is never less than the room.
fn stops(cell: u32, helpers: u32) -> vec4<u32> {
    var steps = (vec4(rules.room[cell]) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);
    for (var index = 0u; index < params.helpers; index++) {
        steps = min(steps, (milestones(helper(helpers, index)) - milestones(cell) - 1u) & vec4(255u));
    }
    return (cell + steps * STEP) & vec4(255u);
}

fn helper(helpers: u32, index: u32) -> u32 {
    return (helpers >> (8u * index)) & 255u;
}

fn moved(helpers: u32, index: u32, cell: u32) -> u32 {
    let place = places_of(helpers);
    let others = select(place.yzw, place.xyz, vec3(0u, 1u, 2u) < vec3(index));
    let sorted = min(max(vec4(cell), vec4(0u, others)), vec4(others, 255u)) << vec4(0u, 8u, 16u, 24u);
    return sorted.x | sorted.y | sorted.z | sorted.w;
}

fn allowed(table: u32, helpers: u32) -> Set {
    var cells = bound[table];
    for (var index = 0u; index < params.helpers; index++) {
        cells = either(cells, bound[table + 1u + helper(helpers, index)]);
    }
    return cells;
}

// Returns the bits that were unseen. Most are seen, and then a plain load is all it costs.
fn admit(word: u32, bits: u32) -> u32 {
    if bits == 0u {
        return 0u;
    }
    let unseen = bits & ~atomicLoad(&seen[word]);
    if unseen != 0u {
        atomicOr(&seen[word], unseen);
        atomicOr(&arrived[word], unseen);
    }
    return unseen;
}

fn admit_four(word: u32, bits: vec4<u32>) -> u32 {
    return admit(word, bits.x) | admit(word + 1u, bits.y) | admit(word + 2u, bits.z) | admit(word + 3u, bits.w);
}

fn send(helpers: u32, owed: u32, candidates: Set) {
    let cells = both(candidates, allowed(params.next, helpers));
    if is_empty(cells) {
        return;
    }
    let key = key_of(helpers, owed);
    let slot = slot_of(helpers, key);
    if slot == NO_SLOT {
        atomicStore(&arrivals.overflowed, 1u);
        return;
    }
    let unseen = admit_four(slot * WORDS, cells.low) | admit_four(slot * WORDS + 4u, cells.high);
    if unseen != 0u && (atomicOr(&keys[slot], key | LISTED) & LISTED) == 0u {
        arrivals.list[atomicAdd(&arrivals.count, 1u)] = Arrival(slot, helpers);
    }
}

// The stops of two opposite slides from `cell`. A slide that goes nowhere is no move, and pays nothing off.
fn ends(cell: u32, one: u32, other: u32) -> Set {
    return without(either(only(one), only(other)), only(cell));
}

fn move_first_robot(helpers: u32, owed: u32, cells: Set) {
    var upright = Set();
    var across = Set();
    var rest = cells;
    while !is_empty(rest) {
        let cell = lowest(rest);
        rest = without(rest, only(cell));
        let stop = stops(cell, helpers);
        upright = either(upright, ends(cell, stop.x, stop.w));
        across = either(across, ends(cell, stop.y, stop.z));
    }
    if owed == 0u {
        upright = either(upright, across);
    } else {
        send(helpers, owed & 1u, across);
    }
    send(helpers, owed & 2u, upright);
}

// The helper slides all the way, except in the positions that have the first robot on its path.
fn move_helper(helpers: u32, owed: u32, cells: Set, index: u32, way: u32) {
    let cell = helper(helpers, index);
    let stop = stops(cell, helpers)[way];
    if stop == cell {
        return;
    }
    var in_the_way = both(cells, without(rules.rays[4u * cell + way], rules.rays[4u * stop + way]));
    send(moved(helpers, index, stop), owed, without(cells, in_the_way));
    while !is_empty(in_the_way) {
        let first = lowest(in_the_way);
        in_the_way = without(in_the_way, only(first));
        send(moved(helpers, index, (first - STEP[way]) & 255u), owed, only(first));
    }
}

@compute @workgroup_size(64)
fn main(invocation: Invocation) {
    let index = params.begin + invocation_index(invocation, 64u);
    if index >= params.end {
        return;
    }
    let helpers = level[index].helpers;
    let words = level[index].cells;
    let listed = Set(vec4(words[0], words[1], words[2], words[3]), vec4(words[4], words[5], words[6], words[7]));
    let cells = both(listed, allowed(params.now, helpers));
    if is_empty(cells) {
        return;
    }
    let owed = level[index].owed;
    move_first_robot(helpers, owed, cells);
    for (var slide = 0u; slide < 4u * params.helpers; slide++) {
        move_helper(helpers, owed, cells, slide / 4u, slide % 4u);
    }
}
