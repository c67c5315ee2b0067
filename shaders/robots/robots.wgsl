// What the Ricochet Robots kernels share: entries, and the table that gives each choice of helpers a slot.
//
// A cell is 16 × row + column. Helpers are four bytes: three cells in rising order, then how many of
// them are real; the others hold 255.

// One slot for each choice of three cells, repeats allowed. A table of this size needs no hashing.
const EVERY_SLOT = 2829056u;
const NO_SLOT = 0xffffffffu;
// A hashed table counts as full when this many slots in a row are taken.
const MAX_PROBES = 24u;
// A key is the helpers with TAKEN set, and LISTED while the slot is in the arrivals.
const TAKEN = 0x40000000u;
const LISTED = 0x80000000u;
// The 32-bit words in a set of cells.
const WORDS = 8u;

struct Params {
    begin: u32,
    end: u32,
    now: u32,
    next: u32,
}

// The positions with these helpers and the first robot on any of these cells.
struct Entry {
    cells: array<u32, WORDS>,
    helpers: u32,
    padding: u32,
}

// The slots that have gained positions in this level.
struct Arrivals {
    count: atomic<u32>,
    overflowed: atomic<u32>,
    slots: array<u32>,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> keys: array<atomic<u32>>;

fn places_of(helpers: u32) -> vec3<u32> {
    return (vec3(helpers) >> vec3(0u, 8u, 16u)) & vec3(255u);
}

// Finds or takes the slot of `helpers`. Keys are never removed, so two lanes always agree on it.
fn slot_of(helpers: u32) -> u32 {
    let slots = arrayLength(&keys);
    if slots == EVERY_SLOT {
        let place = places_of(helpers);
        return place.z * (place.z + 1u) * (place.z + 2u) / 6u + place.y * (place.y + 1u) / 2u + place.x;
    }
    let home = (helpers * 0x9e3779b1u) >> countLeadingZeros(slots - 1u);
    var probes = 0u;
    while probes < MAX_PROBES {
        let slot = (home + probes) & (slots - 1u);
        var key = atomicLoad(&keys[slot]);
        if key == 0u {
            // On DirectX a load may stay stale for ever, so only the exchange tells who won.
            let outcome = atomicCompareExchangeWeak(&keys[slot], 0u, helpers | TAKEN);
            key = select(outcome.old_value, helpers | TAKEN, outcome.exchanged);
        }
        if (key & ~LISTED) == (helpers | TAKEN) {
            return slot;
        }
        probes += u32(key != 0u);
    }
    return NO_SLOT;
}
