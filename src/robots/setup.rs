//! A board as far as a file gives it, and the checks that make a [`Board`] of it.

use std::fmt;

use super::{
    Board, Colour, GoalRobot,
    board::{BLOCKED, MAX_SIDE},
};
use crate::{Error, Point, Result, Size};

/// Walls, and whatever else is known so far. One setup serves many rounds: change its goal or its robots,
/// and take each round's [`board`](Self::board).
///
/// ```
/// use mazeflood::{Point, robots::{Colour, GoalRobot, Setup}};
///
/// let mut setup = Setup::parse(b"NW 4,1 9,2\n red 0,0 green 4,9")?;
/// setup.goal = Some(Point::new(4, 1));
/// setup.goal_robot = Some(GoalRobot::Only(Colour::Green));
/// assert_eq!(setup.board()?.colours(), [Colour::Red, Colour::Green]);
/// # Ok::<(), mazeflood::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub(super) size: Size,
    pub(super) walls: Vec<u8>,
    /// The robots, in the order that [`Move::robot`](super::Move::robot) counts them.
    pub robots: Vec<(Colour, Point)>,
    /// Where a robot must stop.
    pub goal: Option<Point>,
    /// Which robot must. A lone robot need not be named.
    pub goal_robot: Option<GoalRobot>,
    /// Whether that robot must turn through a right angle at least once.
    pub must_turn: bool,
}

impl Setup {
    /// Bare walls, given as for [`Board::new`].
    pub fn new(size: Size, walls: Vec<u8>) -> Result<Self> {
        check_size(size)?;
        check_walls(size, &walls)?;
        Ok(Self { size, walls, robots: Vec::new(), goal: None, goal_robot: None, must_turn: false })
    }

    /// Puts a robot on `cell`, whether it was on the board or not.
    pub fn place(&mut self, colour: Colour, cell: Point) {
        match self.robots.iter_mut().find(|(placed, _)| *placed == colour) {
            Some(robot) => robot.1 = cell,
            None => self.robots.push((colour, cell)),
        }
    }

    /// The position, if nothing is missing and everything has a place.
    pub fn board(&self) -> Result<Board> {
        self.check_robots()?;
        let goal = self.goal.ok_or_else(|| Error::Malformed("the board has no goal".to_owned()))?;
        self.check_cell(Piece::Goal, goal)?;
        let (colours, robots): (Vec<Colour>, _) = self.robots.iter().copied().unzip();
        let goal_robot = match (self.goal_robot, &colours[..]) {
            (Some(GoalRobot::Only(colour)), _) if !colours.contains(&colour) => {
                let piece = Piece::Robot(colour);
                return Err(Error::Malformed(format!("the goal is for {piece}, which is not on the board")));
            }
            (Some(robot), _) => robot,
            (None, &[lone]) => GoalRobot::Only(lone),
            (None, _) => return Err(Error::Malformed("the board does not say whose the goal is".to_owned())),
        };
        let (size, walls, must_turn) = (self.size, self.walls.clone(), self.must_turn);
        Ok(Board { size, walls, robots, colours, goal, goal_robot, must_turn })
    }

    /// Replaces the robots. They take the present ones' colours in order, and then the spare ones.
    pub(super) fn set_robots(&mut self, cells: Vec<Point>) -> Result<()> {
        check_count(cells.len())?;
        let present: Vec<Colour> = self.robots.iter().map(|&(colour, _)| colour).collect();
        let spare = Colour::ALL.iter().filter(|colour| !present.contains(colour));
        self.robots = present.iter().chain(spare).copied().zip(cells).collect();
        self.goal_robot.get_or_insert(GoalRobot::Only(self.robots[0].0));
        Ok(())
    }

    fn check_robots(&self) -> Result<()> {
        check_count(self.robots.len())?;
        for (index, &(colour, cell)) in self.robots.iter().enumerate() {
            let piece = Piece::Robot(colour);
            self.check_cell(piece, cell)?;
            for &(other, taken) in &self.robots[..index] {
                if other == colour {
                    return Err(Error::Malformed(format!("{piece} is on both {taken} and {cell}; keep one")));
                }
                if taken == cell {
                    return Err(Error::Malformed(format!(
                        "{} and {piece} are both on cell {cell}; give each a cell of its own",
                        Piece::Robot(other)
                    )));
                }
            }
        }
        Ok(())
    }

    pub(super) fn check_cell(&self, piece: Piece, cell: Point) -> Result<()> {
        if !self.size.contains(cell) {
            return Err(piece.off_the_board(cell, self.size));
        }
        if self.walls[self.size.index(cell)] == BLOCKED {
            return Err(Error::Malformed(format!(
                "{piece} is on the blocked cell {cell}; move it to an open one"
            )));
        }
        Ok(())
    }
}

impl From<Board> for Setup {
    fn from(Board { size, walls, robots, colours, goal, goal_robot, must_turn }: Board) -> Self {
        let robots = colours.into_iter().zip(robots).collect();
        Self { size, walls, robots, goal: Some(goal), goal_robot: Some(goal_robot), must_turn }
    }
}

pub(super) fn check_size(size: Size) -> Result<()> {
    if size.width.max(size.height) > MAX_SIDE || size.area() == 0 {
        return Err(Error::limit(format!(
            "the board is {size}; a side must have from 1 to {MAX_SIDE} cells"
        )));
    }
    Ok(())
}

pub(super) fn check_count(robots: usize) -> Result<()> {
    if !(1..=Colour::ALL.len()).contains(&robots) {
        return Err(Error::limit(format!("the board has {robots} robots; give one to five")));
    }
    Ok(())
}

fn check_walls(size: Size, walls: &[u8]) -> Result<()> {
    let cell = |index: usize| Point::new(index as u32 % size.width, index as u32 / size.width);
    let (listed, needed) = (walls.len(), size.area() as usize);
    if listed != needed {
        let place = if listed < needed {
            format!("it ends before cell {}", cell(listed))
        } else {
            format!("it goes on after the last cell, {}", cell(needed - 1))
        };
        return Err(Error::Malformed(format!(
            "\"walls\" has {listed} numbers, but a {size} board needs {needed}, one a cell: {place}"
        )));
    }
    match walls.iter().position(|&walls| walls > BLOCKED) {
        Some(index) => Err(Error::Malformed(format!(
            "the walls of cell {} (index {index}) must be from 0 to 15: add north 1, east 2, south 4, west 8",
            cell(index)
        ))),
        None => Ok(()),
    }
}

/// Something on the board, as messages name it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Piece {
    Robot(Colour),
    Goal,
    Wall,
}

impl Piece {
    pub fn off_the_board(self, cell: impl fmt::Display, size: Size) -> Error {
        Error::Malformed(format!(
            "{self} at {cell} is off the {size} board; give x from 0 to {} and y from 0 to {}",
            size.width - 1,
            size.height - 1
        ))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Robot(colour) => write!(formatter, "robot {} ({colour})", colour.letter()),
            Self::Goal => formatter.write_str("the goal"),
            Self::Wall => formatter.write_str("the wall"),
        }
    }
}
