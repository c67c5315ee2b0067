// Second half of the summed-area table: running sums down each column of a tile.
// In and out: table, which holds the row sums before and the sum of all cells up to (x, y) after.
// Invariant: sums wrap, which leaves the sum over any one neighbourhood exact. One lane a column.
// Loops: one a row; the host keeps a tile under 8,192 rows.

const LANES = 64u;

@group(0) @binding(0) var<uniform> tile: Tile;
@group(0) @binding(1) var<storage, read_write> table: array<u32>;

@compute @workgroup_size(LANES)
fn main(place: Place) {
    let x = invocation_index(place, LANES);
    if x >= tile.width {
        return;
    }
    var sum = 0u;
    for (var index = x; index < tile.width * tile.height; index += tile.width) {
        sum += table[index];
        table[index] = sum;
    }
}
