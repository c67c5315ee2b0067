// Pixels become cells, each with its mean colour.
//
// Inputs: a band of rows of any depth, and the totals of the row of cells that the band
// before it left unfinished.
// Outputs: the cells that end in this band, and the totals of those that do not. A workgroup takes
// the cells along 256 pixels, or one larger cell, and a lane a column of their pixels.
// Invariant: bands alternate between the two halves of `carried`, so no invocation reads what
// another writes.
// Loops: a 256th of the pixels of a cell in the band, and a band has about 2²³ pixels.

struct Params {
    width: u32,
    height: u32,
    cell_size: u32,
    lead_x: u32,
    lead_y: u32,
    columns: u32,
    first_row: u32,
    rows: u32,
    row_bytes: u32,
    depth: u32,
    clear_colour: u32,
    set_colour: u32,
    parity: u32,
    cells_a_group: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
// Red, green and blue, from the lowest byte up.
@group(0) @binding(2) var<storage, read_write> cells: array<u32>;
@group(0) @binding(3) var<storage, read_write> carried: array<vec3<u32>>;

fn channels_at(row: u32, x: u32) -> vec3<u32> {
    if params.depth == BITS {
        let is_set = ((pixels[row / 4u + x / 32u] >> (x % 32u)) & 1u) == 1u;
        let colour = select(params.clear_colour, params.set_colour, is_set);
        return (vec3(colour) >> vec3(0u, 8u, 16u)) & vec3(255u);
    }
    return stored(row, x, params.width, params.depth);
}

const LANES = 256u;

var<workgroup> totals: array<atomic<u32>, 3u * LANES>;

// The first pixel of a cell, which may be the one past the last.
fn corner_of(cell: vec2<u32>) -> vec2<u32> {
    let lead = vec2(params.lead_x, params.lead_y);
    return min(max(cell * params.cell_size, lead) - lead, vec2(params.width, params.height));
}

@compute @workgroup_size(LANES)
fn main(invocation: Invocation) {
    let groups_across = (params.columns + params.cells_a_group - 1u) / params.cells_a_group;
    let group = vec2(group_index(invocation) % groups_across, group_index(invocation) / groups_across);
    let first = vec2(group.x * params.cells_a_group, (params.first_row + params.lead_y) / params.cell_size + group.y);
    let start = corner_of(first);
    let end = corner_of(first + vec2(params.cells_a_group, 1u));
    let band_end = params.first_row + params.rows;
    for (var x = start.x + invocation.lane; x < end.x; x += LANES) {
        var column = vec3(0u);
        for (var y = max(start.y, params.first_row); y < min(end.y, band_end); y++) {
            column += channels_at((y - params.first_row) * params.row_bytes, x);
        }
        let slot = 3u * ((x + params.lead_x) / params.cell_size - first.x);
        atomicAdd(&totals[slot], column.r);
        atomicAdd(&totals[slot + 1u], column.g);
        atomicAdd(&totals[slot + 2u], column.b);
    }
    workgroupBarrier();

    let cell = first + vec2(invocation.lane, 0u);
    if invocation.lane >= params.cells_a_group || cell.x >= params.columns || start.y >= band_end {
        return;
    }
    let slot = 3u * invocation.lane;
    var sums = vec3(atomicLoad(&totals[slot]), atomicLoad(&totals[slot + 1u]), atomicLoad(&totals[slot + 2u]));
    if start.y < params.first_row {
        sums += carried[params.parity * params.columns + cell.x];
    }
    if end.y > band_end {
        carried[(1u - params.parity) * params.columns + cell.x] = sums;
        return;
    }
    let size = corner_of(cell + 1u) - corner_of(cell);
    let mean = as_rgb((sums + size.x * size.y / 2u) / (size.x * size.y), params.depth);
    cells[group.y * params.columns + cell.x] = mean.r | (mean.g << 8u) | (mean.b << 16u);
}
