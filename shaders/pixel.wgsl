// Reading a band of rows, which the kernel declares as `pixels: array<u32>`.

// The pixel in column `x` of the grey or RGB row that starts at byte `row`.
fn pixel(row: u32, x: u32, bits_per_pixel: u32) -> vec3<u32> {
    let byte = row + x * (bits_per_pixel / 8u);
    let shift = byte % 4u * 8u;
    var word = pixels[byte / 4u] >> shift;
    if bits_per_pixel == 8u {
        return vec3(word & 255u);
    }
    if shift > 8u {
        word |= pixels[byte / 4u + 1u] << (32u - shift);
    }
    return channels(word);
}

fn channels(word: u32) -> vec3<u32> {
    return (vec3(word) >> vec3(0u, 8u, 16u)) & vec3(255u);
}

fn brightness(colour: vec3<u32>) -> u32 {
    return colour.r + colour.g + colour.b;
}
