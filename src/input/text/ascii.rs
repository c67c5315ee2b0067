//! A grid typed by hand or written by `--save-grid`: one character a cell.

use rustc_hash::FxHashMap;

use super::{
    Line, lines,
    rows::{self, Legend, Symbol},
};
use crate::{Result, input::GridMap};

const ADVICE: &str = "write # for a wall, . or a space for a corridor, S and F for the ends";
const STARTS: &str = "SsAa";
const FINISHES: &str = "FfEeGgBb";

pub(super) fn is_mark(character: char) -> bool {
    STARTS.contains(character) || FINISHES.contains(character)
}

fn symbol(character: char) -> Symbol {
    match character {
        '#' | 'X' | 'x' | '@' | '%' | '+' | '-' | '|' | '■' => Symbol::Wall,
        // Box drawing, and the full and shaded blocks. Half blocks stand for two cells.
        '\u{2500}'..='\u{257f}' | '█' | '▒' | '▓' => Symbol::Wall,
        '.' | ' ' | '\u{a0}' | '·' => Symbol::Open,
        _ if is_mark(character) => Symbol::Mark,
        _ => Symbol::Unknown,
    }
}

/// For a text with no other walls. Beside those, stars or ones are more likely a route or a label.
fn symbol_or_star(character: char) -> Symbol {
    if matches!(character, '*' | '1') { Symbol::Wall } else { symbol(character) }
}

/// Whether a text is meant as a grid, so that a stray character in it is worth pointing out.
pub(super) fn is_grid(head: &str) -> bool {
    let inked = || head.chars().filter(|character| !character.is_whitespace());
    let fitting = inked().filter(|&character| symbol_or_star(character) != Symbol::Unknown).count();
    3 * fitting >= 2 * inked().count()
}

pub(super) fn parse(text: &str) -> Result<GridMap> {
    let spaced = rows::collect(lines(text))?;
    let closed_up = close_up(&spaced);
    let rows: Vec<_> = match &closed_up {
        Some(texts) => spaced.iter().zip(texts).map(|(row, text)| Line { text, ..*row }).collect(),
        None => spaced,
    };
    read(&rows)
}

pub(super) fn read(rows: &[Line]) -> Result<GridMap> {
    let has_walls = rows.iter().flat_map(|row| row.text.chars()).any(|found| symbol(found) == Symbol::Wall);
    let legend = Legend { symbol: if has_walls { symbol } else { symbol_or_star }, advice: ADVICE };
    let (open, marks) = rows::read(rows, width(rows)?, &legend)?;
    let marked = |letters: &'static str| {
        marks.iter().filter(move |(letter, _)| letters.contains(*letter)).map(|&(_, cell)| cell)
    };
    let (starts, finishes) = (Vec::from_iter(marked(STARTS)), Vec::from_iter(marked(FINISHES)));
    if let [first, second, ..] = starts[..] {
        return Err(rows[second.y as usize].fault(format!(
            "a second start is marked, after the one on line {}; keep only one",
            rows[first.y as usize].number
        )));
    }
    // A saved grid has a lone B where its two ends are one cell.
    let start = starts.first().copied().or(marked("B").next().filter(|_| finishes.len() == 1));
    Ok(GridMap::new(open, None, None).with_ends(start, finishes))
}

/// The rows without the blank after each cell, if they are written `# # . #`.
/// Taken as corridors, those blanks would lead through every wall.
fn close_up(rows: &[Line]) -> Option<Vec<String>> {
    let is_spaced = |row: &Line| row.text.chars().skip(1).step_by(2).all(char::is_whitespace);
    let has_wall = |row: &Line| row.text.chars().any(|character| symbol_or_star(character) == Symbol::Wall);
    (rows.iter().all(is_spaced) && rows.iter().any(has_wall))
        .then(|| rows.iter().map(|row| row.text.chars().step_by(2).collect()).collect())
}

/// Blanks past the last wall or dot of every row are not cells: they would open a way round the maze.
fn width(rows: &[Line]) -> Result<usize> {
    let width = rows.iter().map(rows::filled_length).max().unwrap_or(0);
    let lengths: Vec<_> = rows.iter().map(|row| row.text.chars().count().min(width)).collect();
    let mut votes = FxHashMap::<usize, usize>::default();
    lengths.iter().for_each(|&length| *votes.entry(length).or_default() += 1);
    let usual =
        votes.iter().max_by_key(|&(&length, &count)| (count, Some(&length) == lengths.first(), length));
    let usual = usual.map_or(0, |(&length, _)| length);
    match rows.iter().zip(&lengths).find(|&(_, &length)| length != usual) {
        Some((&row, &length)) if !is_trimmed(rows, width) => Err(rows::ragged(row, length, usual)),
        _ => Ok(width),
    }
}

/// Whether short rows only lack blanks, which editors and mail take off the ends of lines.
fn is_trimmed(rows: &[Line], width: usize) -> bool {
    let mut widest = rows.iter().filter(|row| rows::filled_length(row) == width);
    // One wall that juts out is a slip, and would open a way round the maze.
    let juts_out = matches!((widest.next(), widest.next()), (Some(row), None) if !row.text.trim_end().ends_with(is_mark));
    !juts_out && rows.iter().all(|row| !row.text.is_empty() && !row.text.contains(['.', '·']))
}
