//! How far each cell stands out from the paper around it.

use crate::{
    Grid, Result,
    job::Job,
    shape::{self, Components, Hull, Touch},
    vision::{
        Plane, WallTest,
        scale::{Scale, scattered},
        walls::LARGEST_RADIUS,
    },
};

/// Paper darker than this counts as this light, or its noise would pass for ink.
const DIMMEST_PAPER: u8 = 48;

/// A surface with under this share of the light beside it is an object; no shadow is so deep.
const DEEPEST_SHADOW: f32 = 0.3;

/// The contrast, over two cells, of the paper on the edge of a hard shadow.
const STEEP_FALL: u8 = 24;

/// The share of the paper's light that each cell lacks, from 0 to 255.
///
/// The paper is the picture with its strokes filled in, which follows a shadow right up to its edge.
pub(super) fn against_paper(tones: &Plane, paper: &Plane, radius: u32) -> Plane {
    let beside = paper.lightest(radius.div_ceil(2).max(2));
    lack(tones, paper, &beside)
}

/// The paper, raised to the tone on both sides of a cell, `reach` away in any of eight directions.
///
/// On the slope of a shadow's edge a stroke is no valley to be filled in, except along that edge.
pub(super) fn paper_across_strokes(tones: &Plane, paper: &Plane, reach: u32) -> Plane {
    let (far, near) = (reach as i32, reach as i32 / 2);
    let lines =
        [(far, 0), (far, near), (far, far), (near, far), (0, far), (near, -far), (far, -far), (far, -near)];
    Plane::by_rows(tones.size, |y, row| {
        row.copy_from_slice(paper.row(y));
        for (dx, dy) in lines {
            let (before, after) =
                (tones.row_near(y, -dy), tones.row_near(y, dy).get(2 * dx as usize..).unwrap_or_default());
            for (paper, (before, after)) in row.iter_mut().skip(dx as usize).zip(before.iter().zip(after)) {
                *paper = (*paper).max(*before.min(after));
            }
        }
    })
}

/// As [`against_paper`], leaving out objects too wide to be filled in.
pub(super) fn of_thin_strokes(tones: &Plane, radius: u32) -> Plane {
    let paper = tones.closed(radius);
    lack(tones, &paper, &paper)
}

/// The share of the light of `paper` that `tones` lack; of `beside`, where the paper is far darker than that.
fn lack(tones: &Plane, paper: &Plane, beside: &Plane) -> Plane {
    Plane::by_rows(tones.size, |y, row| contrast_row(tones.row(y), paper.row(y), beside.row(y), row))
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn contrast_row(tones: &[u8], paper: &[u8], beside: &[u8], row: &mut [u8]) {
    for (contrast, ((&tone, &paper), &beside)) in row.iter_mut().zip(tones.iter().zip(paper).zip(beside)) {
        let deep = u16::from(paper) * 256 < u16::from(beside) * (DEEPEST_SHADOW * 256.0) as u16;
        let paper = if deep && beside > DIMMEST_PAPER { beside } else { paper };
        let share = f32::from(paper.saturating_sub(tone)) * 255.0 / f32::from(paper.max(DIMMEST_PAPER));
        // Adding 2²³ leaves the rounded value in the low bits, which unlike a cast is one instruction.
        *contrast = (share + 8_388_608.0).to_bits() as u8;
    }
}

/// Closes the inside of each object whose edge alone has contrast: a table, or a frame of tape.
pub(super) fn without_dark_objects(open: Grid, tones: &Plane, sample: &Hull) -> Grid {
    let bare = scattered(sample.bounds()).take(500).filter(|&cell| open.get(cell));
    let mut papers: Vec<u8> = bare.map(|cell| tones.at(cell)).collect();
    papers.sort_unstable();
    let Some(&paper) = papers.get(papers.len() * 3 / 4) else { return open };
    let lit = tones.above((f32::from(paper) * DEEPEST_SHADOW) as u8) & &open;
    let dark = Components::of(&(open - &lit), Touch::Sides);
    let mut fades = vec![false; dark.parts.len()];
    if !dark.parts.is_empty() {
        let beside_light = shape::grow(&lit, 1) & &dark.select(|_, _| true);
        beside_light.ones().filter_map(|cell| dark.label_at(cell)).for_each(|label| fades[label] = true);
    }
    lit | &dark.select(|label, _| fades[label])
}

/// A plug for each gap well under a corridor wide where the light falls steeply: faint strokes vanish there.
pub(super) fn gaps_on_shadow_edges(open: &Grid, paper: &Plane, scale: Scale) -> Grid {
    let lightest = paper.lightest(2);
    let edges = shape::grow(&lack(paper, &lightest, &lightest).above(STEEP_FALL), 2);
    let door = scale.corridors(0.6);
    (edges & open) - &shape::regrow(shape::fits(open, door), open, door)
}

/// The cells that belong to a stroke if they have enough contrast, as opposed to the blur beside one.
pub(super) fn strokes(contrast: &Plane, bold: u8, scale: Scale, job: &Job) -> Result<Grid> {
    let evenly_lit = Plane::by_rows(contrast.size, |y, row| {
        row.iter_mut().zip(contrast.row(y)).for_each(|(tone, contrast)| *tone = !contrast);
    });
    let radius = scale.strokes(1.25).clamp(2, LARGEST_RADIUS);
    let darker = WallTest { radius, threshold: 0 }.apply(&evenly_lit, job)?;
    Ok(darker | &contrast.above(bold) | &ridges(contrast))
}

/// The greatest mean over five cells in a line, which steadies a hairline and fades a speck.
pub(super) fn along_lines(contrast: &Plane) -> Plane {
    Plane::by_rows(contrast.size, |y, row| {
        row.copy_from_slice(contrast.row(y));
        line_row([-2, -1, 0, 1, 2].map(|offset| contrast.row_near(y, offset)), row);
    })
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn line_row(rows: [&[u8]; 5], row: &mut [u8]) {
    let Some(count) = row.len().checked_sub(4) else { return };
    let [first, second, third, fourth, fifth] = rows.map(|row| &row[..count + 4]);
    for (x, mean) in row[2..][..count].iter_mut().enumerate() {
        let sum = |a: u8, b: u8, c: u8, d: u8| u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d);
        let across = sum(third[x], third[x + 1], third[x + 3], third[x + 4]);
        let down = sum(first[x + 2], second[x + 2], fourth[x + 2], fifth[x + 2]);
        let falling = sum(first[x], second[x + 1], fourth[x + 3], fifth[x + 4]);
        let rising = sum(fifth[x], fourth[x + 1], second[x + 3], first[x + 4]);
        *mean = ((across.max(down).max(falling).max(rising) + u16::from(third[x + 2])) / 5) as u8;
    }
}

/// The cells darker than both sides along some line: a hairline, even where it meets a bold wall.
fn ridges(contrast: &Plane) -> Grid {
    const SIDE: usize = 2;
    const RISE: u8 = 4;
    let rise = Plane::by_rows(contrast.size, |y, row| {
        let [above, here, below] =
            [-(SIDE as i32), 0, SIDE as i32].map(|offset| contrast.row_near(y, offset));
        let Some(count) = row.len().checked_sub(2 * SIDE) else { return };
        let lines = [(here, 0, here), (above, SIDE, below), (above, 0, below), (below, 0, above)];
        for (before, offset, after) in lines {
            let sides = before[offset..][..count].iter().zip(&after[2 * SIDE - offset..]);
            for ((rise, here), (before, after)) in row[SIDE..].iter_mut().zip(&here[SIDE..]).zip(sides) {
                *rise = (*rise).max(here.saturating_sub(*before.max(after)));
            }
        }
    });
    rise.above(RISE)
}
