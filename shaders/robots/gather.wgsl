// Turns the Ricochet Robots positions that have arrived into the next level. One lane takes one slot.
//
// In:  `arrivals` and `arrived`, as robots_spread left them.
// Out: `level`, an entry for each listed slot.
// Invariant: a slot is listed once, so lanes share nothing. Afterwards nothing is LISTED or in `arrived`.
// Loops: 8.

@group(0) @binding(2) var<storage, read_write> level: array<Entry>;
@group(0) @binding(3) var<storage, read_write> arrived: array<u32>;
@group(0) @binding(4) var<storage, read_write> arrivals: Arrivals;

@compute @workgroup_size(64)
fn main(invocation: Invocation) {
    let index = params.begin + invocation_index(invocation, 64u);
    if index >= params.end {
        return;
    }
    let slot = arrivals.list[index].slot;
    level[index].helpers = arrivals.list[index].helpers;
    level[index].owed = (atomicAnd(&keys[slot], ~LISTED) >> OWED_SHIFT) & 3u;
    for (var word = 0u; word < WORDS; word++) {
        level[index].cells[word] = arrived[slot * WORDS + word];
        arrived[slot * WORDS + word] = 0u;
    }
}
