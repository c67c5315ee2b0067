// What every kernel shares.

// A long dispatch is folded into two dimensions, so the last row may hold workgroups past the
// number asked for: every kernel checks its index against its own count.
struct Place {
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(num_workgroups) groups: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
}

fn group_index(place: Place) -> u32 {
    return place.group.y * place.groups.x + place.group.x;
}

fn invocation_index(place: Place, workgroup_size: u32) -> u32 {
    return group_index(place) * workgroup_size + place.lane;
}
