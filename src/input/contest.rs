//! What all micromouse formats share: squares with four walls, and where a contest starts and ends.

use super::{GridMap, limits};
use crate::{Error, Grid, Point, Result, Size};

/// The bits of a square's walls, as `.maz` files have them.
pub(super) const NORTH: u8 = 1;
pub(super) const EAST: u8 = 2;
pub(super) const SOUTH: u8 = 4;
pub(super) const WEST: u8 = 8;

/// The maze of `squares`, which run north from the south-west corner, `rows` to a column.
pub(super) fn of_squares(squares: &[u8], rows: usize) -> Result<GridMap> {
    let columns = squares.len() / rows;
    let size = limits::checked_size(2 * columns + 1, 2 * rows + 1)?;
    let mut open = Grid::new(size);
    for (index, &walls) in squares.iter().enumerate() {
        let (column, row) = (index / rows, index % rows);
        let differs =
            |side: u8, other: usize, facing: u8| (walls & side == 0) != (squares[other] & facing == 0);
        if row > 0 && differs(SOUTH, index - 1, NORTH) || column > 0 && differs(WEST, index - rows, EAST) {
            return Err(Error::Malformed(format!(
                "square {column},{row} from the bottom left and its neighbour to the south or west disagree \
                 about the wall between them; give it to both or to neither"
            )));
        }
        let (x, y) = (2 * column as u32 + 1, size.height - 2 - 2 * row as u32);
        open.set(Point::new(x, y), true);
        for (side, x, y) in [(NORTH, x, y - 1), (EAST, x + 1, y), (SOUTH, x, y + 1), (WEST, x - 1, y)] {
            open.set(Point::new(x, y), walls & side == 0);
        }
    }
    Ok(with_defaults(open, None, Vec::new()))
}

/// A maze with a gap in its outer wall is no contest maze, or not all of one.
pub(super) fn is_closed(open: &Grid) -> bool {
    let Size { width, height } = open.size();
    !open.ones().any(|cell| [0, width - 1].contains(&cell.x) || [0, height - 1].contains(&cell.y))
}

/// Unless they are marked, a run starts at the bottom left and ends in the middle squares.
pub(super) fn with_defaults(open: Grid, mut start: Option<Point>, mut goals: Vec<Point>) -> GridMap {
    let Size { width, height } = open.size();
    if is_closed(&open) {
        start.get_or_insert(Point::new(1, height - 2));
        if goals.is_empty() {
            let middle = |side: u32| (1..side).step_by(2).filter(move |at| at.abs_diff(side / 2) <= 1);
            goals.extend(middle(height).flat_map(|y| middle(width).map(move |x| Point::new(x, y))));
        }
    }
    GridMap::new(open, None, None).with_ends(start, goals)
}
