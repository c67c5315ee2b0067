// The `exact` preset's test of each pixel.
//
// Inputs: a band of grey or colour rows.
// Output: its rows of bits, set where the pixel is light; one lane a pixel.
// Invariant: bits past the width are zero.
// Loops: none.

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

fn is_light(pixel: vec2<u32>) -> bool {
    let channels = stored(pixel.y * params.row_bytes, pixel.x, params.width, params.depth);
    return brightness(as_rgb(channels, params.depth)) >= params.mid_grey;
}

@compute @workgroup_size(LANES)
fn main(invocation: Invocation) {
    let pixel = cell_of(invocation, params.words_per_row);
    let word = gathered(pixel.x < params.width && pixel.y < params.rows && is_light(pixel), invocation.lane);
    if invocation.lane % 32u == 0u && pixel.y < params.rows {
        bits[word_of(invocation)] = word;
    }
}
