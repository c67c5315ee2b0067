//! A board in JSON.

use serde::Deserialize;

use super::{Board, board::Piece};
use crate::{Error, Point, Result, Size};

/// Walls and cells are read wide, so that one out of range is reported by its place and not by its line.
#[derive(Deserialize)]
struct Fields {
    width: Whole<u32>,
    height: Whole<u32>,
    walls: Vec<Whole<i64>>,
    robots: Vec<[Whole<i64>; 2]>,
    goal: [Whole<i64>; 2],
}

/// A whole number, which array libraries may write as `4.0`.
#[derive(Deserialize)]
#[serde(try_from = "f64", bound = "")]
struct Whole<T: TryFrom<i64>>(T);

impl<T: TryFrom<i64>> TryFrom<f64> for Whole<T> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
        whole.map(Self).ok_or_else(|| format!("{number} is not a whole number in range"))
    }
}

pub(super) fn parse(text: &str) -> Result<Board> {
    let Fields { width, height, walls, robots, goal } = serde_json::from_str(text).map_err(|cause| {
        Error::Malformed(format!(
            "{cause}; a board has \"width\", \"height\", \"walls\", \"robots\": [[x, y], ...] and \"goal\": [x, y]"
        ))
    })?;
    let size = Size::new(width.0, height.0);
    let place = |piece: Piece, [Whole(x), Whole(y)]: [Whole<i64>; 2]| match (x.try_into(), y.try_into()) {
        (Ok(x), Ok(y)) => Ok(Point::new(x, y)),
        _ => Err(piece.off_the_board(format_args!("{x},{y}"), size)),
    };
    let walls = walls.into_iter().map(|Whole(number)| number.try_into().unwrap_or(u8::MAX)).collect();
    let robots = robots.into_iter().enumerate().map(|(robot, cell)| place(Piece::Robot(robot), cell));
    Board::new(size, walls, robots.collect::<Result<_>>()?, place(Piece::Goal, goal)?)
}
