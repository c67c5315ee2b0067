//! The centred line: chain squares along the route, simplify their centres, round the corners.
//!
//! Each stage reads only the cells beside the route, so the cost follows the route and not the grid.

use rayon::prelude::*;

use super::{
    chain::chain,
    line::{Node, Place, distance},
    open_floor::crossed,
    round::round,
    simplify::simplify,
    square::{Square, Squares, has_any_room, has_room},
};
use crate::{
    Grid, Point, Route,
    grid::{Frame, RouteBuilder},
};

/// Ground of this many cells across is open floor, and no corridor.
const WIDEST: u32 = 1024;
/// So is ground that the route is at most so many times as long as,
const WIDTHS_A_CORRIDOR: u64 = 8;
/// unless it is under this many cells across.
const NARROWEST_FLOOR: u64 = 4;
/// The corners at which the corridor's width is sampled.
const WIDTH_SAMPLES: usize = 32;
/// The most corners that one task centres, and about the most steps, which bounds its memory.
/// Where two tasks meet, the line has a corner that is not rounded.
const CORNERS_A_TASK: usize = 4096;
const STEPS_A_TASK: u32 = 1 << 18;
/// So many tasks' lines are held before they join the whole.
const TASKS_AT_ONCE: usize = 256;

/// The centred line in pixels, or `None` if the route has no room to move and is its own centred line.
///
/// The route is its `legs` one after another, and the line passes through the end of each.
pub(crate) fn centred(open: &Grid, legs: &[Route], frame: Frame) -> Option<Vec<Place>> {
    let corners: usize = legs.iter().map(|leg| leg.corners().len()).sum();
    // A word of the grid is far cheaper to check than a corner, so a long route asks about all of them.
    if open.words().len() < 4 * corners && !has_any_room(open) {
        return None;
    }
    let steps: u64 = legs.iter().map(Route::steps).sum();
    let widest = (steps / WIDTHS_A_CORRIDOR).clamp(NARROWEST_FLOOR, WIDEST.into()) as u32;
    let centring = Centring { open, scale: ToPixels::of(frame), widest };
    if let [only] = legs
        && !only.stretches().any(|(heading, _)| heading.is_diagonal())
    {
        return along(&centring, only.corners());
    }
    let mut line = Vec::new();
    for piece in legs.iter().flat_map(|leg| side_by_side(open, leg)) {
        let as_it_is = || piece.corners().iter().map(|&cell| super::place(frame.centre(cell))).collect();
        line.extend(along(&centring, piece.corners()).unwrap_or_else(as_it_is));
    }
    line.dedup();
    Some(line)
}

/// The route with each diagonal as two steps. It is in pieces where a diagonal squeezes through.
fn side_by_side(open: &Grid, route: &Route) -> Vec<Route> {
    let (mut pieces, mut piece) = (Vec::new(), RouteBuilder::new(route.corners()[0]));
    for (heading, steps) in route.stretches() {
        if !heading.is_diagonal() {
            piece.go(heading, steps);
            continue;
        }
        for _ in 0..steps {
            let (from, to) = (piece.at(), piece.at().towards(heading, 1));
            let sides = [Point::new(to.x, from.y), Point::new(from.x, to.y)];
            match sides.into_iter().find(|&side| open.get(side) && has_room(open, side)) {
                Some(side) => [side, to].into_iter().for_each(|cell| piece.step_to(cell)),
                None => pieces.push(std::mem::replace(&mut piece, RouteBuilder::new(to)).finish()),
            }
        }
    }
    pieces.push(piece.finish());
    pieces
}

/// The line along the corners of a route without diagonals, if it has room to move.
fn along(centring: &Centring, corners: &[Point]) -> Option<Vec<Place>> {
    let open = centring.open;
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
    /// A square of this side lies on open floor.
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
                let nodes = crossed(self.open, nodes, f64::from(self.widest) / 2.0);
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
