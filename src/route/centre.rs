//! The centred line: chain squares along the route, simplify their centres, round the corners.
//!
//! Each stage reads only the cells beside the route, so the cost follows the route and not the grid.

use rayon::prelude::*;

use super::{
    chain::chain,
    line::{Node, Place, distance},
    round::round,
    simplify::simplify,
    square::{Square, Squares, has_any_room, has_room},
};
use crate::{Grid, Point, Route, grid::Frame};

/// Open ground wider than this many cells counts as a corridor of this width.
const WIDEST: u32 = 1024;
/// The corners at which the corridor's width is sampled.
const WIDTH_SAMPLES: usize = 32;
/// The most corners that one task centres, and about the most steps, which bounds its memory.
/// Where two tasks meet, the line has a corner that is not rounded.
const CORNERS_A_TASK: usize = 4096;
const STEPS_A_TASK: u32 = 1 << 18;
/// So many tasks' lines are held before they join the whole.
const TASKS_AT_ONCE: usize = 256;

/// The centred line in pixels, or `None` if the route has no room to move and is its own centred line.
pub(crate) fn centred(open: &Grid, route: &Route, frame: Frame) -> Option<Vec<Place>> {
    let corners = route.corners();
    // A word of the grid is far cheaper to check than a corner, so a long route asks about all of them.
    if open.words().len() < 4 * corners.len() && !has_any_room(open) {
        return None;
    }
    let centring =
        Centring { open, scale: ToPixels::of(frame), widest: route.steps().clamp(1, WIDEST.into()) as u32 };
    let (mut joints, mut steps) = (vec![0], 0);
    for corner in 1..corners.len() {
        steps += corners[corner].manhattan(corners[corner - 1]);
        if steps >= STEPS_A_TASK
            || corner - joints[joints.len() - 1] == CORNERS_A_TASK
            || corner + 1 == corners.len()
        {
            joints.push(corner);
            steps = 0;
        }
    }
    let (part, tasks) = (|task: usize| &corners[joints[task]..=joints[task + 1]], joints.len() - 1);
    let is_cramped = |task| !part(task).iter().any(|&corner| has_room(open, corner));
    let centre = |task| centring.part(part(task), [task == 0, task + 1 == tasks]);
    // Waking other cores takes longer than a short route does.
    let mut line = match tasks {
        0 => return None,
        1 => (!is_cramped(0)).then(|| centre(0))?,
        _ if (0..tasks).into_par_iter().all(is_cramped) => return None,
        _ => {
            let mut line = Vec::with_capacity(corners.len() + tasks);
            for first in (0..tasks).step_by(TASKS_AT_ONCE) {
                let parts: Vec<_> =
                    (first..tasks.min(first + TASKS_AT_ONCE)).into_par_iter().map(centre).collect();
                parts.iter().for_each(|part| line.extend_from_slice(part));
            }
            line
        }
    };
    // Parts share their ends, and so do two curves that each take half of a side.
    line.dedup_by(|next, kept| distance(*kept, *next) < 0.02);
    Some(line)
}

/// The usual width of the route's corridors, in cells.
pub(crate) fn corridor_width(open: &Grid, route: &Route) -> u32 {
    let mut squares = Squares::new(open, WIDEST);
    let samples = route.corners().iter().step_by(route.corners().len().div_ceil(WIDTH_SAMPLES));
    let mut sides: Vec<u32> = samples.filter_map(|&cell| Some(squares.around(cell)?.side)).collect();
    sides.sort_unstable();
    sides.get(sides.len().saturating_sub(1) / 2).copied().unwrap_or(1)
}

struct Centring<'a> {
    open: &'a Grid,
    scale: ToPixels,
    /// A short route has no use for a square much larger than itself.
    widest: u32,
}

impl Centring<'_> {
    /// The line along some of the route. It ends on the route where `is_end`, and otherwise mid-corridor.
    fn part(&self, corners: &[Point], is_end: [bool; 2]) -> Vec<Place> {
        let is_roomy = |corner: &Point| has_room(self.open, *corner);
        let (mut squares, mut line) = (Squares::new(self.open, self.widest), Vec::new());
        // A corner in a passage of one cell stays put, so the stretches between such corners are independent.
        let (mut first, last) = (0, corners.len() - 1);
        while first < last {
            let next =
                first + 1 + corners[first + 1..last].iter().take_while(|corner| is_roomy(corner)).count();
            let stretch = &corners[first..=next];
            if stretch.iter().any(is_roomy) {
                let ends = [first == 0 && is_end[0], next == last && is_end[1]];
                let chain = chain(&mut squares, stretch, ends);
                let nodes: Vec<Node> = chain.into_iter().map(|square| self.scale.node(square)).collect();
                round(self.open, &simplify(self.open, &nodes), 1.0 / self.scale.cell_size, &mut line);
            } else {
                line.extend(stretch.iter().map(|&corner| self.scale.node(Square::of_cell(corner)).at));
            }
            first = next;
        }
        line.iter_mut().for_each(|place| *place = self.scale.in_pixels(*place));
        line
    }
}

/// Turns cells into pixels so that a cell's centre lands on [`Frame::centre`].
#[derive(Clone, Copy)]
struct ToPixels {
    cell_size: f64,
    offset: f64,
    /// The last pixel, in cells. The last cells may overhang the picture.
    limit: Place,
}

impl ToPixels {
    fn of(frame: Frame) -> Self {
        let cell_size = f64::from(frame.cell_size);
        let offset = f64::from(frame.cell_size / 2) - cell_size / 2.0;
        let limit =
            [frame.pixels.width, frame.pixels.height].map(|side| (f64::from(side - 1) - offset) / cell_size);
        Self { cell_size, offset, limit }
    }

    fn node(self, square: Square) -> Node {
        let [x, y] = square.centre();
        Node { at: [x.min(self.limit[0]), y.min(self.limit[1])], room: square.radius() }
    }

    /// To a hundredth of a pixel.
    fn in_pixels(self, place: Place) -> Place {
        place.map(|cells| ((cells * self.cell_size + self.offset) * 100.0 + 0.5) as i64 as f64 / 100.0)
    }
}
