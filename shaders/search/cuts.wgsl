// Judges every run: a maximal straight row of parallel open moves, from wall to wall.
//
// Where both of its ends are on one face, a run cuts the maze in two. With even parity the start and
// the finish are on the same side, and no shortest route uses it. With odd parity every shortest
// route crosses it exactly once.
// In: the open cells, their stretches and flat labels.
// Out: the moves without the even runs, and the odd runs' moves as `forced`.
// Invariant: a run belongs to the invocation that holds its first move.
// Loops: at most 3 × LONGEST_COLUMN + 2 × LONGEST_ROW + 2,000. A longer run stays undecided.

struct Moves {
    east: atomic<u32>,
    south: atomic<u32>,
}

@group(0) @binding(0) var<uniform> maze: Maze;
@group(0) @binding(1) var<storage, read> open: array<u32>;
@group(0) @binding(2) var<storage, read> stretches: array<vec2<u32>>;
@group(0) @binding(3) var<storage, read> labels: array<u32>;
@group(0) @binding(4) var<storage, read_write> moves: array<Moves>;
@group(0) @binding(5) var<storage, read_write> forced: array<Moves>;

const LONGEST_COLUMN = 12288u;
// In words.
const LONGEST_ROW = 2048u;

// The label of a corner's face, with the corner's parity in its lowest bit.
fn face_at(x: u32, y: u32) -> u32 {
    let stretch = number_at(stretches[y * maze.corner_stride + x / 32u], x % 32u);
    let label = labels[stretch];
    return select(label, (stretch + 1u) << 1u, label == 0u);
}

// `bits` as (even, odd): one or neither holds them.
fn judged(bits: u32, one_end: u32, other_end: u32, crossings: u32) -> vec2<u32> {
    return select(vec2(0u), vec2(bits), vec2(one_end ^ other_end ^ crossings) == vec2(0u, 1u));
}

fn record_south(word: u32, y: u32, verdict: vec2<u32>) {
    if verdict.x != 0u {
        atomicAnd(&moves[y * maze.stride + word].south, ~verdict.x);
    }
    if verdict.y != 0u {
        atomicOr(&forced[y * maze.stride + word].south, verdict.y);
    }
}

fn record_east(word: u32, y: u32, verdict: vec2<u32>) {
    if verdict.x != 0u {
        atomicAnd(&moves[y * maze.stride + word].east, ~verdict.x);
    }
    if verdict.y != 0u {
        atomicOr(&forced[y * maze.stride + word].east, verdict.y);
    }
}

// The run of south moves that begins at `bit` and goes on to the end of its word.
fn judge_long_row(word: u32, y: u32, bit: u32) {
    var last = word + 1u;
    while south_moves(last, y) == ~0u && last - word < LONGEST_ROW {
        last++;
    }
    let last_bits = countTrailingZeros(~south_moves(last, y));
    if last_bits == 32u {
        return;
    }
    let verdict = judged(~0u, face_at(word * 32u + bit, y + 1u), face_at(last * 32u + last_bits, y + 1u), 0u);
    if any(verdict != vec2(0u)) {
        record_south(word, y, verdict & vec2(~low_bits(bit)));
        for (var middle = word + 1u; middle < last; middle++) {
            record_south(middle, y, verdict);
        }
        record_south(last, y, verdict & vec2(low_bits(last_bits)));
    }
}

fn judge_rows(word: u32, y: u32) {
    let south = south_moves(word, y);
    var verdicts = vec2(0u);
    var unfinished = 32u;
    for (var firsts = south & ~west_of(south, south_moves(word - 1u, y)); firsts != 0u; firsts &= firsts - 1u) {
        let bit = countTrailingZeros(firsts);
        let end = bit + countTrailingZeros(~(south >> bit));
        if end == 32u {
            unfinished = bit;
        } else {
            let run = low_bits(end) & ~low_bits(bit);
            verdicts |= judged(run, face_at(word * 32u + bit, y + 1u), face_at(word * 32u + end, y + 1u), 0u);
        }
    }
    record_south(word, y, verdicts);
    if unfinished < 32u {
        judge_long_row(word, y, unfinished);
    }
}

// Follows all the runs of east moves that begin in this word down the grid together.
fn judge_columns(word: u32, top: u32) {
    var running = east_moves(word, top) & ~east_moves(word, top - 1u);
    var verdicts = vec2(0u);
    for (var bottom = top + 1u; running != 0u && bottom - top <= LONGEST_COLUMN; bottom++) {
        var ended = running & ~east_moves(word, bottom);
        running ^= ended;
        for (; ended != 0u; ended &= ended - 1u) {
            let bit = countTrailingZeros(ended);
            let x = word * 32u + bit + 1u;
            let crossings = (crossed(x / 32u, top, bottom) >> (x % 32u)) & 1u;
            verdicts |= judged(1u << bit, face_at(x, top), face_at(x, bottom), crossings);
        }
    }
    for (var y = top; any(verdicts != vec2(0u)); y++) {
        record_east(word, y, verdicts);
        verdicts &= vec2(east_moves(word, y + 1u));
    }
}

@compute @workgroup_size(64)
fn main(invocation: Invocation) {
    let index = invocation_index(invocation, 64u);
    let y = index / maze.stride;
    if y < maze.size.y {
        judge_rows(index % maze.stride, y);
        judge_columns(index % maze.stride, y);
    }
}
