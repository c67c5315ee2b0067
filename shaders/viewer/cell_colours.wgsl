// Colours the automaton for the window, one texel for each block of cells.
//
// In: a band of cell rows, as in cell.wgsl. Out: the RGBA texels that stand for that band.
// A texel mixes the diagonal of its block. Any wall or route that crosses the block crosses the
// diagonal, so thin lines show at a cost that grows with the block's side only.
// Invariant: each texel is written by one invocation, and no cell is written.
// Loops: at most STRIP * (`block` + 2) iterations, and `block` is at most 4096.

fn texel_colour(texel: vec2<u32>) -> vec3<f32> {
    let x = params.left + texel.x * params.block;
    let y = params.top + texel.y * params.block;
    let count = min(params.block, min(params.columns - x, params.rows - y));
    var open = vec4(0.0);
    var route = vec4(0.0);
    var walls = 0.0;
    for (var step = 0u; step < count; step++) {
        let cell = cell_at(x + step, y + step);
        let sample = vec4(colour_of(cell), 1.0);
        let is_wall = cell == WALL;
        walls += f32(is_wall);
        open += select(sample, vec4(0.0), is_wall);
        route = select(route, sample, (cell & STATE) == FLUX || (cell & STATE) == PATH);
    }
    let cover = select(0.0, 0.3 + 0.7 * walls / f32(count), walls > 0.0);
    return mix(mix(open.rgb / max(open.a, 1.0), params.palette[WALL].rgb, cover), route.rgb, route.a);
}

@compute @workgroup_size(WORKGROUP)
fn main(invocation: Invocation) {
    colour_strip(invocation);
}
