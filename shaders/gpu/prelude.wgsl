// What every kernel shares.

// A dispatch is folded into rows, so the last row may hold workgroups past the
// number asked for: every kernel checks its index against its own count.
struct Invocation {
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
}

// Fixed, because on DirectX `num_workgroups` is wrong outside the entry point.
const WORKGROUPS_A_ROW = 1024u;

// For a branch with a barrier in it. Browsers take all of an `Invocation` to vary by lane, and refuse that.
fn uniform_group_index(group: vec3<u32>) -> u32 {
    return group.y * WORKGROUPS_A_ROW + group.x;
}

fn group_index(invocation: Invocation) -> u32 {
    return uniform_group_index(invocation.group);
}

fn invocation_index(invocation: Invocation, workgroup_size: u32) -> u32 {
    return group_index(invocation) * workgroup_size + invocation.lane;
}
