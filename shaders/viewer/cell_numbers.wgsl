// Colours the automaton for the window from close up, and writes each cell's metric in it.
//
// In: a band of cell rows, as in cell.wgsl. Out: `magnify` by `magnify` RGBA texels for each cell.
// Invariant: each texel is written by one invocation, and no cell is written.
// Loops: at most STRIP * 16 iterations, since a metric has at most seven digits.

// Three columns by five rows, the top left in bit 14.
const DIGITS = array<u32, 10>(0x7b6f, 0x2c97, 0x73e7, 0x73cf, 0x5bc9, 0x79cf, 0x79ef, 0x7249, 0x7bef, 0x7bcf);

// Whether the texel `at`, counted from the cell's corner, is ink of `number`.
fn is_ink(number: u32, at: vec2<u32>) -> bool {
    var length = 1u;
    for (var rest = number; rest >= 10u; rest /= 10u) {
        length++;
    }
    let pen = min((params.magnify - 4u) / (4u * length - 1u), params.magnify / 14u);
    let size = vec2(4u * length - 1u, 5u) * pen;
    // Left of or above the number, this wraps and so falls outside it.
    let inside = at - (params.magnify - size) / 2u;
    if any(inside >= size) {
        return false;
    }
    let place = inside / pen;
    var digit = number;
    for (var later = place.x / 4u + 1u; later < length; later++) {
        digit /= 10u;
    }
    var digits = DIGITS;
    return place.x % 4u < 3u && ((digits[digit % 10u] >> (14u - place.y * 3u - place.x % 4u)) & 1u) == 1u;
}

fn texel_colour(texel: vec2<u32>) -> vec3<f32> {
    let cell = cell_at(params.left + texel.x / params.magnify, params.top + texel.y / params.magnify);
    let colour = colour_of(cell);
    let state = cell & STATE;
    if state != EMPTY && state != WALL && state != DEAD && is_ink(cell >> METRIC_SHIFT, texel % params.magnify) {
        return vec3(select(1.0, 0.1, dot(colour, vec3(0.3, 0.6, 0.1)) > 0.55));
    }
    return colour;
}

@compute @workgroup_size(WORKGROUP)
fn main(invocation: Invocation) {
    colour_strip(invocation);
}
