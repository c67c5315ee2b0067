//! Micromouse `.num` files: a line `x y north east south west` for each square.

use super::{Line, lines};
use crate::{
    Error, Result,
    input::{
        GridMap,
        contest::{self, EAST, NORTH, SOUTH, WEST},
    },
};

/// Six columns of two numbers can only begin in four ways, so a fifth tells this format from those.
const TELLING_LINES: usize = 5;

/// A square's column and row, and its walls.
fn square(line: Line) -> Option<([u32; 2], u8)> {
    let numbers = line.text.split_whitespace().take(7).map(|field| field.parse().ok());
    let [x, y, flags @ ..]: [u32; 6] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let sides = flags.into_iter().zip([NORTH, EAST, SOUTH, WEST]);
    Some(([x, y], sides.map(|(flag, side)| (flag <= 1).then(|| flag as u8 * side)).sum::<Option<u8>>()?))
}

pub(super) fn is_maze(head: &str) -> bool {
    let first = lines(head).filter(|line| !line.is_blank()).take(TELLING_LINES);
    let mut places: Vec<_> = first.map_while(square).map(|(place, _)| place).collect();
    places.sort_unstable();
    places.dedup();
    places.len() == TELLING_LINES
}

pub(super) fn parse(text: &str) -> Result<GridMap> {
    let advice = "a square is x and y, then 0 or 1 for its walls to the north, east, south and west";
    let listed = lines(text).filter(|line| !line.is_blank());
    let mut squares =
        listed.map(|line| square(line).ok_or_else(|| line.fault(advice))).collect::<Result<Vec<_>>>()?;
    squares.sort_unstable();
    if let Some([([x, y], _), _]) = squares.array_windows().find(|[one, next]| one.0 == next.0) {
        return Err(Error::Malformed(format!("square {x},{y} is listed twice; keep one")));
    }
    let side = |axis: usize| squares.iter().map(|(place, _)| u64::from(place[axis]) + 1).max().unwrap_or(1);
    let (columns, rows) = (side(0), side(1));
    if columns.checked_mul(rows) != Some(squares.len() as u64) {
        return Err(Error::Malformed(format!(
            "the maze lists {} of its {columns}×{rows} squares; list every one, from 0,0",
            squares.len()
        )));
    }
    contest::of_squares(&Vec::from_iter(squares.iter().map(|&(_, walls)| walls)), rows as usize)
}
