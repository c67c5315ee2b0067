//! A board in JSON.

use serde::Deserialize;

use super::{Board, board::Piece};
use crate::{Error, Point, Result, Size};

/// Numbers are read wide, so that one out of range is reported by its cell and not by its line.
#[derive(Deserialize)]
struct Fields {
    width: u32,
    height: u32,
    walls: Vec<i64>,
    robots: Vec<[i64; 2]>,
    goal: [i64; 2],
}

pub(super) fn parse(text: &str) -> Result<Board> {
    let Fields { width, height, walls, robots, goal } = serde_json::from_str(text).map_err(|cause| {
        Error::Malformed(format!(
            "{cause}; a board has \"width\", \"height\", \"walls\", \"robots\": [[x, y], ...] and \"goal\": [x, y]"
        ))
    })?;
    let size = Size::new(width, height);
    let place = |piece: Piece, [x, y]: [i64; 2]| match (x.try_into(), y.try_into()) {
        (Ok(x), Ok(y)) => Ok(Point::new(x, y)),
        _ => Err(piece.off_the_board(format_args!("{x},{y}"), size)),
    };
    let walls = walls.into_iter().map(|number| number.try_into().unwrap_or(u8::MAX)).collect();
    let robots = robots.into_iter().enumerate().map(|(robot, cell)| place(Piece::Robot(robot), cell));
    Board::new(size, walls, robots.collect::<Result<_>>()?, place(Piece::Goal, goal)?)
}
