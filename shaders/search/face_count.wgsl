// Numbers the stretches of wall on the corner lattice.
//
// In: the open cells. Out: for each word of corners, where stretches begin and the first one's number.
// Invariant: a corner with four open cells around it is in no stretch. Loops: none.

@group(0) @binding(1) var<uniform> maze: Maze;
@group(0) @binding(2) var<storage, read> open: array<u32>;
@group(0) @binding(3) var<storage, read_write> stretches: array<vec2<u32>>;

@compute @workgroup_size(256)
fn main(invocation: Invocation) {
    let index = invocation_index(invocation, 256u);
    let word = index % maze.corner_stride;
    let y = index / maze.corner_stride;
    let inside = y <= maze.size.y;
    let west = joined_west(word, y);
    let on_wall = west | ~south_moves(word, y - 1u);
    let entry = numbered(select(0u, on_wall & (~west | 1u), inside), invocation.lane);
    if inside {
        stretches[index] = entry;
    }
}
