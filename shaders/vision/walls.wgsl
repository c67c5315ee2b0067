// Wall detection: a cell is wall when three times its tone lies more than the threshold below three
// times its neighbourhood's mean.
// In: a tile's tones and their summed-area table. Out: one bit an inner cell, rows padded to 64 bits.
// Invariant: a neighbourhood leaves the tile only at the picture's edge, where it is cut short.
// Loops: none. One lane a cell.

@group(0) @binding(0) var<uniform> tile: Tile;
@group(0) @binding(1) var<storage, read> tones: array<u32>;
@group(0) @binding(2) var<storage, read> table: array<u32>;
@group(0) @binding(3) var<storage, read_write> walls: array<u32>;

// The sum over the first `columns` cells of the first `rows` rows.
fn corner(columns: u32, rows: u32) -> u32 {
    if columns == 0u || rows == 0u {
        return 0u;
    }
    return table[(rows - 1u) * tile.width + columns - 1u];
}

fn is_wall(cell: vec2<u32>) -> bool {
    let low = cell - min(cell, vec2(tile.radius));
    let high = min(cell + tile.radius + 1u, vec2(tile.width, tile.height));
    let sum = corner(high.x, high.y) - corner(low.x, high.y) - corner(high.x, low.y) + corner(low.x, low.y);
    let index = cell.y * tile.width + cell.x;
    let bar = min(3u * byte_of(tones[index / 4u], index) + tile.threshold, 765u);
    return 3u * sum > bar * (high.x - low.x) * (high.y - low.y);
}

@compute @workgroup_size(LANES)
fn main(invocation: Invocation) {
    let cell = cell_of(invocation, (tile.inner_width + 63u) / 64u * 2u);
    let is_inner = cell.x < tile.inner_width && cell.y < tile.inner_height;
    let bits = gathered(is_inner && is_wall(cell + vec2(tile.inner_x, tile.inner_y)), invocation.lane);
    if invocation.lane % 32u == 0u && cell.y < tile.inner_height {
        walls[word_of(invocation)] = bits;
    }
}
