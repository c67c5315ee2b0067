// Patches of a padded plane, one above the other, with a cell for each block of pixels.
//
// In: the plane, and each patch's first pixel. Out: a grid, with rows padded to 64 bits.
// Invariant: neighbouring set cells are joined by a straight line of set pixels.
// Loops: twice a block's side. One lane a cell.

struct Sampling {
    pixels: vec2<u32>,
    // Cells in one patch.
    cells: vec2<u32>,
    side: u32,
    // Words from row to row of the plane.
    pitch: u32,
}

@group(0) @binding(0) var<uniform> sampling: Sampling;
@group(0) @binding(1) var<storage, read> plane: array<u32>;
@group(0) @binding(2) var<storage, read> corners: array<vec2<u32>>;
@group(0) @binding(3) var<storage, read_write> grid: array<u32>;

fn is_set(pixel: vec2<u32>) -> bool {
    if any(pixel >= sampling.pixels) {
        return false;
    }
    return ((plane[(pixel.y + 1u) * sampling.pitch + 2u + pixel.x / 32u] >> (pixel.x % 32u)) & 1u) == 1u;
}

// Whether the next middle this way is clear, or nothing lies between.
fn may_touch(middle: vec2<u32>, way: vec2<u32>) -> bool {
    var is_joined = true;
    for (var by = 1u; by < sampling.side; by++) {
        is_joined = is_joined && is_set(middle + by * way);
    }
    return is_joined || !is_set(middle + sampling.side * way);
}

fn cell_is_set(cell: vec2<u32>) -> bool {
    let corner = corners[cell.y / sampling.cells.y];
    let middle = corner + vec2(cell.x, cell.y % sampling.cells.y) * sampling.side + sampling.side / 2u;
    return is_set(middle) && may_touch(middle, vec2(1u, 0u)) && may_touch(middle, vec2(0u, 1u));
}

@compute @workgroup_size(LANES)
fn main(invocation: Invocation) {
    let cell = cell_of(invocation, (sampling.cells.x + 63u) / 64u * 2u);
    let is_wanted = word_of(invocation) < arrayLength(&grid);
    let word = gathered(is_wanted && cell.x < sampling.cells.x && cell_is_set(cell), invocation.lane);
    if invocation.lane % 32u == 0u && is_wanted {
        grid[word_of(invocation)] = word;
    }
}
