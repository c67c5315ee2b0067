// Tests each pixel of a scan against the paper near it.
//
// Inputs: a band of whole tiers of grey or colour rows.
// Output: for each word of 32 pixels, the inked, the firm, the solid and the vivid ones. A workgroup takes one
// block of a tier, and an invocation one row of it.
// Invariant: a block's paper is the mean of its own lightest pixel and its two neighbours'.
// Loops: 128.

const TIER_ROWS = 64u;

struct Params {
    width: u32,
    flip: u32,
    row_bytes: u32,
    depth: u32,
    shares: vec3<u32>,
    vivid: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read_write> words: array<vec4<u32>>;

var<workgroup> lightest: array<atomic<u32>, 3>;

fn tone(channels: vec3<u32>) -> u32 {
    let mixed = (channels.r + 2u * channels.g + channels.b) / 4u;
    return select(mixed, channels.x, params.depth == YCBCR) ^ params.flip;
}

fn tint(channels: vec3<u32>) -> u32 {
    let differences = vec2<u32>(abs(vec2<i32>(channels.yz) - 128));
    let spread = max(max(channels.r, channels.g), channels.b) - min(min(channels.r, channels.g), channels.b);
    return select(spread / 2u, max(differences.x, differences.y), params.depth == YCBCR);
}

@compute @workgroup_size(TIER_ROWS)
fn main(place: Place) {
    let blocks = (params.width + 31u) / 32u;
    let block = group_index(place) % blocks;
    let top = group_index(place) / blocks * TIER_ROWS;
    if top * blocks >= arrayLength(&words) {
        return;
    }
    let row = (top + place.lane) * params.row_bytes;
    for (var near = 0u; near < 3u; near++) {
        let left = 32u * (clamp(block + near, 1u, blocks) - 1u);
        var most = 0u;
        for (var x = left; x < min(left + 32u, params.width); x++) {
            most = max(most, tone(stored(row, x, params.width, params.depth)));
        }
        atomicMax(&lightest[near], most);
    }
    workgroupBarrier();
    let paper = atomicLoad(&lightest[0]) + atomicLoad(&lightest[1]) + atomicLoad(&lightest[2]);
    let bars = paper * params.shares / (3u * 256u);
    var bits = vec4(0u);
    for (var x = 32u * block; x < min(32u * block + 32u, params.width); x++) {
        let channels = stored(row, x, params.width, params.depth);
        bits |= vec4<u32>(vec4(vec3(tone(channels)) < bars, tint(channels) > params.vivid)) << vec4(x % 32u);
    }
    words[(top + place.lane) * blocks + block] = bits;
}
