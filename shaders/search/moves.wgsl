// Open cells to open moves, for one slab of rows.
//
// In: the open cells. Out: for each word, its east moves and its south moves.
// Invariant: both bindings begin at `first_bound_row`. Loops: none.

struct Rows {
    first_row: u32,
    end_row: u32,
    first_bound_row: u32,
}

@group(0) @binding(0) var<uniform> maze: Maze;
@group(0) @binding(1) var<uniform> rows: Rows;
@group(0) @binding(2) var<storage, read> open: array<u32>;
@group(0) @binding(3) var<storage, read_write> moves: array<vec2<u32>>;

@compute @workgroup_size(256)
fn main(invocation: Invocation) {
    let item = invocation_index(invocation, 256u);
    let word = item % maze.stride;
    let y = rows.first_row + item / maze.stride;
    if y >= rows.end_row {
        return;
    }
    let index = (y - rows.first_bound_row) * maze.stride + word;
    var eastern = 0u;
    var southern = 0u;
    if word + 1u < maze.stride {
        eastern = open[index + 1u];
    }
    if y + 1u < maze.size.y {
        southern = open[index + maze.stride];
    }
    moves[index] = vec2(open[index]) & vec2(east_of(open[index], eastern), southern);
}
