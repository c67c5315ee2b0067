// What the two kernels that colour the automaton for the window share. Each gives `texel_colour`.

struct Params {
    // Indexed by cell state. The last is a wall that is an endpoint's mark.
    palette: array<vec4<f32>, 8>,
    // The size of the grid in cells, and the cell under the first texel.
    columns: u32,
    rows: u32,
    left: u32,
    top: u32,
    // The texels to write: their width, the first row, how many rows, and texels a row in memory.
    width: u32,
    first_row: u32,
    row_count: u32,
    pitch: u32,
    // Cells along a texel's side, and texels along a cell's. One of the two is 1.
    block: u32,
    magnify: u32,
    // The cell at x, y is cells[y * stride + (x >> thinning) - skipped].
    stride: u32,
    thinning: u32,
    skipped: u32,
    // The metric of the floods' fronts.
    front: f32,
    padding: vec2<u32>,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> cells: array<u32>;
@group(0) @binding(2) var<storage, read_write> texels: array<u32>;

const WORKGROUP = 64u;
// Rows of texels that one invocation writes.
const STRIP = 8u;
const MARK = 7u;
// Rings of equal metric between a seed and its front.
const RINGS = 12.0;

fn cell_at(x: u32, y: u32) -> u32 {
    return cells[y * params.stride + (x >> params.thinning) - params.skipped];
}

fn colour_of(cell: u32) -> vec3<f32> {
    let state = cell & STATE;
    let base = params.palette[select(state, MARK, cell == (WALL | MARKER))].rgb;
    let age = min(f32(cell >> METRIC_SHIFT) / params.front, 1.0);
    let ring = abs(fract(age * RINGS) - 0.5) * 0.16;
    let flooded = mix(base * 0.62, mix(base, vec3(1.0), 0.3), age) - ring * base;
    return select(base, flooded, state == START || state == FINISH);
}

fn colour_strip(invocation: Invocation) {
    let index = invocation_index(invocation, WORKGROUP);
    let x = index % params.width;
    let first = index / params.width * STRIP;
    for (var row = first; row < min(first + STRIP, params.row_count); row++) {
        let y = params.first_row + row;
        texels[y * params.pitch + x] = pack4x8unorm(vec4(texel_colour(vec2(x, y)), 1.0));
    }
}
