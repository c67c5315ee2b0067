//! Rows of numbers in brackets: JSON, or an array as Python, NumPy, JavaScript or C writes it.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::{Line, excerpt, numbers, rows};
use crate::{
    Error, Result,
    input::{GridMap, Meaning},
};

const OPENING: [char; 2] = ['[', '{'];
const BRACKETS: [char; 4] = ['[', '{', ']', '}'];
/// Where a JSON object may keep its rows.
const KEYS: [&str; 6] = ["grid", "maze", "map", "matrix", "cells", "data"];

fn is_object(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// The text from the array's first bracket on, past comments and any `int maze[9][13] =` or `np.array(`.
fn array(text: &str) -> Option<&str> {
    let mut text = text.trim_start();
    while text.starts_with('#') || text.starts_with("//") {
        text = text.split_once(['\r', '\n'])?.1.trim_start();
    }
    let first_line = text.split(['\r', '\n']).next()?;
    let name = if text.starts_with(OPENING) { 0 } else { first_line.find(['=', '('])? };
    let opening = name + text[name..].find(OPENING)?;
    (!text[name..opening].trim_end().contains(['\r', '\n'])).then(|| &text[opening..])
}

fn fields(row: &str) -> impl Iterator<Item = &str> {
    row.split([',', ' ', '\t', '\r', '\n']).filter(|field| !field.is_empty())
}

pub(super) fn is_list(head: &str) -> bool {
    let first_fields = array(head).unwrap_or_default().split(BRACKETS).flat_map(fields).take(2);
    is_object(head) || first_fields.filter_map(numbers::cell).count() > 0
}

pub(super) fn parse(text: &str, meaning: Meaning) -> Result<GridMap> {
    let array = if is_object(text) { member(text)? } else { array(text).unwrap_or(text) };
    let before = &text[..array.as_ptr().addr() - text.as_ptr().addr()];
    let rows = split_rows(Line { number: 1 + before.matches('\n').count(), text: array })?;
    numbers::read(&rows::collect(rows.into_iter())?, meaning, fields)
}

fn member(object: &str) -> Result<&str> {
    let members: HashMap<String, &RawValue> = serde_json::from_str(object)
        .map_err(|cause| Error::Malformed(format!("the file is not valid JSON: {cause}")))?;
    let mut known = KEYS.iter().filter_map(|&key| Some(members.get(key)?.get()));
    known.find(|value| value.starts_with('[')).ok_or_else(|| {
        Error::Unsupported(
            "the JSON holds no grid; give a list of rows, alone or under the key `grid`".to_owned(),
        )
    })
}

/// The innermost lists. The brackets round them all may be left out, as when each row is printed in turn.
fn split_rows(array: Line) -> Result<Vec<Line>> {
    let (mut rows, mut number, mut depth) = (Vec::new(), array.number, 0);
    let (mut is_in_row, mut is_nested) = (false, false);
    for piece in array.text.split_inclusive(BRACKETS) {
        let line = Line { number, text: piece.strip_suffix(BRACKETS).unwrap_or(piece) };
        number += piece.matches('\n').count();
        let (opens, is_last) = (piece.ends_with(OPENING), line.text.len() == piece.len());
        if is_last {
            break;
        } else if is_in_row && !opens {
            rows.push(line);
        } else if let Some(stray) = fields(line.text).next() {
            return Err(line.fault(format!("{} lies outside the rows; remove it", excerpt(stray))));
        }
        if depth == 0 && (is_nested || !opens) {
            return Err(line.fault("the file goes on after the grid; keep one list of rows"));
        }
        depth = if opens { depth + 1 } else { depth - 1 };
        if depth > 2 {
            return Err(line.fault("the lists are nested three deep; give a list of rows of numbers"));
        }
        (is_in_row, is_nested) = (opens, is_nested || depth == 2);
        if rows.len() > rows::MOST {
            return Ok(rows);
        }
    }
    let end = Line { number, text: "" };
    if depth > 0 {
        return Err(end.fault("the file ends before its last bracket; copy it again"));
    }
    if !is_nested && rows.len() < 2 {
        return Err(array.fault("the list has no rows; give a list of rows of numbers"));
    }
    Ok(rows)
}
