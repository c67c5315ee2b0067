// Unites the stretches of each face, without locks, keeping their parities.
//
// In: the open cells and their stretches. Out: a forest of labels, and whether some face disagrees
// with its own parity, which means that it surrounds one endpoint.
// Invariant: a parent outranks its child, and only a root is ever given a new tree. Ranks are
// scrambled numbers, so trees have logarithmic depth in any workgroup order.
// Loops: 33 unions of a few tens of steps each.

@group(0) @binding(0) var<uniform> maze: Maze;
@group(0) @binding(1) var<storage, read> open: array<u32>;
@group(0) @binding(2) var<storage, read> stretches: array<vec2<u32>>;
@group(0) @binding(3) var<storage, read_write> labels: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read_write> separated: atomic<u32>;

// A stretch, and a parity relative to it.
struct Member {
    stretch: u32,
    parity: u32,
}

// Distinct for distinct stretches: each step can be undone.
fn rank(stretch: u32) -> u32 {
    let spread = stretch * 0x9e3779b1u;
    return (spread ^ (spread >> 15u)) * 0x85ebca6bu;
}

fn parent_of(label: u32) -> u32 {
    return (label >> 1u) - 1u;
}

// Halves the path on the way. Any ancestor is a right parent, so racing stores do no harm.
fn root_of(start: Member) -> Member {
    var at = start;
    loop {
        let label = atomicLoad(&labels[at.stretch]);
        if label == 0u {
            break;
        }
        let above = atomicLoad(&labels[parent_of(label)]);
        if above == 0u {
            return Member(parent_of(label), at.parity ^ (label & 1u));
        }
        let shortcut = above ^ (label & 1u);
        atomicStore(&labels[at.stretch], shortcut);
        at = Member(parent_of(shortcut), at.parity ^ (shortcut & 1u));
    }
    return at;
}

fn unite(one: u32, other: u32, crossings: u32) {
    var a = Member(one, crossings);
    var b = Member(other, 0u);
    loop {
        a = root_of(a);
        b = root_of(b);
        let parity = a.parity ^ b.parity;
        if a.stretch == b.stretch {
            if parity != 0u {
                atomicStore(&separated, 1u);
            }
            break;
        }
        if rank(a.stretch) > rank(b.stretch) {
            let higher = a;
            a = b;
            b = higher;
        }
        let outcome = atomicCompareExchangeWeak(&labels[a.stretch], 0u, ((b.stretch + 1u) << 1u) | parity);
        if outcome.exchanged {
            break;
        }
        // On DirectX a load may stay stale for ever, so the next turn starts from what the exchange saw.
        if outcome.old_value != 0u {
            a = Member(parent_of(outcome.old_value), a.parity ^ (outcome.old_value & 1u));
        }
    }
}

@compute @workgroup_size(256)
fn main(invocation: Invocation) {
    let index = invocation_index(invocation, 256u);
    let word = index % maze.corner_stride;
    let y = index / maze.corner_stride;
    if y > maze.size.y {
        return;
    }
    let here = stretches[index];
    let west = joined_west(word, y);
    if word > 0u && (west & 1u) != 0u {
        unite(here.y, number_at(stretches[index - 1u], 31u), 0u);
    }
    if y == 0u {
        return;
    }
    let above = stretches[index - maze.corner_stride];
    let north = ~west_of(east_moves(word, y - 1u), east_moves(word - 1u, y - 1u));
    let line = crossed(word, y - 1u, y);
    // A join beside another, between the same two stretches, adds nothing.
    let repeated = (north << 1u) & west & joined_west(word, y - 1u) & ~(line ^ (line << 1u));
    for (var rest = north & ~repeated; rest != 0u; rest &= rest - 1u) {
        let bit = countTrailingZeros(rest);
        unite(number_at(here, bit), number_at(above, bit), (line >> bit) & 1u);
    }
}
