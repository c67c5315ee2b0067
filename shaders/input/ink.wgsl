// Tests each pixel of a scan against the paper near it.
//
// Inputs: a band of whole tiers of grey or colour rows.
// Outputs: its part of four padded planes, of the inked, the firm, the solid and the vivid pixels, and whether any
// pixel is vivid. A workgroup takes one block of a tier, and a lane eight pixels of one column.
// Invariant: a block's paper is the mean of its own lightest pixel and its two neighbours'.
// Loops: 32.

const TIER_ROWS = 64u;
// As in the CPU twin: tones further than this from mid-grey need more tint to be vivid.
const MIDDLING = 38;
const LANES = 256u;
const ROWS_A_TURN = LANES / 32u;

struct Params {
    width: u32,
    flip: u32,
    row_bytes: u32,
    depth: u32,
    shares: vec3<u32>,
    vivid: u32,
    rows: u32,
    // In a plane: the word of the band's first pixel, and the words from row to row.
    first_word: u32,
    pitch: u32,
    padding: u32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> pixels: array<u32>;
@group(0) @binding(2) var<storage, read_write> has_vivid: atomic<u32>;
@group(0) @binding(3) var<storage, read_write> inked: array<u32>;
@group(0) @binding(4) var<storage, read_write> firm: array<u32>;
@group(0) @binding(5) var<storage, read_write> solid: array<u32>;
@group(0) @binding(6) var<storage, read_write> vivid: array<u32>;

var<workgroup> lightest: array<atomic<u32>, 3>;
var<workgroup> words: array<array<atomic<u32>, 4>, TIER_ROWS>;

fn tone(channels: vec3<u32>) -> u32 {
    let mixed = (channels.r + 2u * channels.g + channels.b) / 4u;
    return select(mixed, channels.x, params.depth == YCBCR) ^ params.flip;
}

fn tint(channels: vec3<u32>) -> u32 {
    let differences = vec2<u32>(abs(vec2<i32>(channels.yz) - 128));
    let spread = max(max(channels.r, channels.g), channels.b) - min(min(channels.r, channels.g), channels.b);
    return select(spread / 2u, max(differences.x, differences.y), params.depth == YCBCR);
}

fn channels_at(x: u32, y: u32) -> vec3<u32> {
    return stored(y * params.row_bytes, x, params.width, params.depth);
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let blocks = (params.width + 31u) / 32u;
    let block = uniform_group_index(group) % blocks;
    let top = uniform_group_index(group) / blocks * TIER_ROWS;
    if top >= params.rows {
        return;
    }
    let column = lane % 32u;
    for (var near = 0u; near < 3u; near++) {
        let x = min(32u * (clamp(block + near, 1u, blocks) - 1u) + column, params.width - 1u);
        var most = 0u;
        for (var row = lane / 32u; row < TIER_ROWS; row += ROWS_A_TURN) {
            most = max(most, tone(channels_at(x, top + row)));
        }
        atomicMax(&lightest[near], most);
    }
    workgroupBarrier();

    let paper = atomicLoad(&lightest[0]) + atomicLoad(&lightest[1]) + atomicLoad(&lightest[2]);
    let bars = paper * params.shares / (3u * 256u);
    let x = 32u * block + column;
    for (var row = lane / 32u; row < TIER_ROWS && x < params.width; row += ROWS_A_TURN) {
        let channels = channels_at(x, top + row);
        let least_tint = max(params.vivid, u32(max(abs(i32(tone(channels) ^ params.flip) - 128) - MIDDLING, 0)) / 2u);
        let passed = vec4(vec3(tone(channels)) < bars, tint(channels) > least_tint);
        for (var plane = 0u; plane < 4u; plane++) {
            if passed[plane] {
                atomicOr(&words[row][plane], 1u << column);
            }
        }
    }
    workgroupBarrier();

    if lane < min(TIER_ROWS, params.rows - top) {
        let at = params.first_word + (top + lane) * params.pitch + block;
        inked[at] = atomicLoad(&words[lane][0]);
        firm[at] = atomicLoad(&words[lane][1]);
        solid[at] = atomicLoad(&words[lane][2]);
        vivid[at] = atomicLoad(&words[lane][3]);
        if vivid[at] != 0u {
            atomicStore(&has_vivid, 1u);
        }
    }
}
