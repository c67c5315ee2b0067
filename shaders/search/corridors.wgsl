// Follows each corridor from its junction to the next one.
//
// In: the moves and the junctions. Out: the numbers of the start and the finish, then for each
// junction and direction (north, west, east, south) the junction reached and the steps, or zero steps.
// Invariant: a cell between junctions has at most one way on.
// Loops: a corridor stays within one square of 128 cells, so at most 16,384 steps.

struct Graph {
    ends: vec2<u32>,
    corridors: array<vec2<u32>>,
}

@group(0) @binding(0) var<uniform> maze: Maze;
@group(0) @binding(1) var<storage, read> moves: array<vec2<u32>>;
@group(0) @binding(2) var<storage, read> junctions: array<vec2<u32>>;
@group(0) @binding(3) var<storage, read> cells: array<vec2<u32>>;
@group(0) @binding(4) var<storage, read_write> graph: Graph;

fn index_of(cell: vec2<u32>) -> u32 {
    return cell.y * maze.stride + cell.x / 32u;
}

fn moves_of(cell: vec2<u32>) -> vec2<u32> {
    if any(cell >= maze.size) {
        return vec2(0u);
    }
    return (moves[index_of(cell)] >> vec2(cell.x % 32u)) & vec2(1u);
}

// One bit for each direction.
fn exits(cell: vec2<u32>) -> u32 {
    let own = moves_of(cell);
    return moves_of(cell - vec2(0u, 1u)).y | (moves_of(cell - vec2(1u, 0u)).x << 1u) | (own.x << 2u) | (own.y << 3u);
}

fn junction_at(cell: vec2<u32>) -> u32 {
    return number_at(junctions[index_of(cell)], cell.x % 32u);
}

@compute @workgroup_size(64)
fn main(invocation: Invocation) {
    let item = invocation_index(invocation, 64u);
    if item >= arrayLength(&graph.corridors) {
        return;
    }
    if item == 0u {
        graph.ends = vec2(junction_at(maze.start), junction_at(maze.finish));
    }
    var cell = cells[item / 4u];
    var ways = exits(cell) & (1u << (item % 4u));
    for (var steps = 1u; ways != 0u; steps++) {
        let direction = countTrailingZeros(ways);
        cell += vec2(u32(direction == 2u) - u32(direction == 1u), u32(direction == 3u) - u32(direction == 0u));
        if ((junctions[index_of(cell)].x >> (cell.x % 32u)) & 1u) != 0u {
            graph.corridors[item] = vec2(junction_at(cell), steps);
            break;
        }
        ways = exits(cell) & ~(8u >> direction);
    }
}
