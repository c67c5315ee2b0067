//! The centred line: chain squares along the route, simplify their centres, round the corners.
//!
//! Each stage reads only the cells beside the route, so the cost follows the route and not the grid.

use rayon::prelude::*;

use super::{
    chain::chain,
    plane::{Node, Place},
    round::round,
    simplify::simplify,
    square::{Square, Squares, has_room},
};
use crate::{Grid, Point, Route, grid::Frame};

/// Open ground wider than this many cells counts as a corridor of this width.
const WIDEST: u32 = 1024;
/// The corners at which the corridor's width is sampled.
const WIDTH_SAMPLES: usize = 32;
/// The corners that one task checks for room.
const CORNERS_A_TASK: usize = 1 << 14;

/// The centred line in pixels, or `None` if the route has no room to move and is its own centred line.
pub(crate) fn centred(open: &Grid, route: &Route, frame: Frame) -> Option<Vec<Place>> {
    let corners = route.corners();
    let is_roomy = |corner: &Point| has_room(open, *corner);
    if corners.len() < 2 || !corners.par_chunks(CORNERS_A_TASK).any(|some| some.iter().any(is_roomy)) {
        return None;
    }
    let (scale, widest) = (Scale::of(frame), widest(route));
    let mut line = vec![scale.node(Square::of_cell(corners[0])).at];
    // A corner in a passage of one cell stays put, so the stretches between such corners are independent.
    let mut first = 0;
    while first + 1 < corners.len() {
        let roomy =
            corners[first + 1..corners.len() - 1].iter().take_while(|corner| is_roomy(corner)).count();
        let stretch = &corners[first..=first + roomy + 1];
        first += roomy + 1;
        if roomy == 0 && !stretch.iter().any(is_roomy) {
            line.push(scale.node(Square::of_cell(stretch[1])).at);
            continue;
        }
        let nodes: Vec<Node> =
            chain(open, stretch, widest).into_iter().map(|square| scale.node(square)).collect();
        line.extend(&round(open, &simplify(open, &nodes), 1.0 / scale.cell_size)[1..]);
    }
    line.iter_mut().for_each(|place| *place = scale.in_pixels(*place));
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

/// A short route has no use for a square much larger than itself.
fn widest(route: &Route) -> u32 {
    route.steps().clamp(1, WIDEST.into()) as u32
}

/// Turns cells into pixels so that a cell's centre lands on [`Frame::centre`].
#[derive(Clone, Copy)]
struct Scale {
    cell_size: f64,
    offset: f64,
    /// The last pixel, in cells. The last cells may overhang the picture.
    limit: Place,
}

impl Scale {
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
