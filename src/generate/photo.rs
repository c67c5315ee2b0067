//! Draws rows of a photo: the scene, then blur, then light and noise.

use std::ops::Range;

use fastrand::Rng;

use super::{
    Generated, Paper, Photo,
    sheet::{Ground, Position},
};

const PAPER: [u8; 3] = [238, 234, 224];
const TABLE: [u8; 3] = [128, 96, 68];
const INK: [u8; 3] = [34, 34, 42];
const DOTS: [[u8; 3]; 2] = [[205, 45, 50], [40, 75, 200]];
const RULING: [u8; 3] = [178, 198, 222];
const MARGIN_LINE: [u8; 3] = [228, 170, 172];
/// The darkest grey of a pencil stroke; its grain adds up to 63.
const GRAPHITE: u8 = 96;
/// Lines on the paper are this many pitches apart, so that they never keep step with the walls.
const RULING_SPACING: f32 = 0.77;
/// The camera is asked at every so many pixels, and what lies between is interpolated.
const SPAN: usize = 8;

/// Fills `rgb` with the picture's `rows`.
pub(super) fn draw(maze: &Generated, photo: &Photo, rows: Range<u32>, rgb: &mut [u8]) {
    let row_bytes = maze.size().width as usize * 3;
    let radius = photo.blur as usize;
    // The scene reaches past the picture by the blur's radius on every side.
    let scene_bytes = row_bytes + 6 * radius;
    let mut scene = vec![0; scene_bytes * (rows.len() + 2 * radius)];
    for (index, row) in scene.chunks_exact_mut(scene_bytes).enumerate() {
        let corner = [0.5 - radius as f32, (rows.start as usize + index) as f32 + 0.5 - radius as f32];
        draw_scene(maze, photo, corner, row.as_chunks_mut().0);
    }
    let (mut down, mut sums) = (vec![0u16; scene_bytes], vec![0u16; row_bytes]);
    for (index, (y, row)) in rows.zip(rgb.chunks_exact_mut(row_bytes)).enumerate() {
        down.fill(0);
        sums.fill(0);
        for above in scene.chunks_exact(scene_bytes).skip(index).take(2 * radius + 1) {
            down.iter_mut().zip(above).for_each(|(sum, &value)| *sum += u16::from(value));
        }
        for shift in 0..=2 * radius {
            sums.iter_mut().zip(&down[3 * shift..]).for_each(|(sum, value)| *sum += value);
        }
        expose(maze, photo, y, &sums, row);
    }
}

fn draw_scene(maze: &Generated, photo: &Photo, [left, y]: Position, row: &mut [[u8; 3]]) {
    let look = |span: usize| {
        let position = [left + (span * SPAN) as f32, y];
        [maze.camera.to_paper(position), maze.camera.to_sheet(position)]
    };
    let mut from = look(0);
    for (span, pixels) in row.chunks_mut(SPAN).enumerate() {
        let to = look(span + 1);
        for (step, pixel) in pixels.iter_mut().enumerate() {
            let between = |from: f32, to: f32| from + (to - from) * (step as f32 / SPAN as f32);
            let place = |kind: usize| [0, 1].map(|axis| between(from[kind][axis], to[kind][axis]));
            *pixel = colour(maze, photo, place(0), place(1));
        }
        from = to;
    }
}

#[inline]
fn colour(maze: &Generated, photo: &Photo, on_paper: Position, on_sheet: Position) -> [u8; 3] {
    let ([x, y], size) = (on_paper, maze.size());
    if let Some(end) = maze.sheet.dot_at(on_sheet) {
        return DOTS[end];
    }
    match maze.sheet.at(on_sheet) {
        Ground::Wall if photo.pencil => {
            let speck = u64::from(x as u32 / 2) << 32 | u64::from(y as u32 / 2);
            [GRAPHITE + Rng::with_seed(speck).u8(..64); 3]
        }
        Ground::Wall => INK,
        Ground::Margin
            if photo.perspective > 0.0
                && (x.min(y) < 0.0 || x > size.width as f32 || y > size.height as f32) =>
        {
            TABLE
        }
        _ if photo.paper == Paper::Plain => PAPER,
        _ => ruling(maze, photo.paper, on_paper),
    }
}

fn ruling(maze: &Generated, paper: Paper, [x, y]: Position) -> [u8; 3] {
    let spacing = maze.recipe.pitch() as f32 * RULING_SPACING;
    let thickness = (spacing / 20.0).max(1.0);
    let on_line = |along: f32| (along / spacing).fract() * spacing < thickness;
    if on_line(y) || paper == Paper::Squared && on_line(x) {
        RULING
    } else if paper == Paper::Ruled && (0.0..thickness).contains(&(x - maze.size().width as f32 / 7.0)) {
        MARGIN_LINE
    } else {
        PAPER
    }
}

/// Turns the blur's sums into pixels, under the light and with the sensor's noise.
fn expose(maze: &Generated, photo: &Photo, y: u32, sums: &[u16], row: &mut [u8]) {
    let samples = (2 * photo.blur + 1).pow(2) as f32;
    let light = |span: usize| maze.camera.light([(span * SPAN) as f32, y as f32]) / samples;
    let mut rng = Rng::with_seed(maze.recipe.seed.rotate_left(32) ^ u64::from(y));
    let grain = f32::from(photo.noise) / 127.0;
    let mut from = light(0);
    for (span, (pixels, sums)) in row.chunks_mut(3 * SPAN).zip(sums.chunks(3 * SPAN)).enumerate() {
        let (to, noise) = (light(span + 1), rng.u64(..).to_le_bytes());
        for (step, (pixel, sums)) in
            pixels.as_chunks_mut::<3>().0.iter_mut().zip(sums.as_chunks::<3>().0).enumerate()
        {
            let gain = from + (to - from) * (step as f32 / SPAN as f32);
            let offset = f32::from(noise[step].cast_signed()) * grain + 0.5;
            for (value, &sum) in pixel.iter_mut().zip(sums) {
                *value = (f32::from(sum) * gain + offset) as u8;
            }
        }
        from = to;
    }
}
