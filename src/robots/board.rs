//! A checked position, and the rules written plainly. Every answer is replayed here.

use std::fmt;

use serde::Serialize;

use crate::{Direction, Error, Point, Result, Size};

/// The most cells along a side. A cell then fits a byte.
pub(super) const MAX_SIDE: u32 = 16;
/// The walls of a cell that no robot may stand on.
pub(super) const BLOCKED: u8 = 15;
/// The robots' letters and colours, the first robot first.
pub(super) const NAMES: [(char, &str); 4] = [('A', "red"), ('B', "blue"), ('C', "green"), ('D', "yellow")];

/// The bit of a cell's walls that stands for one of its sides.
pub(super) const fn wall_bit(side: Direction) -> u8 {
    match side {
        Direction::North => 1,
        Direction::East => 2,
        Direction::South => 4,
        Direction::West => 8,
    }
}

/// Walls, one to four robots and a goal. It displays as the drawing that [`parse`](Self::parse) reads,
/// and serializes as the JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Board {
    #[serde(flatten)]
    size: Size,
    walls: Vec<u8>,
    robots: Vec<Point>,
    goal: Point,
}

/// One robot's slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Move {
    /// Its place in [`Board::robots`].
    pub robot: usize,
    /// The way it slides.
    pub direction: Direction,
    /// Where it stood.
    pub from: Point,
    /// Where it stops.
    pub to: Point,
}

impl Board {
    /// A board of up to 16×16 cells. The first robot must reach `goal`.
    ///
    /// `walls` is row-major, one number a cell: north 1, east 2, south 4, west 8, and 15 for a blocked
    /// cell. A wall stands if either of its cells lists it, and all round the edge.
    pub fn new(size: Size, walls: Vec<u8>, robots: Vec<Point>, goal: Point) -> Result<Self> {
        Self::check_size(size)?;
        let board = Self { size, walls, robots, goal };
        board.check_walls()?;
        board.check_pieces()?;
        Ok(board)
    }

    pub(super) fn check_size(size: Size) -> Result<()> {
        if size.width.max(size.height) > MAX_SIDE || size.area() == 0 {
            return Err(Error::limit(format!(
                "the board is {size}; a side must have from 1 to {MAX_SIDE} cells"
            )));
        }
        Ok(())
    }

    fn check_walls(&self) -> Result<()> {
        let (size, listed) = (self.size, self.walls.len());
        let cell = |index: usize| Point::new(index as u32 % size.width, index as u32 / size.width);
        let needed = size.area() as usize;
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
        match self.walls.iter().position(|&walls| walls > BLOCKED) {
            Some(index) => Err(Error::Malformed(format!(
                "the walls of cell {} (index {index}) must be from 0 to 15: add north 1, east 2, south 4, west 8",
                cell(index)
            ))),
            None => Ok(()),
        }
    }

    fn check_pieces(&self) -> Result<()> {
        if !(1..=NAMES.len()).contains(&self.robots.len()) {
            return Err(Error::limit(format!(
                "the board has {} robots; give one to four",
                self.robots.len()
            )));
        }
        for (robot, &cell) in self.robots.iter().enumerate() {
            self.check_cell(Piece::Robot(robot), cell)?;
            if let Some(other) = self.robots[..robot].iter().position(|&other| other == cell) {
                let (first, second) = (Piece::Robot(other), Piece::Robot(robot));
                return Err(Error::Malformed(format!(
                    "{first} and {second} are both on cell {cell}; give each a cell of its own"
                )));
            }
        }
        self.check_cell(Piece::Goal, self.goal)
    }

    fn check_cell(&self, piece: Piece, cell: Point) -> Result<()> {
        if !self.size.contains(cell) {
            return Err(piece.off_the_board(cell, self.size));
        }
        if self.is_blocked(cell) {
            return Err(Error::Malformed(format!(
                "{piece} is on the blocked cell {cell}; move it to an open one"
            )));
        }
        Ok(())
    }

    /// Columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Where the robots start. The first must reach the goal; the others help.
    pub fn robots(&self) -> &[Point] {
        &self.robots
    }

    /// Where the first robot must stop.
    pub fn goal(&self) -> Point {
        self.goal
    }

    /// The same walls with other robots and another goal.
    pub fn with_pieces(&self, robots: Vec<Point>, goal: Point) -> Result<Self> {
        Self::new(self.size, self.walls.clone(), robots, goal)
    }

    /// Whether a robot cannot leave `cell` by that side. Cells off the board have walls all round.
    pub fn has_wall(&self, cell: Point, side: Direction) -> bool {
        self.walls_of(cell) & wall_bit(side) != 0
            || self.walls_of(cell.step(side)) & wall_bit(side.opposite()) != 0
    }

    /// Whether no robot may stand on `cell`.
    pub fn is_blocked(&self, cell: Point) -> bool {
        self.walls_of(cell) == BLOCKED
    }

    fn walls_of(&self, cell: Point) -> u8 {
        if self.size.contains(cell) { self.walls[self.size.index(cell)] } else { BLOCKED }
    }

    /// Every cell, row by row.
    pub(super) fn cells(&self) -> impl Iterator<Item = Point> + use<> {
        let Size { width, height } = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
    }

    /// The legal moves when the robots stand on `robots`.
    pub(super) fn moves(&self, robots: &[Point]) -> impl Iterator<Item = Move> {
        let slide = move |robot: usize, direction| {
            let (from, mut to) = (robots[robot], robots[robot]);
            while !self.has_wall(to, direction) && !robots.contains(&to.step(direction)) {
                to = to.step(direction);
            }
            Move { robot, direction, from, to }
        };
        let slides = (0..robots.len()).flat_map(move |robot| Direction::ALL.map(|way| slide(robot, way)));
        slides.filter(|slide| slide.from != slide.to)
    }

    /// Whether every move is legal, and the first robot ends on the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        let mut robots = self.robots.clone();
        for step in moves {
            if !self.moves(&robots).any(|legal| legal == *step) {
                return false;
            }
            robots[step.robot] = step.to;
        }
        robots[0] == self.goal
    }
}

impl fmt::Display for Move {
    /// As in `B (blue) slides north from 3,9 to 3,0`.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (letter, colour) = NAMES.get(self.robot).unwrap_or(&('?', "unknown"));
        let direction = format!("{:?}", self.direction).to_lowercase();
        write!(formatter, "{letter} ({colour}) slides {direction} from {} to {}", self.from, self.to)
    }
}

/// Something on the board, as messages name it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Piece {
    Robot(usize),
    Goal,
}

impl Piece {
    pub fn off_the_board(self, cell: impl fmt::Display, size: Size) -> Error {
        Error::Malformed(format!(
            "{self} at {cell} is off the {size} board; give x from 0 to {} and y from 0 to {}",
            size.width.saturating_sub(1),
            size.height.saturating_sub(1)
        ))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Robot(robot) => match NAMES.get(robot) {
                Some((letter, _)) => write!(formatter, "robot {robot} ({letter})"),
                None => write!(formatter, "robot {robot}"),
            },
            Self::Goal => formatter.write_str("the goal"),
        }
    }
}
