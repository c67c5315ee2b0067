// Numbers the cells at which a corridor ends: where three or four moves meet, the start and the
// finish, and every crossing of a line each 128 cells, which keeps the corridors short.
//
// In: the moves. Out: each word's junctions with the first one's number, and each junction's cell
// as far as `cells` has room. Invariant: any other cell has at most two moves.
// Loops: 32 junctions a word.

@group(0) @binding(1) var<uniform> maze: Maze;
@group(0) @binding(2) var<storage, read> moves: array<vec2<u32>>;
@group(0) @binding(3) var<storage, read_write> junctions: array<vec2<u32>>;
@group(0) @binding(4) var<storage, read_write> cells: array<vec2<u32>>;

const LINE_SPACING = 128u;

fn moves_at(word: u32, y: u32) -> vec2<u32> {
    if word >= maze.stride || y >= maze.size.y {
        return vec2(0u);
    }
    return moves[y * maze.stride + word];
}

fn bit_of(cell: vec2<u32>, word: u32, y: u32) -> u32 {
    return u32(cell.y == y && cell.x / 32u == word) << (cell.x % 32u);
}

@compute @workgroup_size(256)
fn main(invocation: Invocation) {
    let index = invocation_index(invocation, 256u);
    let word = index % maze.stride;
    let y = index / maze.stride;
    let inside = y < maze.size.y;

    let east = moves_at(word, y).x;
    let south = moves_at(word, y).y;
    let west = west_of(east, moves_at(word - 1u, y).x);
    let north = moves_at(word, y - 1u).y;
    let forks = (east & west & (north | south)) | (north & south & (east | west));
    let crossings = select(0u, north | south, y % LINE_SPACING == 0u)
        | select(0u, (east | west) & 1u, word % (LINE_SPACING / 32u) == 0u);
    let ends = bit_of(maze.start, word, y) | bit_of(maze.finish, word, y);

    let entry = numbered(select(0u, forks | crossings | ends, inside), invocation.lane);
    if !inside {
        return;
    }
    junctions[index] = entry;
    var number = entry.y;
    for (var rest = entry.x; rest != 0u && number < arrayLength(&cells); rest &= rest - 1u) {
        cells[number] = vec2(word * 32u + countTrailingZeros(rest), y);
        number++;
    }
}
