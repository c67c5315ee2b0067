// Pixels become cells, each with its mean colour.
//
// Inputs: a band of rows of any depth, and the totals of the row of cells that the band
// before it left unfinished.
// Outputs: the cells that end in this band, and the totals of those that do not. One invocation
// takes the part of one cell that lies in the band.
// Invariant: bands alternate between the two halves of `carried`, so no invocation reads what
// another writes.
// Loops: the rows of a cell in the band, times the cell size plus two. The host keeps that under 20,000.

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

@compute @workgroup_size(64)
fn main(place: Place) {
    let index = invocation_index(place, 64u);
    let first_cell_row = (params.first_row + params.lead_y) / params.cell_size;
    let cell = vec2(index % params.columns, first_cell_row + index / params.columns);
    let lead = vec2(params.lead_x, params.lead_y);
    let start = max(cell * params.cell_size, lead) - lead;
    let end = min((cell + 1u) * params.cell_size - lead, vec2(params.width, params.height));
    let band_end = params.first_row + params.rows;
    if start.y >= band_end {
        return;
    }

    var sums = vec3(0u);
    if start.y < params.first_row {
        sums = carried[params.parity * params.columns + cell.x];
    }
    for (var y = max(start.y, params.first_row); y < min(end.y, band_end); y++) {
        let row = (y - params.first_row) * params.row_bytes;
        for (var x = start.x; x < end.x; x++) {
            sums += channels_at(row, x);
        }
    }

    if end.y > band_end {
        carried[(1u - params.parity) * params.columns + cell.x] = sums;
        return;
    }
    let area = (end.x - start.x) * (end.y - start.y);
    let mean = as_rgb((sums + area / 2u) / area, params.depth);
    cells[index] = mean.r | (mean.g << 8u) | (mean.b << 16u);
}
