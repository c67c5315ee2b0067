//! Whether the walls are the darker or the lighter part of a picture.

use super::Ink;
use crate::{
    Grid, Point, Rect, Settings,
    input::Cells,
    shape::{Components, Touch},
    vision::{
        border,
        scale::{Scale, scattered},
    },
};

/// Short lines that are sampled, each a tenth of the picture long.
const LINES: usize = 600;

/// Dark and light look even up to this ratio of their widths, which is about this skew of the tones.
const EVEN_RATIO: f32 = 1.8;
const EVEN_SKEW: f32 = 0.55;

/// The most ways into a maze, and the most where that count alone must tell walls from corridors.
const MOST_WAYS_IN: usize = 5;
const USUAL_WAYS_IN: usize = 2;

/// Which part of a picture is the thinner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    Dark,
    Even,
    Light,
}

/// Reads the picture with dark walls, with light ones or with both, and keeps what makes a maze.
pub(super) fn choose<Failure>(
    settings: &Settings,
    look: Look,
    read: impl Fn(bool) -> Result<Ink, Failure>,
) -> Result<Ink, Failure> {
    let read = |light_walls| read(light_walls).map(|ink| Ink { light_walls, ..ink });
    if settings.invert || look == Look::Dark {
        return read(settings.invert);
    }
    if look == Look::Light {
        // Thin light lines may be the corridors, and then no wall runs round them.
        let light = read(true)?;
        if light.outer_wall(MOST_WAYS_IN).is_some() {
            return Ok(light);
        }
        let dark = read(false)?;
        return Ok(if dark.outer_wall(MOST_WAYS_IN).is_some() || light.outlined.is_none() {
            dark
        } else {
            light
        });
    }
    let dark = read(false)?;
    let dark_wall = dark.outer_wall(USUAL_WAYS_IN);
    if dark_wall.is_some_and(|wall| wall.ways_in > 0) {
        return Ok(dark);
    }
    // A margin of either tone shuts a maze in as well, so the outer wall is the innermost whole ring.
    let light = read(true)?;
    let is_inner = light.outer_wall(USUAL_WAYS_IN).is_some_and(|wall| match dark_wall {
        Some(dark_wall) => wall.share < dark_wall.share && !light.may_be_a_lane(wall, dark_wall),
        None => wall.ways_in > 0 || (!dark.has_wide_margin() && dark.outer_wall(MOST_WAYS_IN).is_none()),
    });
    Ok(if is_inner && light.hangs_together() { light } else { dark })
}

#[derive(Clone, Copy)]
struct OuterWall {
    /// How much of the picture it takes in. The two readings may differ in cell size.
    share: f32,
    ways_in: usize,
}

impl Ink {
    /// The tightest wall round the maze that has no more ways in than this.
    fn outer_wall(&self, most_ways: usize) -> Option<OuterWall> {
        let upright = border::outer_wall(&self.open).map(|wall| {
            (u64::from(wall.width) * u64::from(wall.height), border::openings(&self.open, wall).len())
        });
        let fenced = self
            .outlined
            .as_ref()
            .and_then(|outlined| Some((outlined.fences.first()?.inside.count(), outlined.ways_in()?)));
        let wall =
            |(area, ways_in)| OuterWall { share: area as f32 / self.open.size().area() as f32, ways_in };
        upright
            .into_iter()
            .chain(fenced)
            .map(wall)
            .filter(|wall| wall.ways_in <= most_ways)
            .min_by(|a, b| a.share.total_cmp(&b.share))
    }

    /// Whether `wall` could be the outermost corridor within `around`: a spiral's, or a small maze's.
    fn may_be_a_lane(&self, wall: OuterWall, around: OuterWall) -> bool {
        const FEW_LANES: f32 = 12.0;
        let [inner, outer] = [wall, around].map(|wall| (wall.share * self.open.size().area() as f32).sqrt());
        self.scale.is_none_or(|Scale { corridor, stroke }| {
            let is_small = outer < FEW_LANES * (corridor + stroke);
            (0.6 * corridor..1.5 * corridor).contains(&((outer - inner) / 2.0))
                && (is_small || wall.ways_in == 1)
        })
    }

    fn has_wide_margin(&self) -> bool {
        self.scale.is_none_or(|scale| margin(&self.open) > scale.corridors(1.5))
    }

    /// Whether most open cells are in a few corridor systems, and not scattered like obstacles.
    fn hangs_together(&self) -> bool {
        let mut areas: Vec<u64> =
            Components::of(&self.open, Touch::Sides).parts.iter().map(|part| part.area).collect();
        areas.sort_unstable();
        5 * areas.iter().rev().take(3).sum::<u64>() > 4 * areas.iter().sum::<u64>()
    }
}

/// The open cells between the walls and the nearest edge.
fn margin(open: &Grid) -> u32 {
    let size = open.size();
    border::wall_bounds(open).map_or(0, |Rect { x, y, width, height }| {
        x.min(y).min(size.width - x - width).min(size.height - y - height)
    })
}

impl Look {
    /// Of a picture in two tones. `scale` takes the dark one for wall.
    pub fn of_bits(light: &Grid, scale: Option<Scale>) -> Self {
        match scale {
            Some(scale) if scale.corridor < EVEN_RATIO * scale.stroke => {
                // A light margin may be paper, however thick the walls on it are.
                if scale.stroke > EVEN_RATIO * scale.corridor && margin(light) == 0 {
                    Self::Light
                } else {
                    Self::Even
                }
            }
            _ => Self::Dark,
        }
    }

    /// By which tones are the rare ones, along lines that cross strokes.
    pub fn of_cells(cells: &Cells, area: Rect) -> Self {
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

        match skew / weights {
            EVEN_SKEW.. => Self::Light,
            skew if skew > -EVEN_SKEW => Self::Even,
            _ => Self::Dark,
        }
    }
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
