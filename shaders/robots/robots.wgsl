// What the Ricochet Robots kernels share: entries, and the table that gives each choice of helpers a slot.
//
// A cell is 16 × row + column. Helpers are four bytes: their cells in rising order, with 255 in the
// places past params.helpers.

// One slot for each choice of three cells, repeats allowed. A table of this size is not hashed; it
// serves up to three helpers, when nothing is owed.
const EVERY_SLOT = 2829056u;
const NO_SLOT = 0xffffffffu;
// A hashed table counts as full when this many slots in a row are taken.
const MAX_PROBES = 48u;
// A key is the helpers' rank among all choices of four cells, then the two bits that are owed, TAKEN,
// and LISTED while the slot is in the arrivals.
const OWED_SHIFT = 28u;
const TAKEN = 0x40000000u;
const LISTED = 0x80000000u;
// The 32-bit words in a set of cells.
const WORDS = 8u;

struct Params {
    begin: u32,
    end: u32,
    now: u32,
    next: u32,
    helpers: u32,
}

// The positions with these helpers and the first robot on any of these cells.
struct Entry {
    cells: array<u32, WORDS>,
    helpers: u32,
    // The axes that it has yet to move along: 1 for up or down, 2 for left or right.
    owed: u32,
}

struct Arrival {
    slot: u32,
    helpers: u32,
}

// The slots that have gained positions in this level.
struct Arrivals {
    count: atomic<u32>,
    overflowed: atomic<u32>,
    list: array<Arrival>,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> keys: array<atomic<u32>>;

fn places_of(helpers: u32) -> vec4<u32> {
    return (vec4(helpers) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);
}

fn rank_of_three(place: vec4<u32>) -> u32 {
    return place.z * (place.z + 1u) * (place.z + 2u) / 6u + place.y * (place.y + 1u) / 2u + place.x;
}

fn key_of(helpers: u32, owed: u32) -> u32 {
    let place = places_of(helpers);
    // Halving each pair of factors first keeps the product within 32 bits.
    let below = (place.w * (place.w + 1u) / 2u) * ((place.w + 2u) * (place.w + 3u) / 2u) / 6u;
    return (below + rank_of_three(place)) | (owed << OWED_SHIFT) | TAKEN;
}

// Finds or takes the slot of an entry. Keys are never removed, so two lanes always agree on it.
fn slot_of(helpers: u32, own_key: u32) -> u32 {
    let slots = arrayLength(&keys);
    if slots == EVERY_SLOT {
        return rank_of_three(places_of(helpers));
    }
    // Ranks come in runs, which one multiplication would leave in clusters.
    let mixed = own_key * 0x9e3779b1u;
    let home = ((mixed ^ (mixed >> 15u)) * 0x85ebca6bu) >> countLeadingZeros(slots - 1u);
    var probes = 0u;
    while probes < MAX_PROBES {
        let slot = (home + probes) & (slots - 1u);
        var key = atomicLoad(&keys[slot]);
        if key == 0u {
            // On DirectX a load may stay stale for ever, so only the exchange tells who won.
            let outcome = atomicCompareExchangeWeak(&keys[slot], 0u, own_key);
            key = select(outcome.old_value, own_key, outcome.exchanged);
        }
        if (key & ~LISTED) == own_key {
            return slot;
        }
        probes += u32(key != 0u);
    }
    return NO_SLOT;
}
