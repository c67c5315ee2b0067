//! A board as a list of its walls and robots, short enough to type at the table.
//!
//! A line holds one or more items, each a word and then its cells: `NW 4,1 9,2` or `red 0,3 blue 5,5`.

use super::{
    Colour, GoalRobot, Setup,
    board::{BLOCKED, BOXED, CENTRE, wall_bit},
    setup::{Piece, check_size},
};
use crate::{Direction, Error, Point, Result, Size};

const SIDES: [(&str, Direction); 4] = [
    ("north", Direction::North),
    ("east", Direction::East),
    ("south", Direction::South),
    ("west", Direction::West),
];
/// What may stand between words and numbers besides white space.
const PUNCTUATION: &str = ",:;=()\"";
const EXAMPLE: &str = "\"NW 4,1 9,2\"";
const UNKNOWN: &str = "means nothing here; use sides like NW or E, a robot's colour, goal, block, size or \
                       must-turn, and # before a note";

enum Item {
    Size(Size),
    Walls(u8, Vec<Point>),
    Robot(Colour, Point),
    Goal(Point, Option<GoalRobot>),
    MustTurn,
}

pub(super) fn parse(text: &str) -> Result<Setup> {
    let lines: Vec<Result<Vec<Item>, String>> = text.lines().map(items_of).collect();
    let fault =
        |line: usize, what: &dyn ToString| Error::Malformed(format!("line {line}: {}", what.to_string()));
    let is_a_list = lines.iter().flatten().any(|items| !items.is_empty());
    let no_board = |detail: &str| {
        Error::Unsupported(format!(
            "this is no board: give a list like {EXAMPLE}, a drawing that starts +---+---+, or JSON{detail}"
        ))
    };
    let mut items = Vec::new();
    for (number, line) in (1..).zip(lines) {
        match line {
            Ok(line) => items.extend(line.into_iter().map(|item| (number, item))),
            Err(what) if is_a_list => return Err(fault(number, &what)),
            Err(what) => return Err(no_board(&format!(". As a list, line {number}: {what}"))),
        }
    }
    if !is_a_list {
        return Err(no_board(""));
    }
    let given =
        items.iter().find_map(|(_, item)| if let Item::Size(size) = item { Some(*size) } else { None });
    let size = given.unwrap_or(BOXED);
    check_size(size)?;
    let mut setup = Setup::new(size, vec![0; size.area() as usize])?;
    if size == BOXED {
        setup.add(Item::Walls(BLOCKED, CENTRE.into()))?;
    }
    for (number, item) in items {
        setup.add(item).map_err(|error| fault(number, &error))?;
    }
    // As in a drawing, so that the order of the lines changes nothing.
    setup.robots.sort_by_key(|&(colour, _)| colour);
    Ok(setup)
}

impl Setup {
    fn add(&mut self, item: Item) -> Result<()> {
        let twice =
            |what: &dyn ToString| Err(Error::Malformed(format!("{} is given twice", what.to_string())));
        match item {
            Item::Size(size) if size != self.size => return twice(&"the size"),
            Item::Size(_) => {}
            Item::Walls(sides, cells) => {
                for cell in cells {
                    if !self.size.contains(cell) {
                        return Err(Piece::Wall.off_the_board(cell, self.size));
                    }
                    self.walls[self.size.index(cell)] |= sides;
                }
            }
            Item::Robot(colour, _) if self.robots.iter().any(|&(placed, _)| placed == colour) => {
                return twice(&Piece::Robot(colour));
            }
            Item::Robot(colour, cell) => {
                self.check_cell(Piece::Robot(colour), cell)?;
                self.place(colour, cell);
            }
            Item::Goal(..) if self.goal.is_some() => return twice(&Piece::Goal),
            Item::Goal(cell, robot) => {
                self.check_cell(Piece::Goal, cell)?;
                (self.goal, self.goal_robot) = (Some(cell), robot);
            }
            Item::MustTurn => self.must_turn = true,
        }
        Ok(())
    }
}

/// A word and the cells that follow it.
type Phrase = (String, Vec<Point>);

fn items_of(line: &str) -> Result<Vec<Item>, String> {
    let mut phrases = phrases_of(line)?.into_iter().peekable();
    let mut items = Vec::new();
    while let Some((word, cells)) = phrases.next() {
        let one = |cells: &[Point], example: &str| match cells {
            &[cell] => Ok(cell),
            _ => Err(format!("{word} takes one pair of numbers, as in \"{word} {example}\"")),
        };
        items.push(match word.as_str() {
            "size" => one(&cells, "8x8").map(|size| Item::Size(Size::new(size.x, size.y)))?,
            "must-turn" if cells.is_empty() => Item::MustTurn,
            "goal" => {
                // Its robot comes before the cell or after it. A colour with a cell of its own places a robot.
                let names_its_robot = |(name, after): &Phrase| {
                    name.parse::<GoalRobot>().is_ok() && (cells.is_empty() || after.is_empty())
                };
                let (name, after) = phrases.next_if(names_its_robot).unwrap_or_default();
                Item::Goal(one(&[cells, after].concat(), "4,1 green")?, name.parse().ok())
            }
            _ => match (word.parse(), sides_of(&word)) {
                (Ok(colour), _) => Item::Robot(colour, one(&cells, "4,1")?),
                (_, Some(sides)) if !cells.is_empty() => Item::Walls(sides, cells),
                (_, Some(_)) => return Err(quoting(&word, "needs its cells on the same line")),
                _ => return Err(quoting(&word, UNKNOWN)),
            },
        });
    }
    Ok(items)
}

fn phrases_of(line: &str) -> Result<Vec<Phrase>, String> {
    let line = line.split('#').next().unwrap_or_default().to_lowercase();
    let is_a_gap = |symbol: char| symbol.is_whitespace() || PUNCTUATION.contains(symbol);
    let is_a_word = |token: &&str| token.starts_with(char::is_alphabetic) && *token != "x";
    let mut tokens = line.split(is_a_gap).filter(|token| !token.is_empty()).peekable();
    let mut phrases = Vec::new();
    while let Some(word) = tokens.next() {
        if !is_a_word(&word) {
            return Err(quoting(word, &format!("comes before any word; write a line like {EXAMPLE}")));
        }
        let numbers = std::iter::from_fn(|| tokens.next_if(|token| !is_a_word(token)))
            .flat_map(|token| token.split(['x', '×']).filter(|part| !part.is_empty()))
            .map(|number| number.parse().map_err(|_| quoting(number, "is no number of a cell; count from 0")))
            .collect::<Result<Vec<u32>, String>>()?;
        let (pairs, []) = numbers.as_chunks() else {
            return Err(quoting(word, "lacks a number; a cell is x,y, as in 4,1"));
        };
        phrases.push((word.to_owned(), pairs.iter().map(|&[x, y]| Point::new(x, y)).collect()));
    }
    Ok(phrases)
}

/// A fault in `token`, which may be long and unprintable if the file is no list at all.
fn quoting(token: &str, fault: &str) -> String {
    format!("{:?} {fault}", token.chars().take(20).collect::<String>())
}

/// The walls that `block`, `e`, `nw`, `north-west` and the like stand for.
fn sides_of(word: &str) -> Option<u8> {
    if word == "block" {
        return Some(BLOCKED);
    }
    let letters = SIDES.iter().fold(word.replace('-', ""), |word, (name, _)| word.replace(name, &name[..1]));
    let side =
        |letter| SIDES.iter().find(|(name, _)| name.starts_with(letter)).map(|&(_, side)| wall_bit(side));
    let sides = letters.chars().try_fold(0, |sides, letter| Some(sides | side(letter)?))?;
    (letters.len() <= 2 && sides.count_ones() as usize == letters.len()).then_some(sides)
}
