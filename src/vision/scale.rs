//! How wide the corridors and the strokes are.

use crate::{Grid, Point, Rect};

/// Chords that one measurement takes; their medians are steady well before this.
const SAMPLES: usize = 300;

/// The furthest that a chord looks each way, which is past the widest corridor.
const LONGEST_REACH: u32 = 2048;

/// Each direction with the length of one step.
const LINES: [(i32, i32, f32); 4] =
    [(1, 0, 1.0), (0, 1, 1.0), (1, 1, std::f32::consts::SQRT_2), (1, -1, std::f32::consts::SQRT_2)];

/// Typical widths, in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scale {
    pub corridor: f32,
    pub stroke: f32,
}

impl Scale {
    /// Takes the shortest chord from wall to wall through points all over `area`, and the walls at its ends.
    pub fn measure(open: &Grid, area: Rect, inside: impl Fn(Point) -> bool) -> Option<Self> {
        let points = scattered(area).take(8 * SAMPLES).filter(|&point| open.get(point) && inside(point));
        let chords: Vec<Self> =
            points.take(SAMPLES).filter_map(|point| shortest_chord(open, point)).collect();
        let median = |width: fn(&Self) -> f32| {
            let mut widths: Vec<f32> = chords.iter().map(width).collect();
            widths.sort_by(f32::total_cmp);
            widths.get(widths.len() / 2).copied()
        };
        Some(Self { corridor: median(|chord| chord.corridor)?, stroke: median(|chord| chord.stroke)? })
    }

    /// Whether the corridors are about as wide.
    pub fn is_like(self, other: Self) -> bool {
        (0.7..1.4).contains(&(self.corridor / other.corridor))
    }

    /// So many corridor widths, in whole cells.
    pub fn corridors(self, count: f32) -> u32 {
        (self.corridor * count).round() as u32
    }

    /// So many stroke widths, in whole cells.
    pub fn strokes(self, count: f32) -> u32 {
        (self.stroke * count).round() as u32
    }

    /// The narrowest gap that is a door. Anything less is a break in a stroke.
    pub fn door(self) -> u32 {
        (self.corridor / 4.5).min((1.5 * self.stroke).max(self.corridor / 10.0)).round().max(1.0) as u32
    }
}

/// Points that cover `area` evenly and never fall into step with a maze's lattice.
pub(super) fn scattered(area: Rect) -> impl Iterator<Item = Point> {
    // 2³² over the plastic number and over its square.
    const STEPS: [u32; 2] = [3_242_174_889, 2_447_445_414];
    let along = |index: u32, step: u32, length: u32| {
        ((u64::from(index.wrapping_mul(step)) * u64::from(length)) >> 32) as u32
    };
    (1..).map(move |index| {
        Point::new(area.x + along(index, STEPS[0], area.width), area.y + along(index, STEPS[1], area.height))
    })
}

fn shortest_chord(open: &Grid, point: Point) -> Option<Scale> {
    let at = |(dx, dy): (i32, i32), steps: u32| {
        Point::new(
            point.x.wrapping_add_signed(dx * steps as i32),
            point.y.wrapping_add_signed(dy * steps as i32),
        )
    };
    let mut best: Option<Scale> = None;
    for (dx, dy, step) in LINES {
        let reach = best.map_or(LONGEST_REACH, |best| (best.corridor / step) as u32);
        let wall = |way| {
            (1..=reach)
                .find(|&steps| !open.get(at(way, steps)))
                .filter(|&steps| open.size().contains(at(way, steps)))
        };
        let Some((ahead, behind)) = wall((dx, dy)).and_then(|ahead| Some((ahead, wall((-dx, -dy))?))) else {
            continue;
        };
        let corridor = (ahead + behind - 1) as f32 * step;
        if best.is_none_or(|best| corridor < best.corridor) {
            let is_wall = |cell| open.size().contains(cell) && !open.get(cell);
            let depth = |way, from: u32| {
                (from..from + LONGEST_REACH).take_while(|&steps| is_wall(at(way, steps))).count()
            };
            best = Some(Scale {
                corridor,
                stroke: depth((dx, dy), ahead).min(depth((-dx, -dy), behind)) as f32 * step,
            });
        }
    }
    best
}
