// Pixels become cells: the mean colour, the darkest pixel and the lightest.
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

struct Total {
    sums: vec3<u32>,
    // The darkest brightness in the low half, the lightest in the high.
    extremes: u32,
}

struct Cell {
    // Mean red, green and blue, then the darkest pixel, from the lowest byte up.
    value: u32,
    lightest: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read_write> cells: array<Cell>;
@group(0) @binding(3) var<storage, read_write> carried: array<Total>;

fn colour_at(row: u32, x: u32) -> vec3<u32> {
    if params.depth == BITS {
        let is_set = ((pixels[row / 4u + x / 32u] >> (x % 32u)) & 1u) == 1u;
        let colour = select(params.clear_colour, params.set_colour, is_set);
        return (vec3(colour) >> vec3(0u, 8u, 16u)) & vec3(255u);
    }
    return pixel(row, x, params.width, params.depth);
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

    var total = Total(vec3(0u), 0xffffu);
    if start.y < params.first_row {
        total = carried[params.parity * params.columns + cell.x];
    }
    var sums = total.sums;
    var darkest = total.extremes & 0xffffu;
    var lightest = total.extremes >> 16u;
    for (var y = max(start.y, params.first_row); y < min(end.y, band_end); y++) {
        let row = (y - params.first_row) * params.row_bytes;
        for (var x = start.x; x < end.x; x++) {
            let colour = colour_at(row, x);
            sums += colour;
            darkest = min(darkest, brightness(colour));
            lightest = max(lightest, brightness(colour));
        }
    }

    if end.y > band_end {
        carried[(1u - params.parity) * params.columns + cell.x] = Total(sums, darkest | (lightest << 16u));
        return;
    }
    let area = (end.x - start.x) * (end.y - start.y);
    let mean = (sums + area / 2u) / area;
    cells[index] = Cell(mean.r | (mean.g << 8u) | (mean.b << 16u) | ((darkest / 3u) << 24u), lightest / 3u);
}
