// Second half of the summed-area table: running sums down each column of a tile.
// In and out: table, which holds the row sums before and the sum of all cells up to (x, y) after.
// Invariant: sums wrap, which leaves the sum over any one neighbourhood exact. A workgroup takes 16 columns,
// and a lane one sixteenth of a column.
// Loops: two for each 16 rows; the host keeps a tile under 8,192 rows.

const COLUMNS = 16u;
const PARTS = 16u;

@group(0) @binding(0) var<uniform> tile: Tile;
@group(0) @binding(1) var<storage, read_write> table: array<u32>;

var<workgroup> totals: array<u32, COLUMNS * PARTS>;

@compute @workgroup_size(COLUMNS * PARTS)
fn main(invocation: Invocation) {
    let x = group_index(invocation) * COLUMNS + invocation.lane % COLUMNS;
    let rows = (tile.height + PARTS - 1u) / PARTS;
    let top = invocation.lane / COLUMNS * rows;
    let end = select(0u, min(top + rows, tile.height), x < tile.width);
    var total = 0u;
    for (var y = top; y < end; y++) {
        total += table[y * tile.width + x];
    }
    totals[invocation.lane] = total;
    workgroupBarrier();
    var sum = 0u;
    for (var above = invocation.lane % COLUMNS; above < invocation.lane; above += COLUMNS) {
        sum += totals[above];
    }
    for (var y = top; y < end; y++) {
        sum += table[y * tile.width + x];
        table[y * tile.width + x] = sum;
    }
}
