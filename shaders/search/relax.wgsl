// Up to 32 generations of least-cost relaxation, on the tiles that are due.
//
// In: the previous frame, and the weights of entering each cell straight and diagonally; a wall's are zero.
// Out: the next frame, the flip count and the next round's tiles.
// A frame holds each cell's distance to the nearest finish, in 64 bits with the low word first. The bits are
// inverted, so that a fresh buffer has reached nothing.
// Invariant: a distance is the weight of some route, and only falls. A round without flips leaves the least.
// Loops: at most 512 tiles a workgroup, 32 generations each.

struct Ground {
    // Whole tiles.
    size: vec2<u32>,
    has_diagonals: u32,
    cuts_corners: u32,
}

@group(0) @binding(2) var<storage, read> previous: array<vec2<u32>>;
@group(0) @binding(3) var<storage, read_write> next: array<vec2<u32>>;
@group(0) @binding(4) var<uniform> ground: Ground;
@group(0) @binding(5) var<storage, read> weights: array<vec2<u32>>;

const TILE = 16u;
const LANES = TILE * TILE;
// The tile, and one cell around it.
const WINDOW = TILE + 2u;
const GENERATIONS = 32u;
const UNREACHED = vec2(0xffffffffu);
// No distance is as large as either, and only a wall makes the second.
const NO_OFFER = vec4(UNREACHED, UNREACHED);
const WALL = vec4(0u, 0xffffffffu, 0u, 0xfffffffeu);

// What a neighbour's distance would be by way of each cell: straight, then diagonally.
var<workgroup> offers: array<vec4<u32>, WINDOW * WINDOW>;
var<workgroup> last_change: atomic<u32>;
// One bit for each tile of the 3×3 around this one that lies beside a flip.
var<workgroup> woken: atomic<u32>;

// The whole part of a float from 1 up, given its bits.
fn whole(float: u32) -> vec2<u32> {
    let digits = (float & 0x7fffffu) | 0x800000u;
    let exponent = (float >> 23u) - 127u;
    if exponent <= 23u {
        return vec2(digits >> (23u - exponent), 0u);
    }
    let shift = exponent - 23u;
    if shift < 32u {
        return vec2(digits << shift, digits >> (32u - shift));
    }
    return vec2(0u, digits << (shift - 32u));
}

fn sum(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> {
    let low = a.x + b.x;
    return vec2(low, a.y + b.y + u32(low < a.x));
}

fn is_less(a: vec2<u32>, b: vec2<u32>) -> bool {
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}

// The lesser of a distance and an offer, if that is allowed and is one.
fn lowered(distance: vec2<u32>, offer: vec2<u32>, is_allowed: bool) -> vec2<u32> {
    return select(distance, offer, is_allowed && offer.y < WALL.w && is_less(offer, distance));
}

fn offer_of(distance: vec2<u32>, weight: vec2<u32>) -> vec4<u32> {
    if weight.x == 0u {
        return WALL;
    }
    if all(distance == UNREACHED) {
        return NO_OFFER;
    }
    return vec4(sum(distance, whole(weight.x)), sum(distance, whole(weight.y)));
}

fn index_of(cell: vec2<u32>) -> u32 {
    return (cell.y - slab.first_bound_row) * ground.size.x + cell.x;
}

fn load_offer(tile: vec2<u32>, place: u32) {
    if place >= WINDOW * WINDOW {
        return;
    }
    let cell = tile * TILE + vec2(place % WINDOW, place / WINDOW) - 1u;
    var offer = WALL;
    if all(cell < ground.size) {
        offer = offer_of(~previous[index_of(cell)], weights[index_of(cell)]);
    }
    offers[place] = offer;
}

fn is_passable(place: u32) -> bool {
    return ground.cuts_corners != 0u || offers[place].w != WALL.w;
}

fn relaxed(distance: vec2<u32>, place: u32) -> vec2<u32> {
    var least = lowered(distance, offers[place - WINDOW].xy, true);
    least = lowered(least, offers[place - 1u].xy, true);
    least = lowered(least, offers[place + 1u].xy, true);
    least = lowered(least, offers[place + WINDOW].xy, true);
    if ground.has_diagonals != 0u {
        let north = is_passable(place - WINDOW);
        let west = is_passable(place - 1u);
        let east = is_passable(place + 1u);
        let south = is_passable(place + WINDOW);
        least = lowered(least, offers[place - WINDOW - 1u].zw, north && west);
        least = lowered(least, offers[place - WINDOW + 1u].zw, north && east);
        least = lowered(least, offers[place + WINDOW - 1u].zw, south && west);
        least = lowered(least, offers[place + WINDOW + 1u].zw, south && east);
    }
    return least;
}

fn clear_tile() {
    atomicStore(&last_change, 0u);
    atomicStore(&woken, 0u);
}

fn advance_tile(tile: vec2<u32>, lane: u32) {
    let within = vec2(lane % TILE, lane / TILE);
    let place = (within.y + 1u) * WINDOW + within.x + 1u;
    let index = index_of(tile * TILE + within);
    let weight = weights[index];
    let before = ~previous[index];
    load_offer(tile, lane);
    load_offer(tile, lane + LANES);
    workgroupBarrier();

    var distance = before;
    for (var generation = 1u; generation <= GENERATIONS; generation++) {
        let least = relaxed(distance, place);
        workgroupBarrier();
        if weight.x != 0u && is_less(least, distance) {
            distance = least;
            offers[place] = offer_of(distance, weight);
            atomicStore(&last_change, generation);
        }
        if workgroupUniformLoad(&last_change) != generation {
            break;
        }
    }

    next[index] = ~distance;
    if is_less(distance, before) {
        atomicAdd(&tile_flips, 1u);
        let columns = 2u | u32(within.x == 0u) | (u32(within.x == TILE - 1u) << 2u);
        let rows = 8u | u32(within.y == 0u) | (u32(within.y == TILE - 1u) << 6u);
        atomicOr(&woken, columns * rows);
    }
}

// Nine lanes each decide for one tile of the 3×3 around this one.
fn wake_around(tile: vec2<u32>, lane: u32) {
    if lane < 9u && ((atomicLoad(&woken) >> lane) & 1u) != 0u {
        wake(tile + vec2(lane % 3u, lane / 3u) - 1u);
        if lane == 4u {
            count_flips(atomicLoad(&tile_flips));
        }
    }
}
