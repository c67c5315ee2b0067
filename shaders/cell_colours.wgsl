// Colours the part of the automaton that the window shows.
//
// In: a band of cell rows, as in cell.wgsl. Out: the RGBA texels that stand for that band.
// Zoomed out, a texel mixes the diagonal of its block of cells. Any wall or route that crosses the
// block crosses the diagonal, so thin lines show at a cost that grows with the block's side only.
// Zoomed in, a cell takes many texels and shows its metric.
// Invariant: each texel is written by one invocation, and no cell is written.
// Loops: at most `block` + 14 iterations, and `block` is at most 4096.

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
const MARK = 7u;
// Rings of equal metric between a seed and its front.
const RINGS = 12.0;

// Three columns by five rows, the top left in bit 14.
const DIGITS = array<u32, 10>(0x7b6f, 0x2c97, 0x73e7, 0x73cf, 0x5bc9, 0x79cf, 0x79ef, 0x7249, 0x7bef, 0x7bcf);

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

fn block_colour(x: u32, y: u32) -> vec3<f32> {
    let count = min(params.block, min(params.columns - x, params.rows - y));
    var open = vec4(0.0);
    var route = vec4(0.0);
    var walls = 0.0;
    for (var step = 0u; step < count; step++) {
        let cell = cell_at(x + step, y + step);
        let sample = vec4(colour_of(cell), 1.0);
        let is_wall = cell == WALL;
        walls += f32(is_wall);
        open += select(sample, vec4(0.0), is_wall);
        route = select(route, sample, (cell & STATE) == FLUX || (cell & STATE) == PATH);
    }
    let cover = select(0.0, 0.3 + 0.7 * walls / f32(count), walls > 0.0);
    return mix(mix(open.rgb / max(open.a, 1.0), params.palette[WALL].rgb, cover), route.rgb, route.a);
}

// Whether the texel `at`, counted from the cell's corner, is ink of `number`.
fn is_ink(number: u32, at: vec2<u32>) -> bool {
    var length = 1u;
    for (var rest = number; rest >= 10u; rest /= 10u) {
        length++;
    }
    let dot = min((params.magnify - 4u) / (4u * length - 1u), params.magnify / 14u);
    let size = vec2(4u * length - 1u, 5u) * dot;
    // Left of or above the number, this wraps and so falls outside it.
    let inside = at - (params.magnify - size) / 2u;
    if any(inside >= size) {
        return false;
    }
    let place = inside / dot;
    var digit = number;
    for (var later = place.x / 4u + 1u; later < length; later++) {
        digit /= 10u;
    }
    var digits = DIGITS;
    return place.x % 4u < 3u && (digits[digit % 10u] >> (14u - place.y * 3u - place.x % 4u) & 1u) == 1u;
}

fn magnified_colour(texel: vec2<u32>) -> vec3<f32> {
    let cell = cell_at(params.left + texel.x / params.magnify, params.top + texel.y / params.magnify);
    let colour = colour_of(cell);
    let state = cell & STATE;
    if state != EMPTY && state != WALL && state != DEAD && is_ink(cell >> METRIC_SHIFT, texel % params.magnify) {
        return vec3(select(1.0, 0.1, dot(colour, vec3(0.3, 0.6, 0.1)) > 0.55));
    }
    return colour;
}

@compute @workgroup_size(WORKGROUP)
fn main(place: Place) {
    let index = invocation_index(place, WORKGROUP);
    if index >= params.width * params.row_count {
        return;
    }
    let texel = vec2(index % params.width, params.first_row + index / params.width);
    var colour: vec3<f32>;
    if params.magnify > 1u {
        colour = magnified_colour(texel);
    } else {
        colour = block_colour(params.left + texel.x * params.block, params.top + texel.y * params.block);
    }
    texels[texel.y * params.pitch + texel.x] = pack4x8unorm(vec4(colour, 1.0));
}
