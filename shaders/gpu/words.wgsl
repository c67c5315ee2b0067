// Joins the bits of 256 lanes into eight words, so that neighbouring lanes can read neighbouring cells.

const LANES = 256u;

var<workgroup> lane_bits: array<atomic<u32>, LANES / 32u>;

// The cell of this invocation, in rows of `stride` words.
fn cell_of(invocation: Invocation, stride: u32) -> vec2<u32> {
    let word = word_of(invocation);
    return vec2(word % stride * 32u + invocation.lane % 32u, word / stride);
}

fn word_of(invocation: Invocation) -> u32 {
    return group_index(invocation) * (LANES / 32u) + invocation.lane / 32u;
}

// The word that holds this lane's bit. Every invocation of the workgroup must call this.
fn gathered(bit: bool, lane: u32) -> u32 {
    if bit {
        atomicOr(&lane_bits[lane / 32u], 1u << (lane % 32u));
    }
    workgroupBarrier();
    return atomicLoad(&lane_bits[lane / 32u]);
}
