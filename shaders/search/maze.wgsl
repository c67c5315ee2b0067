// The puzzle that the search kernels work on. Its planes hold 32 cells a word, leftmost lowest.
// A move joins two open cells, and belongs to the western or northern one.

struct Maze {
    start: vec2<u32>,
    finish: vec2<u32>,
    size: vec2<u32>,
    // Words in a row of cells, and in a row of cell corners.
    stride: u32,
    corner_stride: u32,
}

// The bits below bit `count`, which may be 32.
fn low_bits(count: u32) -> u32 {
    return select((1u << count) - 1u, ~0u, count >= 32u);
}

// Each cell's western and eastern neighbour, given the word on that side.
fn west_of(word: u32, western: u32) -> u32 {
    return (word << 1u) | (western >> 31u);
}

fn east_of(word: u32, eastern: u32) -> u32 {
    return (word >> 1u) | (eastern << 31u);
}

// The number of the last set bit at or before `bit`, in an entry made by numbering.wgsl.
fn number_at(entry: vec2<u32>, bit: u32) -> u32 {
    return entry.y + countOneBits(entry.x & low_bits(bit + 1u)) - 1u;
}
