// One step of bit morphology on a padded plane: one long string of bits, with two clear words between rows.
//
// In: two planes. Out: the first joined with moved copies of the second, or without the second, or flipped.
// Invariant: the words between rows are clear. Loops: none. One lane a word.

const JOIN = 0u;
const JOIN_BOTH_WAYS = 1u;
const REMOVE = 2u;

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

@compute @workgroup_size(256)
fn main(place: Place) {
    let index = invocation_index(place, 256u);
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
        default: {
            result[index] = select(0u, ~first[index], is_in_a_row);
        }
    }
}
