// Points every stretch straight at the root of its face.
//
// In and out: the labels. Invariant: a label always names an ancestor, so any order is right.
// Loops: the depth of a tree, some tens at most.

@group(0) @binding(0) var<storage, read_write> labels: array<atomic<u32>>;

@compute @workgroup_size(256)
fn main(invocation: Invocation) {
    let stretch = invocation_index(invocation, 256u);
    if stretch >= arrayLength(&labels) {
        return;
    }
    var label = atomicLoad(&labels[stretch]);
    while label != 0u {
        let above = atomicLoad(&labels[(label >> 1u) - 1u]);
        if above == 0u {
            break;
        }
        label = above ^ (label & 1u);
    }
    atomicStore(&labels[stretch], label);
}
