// One step of bit morphology on a padded plane: one long string of bits, with two clear words between rows.
//
// In: two planes. Out: the first joined with moved copies of the second, without the second, flipped, or
// advanced over the second from one side.
// Invariant: the words between rows are clear. Loops: none. One lane a word.

const JOIN = 0u;
const JOIN_BOTH_WAYS = 1u;
const REMOVE = 2u;
const FLIP = 3u;
const FROM_NORTH = 4u;

struct Step {
    operation: u32,
    // How far ahead the copy lies, in bits.
    distance: u32,
    // Words from row to row.
    pitch: u32,
}

@group(0) @binding(0) var<uniform> step: Step;
@group(0) @binding(1) var<storage, read> first: array<u32>;
@group(0) @binding(2) var<storage, read> second: array<u32>;
@group(0) @binding(3) var<storage, read_write> result: array<u32>;

fn second_at(index: u32) -> u32 {
    if index >= arrayLength(&second) {
        return 0u;
    }
    return second[index];
}

// The neighbours of a word's cells, in the direction `way`.
fn beside(index: u32, way: vec2<i32>) -> u32 {
    let at = u32(i32(index) + way.y * i32(step.pitch));
    let shifted = vec3((first[at] << 1u) | (first[at - 1u] >> 31u), first[at], (first[at] >> 1u) | (first[at + 1u] << 31u));
    return shifted[way.x + 1];
}

// The cells that can join the piece `back` of them, and touch no other.
fn joining(index: u32, back: vec2<i32>) -> u32 {
    let left = ~beside(index, back.yx) | beside(index, back + back.yx);
    let right = ~beside(index, -back.yx) | beside(index, back - back.yx);
    return beside(index, back) & ~beside(index, -back) & left & right;
}

@compute @workgroup_size(256)
fn main(invocation: Invocation) {
    let index = invocation_index(invocation, 256u);
    let count = arrayLength(&result);
    if index >= count || index % step.pitch < 2u {
        return;
    }
    let words = step.distance / 32u;
    let bits = step.distance % 32u;
    let ahead = (second_at(index + words) >> bits) | ((second_at(index + words + 1u) << 1u) << (31u - bits));
    let behind = (second_at(index - words) << bits) | ((second_at(index - words - 1u) >> 1u) >> (31u - bits));
    let is_in_a_row = index >= step.pitch && index < count - step.pitch - 4u;
    switch step.operation {
        case JOIN: {
            result[index] = first[index] | ahead;
        }
        case JOIN_BOTH_WAYS: {
            result[index] = first[index] | ahead | behind;
        }
        case REMOVE: {
            result[index] = first[index] & ~second[index];
        }
        case FLIP: {
            result[index] = select(0u, ~first[index], is_in_a_row);
        }
        default: {
            let side = i32(step.operation - FROM_NORTH);
            let back = select(vec2(0, 1), vec2(1, 0), side >= 2) * (side % 2 * 2 - 1);
            result[index] = first[index];
            if is_in_a_row {
                result[index] |= joining(index, back) & second[index];
            }
        }
    }
}
