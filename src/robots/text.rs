//! A board as a drawing that a person can type.
//!
//! The corners of the top edge fix the columns, so cells may be of any width. Below it, lines of cells
//! and lines of walls take turns.

use std::fmt;

use super::{
    Board, Colour, GoalRobot, Setup,
    board::{BLOCKED, wall_bit},
    setup::{Piece, check_size},
};
use crate::{Direction, Error, Point, Result, Size};

const CORNERS: &str = "+┌┐└┘├┤┬┴┼";
const LEVEL_WALLS: &str = "-=_─–—";
const UPRIGHT_WALLS: &str = "|│";
/// The notes beside a drawing that say what it cannot show.
const GOAL_ROBOT: &str = "* is for robot:";
const MUST_TURN: &str = "* needs a turn";

pub(super) fn is_a_drawing(text: &str) -> bool {
    lines_of(text).any(|line| line.starts_with(CORNERS))
}

fn lines_of(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(text.lines()).map(|(number, text)| Line { number, text })
}

pub(super) fn parse(text: &str) -> Result<Setup> {
    let lines = drawn_lines(text)?;
    let corners: Vec<usize> =
        lines[0].marks().filter(|mark| mark.is(CORNERS)).map(|mark| mark.column).collect();
    if corners.len() < 2 || corners.windows(2).any(|pair| pair[1] - pair[0] < 2) {
        return Err(lines[0].fault("the top edge needs a + at every corner, as in +---+---+"));
    }
    let size = Size::new(corners.len() as u32 - 1, lines.len() as u32 / 2);
    check_size(size)?;
    let mut drawing = Drawing { size, corners, walls: vec![0; size.area() as usize], pieces: Vec::new() };
    for (half_row, line) in (0..).zip(&lines) {
        line.marks().try_for_each(|mark| drawing.read(mark, half_row))?;
    }
    let mut setup = drawing.finish()?;
    for line in lines_of(text) {
        let note = line.text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        if let Some(robot) = note.strip_prefix(GOAL_ROBOT) {
            setup.goal_robot =
                Some(robot.trim().parse().map_err(|error: Error| line.fault(&error.to_string()))?);
        }
        setup.must_turn |= note == MUST_TURN;
    }
    Ok(setup)
}

/// The lines from the top edge to the bottom edge. Others are a title or notes.
fn drawn_lines(text: &str) -> Result<Vec<Line<'_>>> {
    let lines: Vec<Line> = lines_of(text).collect();
    let is_edge = |line: &Line| line.starts_with(CORNERS);
    let [top, bottom] =
        [lines.iter().position(is_edge), lines.iter().rposition(is_edge)].map(Option::unwrap_or_default);
    if let Some(stray) =
        lines[..top].iter().chain(&lines[bottom..]).find(|line| line.starts_with(UPRIGHT_WALLS))
    {
        return Err(stray.fault("this row is outside the board; draw its top and bottom edges as +---+---+"));
    }
    let drawn = &lines[top..=bottom];
    match drawn.iter().skip(1).step_by(2).find(|line| is_edge(line)) {
        Some(line) => {
            Err(line.fault("a row of cells belongs here; cells and walls take turns, line by line"))
        }
        None => Ok(drawn.to_vec()),
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn starts_with(&self, symbols: &str) -> bool {
        self.text.trim_start().starts_with(|symbol| symbols.contains(symbol))
    }

    /// Everything but spaces and the dots that may stand for them. Tabs stop every eight columns.
    fn marks(&self) -> impl Iterator<Item = Mark> {
        let placed = self.text.chars().scan(0_usize, |next, symbol| {
            let column = *next;
            *next = if symbol == '\t' { (column + 1).next_multiple_of(8) } else { column + 1 };
            Some(Mark { symbol, line: self.number, column })
        });
        placed.filter(|mark| !mark.symbol.is_whitespace() && mark.symbol != '.')
    }

    fn fault(&self, what: &str) -> Error {
        Error::Malformed(format!("line {}: {what}", self.number))
    }
}

#[derive(Clone, Copy)]
struct Mark {
    symbol: char,
    line: usize,
    column: usize,
}

impl Mark {
    fn is(self, symbols: &str) -> bool {
        symbols.contains(self.symbol)
    }

    fn piece(self) -> Option<Piece> {
        let named = |names: &str| names.find(self.symbol.to_ascii_uppercase());
        let robot = named("ABCDE").or(named("12345")).map(|robot| Piece::Robot(Colour::ALL[robot]));
        robot.or(self.is("*").then_some(Piece::Goal))
    }

    fn fault(self, what: impl fmt::Display) -> Error {
        Error::Malformed(format!("line {}, column {}: {:?} {what}", self.line, self.column + 1, self.symbol))
    }
}

/// What has been read so far.
struct Drawing {
    size: Size,
    /// Their columns in the text.
    corners: Vec<usize>,
    walls: Vec<u8>,
    pieces: Vec<(Piece, Point)>,
}

impl Drawing {
    /// Even half rows are the lines of walls.
    fn read(&mut self, mark: Mark, half_row: u32) -> Result<()> {
        let (x, under_corner) = match self.corners.binary_search(&mark.column) {
            Ok(corner) => (corner, true),
            Err(next) if (1..self.corners.len()).contains(&next) => (next - 1, false),
            Err(_) => return Err(mark.fault("is outside the board; line it up with the top edge")),
        };
        let cell = Point::new(x as u32, half_row / 2);
        match (half_row.is_multiple_of(2), under_corner) {
            (true, true) if mark.is(CORNERS) || mark.is(LEVEL_WALLS) || mark.is(UPRIGHT_WALLS) => {}
            (true, false) if mark.is(LEVEL_WALLS) => self.add_wall(cell, Direction::North),
            (false, true) if mark.is(UPRIGHT_WALLS) => self.add_wall(cell, Direction::West),
            (false, false) if mark.is("#") => self.walls[self.size.index(cell)] = BLOCKED,
            _ if mark.is(CORNERS) || mark.is(UPRIGHT_WALLS) => {
                return Err(mark.fault("is out of place; put it under a + of the top edge"));
            }
            (true, _) => return Err(mark.fault("is on a line of walls, which holds only +, - and spaces")),
            (false, true) => return Err(mark.fault("is between two cells, where only | or a space may be")),
            (false, false) => self.add_piece(mark, cell)?,
        }
        Ok(())
    }

    /// Only north and west sides are listed, so a cell with walls all round does not read as blocked.
    fn add_wall(&mut self, cell: Point, side: Direction) {
        if self.size.contains(cell) {
            self.walls[self.size.index(cell)] |= wall_bit(side);
        }
    }

    fn add_piece(&mut self, mark: Mark, cell: Point) -> Result<()> {
        let unknown =
            "means nothing in a cell; use A to E or 1 to 5 for robots, * for the goal, # to block it";
        let piece = mark.piece().ok_or_else(|| mark.fault(unknown))?;
        if let Some(other) = self.find(piece) {
            return Err(mark.fault(format_args!("puts {piece} on cell {cell}, but it is on {other} already")));
        }
        self.pieces.push((piece, cell));
        Ok(())
    }

    fn find(&self, piece: Piece) -> Option<Point> {
        self.pieces.iter().find(|(placed, _)| *placed == piece).map(|&(_, cell)| cell)
    }

    fn finish(self) -> Result<Setup> {
        let robot = |colour| Some((colour, self.find(Piece::Robot(colour))?));
        let (robots, goal) = (Colour::ALL.into_iter().filter_map(robot).collect(), self.find(Piece::Goal));
        Ok(Setup {
            robots,
            goal,
            goal_robot: Some(GoalRobot::Only(Colour::Red)),
            ..Setup::new(self.size, self.walls)?
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Size { width, height } = self.size();
        for y in 0..=height {
            for x in 0..width {
                let wall = self.has_wall(Point::new(x, y), Direction::North);
                formatter.write_str(if wall { "+---" } else { "+   " })?;
            }
            formatter.write_str("+")?;
            if y < height {
                writeln!(formatter)?;
                for cell in (0..width).map(|x| Point::new(x, y)) {
                    let wall = if self.has_wall(cell, Direction::West) { '|' } else { ' ' };
                    write!(formatter, "{wall}{:^3}", self.marks_on(cell))?;
                }
                writeln!(formatter, "|")?;
            }
        }
        if self.goal_robot() != GoalRobot::Only(Colour::Red) {
            write!(formatter, "\n{GOAL_ROBOT} {}", self.goal_robot())?;
        }
        if self.must_turn() {
            write!(formatter, "\n{MUST_TURN}")?;
        }
        Ok(())
    }
}

impl Board {
    fn marks_on(&self, cell: Point) -> String {
        if self.is_blocked(cell) {
            return "###".to_owned();
        }
        let robot =
            self.robots().iter().position(|&robot| robot == cell).map(|robot| self.colours()[robot].letter());
        robot.into_iter().chain((cell == self.goal()).then_some('*')).collect()
    }
}
