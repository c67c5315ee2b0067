// The `exact` preset's test of each pixel.
//
// Inputs: a band of grey or colour rows.
// Output: its rows of bits, set where the pixel is light; one invocation writes one word.
// Invariant: bits past the width are zero.
// Loops: 32.

struct Params {
    width: u32,
    rows: u32,
    row_bytes: u32,
    depth: u32,
    words_per_row: u32,
    mid_grey: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read_write> bits: array<u32>;

@compute @workgroup_size(64)
fn main(place: Place) {
    let index = invocation_index(place, 64u);
    if index >= params.rows * params.words_per_row {
        return;
    }
    let row = index / params.words_per_row * params.row_bytes;
    let left = index % params.words_per_row * 32u;
    var word = 0u;
    for (var x = left; x < min(left + 32u, params.width); x++) {
        let is_light = brightness(as_rgb(stored(row, x, params.width, params.depth), params.depth)) >= params.mid_grey;
        word |= u32(is_light) << (x - left);
    }
    bits[index] = word;
}
