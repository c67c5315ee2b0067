// The reddest, greenest and bluest cell of each group of 4,096.
// In: cells, as red, green, blue and one unused byte. Out: three keys a group, one for each colour.
// Invariant: a key is purity × 4,096 + 4,095 − index, so the greatest is the first of the purest.
// Loops: 16.

const LANES = 256u;
const GROUP = 4096u;

@group(0) @binding(0) var<storage, read> cells: array<u32>;
@group(0) @binding(1) var<storage, read_write> keys: array<u32>;

var<workgroup> best: array<atomic<u32>, 3>;

// The square of how far a channel leads the other two, scaled down as the two leads differ.
fn purity(channel: u32, second: u32, third: u32) -> u32 {
    if channel <= max(second, third) {
        return 0u;
    }
    let less = channel - max(second, third);
    let more = channel - min(second, third);
    return (less * less + more * more) * less / more * less / more;
}

@compute @workgroup_size(LANES)
fn main(invocation: Invocation) {
    let first = group_index(invocation) * GROUP;
    var own = vec3(0u);
    for (var index = invocation.lane; index < GROUP && first + index < arrayLength(&cells); index += LANES) {
        let colour = (vec3(cells[first + index]) >> vec3(0u, 8u, 16u)) & vec3(255u);
        let purities = vec3(
            purity(colour.r, colour.g, colour.b),
            purity(colour.g, colour.b, colour.r),
            purity(colour.b, colour.r, colour.g),
        );
        own = max(own, purities * GROUP + (GROUP - 1u - index));
    }
    atomicMax(&best[0], own.r);
    atomicMax(&best[1], own.g);
    atomicMax(&best[2], own.b);
    workgroupBarrier();
    if invocation.lane < 3u && first < arrayLength(&cells) {
        keys[group_index(invocation) * 3u + invocation.lane] = atomicLoad(&best[invocation.lane]);
    }
}
