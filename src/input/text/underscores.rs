//! Mazes drawn with `_` and `|`, where one line holds a row of squares and the walls below them.
//!
//! They are redrawn as plain text, with a cell for each post, wall and square.

use super::{Line, ascii, lines, rows};
use crate::{
    Result,
    input::{GridMap, limits},
};

/// Characters from one post to the next. A wider drawing would also pass for a narrower one.
const PITCHES: [usize; 3] = [4, 3, 2];

pub(super) fn is_maze(head: &str) -> bool {
    let top = lines(head).next().map_or("", |line| line.text);
    top.contains('_') && top.chars().all(is_known) && head.contains('|')
}

fn is_known(character: char) -> bool {
    "_| .,".contains(character) || ascii::is_mark(character)
}

pub(super) fn parse(text: &str) -> Result<GridMap> {
    let drawn = rows::collect(lines(text))?;
    for row in &drawn {
        if let Some((column, found)) =
            (1..).zip(row.text.trim_end().chars()).find(|&(_, found)| !is_known(found))
        {
            return Err(
                row.fault(format!("{found:?} in column {column} is not a wall; write _, | or a space"))
            );
        }
    }
    let left = drawn.iter().filter_map(|row| row.text.find('|')).min().unwrap_or(0);
    let right = drawn.iter().filter_map(|row| row.text.rfind('|')).max().unwrap_or(0);
    limits::checked_size(right - left + 1, drawn.len())?;
    let redraw = |pitch| {
        let mut plain = Vec::new();
        for (index, row) in drawn.iter().enumerate() {
            let text = row.text.trim_end().as_bytes();
            let is_astray = |outside: &[u8]| index > 0 && !outside.trim_ascii().is_empty();
            if is_astray(&text[..left.min(text.len())])
                || is_astray(text.get(right + 1..).unwrap_or_default())
            {
                return Err(row.fault("the row reaches past the maze's outer wall; shorten it"));
            }
            let padded = Vec::from_iter((left..=right).map(|at| text.get(at).copied().unwrap_or(b' ')));
            let [squares, below] = redraw_row(&padded, pitch, index == 0, index + 1 == drawn.len())
                .ok_or_else(|| row.fault("the walls do not line up; draw every square equally wide"))?;
            plain.extend((index > 0).then_some((row.number, squares)));
            plain.push((row.number, below));
        }
        Ok(plain)
    };
    let [wide @ .., narrowest] = PITCHES;
    let plain =
        wide.into_iter().find_map(|pitch| redraw(pitch).ok()).map_or_else(|| redraw(narrowest), Ok)?;
    ascii::read(&Vec::from_iter(plain.iter().map(|(number, text)| Line { number: *number, text })))
}

/// The row of squares and the row of walls below it, if the drawing has this pitch.
fn redraw_row(row: &[u8], pitch: usize, is_top: bool, is_bottom: bool) -> Option<[String; 2]> {
    if row.len() % pitch != 1 {
        return None;
    }
    let mark = |part: &[u8]| part.iter().map(|&byte| char::from(byte)).find(|&found| ascii::is_mark(found));
    let (mut squares, mut below) = (String::new(), String::new());
    for piece in row.chunks(pitch) {
        let (side, inside) = piece.split_at(1);
        squares.push(if side == b"|" { '#' } else { mark(side).unwrap_or('.') });
        below.push('#');
        if inside.is_empty() {
            break;
        }
        let has_floor = inside.contains(&b'_');
        if inside.contains(&b'|') || has_floor && inside.contains(&b' ') {
            return None;
        }
        squares.push(mark(inside).unwrap_or('.'));
        below.push(match mark(inside) {
            Some(letter) if is_top => letter,
            // The letter hides the outer wall.
            Some(_) if is_bottom => '#',
            _ if has_floor => '#',
            _ => '.',
        });
    }
    Some([squares, below])
}
