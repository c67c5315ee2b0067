//! Reads dark strokes on paper that is lit in any way.

use std::sync::Arc;

use super::{Ink, PIXEL_CORRIDOR, contrast, level, survey::Survey};
use crate::{
    Rect, Result, Settings,
    job::Job,
    shape::{Components, Touch},
    vision::{
        Plane, WallTest,
        scale::{Scale, scattered},
    },
};

/// Strokes whose edges have less contrast than this are not far above the noise.
const FAINT: u8 = 70;

pub(super) fn read(tones: Plane, survey: &Survey, area: Rect, settings: &Settings, job: &Job) -> Result<Ink> {
    let (sample, rough) = (&survey.sample, survey.scale);
    let widest = tones.size.width.max(tones.size.height) / 8;
    let radius =
        settings.neighborhood.unwrap_or(rough.strokes(2.5).max(rough.corridors(0.25)).min(widest).max(3));
    let (tones, paper) = tones_and_paper(tones, survey, radius);
    let contrast = contrast::against_paper(&tones, &paper, radius);
    let in_sample = scattered(sample.bounds()).take(level::SAMPLES).filter(|&cell| sample.contains(cell));
    let bold = level::otsu(in_sample.map(|cell| contrast.at(cell)));
    let strokes = contrast::strokes(&contrast, bold, rough, job)?;
    let is_faint = rough.corridor > PIXEL_CORRIDOR && bold < FAINT;
    let contrast = if is_faint && rough.stroke < 3.0 { contrast::along_lines(&contrast) } else { contrast };
    let level = match settings.wall_threshold {
        Some(threshold) => (threshold / 3) as u8,
        None => level::choose(&contrast, &strokes, &sample.widened(rough.corridors(1.0)), bold),
    };
    let found = Components::of(&(contrast.above(level) & &strokes), Touch::Corners);
    let strong = level::strong_parts(&found, &contrast, level);
    let long = !found.select(|_, part| part.extent() >= rough.corridors(1.5).min(widest));
    let scale = Scale::measure(&long, sample.bounds(), |cell| sample.contains(cell)).unwrap_or(rough);
    let speck = if scale.corridor > PIXEL_CORRIDOR { scale.corridors(1.0) } else { 0 };
    let open = !found.select(|label, part| strong[label] || part.extent() >= speck);
    let open = contrast::without_dark_objects(open, &tones, sample);
    let mut doubtful = Vec::new();
    if is_faint {
        let fainter = Components::of(&(contrast.above(level - level / 3) & &strokes), Touch::Corners);
        let gaps = contrast::gaps_on_shadow_edges(&open, &paper, scale);
        doubtful =
            vec![(fainter.select(|_, part| part.extent() >= scale.corridors(2.0)) & &open) | &gaps, gaps];
    }
    Ok(Ink {
        doubtful,
        test: Some(WallTest { radius, threshold: 3 * u32::from(level) }),
        contrast: Some(Arc::new(contrast)),
        ..Ink::new(Arc::new(open), Some(scale), area, Some(sample))
    })
}

/// The tones, smoothed if the strokes can bear it, and the tone that the paper has under each cell.
fn tones_and_paper(tones: Plane, survey: &Survey, radius: u32) -> (Plane, Plane) {
    let Scale { corridor, stroke } = survey.scale;
    let is_noisy = survey.level < FAINT && corridor >= 8.0;
    let is_thick = (is_noisy && stroke >= 3.0) || (stroke >= 6.0 && corridor >= 12.0);
    let smooth = (is_thick || is_noisy).then(|| tones.blurred());
    let mut paper = tones.closed(radius);
    // The paper is the lightest tone around, which noise and a camera's sharpening would overstate.
    if let Some(smooth) = &smooth {
        let both = paper.values.iter_mut().zip(smooth.closed(radius).values);
        both.for_each(|(sharp, smooth)| *sharp = smooth.min(*sharp));
    }
    let reach = (survey.scale.strokes(1.0) + 1).clamp(2, radius.max(2));
    let paper = contrast::paper_across_strokes(smooth.as_ref().unwrap_or(&tones), &paper, reach);
    (smooth.filter(|_| is_thick).unwrap_or(tones), paper)
}
