// Numbers the set bits of a plane from zero. An entry holds a word's bits and its first number.
// Words get their numbers in any order, so no workgroup waits for another.

@group(0) @binding(0) var<storage, read_write> total: atomic<u32>;

var<workgroup> group_total: atomic<u32>;
var<workgroup> group_first: u32;

// Every invocation of the workgroup must call this.
fn numbered(bits: u32, lane: u32) -> vec2<u32> {
    let within = atomicAdd(&group_total, countOneBits(bits));
    workgroupBarrier();
    if lane == 0u {
        group_first = atomicAdd(&total, atomicLoad(&group_total));
    }
    return vec2(bits, workgroupUniformLoad(&group_first) + within);
}
