//! How wide the corridors and the strokes are.

use crate::{Grid, Point, Rect, Size};

/// Chords that one measurement takes; their medians are steady well before this.
const SAMPLES: usize = 300;

/// The furthest that a chord looks each way, which is past the widest corridor.
const LONGEST_REACH: u32 = 2048;

/// Each direction with the length of one step.
const LINES: [(i32, i32, f32); 4] =
    [(1, 0, 1.0), (0, 1, 1.0), (1, 1, std::f32::consts::SQRT_2), (1, -1, std::f32::consts::SQRT_2)];

/// Typical widths, in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    pub corridor: f32,
    pub stroke: f32,
}

impl Scale {
    /// What stands in where nothing can be measured.
    pub const PIXELS: Self = Self { corridor: 1.0, stroke: 1.0 };

    /// Takes the shortest chord from wall to wall through points all over `area`, and the walls at its ends.
    pub fn measure(open: &Grid, area: Rect) -> Option<Self> {
        Self::between(open.size(), |cell| !open.get(cell), area)
    }

    /// As [`between`](Self::between), from the walls in `area` alone. Chords that leave it end there, which is quicker.
    pub fn within(area: Rect, is_wall: impl Fn(Point) -> bool) -> Option<Self> {
        let size = Size::new(area.width, area.height);
        Self::between(size, |cell| is_wall(Point::new(area.x + cell.x, area.y + cell.y)), Rect::of(size))
    }

    /// As [`measure`](Self::measure), given the walls.
    pub fn between(size: Size, is_wall: impl Fn(Point) -> bool, area: Rect) -> Option<Self> {
        let is_open = |cell| size.contains(cell) && !is_wall(cell);
        let points = scattered(area).take(8 * SAMPLES).filter(|&point| is_open(point));
        let chord = |point| Some(shortest_chord(size, is_open, point)?.scale);
        let mut chords: Vec<Self> = points.take(SAMPLES).filter_map(chord).collect();
        // A wide room catches more points than a corridor of its length, so its chords count for less.
        let weight = |chord: &Self| 1.0 / chord.corridor;
        let half = chords.iter().map(weight).sum::<f32>() / 2.0;
        let mut median = |width: fn(&Self) -> f32| {
            chords.sort_by(|a, b| width(a).total_cmp(&width(b)));
            let sums =
                chords.iter().scan(0.0, |sum, chord| Some(std::mem::replace(sum, *sum + weight(chord))));
            Some(width(&chords[sums.take_while(|&before| before < half).count().checked_sub(1)?]))
        };
        Some(Self { corridor: median(|chord| chord.corridor)?, stroke: median(|chord| chord.stroke)? })
    }

    /// From one corridor to the next.
    pub fn pitch(self) -> f32 {
        self.corridor + self.stroke
    }

    /// So many corridor widths, in whole cells.
    pub fn corridors(self, count: f32) -> u32 {
        (self.corridor * count).round() as u32
    }

    /// So many stroke widths, in whole cells.
    pub fn strokes(self, count: f32) -> u32 {
        (self.stroke * count).round() as u32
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

/// A straight line over open cells, from one wall to another.
pub(crate) struct Chord {
    pub scale: Scale,
    pub ends: [Point; 2],
}

pub(crate) fn shortest_chord(size: Size, is_open: impl Fn(Point) -> bool, point: Point) -> Option<Chord> {
    let at = |(dx, dy): (i32, i32), steps: u32| {
        Point::new(
            point.x.wrapping_add_signed(dx * steps as i32),
            point.y.wrapping_add_signed(dy * steps as i32),
        )
    };
    let mut best: Option<Chord> = None;
    for (dx, dy, step) in LINES {
        let reach = best.as_ref().map_or(LONGEST_REACH, |best| (best.scale.corridor / step) as u32);
        let wall = |way| {
            (1..=reach).find(|&steps| !is_open(at(way, steps))).filter(|&steps| size.contains(at(way, steps)))
        };
        let Some((ahead, behind)) = wall((dx, dy)).and_then(|ahead| Some((ahead, wall((-dx, -dy))?))) else {
            continue;
        };
        let corridor = (ahead + behind - 1) as f32 * step;
        if best.as_ref().is_none_or(|best| corridor < best.scale.corridor) {
            let is_wall = |cell| size.contains(cell) && !is_open(cell);
            let depth = |way, from: u32| {
                (from..from + LONGEST_REACH).take_while(|&steps| is_wall(at(way, steps))).count()
            };
            let stroke = depth((dx, dy), ahead).min(depth((-dx, -dy), behind)) as f32 * step;
            best = Some(Chord {
                scale: Scale { corridor, stroke },
                ends: [at((dx, dy), ahead), at((-dx, -dy), behind)],
            });
        }
    }
    best
}
