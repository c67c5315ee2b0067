// One layer of the net: a convolution in 16-bit fixed point, then a floor, then a sum with another tensor.
// In: tensors of two channels a word, inside a border of zeros; the weights; the biases. Out: such a tensor.
// Invariant: the output's border is never written, so it stays zero.
// Loops: half of the inputs under the kernel, at most 576. One lane a pixel and a block of 16 outputs; a workgroup shares its block, and so its weights.

const LANES = 64u;
const WEIGHT_BITS = 12u;
const MOST = 8191;

struct Layer {
    // Results across and down, before they are spread.
    width: u32,
    height: u32,
    // Words in a pixel of the input, and blocks in a pixel of the output.
    pairs: u32,
    blocks: u32,
    side: u32,
    stride: u32,
    lead: u32,
    spread: u32,
    least: i32,
    has_base: u32,
}

@group(0) @binding(0) var<uniform> layer: Layer;
@group(0) @binding(1) var<storage, read> weights: array<vec4<i32>>;
@group(0) @binding(2) var<storage, read> biases: array<vec4<i32>>;
@group(0) @binding(3) var<storage, read> input: array<i32>;
@group(0) @binding(4) var<storage, read> base: array<vec2<i32>>;
@group(0) @binding(5) var<storage, read_write> output: array<vec2<i32>>;

fn products(pairs: vec4<i32>, word: i32) -> vec4<i32> {
    return ((pairs << vec4(16u)) >> vec4(16u)) * ((word << 16u) >> 16u) + (pairs >> vec4(16u)) * (word >> 16u);
}

// Writes four channels.
fn store(at: u32, sums: vec4<i32>) {
    // The CPU holds four times each sum, so the top two bits of one that overflows are lost here too.
    var values = max((sums << vec4(2u)) >> vec4(WEIGHT_BITS + 2u), vec4(layer.least));
    if layer.has_base != 0u {
        values += (base[at].xxyy << vec4(16u, 0u, 16u, 0u)) >> vec4(16u);
    }
    values = clamp(values, vec4(-MOST), vec4(MOST));
    output[at] = (values.xz & vec2(0xffff)) | (values.yw << vec2(16u));
}

@compute @workgroup_size(LANES)
fn main(invocation: Invocation) {
    let group = group_index(invocation);
    let block = group % layer.blocks;
    let pixel = group / layer.blocks * LANES + invocation.lane;
    if pixel >= layer.width * layer.height {
        return;
    }
    let at = vec2(pixel % layer.width, pixel / layer.width);
    let corner = at * layer.stride + layer.lead;
    let span = layer.side * layer.pairs;
    var a = biases[4u * block];
    var b = biases[4u * block + 1u];
    var c = biases[4u * block + 2u];
    var d = biases[4u * block + 3u];
    var weight = 4u * block * layer.side * span;
    for (var row = 0u; row < layer.side; row++) {
        let first = ((corner.y + row) * (layer.width * layer.stride + 2u) + corner.x) * layer.pairs;
        for (var pair = 0u; pair < span; pair++) {
            let word = input[first + pair];
            a += products(weights[weight], word);
            b += products(weights[weight + 1u], word);
            c += products(weights[weight + 2u], word);
            d += products(weights[weight + 3u], word);
            weight += 4u;
        }
    }
    for (var copy = 0u; copy < layer.spread * layer.spread; copy++) {
        let to = at * layer.spread + vec2(copy & 1u, copy >> 1u) + 1u;
        let first = 4u * ((to.y * (layer.width * layer.spread + 2u) + to.x) * layer.blocks + block);
        store(first, a);
        store(first + 1u, b);
        store(first + 2u, c);
        store(first + 3u, d);
    }
}
