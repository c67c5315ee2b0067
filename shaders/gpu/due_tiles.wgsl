// The round of a kernel whose workgroups each work through whole tiles, with barriers.
//
// The kernel defines LANES, `clear_tile`, `advance_tile` and `wake_around`, and counts its flips in `tile_flips`.

// The tiles that are due, and the workgroups that share them.
var<workgroup> due: vec2<u32>;
var<workgroup> current: vec2<u32>;
var<workgroup> tile_flips: atomic<u32>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        due = vec2(open_round(Invocation(group, lane)), schedule.workgroups);
    }
    let share = workgroupUniformLoad(&due);
    for (var item = uniform_group_index(group); item < share.x; item += share.y) {
        if lane == 0u {
            current = due_tile(item);
        }
        let tile = workgroupUniformLoad(&current);
        if in_slab(tile) {
            if lane == 0u {
                atomicStore(&tile_flips, 0u);
                clear_tile();
            }
            advance_tile(tile, lane);
            workgroupBarrier();
            wake_around(tile, lane);
        }
    }
}
