// 32 generations of the flood from the finish, 32 cells a word, on the tiles that are due.
//
// In: the previous frame and the open moves.
// Out: the next frame, the flip count, a join once the start is reached, and the next round's tiles.
// A frame holds two words for 32 cells: which are reached, and bit 1 of their distance. With the
// chequerboard's colour, that tells a nearer neighbour from a farther one.
// Invariant: a workgroup floods its 64×64 tile inside a halo of 32 cells. What the halo misses from
// outside moves one cell a generation, so it never gets to the tile.
// Loops: at most 512 tiles a workgroup, 32 generations each.

@group(0) @binding(2) var<storage, read> previous: array<vec2<u32>>;
@group(0) @binding(3) var<storage, read_write> next: array<vec2<u32>>;
@group(0) @binding(4) var<uniform> maze: Maze;
@group(0) @binding(5) var<storage, read> moves: array<vec2<u32>>;

const TILE = 64u;
const HALO = 32u;
// One for each row of the window.
const LANES = TILE + 2u * HALO;

// Two copies in turn, so that one barrier a generation is enough. The first and last rows stay zero.
var<workgroup> rows: array<array<vec4<u32>, LANES + 2u>, 2>;
// One bit for each quarter of the tile that the front ends in: +1 east, +2 south.
var<workgroup> front_quarters: atomic<u32>;

// One row of the window: the tile's two words, and one of halo on each side.
struct Row {
    first: vec4<u32>,
    second: vec4<u32>,
}

fn index_of(word: u32, y: u32) -> u32 {
    return (y - slab.first_bound_row) * maze.stride + word;
}

fn reached_at(word: u32, y: u32) -> vec2<u32> {
    if word >= maze.stride || y >= maze.size.y {
        return vec2(0u);
    }
    return previous[index_of(word, y)];
}

fn moves_at(word: u32, y: u32) -> vec2<u32> {
    if word >= maze.stride || y >= maze.size.y {
        return vec2(0u);
    }
    return moves[index_of(word, y)];
}

fn as_row(a: vec2<u32>, b: vec2<u32>, c: vec2<u32>, d: vec2<u32>) -> Row {
    return Row(vec4(a.x, b.x, c.x, d.x), vec4(a.y, b.y, c.y, d.y));
}

fn moves_row(word: u32, y: u32) -> Row {
    return as_row(moves_at(word - 1u, y), moves_at(word, y), moves_at(word + 1u, y), moves_at(word + 2u, y));
}

fn clear_tile() {
    atomicStore(&front_quarters, 0u);
}

fn advance_tile(tile: vec2<u32>, lane: u32) {
    let word = tile.x * 2u;
    let y = tile.y * TILE + lane - HALO;
    let before = as_row(reached_at(word - 1u, y), reached_at(word, y), reached_at(word + 1u, y), reached_at(word + 2u, y));
    let own = moves_row(word, y);
    let east = own.first;
    let south = own.second;
    let north = moves_row(word, y - 1u).second;

    var reached = before.first;
    var phase = before.second.yz;
    var front = vec4(0u);
    for (var generation = 1u; generation <= HALO; generation++) {
        let copy = generation % 2u;
        rows[copy][lane + 1u] = reached;
        workgroupBarrier();
        let eastbound = reached & east;
        let from_west = (eastbound << vec4(1u)) | (vec4(0u, eastbound.xyz) >> vec4(31u));
        let from_east = ((reached >> vec4(1u)) | (vec4(reached.yzw, 0u) << vec4(31u))) & east;
        front = (from_west | from_east | (rows[copy][lane] & north) | (rows[copy][lane + 2u] & south)) & ~reached;
        reached |= front;
        phase |= select(vec2(0u), front.yz, (generation & 2u) != 0u);
    }

    if lane - HALO >= TILE || y >= maze.size.y {
        return;
    }
    next[index_of(word, y)] = vec2(reached.y, phase.x);
    next[index_of(word + 1u, y)] = vec2(reached.z, phase.y);
    let flips = countOneBits(reached.yz ^ before.first.yz);
    if flips.x + flips.y != 0u {
        atomicAdd(&tile_flips, flips.x + flips.y);
        let halves = u32(front.y != 0u) | (u32(front.z != 0u) << 1u);
        atomicOr(&front_quarters, halves << select(0u, 2u, lane >= LANES / 2u));
    }
    if y == maze.start.y && tile.x == maze.start.x / TILE {
        let start_word = select(reached.y, reached.z, maze.start.x % TILE >= 32u);
        if ((start_word >> (maze.start.x % 32u)) & 1u) != 0u {
            join();
        }
    }
}

// Nine lanes each decide for one tile of the 3×3 around this one.
fn wake_around(tile: vec2<u32>, lane: u32) {
    let flips = atomicLoad(&tile_flips);
    if lane >= 9u || flips == 0u {
        return;
    }
    let offset = vec2(lane % 3u, lane / 3u);
    let near = vec3(5u, 15u, 10u)[offset.x] & vec3(3u, 15u, 12u)[offset.y];
    if lane == 4u {
        count_flips(flips);
    }
    if lane == 4u || (atomicLoad(&front_quarters) & near) != 0u {
        wake(tile + offset - 1u);
    }
}
