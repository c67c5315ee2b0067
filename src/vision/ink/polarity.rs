//! Whether a picture's strokes are lighter or darker than what they are drawn on.

use crate::{
    Point, Rect,
    input::Cells,
    vision::{border, scale::scattered},
};

/// Short lines that are sampled, each a tenth of the picture long.
const LINES: usize = 600;

/// The mean skew from which strokes look light. Dark is much the more usual.
const LIGHT_SKEW: f32 = 0.25;

/// Whether the rare tones are the light ones, along lines that cross strokes.
///
/// Where walls are as wide as corridors, the margin tells.
pub(super) fn strokes_look_light(cells: &Cells, area: Rect) -> bool {
    let length = (area.width.max(area.height) / 10).max(24);
    let tone = |cell| {
        cells.values[cells.size.index(cell)][..3].iter().map(|&channel| f32::from(channel)).sum::<f32>()
    };
    let (mut skew, mut weights, mut tones) = (0.0, 0.0, Vec::new());
    for (index, Point { x, y }) in scattered(area).take(LINES).enumerate() {
        tones.clear();
        if index % 2 == 0 {
            tones.extend((x..(x + length).min(area.x + area.width)).map(|x| tone(Point::new(x, y))));
        } else {
            tones.extend((y..(y + length).min(area.y + area.height)).map(|y| tone(Point::new(x, y))));
        }
        let (line_skew, weight) = skew_and_weight(&tones);
        skew += line_skew * weight;
        weights += weight;
    }
    skew > LIGHT_SKEW * weights || (skew > -LIGHT_SKEW / 2.0 * weights && has_dark_margin(area, tone))
}

/// Whether the picture's edge, and all just inside it, is darker than the middle is on average.
fn has_dark_margin(area: Rect, tone: impl Fn(Point) -> f32) -> bool {
    let mean = scattered(area).take(LINES).map(&tone).sum::<f32>() / LINES as f32;
    let inset = area.width.min(area.height) / 25;
    let inner = Rect {
        x: area.x + inset,
        y: area.y + inset,
        width: area.width - 2 * inset,
        height: area.height - 2 * inset,
    };
    [area, inner].into_iter().all(|ring| {
        let ring = border::outline(ring);
        4 * ring.iter().filter(|&&cell| tone(cell) < mean).count() > 3 * ring.len()
    })
}

/// A line weighs as its contrast and its crossings. The edge of a page or a shadow is one, and weighs nothing.
fn skew_and_weight(tones: &[f32]) -> (f32, f32) {
    let count = tones.len() as f32;
    let mean = tones.iter().sum::<f32>() / count;
    let moment = |power| tones.iter().map(|tone| (tone - mean).powi(power)).sum::<f32>() / count;
    let deviation = moment(2).sqrt();
    let (low, high) = tones.iter().fold((mean, mean), |(low, high), &tone| (tone.min(low), tone.max(high)));
    let (middle, margin) = ((low + high) / 2.0, (high - low) / 5.0);
    let sides = || tones.iter().filter(|&tone| (tone - middle).abs() > margin).map(|&tone| tone > middle);
    let crossings = sides().zip(sides().skip(1)).filter(|(before, after)| before != after).count();
    let skew = (moment(3) / (deviation.powi(3) + 1.0)).clamp(-1.5, 1.5);
    (skew, (high - low).powi(2) * crossings.saturating_sub(1).min(3) as f32)
}
