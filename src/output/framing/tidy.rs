//! The maze alone, straight, on white paper.

use image::RgbImage;
use rayon::prelude::*;

use super::{Framing, Projection};
use crate::{
    Point, Rect, Result, Size,
    backend::Job,
    input::{Cells, Picture},
    output::Style,
    route::{Place, distance},
    solver::Maze,
    vision::Scale,
};

/// A larger picture is reduced first. Each of its pixels takes seven bytes.
const MOST_PIXELS: u64 = 150_000_000;
/// The paper that stays round the maze, as a share of its shorter side.
const MARGIN: f64 = 0.04;
/// The shares of the paper's light that become black and white.
const LEVELS: [f32; 2] = [0.15, 0.88];

pub(super) fn framing(maze: &Maze, picture: &Picture, style: &Style) -> Result<Framing> {
    let cell_size = picture.size().area().div_ceil(MOST_PIXELS).next_power_of_two().ilog2().div_ceil(2);
    let cells = picture.cells(1 << cell_size, &Job::default())?;
    let corners = style.corners.unwrap_or_else(|| maze.corners());
    let side = |from: usize| {
        distance(corners[from], corners[from + 1])
            .midpoint(distance(corners[from + 2], corners[(from + 3) % 4]))
            / f64::from(cells.cell_size)
    };
    let seen = [side(0), side(1)];
    let [width, height] = style
        .size_mm
        .map_or(seen, |real| real.map(|side| side * (seen[0] * seen[1] / real[0] / real[1]).sqrt()));
    let margin = (MARGIN * width.min(height)).round();
    let size = Size::new((width + 2.0 * margin).round() as u32, (height + 2.0 * margin).round() as u32);
    if size.area() == 0 || size.area() > 2 * MOST_PIXELS || size.width.max(size.height) > 1 << 20 {
        return Err(crate::Error::limit(format!(
            "the straightened picture would be {size} pixels; check the corners"
        )));
    }
    let from_input = Projection::flattening(corners, [width, height])
        .then(Projection::scaling([1.0; 2], [margin - 0.5; 2]));

    let (to_input, paper) = (from_input.inverse(), Paper::of(maze, &cells));
    let mut image = RgbImage::new(size.width, size.height);
    image.par_chunks_mut(size.width as usize * 3).enumerate().for_each(|(y, row)| {
        for (x, pixel) in row.as_chunks_mut().0.iter_mut().enumerate() {
            let place = to_input.apply([x as f64, y as f64]);
            let colour = blended(cells.size, cells.cell_size, place, |at| {
                [0, 1, 2].map(|n| cells.values[at][n].into())
            });
            *pixel = paper
                .as_ref()
                .map_or(colour, |paper| paper.whitened(colour, place))
                .map(|value| (value + 0.5) as u8);
        }
    });
    let own_dpi = picture.dpi().map(|dpi| dpi.map(|dots| dots / f64::from(cells.cell_size)));
    let dpi =
        style.size_mm.map(|[real, _]| [width / real * crate::output::format::MM_PER_INCH; 2]).or(own_dpi);
    Ok(Framing { picture: Picture::of_rows(image, dpi)?.into(), from_input })
}

/// The colour at a place among the pixels, from the four nearest squares of `side`.
#[inline]
fn blended(size: Size, side: u32, place: Place, colour: impl Fn(usize) -> [f32; 3]) -> [f32; 3] {
    let along = |at: f64, count: u32| {
        let at = ((at as f32 + 0.5) / side as f32 - 0.5).clamp(0.0, (count - 1) as f32);
        (at as u32, (at as u32 + 1).min(count - 1), at - (at as u32) as f32)
    };
    let ((left, right, across), (top, bottom, down)) =
        (along(place[0], size.width), along(place[1], size.height));
    let mixed = |a: [f32; 3], b: [f32; 3], share: f32| [0, 1, 2].map(|n| a[n] + (b[n] - a[n]) * share);
    let [above, below] = [top, bottom].map(|y| {
        mixed(colour(size.index(Point::new(left, y))), colour(size.index(Point::new(right, y))), across)
    });
    mixed(above, below, down)
}

/// The floor's colour, in squares a corridor wide.
struct Paper {
    size: Size,
    side: u32,
    colours: Vec<[f32; 3]>,
}

impl Paper {
    /// `None` if the floor is the darker tone, and so no paper.
    fn of(maze: &Maze, cells: &Cells) -> Option<Self> {
        const SAMPLES: u32 = 6;
        let (open, frame) = (maze.open_cells(), maze.frame());
        let scale = Scale::measure(open, open.bounds()?).filter(|_| !maze.reading.used().invert)?;
        let side = (scale.corridors(1.0) * frame.cell_size)
            .max(frame.pixels.width.max(frame.pixels.height) / 400)
            .max(SAMPLES);
        let size = frame.pixels.in_blocks(side);
        // Marks and the walls' soft edges are darker than the paper, so the lighter half of the samples counts.
        let measure = |square: Point| {
            let along = |square: u32, step: u32| square * side + step * side / SAMPLES;
            let pixels = Rect::of(Size::new(SAMPLES, SAMPLES)).cells();
            let pixels = pixels.map(|step| Point::new(along(square.x, step.x), along(square.y, step.y)));
            let on_floor = pixels.filter(|&pixel| frame.cell_at(pixel).is_ok_and(|cell| open.get(cell)));
            let mut colours = Vec::from_iter(on_floor.map(|pixel| cells.colour_at(pixel).map(f32::from)));
            colours.sort_by(|a, b| a.iter().sum::<f32>().total_cmp(&b.iter().sum()));
            mean(&colours[colours.len() / 2..]).filter(|_| colours.len() as u32 > SAMPLES)
        };
        let mut known = Vec::from_iter(Rect::of(size).cells().map(measure));
        known.iter().flatten().next()?;
        // Where there is no floor, the paper is like that nearby.
        while known.contains(&None) {
            let spread = |square: Point| {
                let around = Rect::spanning(square, square).widened(1, Rect::of(size)).cells();
                known[size.index(square)]
                    .or_else(|| mean(&Vec::from_iter(around.filter_map(|other| known[size.index(other)]))))
            };
            known = Rect::of(size).cells().map(spread).collect();
        }
        Some(Self { size, side, colours: known.into_iter().flatten().collect() })
    }

    #[inline]
    fn whitened(&self, colour: [f32; 3], place: Place) -> [f32; 3] {
        let (paper, [black, white]) = (blended(self.size, self.side, place, |at| self.colours[at]), LEVELS);
        [0, 1, 2].map(|n| (colour[n] / paper[n].max(1.0) - black) * (255.0 / (white - black)))
    }
}

fn mean(colours: &[[f32; 3]]) -> Option<[f32; 3]> {
    let channel = |n: usize| colours.iter().map(|colour| colour[n]).sum::<f32>() / colours.len() as f32;
    (!colours.is_empty()).then(|| [0, 1, 2].map(channel))
}
