// What the summed-area and wall kernels share.

// A piece of the picture's cells: an inner rectangle to decide, with its neighbourhoods around it.
struct Tile {
    width: u32,
    height: u32,
    inner_x: u32,
    inner_y: u32,
    inner_width: u32,
    inner_height: u32,
    radius: u32,
    threshold: u32,
}

fn byte_of(word: u32, index: u32) -> u32 {
    return extractBits(word, index % 4u * 8u, 8u);
}
