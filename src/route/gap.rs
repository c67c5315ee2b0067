//! Why there is no route: the two flooded regions, and where the barrier between them is weakest.

use super::reach::region;
use crate::{Grid, Moves, Point, grid::Puzzle, shape};

/// What the floods from the start and from the finish cover.
pub(crate) struct Floods {
    pub regions: [Grid; 2],
    /// A cell of each region, across the weakest point of the barrier: the least ink, or else the thinnest.
    pub closest: [Point; 2],
}

impl Floods {
    /// `strength` is what it costs to break through a cell of wall, where that is known.
    pub fn of(puzzle: &Puzzle, moves: Moves, strength: Option<impl Fn(Point) -> Option<u32>>) -> Self {
        let flood = |from| region(&puzzle.open, moves, from);
        let regions: [Grid; 2] = rayon::join(|| flood(puzzle.start), || flood(puzzle.finish)).into();
        let weakest = strength.and_then(|strength| weakest(&regions, puzzle, strength));
        let closest = weakest.or_else(|| closest(&regions, puzzle)).unwrap_or([puzzle.start, puzzle.finish]);
        Self { regions, closest }
    }
}

/// The cheapest way through a single wall.
fn weakest(
    [from_start, from_finish]: &[Grid; 2],
    puzzle: &Puzzle,
    strength: impl Fn(Point) -> Option<u32>,
) -> Option<[Point; 2]> {
    let price = |_, cell| match puzzle.open.get(cell) {
        true => (from_start.get(cell) || from_finish.get(cell)).then_some(0),
        false => strength(cell),
    };
    let way = shape::cheapest(from_start.size(), puzzle.start, |cell| from_finish.get(cell), price)?;
    Some([*way.iter().rfind(|&&cell| from_start.get(cell))?, *way.last()?])
}

/// Grows the start's region by doubling steps, then by halving ones, until one more cell would touch.
fn closest([from_start, from_finish]: &[Grid; 2], puzzle: &Puzzle) -> Option<[Point; 2]> {
    let size = from_start.size();
    let (mut grown, mut radius) = (None, 0);
    let (mut step, mut overshot) = (1, false);
    let touched = loop {
        let further = shape::grow(grown.as_ref().unwrap_or(from_start), step);
        if further.words().iter().zip(from_finish.words()).any(|(a, b)| a & b != 0) {
            if step == 1 {
                break further & from_finish;
            }
            (step, overshot) = (step / 2, true);
        } else if radius > size.width + size.height {
            return None;
        } else {
            (grown, radius) = (Some(further), radius + step);
            step = if overshot { (step / 2).max(1) } else { step * 2 };
        }
    };
    // Walls of one thickness tie in many places. The one between the endpoints is the likeliest culprit.
    let far = touched
        .ones()
        .min_by_key(|&cell| cell.squared_distance(puzzle.start) + cell.squared_distance(puzzle.finish))?;
    let near = nearest_in(from_start, far, radius + 1)?;
    Some([near, nearest_in(from_finish, near, radius + 1)?])
}

/// The cell of `region` that is nearest to `cell`, among those within `reach` rows.
fn nearest_in(region: &Grid, cell: Point, reach: u32) -> Option<Point> {
    let rows = cell.y.saturating_sub(reach)..region.size().height.min(cell.y + reach + 1);
    let nearest_of_runs =
        |y| shape::runs(region.row(y)).map(move |run| Point::new(cell.x.clamp(run.start, run.end - 1), y));
    rows.flat_map(nearest_of_runs).min_by_key(|&other| cell.squared_distance(other))
}
