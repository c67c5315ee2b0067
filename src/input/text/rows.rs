//! Lines of one character a cell become a grid.

use rayon::prelude::*;

use super::Line;
use crate::{
    Error, Grid, Point, Result,
    input::{limits, picture::pack},
};

/// Fewer are read before another core would wake.
const CELLS_A_TASK: usize = 1 << 19;

pub(super) const MOST: usize = limits::SIDE as usize;

/// What a character stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Symbol {
    Wall,
    Open,
    /// Open, and an endpoint.
    Mark,
    Unknown,
}

pub(super) struct Legend {
    pub symbol: fn(char) -> Symbol,
    /// What to write instead of an unknown character.
    pub advice: &'static str,
}

/// The grid of the first `width` characters of each row, and its marks.
/// The end of a short row is open.
pub(super) fn read(rows: &[Line], width: usize, legend: &Legend) -> Result<(Grid, Vec<(char, Point)>)> {
    let size = limits::checked_size(width, rows.len())?;
    let ascii: [Symbol; 256] = std::array::from_fn(|code| (legend.symbol)(char::from(code as u8)));
    let mut grid = Grid::new(size);
    let stride = grid.stride();
    let work = grid.words_mut().par_chunks_mut(stride).zip(rows).with_min_len(CELLS_A_TASK.div_ceil(width));
    let is_plain: Vec<bool> = work
        .map_init(Vec::new, |symbols, (words, row)| {
            symbols.clear();
            if row.text.is_ascii() {
                symbols.extend(row.text.bytes().take(width).map(|code| ascii[usize::from(code)]));
            } else {
                symbols.extend(row.text.chars().take(width).map(legend.symbol));
            }
            symbols.resize(width, Symbol::Open);
            pack(symbols, words, |symbol| symbol != Symbol::Wall);
            symbols.iter().map(|&symbol| symbol as u8).max() <= Some(Symbol::Open as u8)
        })
        .collect();
    let mut marks = Vec::new();
    for ((y, row), _) in (0..).zip(rows).zip(is_plain).filter(|(_, is_plain)| !is_plain) {
        let having = |wanted| {
            (0..size.width).zip(row.text.chars()).filter(move |&(_, found)| (legend.symbol)(found) == wanted)
        };
        if let Some((x, found)) = having(Symbol::Unknown).next() {
            return Err(unknown(*row, x, found, legend));
        }
        marks.extend(having(Symbol::Mark).map(|(x, found)| (found, Point::new(x, y))));
        if marks.len() > limits::MARKS {
            return Err(row.fault(limits::too_many_marks()));
        }
    }
    Ok((grid, marks))
}

fn unknown(row: Line, x: u32, found: char, legend: &Legend) -> Error {
    let (column, advice) = (x + 1, legend.advice);
    match found {
        char::REPLACEMENT_CHARACTER => {
            row.fault(format!("column {column} is not UTF-8; save the file as UTF-8"))
        }
        '\t' => row.fault(format!("column {column} is a tab, whose width is unknown; {advice}")),
        _ => row.fault(format!("{found:?} in column {column} is not a cell; {advice}")),
    }
}

/// Characters, less any blanks at the end.
pub(super) fn filled_length(row: &Line) -> usize {
    row.text.trim_end().chars().count()
}

pub(super) fn ragged(row: Line, length: usize, expected: usize) -> Error {
    row.fault(format!(
        "the row has {length} characters where {expected} are expected; make all rows equally long"
    ))
}

/// Collects rows, but stops just past the limit on a side.
pub(super) fn collect<'a>(rows: impl Iterator<Item = Line<'a>>) -> Result<Vec<Line<'a>>> {
    let rows: Vec<_> = rows.take(MOST + 1).collect();
    if rows.len() > MOST {
        return Err(Error::limit(format!("the grid is past the limit of {MOST} rows; split it")));
    }
    Ok(rows)
}
