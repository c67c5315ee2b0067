//! Rows of written numbers become a grid, whatever sets the numbers apart.

use super::{Line, excerpt};
use crate::{
    Point, Result,
    input::{
        GridMap, Meaning,
        number_grid::{Cell, NumberGrid},
    },
};

/// What a field says, with or without quotes.
pub(super) fn cell(field: &str) -> Option<Cell> {
    if let [digit @ b'0'..=b'9'] = field.as_bytes() {
        return Some(Cell::Number(f64::from(digit - b'0')));
    }
    Some(match bare(field) {
        "S" | "s" | "A" => Cell::Start,
        "F" | "f" | "E" | "e" | "G" | "g" | "B" => Cell::Finish,
        "" | "null" | "None" => Cell::Number(f64::NAN),
        "true" | "True" | "TRUE" => Cell::Number(1.0),
        "false" | "False" | "FALSE" => Cell::Number(0.0),
        // A comma that did not part two fields is a decimal comma.
        number => Cell::Number(number.parse().or_else(|_| number.replace(',', ".").parse()).ok()?),
    })
}

pub(super) fn bare(field: &str) -> &str {
    field.trim().trim_matches(['"', '\''])
}

/// The number in a field that is not blank.
pub(super) fn number(field: &str) -> Option<f64> {
    match cell(field)? {
        Cell::Number(number) if !bare(field).is_empty() => Some(number),
        _ => None,
    }
}

pub(super) fn read<'a, Fields: Iterator<Item = &'a str>>(
    rows: &[Line<'a>],
    meaning: Meaning,
    fields: impl Fn(&'a str) -> Fields,
) -> Result<GridMap> {
    // Of three rows, two are likely to be right, so that the message blames the other.
    let mut widths = Vec::from_iter(rows.iter().take(3).map(|row| fields(row.text).count()));
    widths.sort_unstable();
    let width = widths.get(widths.len() / 2).copied().unwrap_or(0);
    let mut grid = NumberGrid::new(width, rows.len(), meaning)?;
    for (y, row) in (0..).zip(rows) {
        let (mut found, mut count) = (fields(row.text), 0);
        for (x, field) in (0..width as u32).zip(&mut found) {
            let at = Point::new(x, y);
            cell(field)
                .ok_or_else(|| format!("{} is not a number; write one in every cell", excerpt(field)))
                .and_then(|cell| grid.set(at, cell))
                .map_err(|fault| row.fault(format!("in cell {at}, {fault}")))?;
            count += 1;
        }
        count += found.count();
        if count != width {
            return Err(row.fault(format!(
                "row {} has {count} numbers where {width} are expected; make all rows equally long",
                y + 1
            )));
        }
    }
    grid.into_map()
}
