// Flips a level of Ricochet Robots positions between seen and unseen. One lane takes one entry.
//
// In:  `level`: the starts, or a level that robots_gather made, so every entry finds its slot.
// Out: `seen`.
// Invariant: no two entries of a level have the same key, so lanes share nothing.
// Loops: MAX_PROBES + 8.

@group(0) @binding(2) var<storage> level: array<Entry>;
@group(0) @binding(3) var<storage, read_write> seen: array<u32>;

@compute @workgroup_size(64)
fn main(invocation: Invocation) {
    let index = params.begin + invocation_index(invocation, 64u);
    if index >= params.end {
        return;
    }
    let helpers = level[index].helpers;
    let slot = slot_of(helpers, key_of(helpers, level[index].owed));
    for (var word = 0u; word < WORDS; word++) {
        seen[slot * WORDS + word] ^= level[index].cells[word];
    }
}
