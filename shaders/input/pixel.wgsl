// Reading a band of rows, which the kernel declares as `pixels: array<u32>`.

// The forms of row, as `Depth::code` numbers them. Any other is RGB.
const BITS = 0u;
const GREY = 1u;
const YCBCR = 3u;

fn byte_at(index: u32) -> u32 {
    return (pixels[index / 4u] >> (index % 4u * 8u)) & 255u;
}

// The channels in column `x` of the row that starts at byte `row`, unless that is a row of bits.
fn stored(row: u32, x: u32, width: u32, depth: u32) -> vec3<u32> {
    if depth == GREY {
        return vec3(byte_at(row + x));
    }
    if depth == YCBCR {
        return vec3(byte_at(row + x), byte_at(row + width + x), byte_at(row + 2u * width + x));
    }
    let first = row + 3u * x;
    return vec3(byte_at(first), byte_at(first + 1u), byte_at(first + 2u));
}

fn as_rgb(channels: vec3<u32>, depth: u32) -> vec3<u32> {
    if depth != YCBCR {
        return channels;
    }
    let blue = i32(channels.y) - 128;
    let red = i32(channels.z) - 128;
    let offsets = (vec3(179 * red, -44 * blue - 91 * red, 227 * blue) + 64) >> vec3(7u);
    return vec3<u32>(clamp(i32(channels.x) + offsets, vec3(0), vec3(255)));
}

fn brightness(colour: vec3<u32>) -> u32 {
    return colour.r + colour.g + colour.b;
}
