// Draws the window's textured triangles.
//
// In: vertices in clip space, each with a place in the texture and a tint. Out: colour with premultiplied alpha.
// Invariant: colours stay in gamma space, as egui blends them. No loops.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) texel: vec2<f32>,
    @location(1) tint: vec4<f32>,
}

@vertex
fn corner(@location(0) place: vec2<f32>, @location(1) texel: vec2<f32>, @location(2) tint: vec4<f32>) -> Corner {
    return Corner(vec4(place, 0.0, 1.0), texel, tint);
}

@fragment
fn colour(corner: Corner) -> @location(0) vec4<f32> {
    return textureSample(image, filtering, corner.texel) * corner.tint;
}
