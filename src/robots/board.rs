//! A checked position, and the rules written plainly. Every answer is replayed here.

use std::fmt;

use serde::Serialize;

use super::{Colour, GoalRobot, Setup};
use crate::{Direction, Point, Result, Size};

/// The most cells along a side. A cell then fits a byte.
pub(super) const MAX_SIDE: u32 = 16;
/// The walls of a cell that no robot may stand on.
pub(super) const BLOCKED: u8 = 15;
/// The size of the boxed game's board, and the cells that its centrepiece covers.
pub(super) const BOXED: Size = Size::new(MAX_SIDE, MAX_SIDE);
pub(super) const CENTRE: [Point; 4] =
    [Point::new(7, 7), Point::new(8, 7), Point::new(7, 8), Point::new(8, 8)];

/// The bit of a cell's walls that stands for one of its sides.
pub(super) const fn wall_bit(side: Direction) -> u8 {
    match side {
        Direction::North => 1,
        Direction::East => 2,
        Direction::South => 4,
        Direction::West => 8,
    }
}

/// What the numbers of a board's cells say.
#[derive(Clone, Copy)]
pub(super) struct Walls<'a> {
    pub size: Size,
    pub sides: &'a [u8],
}

impl Walls<'_> {
    pub fn has_wall(self, cell: Point, side: Direction) -> bool {
        self.of(cell) & wall_bit(side) != 0 || self.of(cell.step(side)) & wall_bit(side.opposite()) != 0
    }

    pub fn is_blocked(self, cell: Point) -> bool {
        self.of(cell) == BLOCKED
    }

    fn of(self, cell: Point) -> u8 {
        if self.size.contains(cell) { self.sides[self.size.index(cell)] } else { BLOCKED }
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Point> + use<> {
        let Size { width, height } = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
    }
}

/// Walls, one to five robots and a goal. It displays as the drawing that [`parse`](Self::parse) reads,
/// and serializes as the JSON. To change it, turn it into a [`Setup`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Board {
    #[serde(flatten)]
    pub(super) size: Size,
    pub(super) walls: Vec<u8>,
    pub(super) robots: Vec<Point>,
    pub(super) colours: Vec<Colour>,
    pub(super) goal: Point,
    pub(super) goal_robot: GoalRobot,
    pub(super) must_turn: bool,
}

/// One robot's slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Move {
    /// Its place in [`Board::robots`].
    pub robot: usize,
    /// Its colour.
    pub colour: Colour,
    /// The way it slides.
    pub direction: Direction,
    /// Where it stood.
    pub from: Point,
    /// Where it stops.
    pub to: Point,
}

impl Board {
    /// A board of up to 16×16 cells. The robots get [`Colour::ALL`] in order, and the first must reach `goal`.
    ///
    /// `walls` is row-major, one number a cell: north 1, east 2, south 4, west 8, and 15 for a blocked
    /// cell. A wall stands if either of its cells lists it, and all round the edge.
    pub fn new(size: Size, walls: Vec<u8>, robots: Vec<Point>, goal: Point) -> Result<Self> {
        Self::furnished(Setup::new(size, walls)?, robots, goal)
    }

    fn furnished(mut setup: Setup, robots: Vec<Point>, goal: Point) -> Result<Self> {
        setup.set_robots(robots)?;
        setup.goal = Some(goal);
        setup.board()
    }

    /// Columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Where the robots start.
    pub fn robots(&self) -> &[Point] {
        &self.robots
    }

    /// The colour of each of the [`robots`](Self::robots).
    pub fn colours(&self) -> &[Colour] {
        &self.colours
    }

    /// Where a robot must stop.
    pub fn goal(&self) -> Point {
        self.goal
    }

    /// Which robot must stop on the goal.
    pub fn goal_robot(&self) -> GoalRobot {
        self.goal_robot
    }

    /// Whether that robot must turn through a right angle at least once.
    pub fn must_turn(&self) -> bool {
        self.must_turn
    }

    /// The robots that may reach the goal.
    pub(super) fn finishers(&self) -> impl Iterator<Item = usize> {
        let may_finish = |colour| [GoalRobot::Any, GoalRobot::Only(colour)].contains(&self.goal_robot);
        (0..self.robots.len()).filter(move |&robot| may_finish(self.colours[robot]))
    }

    /// The same walls and rules with other robots and another goal.
    pub fn with_pieces(&self, robots: Vec<Point>, goal: Point) -> Result<Self> {
        Self::furnished(self.clone().into(), robots, goal)
    }

    /// Whether a robot cannot leave `cell` by that side. Cells off the board have walls all round.
    pub fn has_wall(&self, cell: Point, side: Direction) -> bool {
        self.layout().has_wall(cell, side)
    }

    /// Whether no robot may stand on `cell`.
    pub fn is_blocked(&self, cell: Point) -> bool {
        self.layout().is_blocked(cell)
    }

    pub(super) fn layout(&self) -> Walls<'_> {
        Walls { size: self.size, sides: &self.walls }
    }

    /// The legal moves when the robots stand on `robots`.
    pub(super) fn moves(&self, robots: &[Point]) -> impl Iterator<Item = Move> {
        let slide = move |robot: usize, direction| {
            let (from, mut to) = (robots[robot], robots[robot]);
            while !self.has_wall(to, direction) && !robots.contains(&to.step(direction)) {
                to = to.step(direction);
            }
            Move { robot, colour: self.colours[robot], direction, from, to }
        };
        let slides = (0..robots.len()).flat_map(move |robot| Direction::ALL.map(|way| slide(robot, way)));
        slides.filter(|slide| slide.from != slide.to)
    }

    /// Whether every move is legal, and the goal's robot ends on it, having turned if it must.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        let mut robots = self.robots.clone();
        for step in moves {
            if !self.moves(&robots).any(|legal| legal == *step) {
                return false;
            }
            robots[step.robot] = step.to;
        }
        self.is_won(&robots, moves)
    }

    /// Whether the game is over once legal `moves` have brought the robots to `robots`.
    pub(super) fn is_won(&self, robots: &[Point], moves: &[Move]) -> bool {
        let has_turned = |robot| {
            [true, false]
                .iter()
                .all(|&level| moves.iter().any(|step| step.robot == robot && step.is_level() == level))
        };
        self.finishers().any(|robot| robots[robot] == self.goal && (!self.must_turn || has_turned(robot)))
    }
}

impl Move {
    pub(super) fn is_level(self) -> bool {
        self.from.y == self.to.y
    }
}

impl fmt::Display for Move {
    /// As in `B (blue) slides north from 3,9 to 3,0`.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (letter, colour) = (self.colour.letter(), self.colour);
        let direction = format!("{:?}", self.direction).to_lowercase();
        write!(formatter, "{letter} ({colour}) slides {direction} from {} to {}", self.from, self.to)
    }
}
