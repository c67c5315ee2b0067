// First half of the summed-area table: running sums along each row of a tile.
// In: tones, one byte a cell, row-major. Out: table[y][x] = the sum of row y's tones up to x.
// Invariant: `carried` is the sum of the row before the chunk at work. One workgroup a row.
// Loops: 9 for each 256 columns; the host keeps a tile under 8,192 columns.

const LANES = 256u;

@group(0) @binding(0) var<uniform> tile: Tile;
@group(0) @binding(1) var<storage, read> tones: array<u32>;
@group(0) @binding(2) var<storage, read_write> table: array<u32>;

var<workgroup> sums: array<u32, LANES>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let y = uniform_group_index(group);
    if y >= tile.height {
        return;
    }
    var carried = 0u;
    for (var first = 0u; first < tile.width; first += LANES) {
        let x = first + lane;
        let index = y * tile.width + x;
        var sum = 0u;
        if x < tile.width {
            sum = byte_of(tones[index / 4u], index);
        }
        for (var back = 1u; back < LANES; back *= 2u) {
            sums[lane] = sum;
            workgroupBarrier();
            if lane >= back {
                sum += sums[lane - back];
            }
            workgroupBarrier();
        }
        sums[lane] = sum;
        workgroupBarrier();
        if x < tile.width {
            table[index] = carried + sum;
        }
        carried += sums[LANES - 1u];
        workgroupBarrier();
    }
}
