//! Keeps a robot or a tool of some width away from the walls.

use std::collections::VecDeque;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::{
    Direction, Error, Grid, Point, Result,
    grid::{Frame, Puzzle},
};

/// The puzzle without the cells whose centre lies within `clearance` pixels of a wall or the grid's edge.
///
/// An endpoint or another of the `stops` that is too near a wall moves straight out from it. One with nowhere
/// to go is cut off.
pub(crate) fn keep_clear<'a>(
    mut puzzle: Puzzle,
    stops: impl Iterator<Item = &'a mut Point>,
    clearance: f64,
    frame: Frame,
) -> Result<Puzzle> {
    if !(clearance.is_finite() && clearance >= 0.0) {
        return Err(Error::invalid_option(format!("the clearance is {clearance}; give a number from 0")));
    }
    let radius = clearance / f64::from(frame.cell_size);
    if radius <= 0.5 {
        return Ok(puzzle);
    }
    let size = puzzle.open.size();
    let fits = 2.0 * radius <= f64::from(size.width.min(size.height));
    let mut clear = if fits { erode(&puzzle.open, &disc(radius)) } else { Grid::new(size) };
    // Leaving a corner takes the radius along each axis.
    let reach = if fits { 2 * radius.ceil() as u32 } else { 0 };
    let mut stops = Vec::from_iter(stops.map(|stop| &mut *stop));
    stops.extend([&mut puzzle.start, &mut puzzle.finish]);
    stops.retain(|stop| puzzle.open.get(**stop));
    stops.iter_mut().for_each(|stop| **stop = nearest(&puzzle.open, &clear, **stop, reach).unwrap_or(**stop));
    stops.into_iter().for_each(|stop| clear.set(*stop, true));
    Ok(Puzzle::new(clear, puzzle.start, puzzle.finish))
}

/// For each row from a cell's own outwards, how many cells to each side come within `radius` of its centre.
fn disc(radius: f64) -> Vec<u32> {
    let gap = |cells: u32| (f64::from(cells) - 0.5).max(0.0);
    let is_near = |dx: u32, dy: u32| gap(dx).hypot(gap(dy)) < radius;
    let rows = (0..).take_while(|&dy| is_near(0, dy));
    rows.map(|dy| (1..).take_while(|&dx| is_near(dx, dy)).count() as u32).collect()
}

/// The cells around which the whole disc is open.
fn erode(open: &Grid, disc: &[u32]) -> Grid {
    let mut clear = Grid::new(open.size());
    let reach = disc.len() as u32 - 1;
    let inner_rows = reach..open.size().height.saturating_sub(reach);
    clear.words_mut().par_chunks_mut(open.stride()).enumerate().for_each(|(y, row)| {
        let y = y as u32;
        if !inner_rows.contains(&y) {
            return;
        }
        // Rows join from the middle outwards, so each is narrowed by every later step: by its half-width.
        row.fill(u64::MAX);
        for dy in 0..=reach {
            for ((word, above), below) in row.iter_mut().zip(open.row(y - dy)).zip(open.row(y + dy)) {
                *word &= above & below;
            }
            for _ in disc.get(dy as usize + 1).copied().unwrap_or(0)..disc[dy as usize] {
                narrow(row);
            }
        }
    });
    clear
}

/// Clears the first and last bit of every run.
fn narrow(row: &mut [u64]) {
    let mut before = 0;
    for index in 0..row.len() {
        let (word, after) = (row[index], row.get(index + 1).copied().unwrap_or(0));
        row[index] = word & (word << 1 | before >> 63) & (word >> 1 | after << 63);
        before = word;
    }
}

/// The cell of `clear` that is the fewest steps from `from`, within `reach` steps over `open`.
fn nearest(open: &Grid, clear: &Grid, from: Point, reach: u32) -> Option<Point> {
    let mut seen = FxHashSet::from_iter([from]);
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((cell, steps)) = queue.pop_front() {
        if clear.get(cell) {
            return Some(cell);
        }
        let neighbours = Direction::ALL.into_iter().map(|direction| cell.step(direction));
        let unseen = neighbours.filter(|&next| steps < reach && open.get(next) && seen.insert(next));
        queue.extend(unseen.map(|next| (next, steps + 1)));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    #[test]
    fn a_cell_stays_exactly_if_no_wall_is_within_the_radius() {
        let mut random = fastrand::Rng::with_seed(2);
        let open = Grid::from_fn(Size::new(150, 40), |_| random.u32(..150) > 0);
        for radius in [0.6, 1.0, 1.5, 1.6, 2.0, 3.7, 6.0] {
            let expected = Grid::from_fn(open.size(), |cell| {
                (-7..=7).flat_map(|dy| (-7..=7).map(move |dx| (dx, dy))).all(|(dx, dy): (i32, i32)| {
                    let gap = |offset: i32| (f64::from(offset.abs()) - 0.5).max(0.0);
                    gap(dx).hypot(gap(dy)) >= radius
                        || open
                            .get(Point::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy)))
                })
            });
            assert_eq!(erode(&open, &disc(radius)), expected, "radius {radius}");
        }
    }
}
