// Draws part of a texture on one upright rectangle of the window.
//
// In: the rectangle, the part and a tint. Out: colour with premultiplied alpha.
// Invariant: the four vertices are the rectangle's corners, as a triangle strip. No loops.

struct Placement {
    // Left, top, right and bottom, from 0 to 1 across the window and across the texture.
    window: vec4<f32>,
    texture: vec4<f32>,
    tint: vec4<f32>,
}

@group(0) @binding(0) var<uniform> placement: Placement;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var filtering: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(linear) texel: vec2<f32>,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let is_far = vec2((index & 1u) == 1u, index >= 2u);
    let place = select(placement.window.xy, placement.window.zw, is_far);
    let position = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0);
    return Corner(position, select(placement.texture.xy, placement.texture.zw, is_far));
}

@fragment
fn colour(corner: Corner) -> @location(0) vec4<f32> {
    return textureSample(image, filtering, corner.texel) * placement.tint;
}
