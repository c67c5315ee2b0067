//! Micromouse mazes: posts `o` or `+`, walls `---` and `|`, and `S` or `G` in the middle of a square.
//!
//! Posts, walls and squares each become one cell, so a maze of 16×16 squares is a grid of 33×33.

use super::{
    Line, lines,
    rows::{self, filled_length},
};
use crate::{
    Grid, Point, Result, Size,
    input::{GridMap, contest, limits},
};

/// Characters from one post to the next.
const PITCH: usize = 4;
/// Each one costs a search. Contests have at most nine.
const MOST_GOALS: usize = 64;

pub(super) fn is_border(line: &str) -> bool {
    line.starts_with("o---") || line.starts_with("o   o")
}

/// Any drawing may have `+` for its corners. A contest maze is closed, and has a goal of several squares.
pub(super) fn with_plus_posts(text: &str) -> Option<GridMap> {
    lines(text).next().filter(|top| top.text.starts_with("+---+"))?;
    let maze = parse(text).ok().filter(|maze| contest::is_closed(&maze.open) && maze.goals.len() > 1)?;
    let has_contest_size = [33, 65].map(|side| Size::new(side, side)).contains(&maze.open.size());
    (text.contains('G') || has_contest_size).then_some(maze)
}

pub(super) fn parse(text: &str) -> Result<GridMap> {
    let rows = rows::collect(lines(text))?;
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    let length = filled_length(&first);
    if length % PITCH != 1 {
        return Err(first.fault("the top of the maze must be posts and walls, as in o---o---o"));
    }
    if rows.len() < 3 || rows.len().is_multiple_of(2) {
        return Err(last.fault("the maze must end with a row of posts and walls, as in o---o---o"));
    }
    let size = limits::checked_size(length / 2 + 1, rows.len())?;
    let mut maze = Maze { open: Grid::new(size), start: None, goals: Vec::new() };
    for (y, &row) in (0..).zip(&rows) {
        maze.read_row(y, row, length)?;
    }
    Ok(contest::with_defaults(maze.open, maze.start, maze.goals))
}

struct Maze {
    open: Grid,
    start: Option<Point>,
    goals: Vec<Point>,
}

impl Maze {
    fn read_row(&mut self, y: u32, row: Line, length: usize) -> Result<()> {
        let characters: Vec<char> = row.text.chars().chain(std::iter::repeat(' ')).take(length).collect();
        if row.is_blank() || filled_length(&row) > length {
            return Err(rows::ragged(row, filled_length(&row), length));
        }
        for x in 0..self.open.size().width {
            let (cell, middle) = (Point::new(x, y), x as usize * 2);
            let piece =
                if x % 2 == 0 { &characters[middle..=middle] } else { &characters[middle - 1..=middle + 1] };
            let is_open = match (x % 2, y % 2, piece) {
                // The post in the middle of the goal is often left out.
                (0, 0, ['o' | '+' | ' ']) | (1, 0, ['-', '-', '-']) | (0, 1, ['|']) => false,
                (1, _, [' ', ' ', ' ']) | (0, 1, [' ']) => true,
                (1, 1, [' ', mark @ ('S' | 'G' | 'F' | 'E'), ' ']) => {
                    self.mark(*mark, cell, row).map(|()| true)?
                }
                (across, down, _) => {
                    let expected = [["a post, o", "--- or spaces"], ["| or a space", "spaces, S or G"]];
                    let (found, expected) =
                        (String::from_iter(piece), expected[down as usize][across as usize]);
                    return Err(
                        row.fault(format!("column {} has {found:?}; write {expected} there", middle + 1))
                    );
                }
            };
            self.open.set(cell, is_open);
        }
        Ok(())
    }

    fn mark(&mut self, letter: char, cell: Point, row: Line) -> Result<()> {
        if letter != 'S' {
            self.goals.push(cell);
        } else if self.start.replace(cell).is_some() {
            return Err(row.fault("a second start is marked; keep only one"));
        }
        if self.goals.len() > MOST_GOALS {
            return Err(row.fault(format!("more than {MOST_GOALS} goals are marked; keep fewer")));
        }
        Ok(())
    }
}
