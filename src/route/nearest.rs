//! Where to go when there is no route.

use super::reach::region;
use crate::{Grid, Moves, Point, shape::runs};

/// Of the cells that `start` can reach, all those that are nearest to one of `goals` as the crow flies.
pub(crate) fn nearest_reachable(open: &Grid, moves: Moves, start: Point, goals: &[Point]) -> Vec<Point> {
    let (region, height) = (region(open, moves, start), open.size().height);
    let (mut nearest, mut least) = (Vec::new(), u64::MAX);
    for &goal in goals {
        for rows_away in 0..height {
            if u64::from(rows_away).pow(2) > least {
                break;
            }
            for y in [goal.y.wrapping_sub(rows_away), goal.y + rows_away].into_iter().filter(|&y| y < height)
            {
                for cell in runs(region.row(y)).map(|run| Point::new(goal.x.clamp(run.start, run.end - 1), y))
                {
                    let distance = cell.squared_distance(goal);
                    if distance < least {
                        least = distance;
                        nearest.clear();
                    }
                    nearest.extend((distance == least).then_some(cell));
                }
            }
        }
    }
    nearest.dedup();
    nearest
}
