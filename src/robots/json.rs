//! A board in JSON.

use serde::Deserialize;

use super::{
    Colour, GoalRobot, Setup,
    setup::{Piece, check_count},
};
use crate::{Error, Point, Result, Size};

/// Walls and cells are read wide, so that one out of range is reported by its place and not by its line.
#[derive(Deserialize)]
struct Fields {
    width: Whole<u32>,
    height: Whole<u32>,
    walls: Vec<Whole<i64>>,
    robots: Vec<[Whole<i64>; 2]>,
    #[serde(alias = "colors")]
    colours: Option<Vec<Colour>>,
    goal: Option<[Whole<i64>; 2]>,
    goal_robot: Option<GoalRobot>,
    must_turn: Option<bool>,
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

pub(super) fn parse(text: &str) -> Result<Setup> {
    let Fields { width, height, walls, robots, colours, goal, goal_robot, must_turn } = serde_json::from_str(text).map_err(|cause| {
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
    let mut setup = Setup::new(size, walls)?;
    check_count(robots.len())?;
    let colours = colours.unwrap_or_else(|| Colour::ALL[..robots.len()].into());
    if colours.len() != robots.len() {
        let (colours, robots) = (colours.len(), robots.len());
        return Err(Error::Malformed(format!(
            "\"colours\" has {colours} names for {robots} robots; give one each"
        )));
    }
    for (&colour, cell) in colours.iter().zip(robots) {
        setup.robots.push((colour, place(Piece::Robot(colour), cell)?));
    }
    setup.goal = goal.map(|cell| place(Piece::Goal, cell)).transpose()?;
    setup.goal_robot = goal_robot.or(Some(GoalRobot::Only(colours[0])));
    setup.must_turn = must_turn.unwrap_or_default();
    Ok(setup)
}
