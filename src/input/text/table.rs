//! A row of numbers on each line: CSV, numbers between blanks, or digits side by side.

use super::{
    Line, lines,
    numbers::{self, bare, cell, number},
    rows,
};
use crate::{
    Result,
    input::{GridMap, Meaning},
};

/// Enough lines, and fields of each, to tell what a text is.
const SAMPLE: usize = 64;

#[derive(Clone, Copy)]
enum Separator {
    Character(char),
    Blanks,
    None,
}

impl Separator {
    fn of(line: &str) -> Self {
        let line = line.trim();
        // Beside either of the others, a comma is a decimal comma.
        match [';', '\t', ','].into_iter().find(|&separator| line.contains(separator)) {
            Some(separator) => Self::Character(separator),
            None if line.contains(char::is_whitespace) => Self::Blanks,
            None => Self::None,
        }
    }

    fn split(self, line: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Self::Character(separator) => Box::new(line.split(separator)),
            Self::Blanks => Box::new(line.split_whitespace()),
            Self::None => Box::new(line.trim().split_inclusive(|_| true)),
        }
    }

    fn filled(self, line: &str) -> impl Iterator<Item = &str> {
        self.split(line).filter(|field| !bare(field).is_empty())
    }

    /// Whether a blank field lies between filled ones.
    fn has_gap(self, line: &str) -> bool {
        let blanks = self.split(line).map(|field| bare(field).is_empty());
        blanks.skip_while(|&blank| blank).skip_while(|&blank| !blank).any(|blank| !blank)
    }

    fn is_mostly_numbers(self, line: &str) -> bool {
        let fields = || self.filled(line).take(SAMPLE);
        2 * fields().filter_map(number).count() > fields().count()
    }
}

/// As NumPy writes one. A spreadsheet's `#N/A` at the start of a row is none.
fn is_comment(line: &Line) -> bool {
    line.text.starts_with("# ")
        || line.text.starts_with('#') && !Separator::of(line.text).is_mostly_numbers(line.text)
}

fn is_empty(line: &Line) -> bool {
    line.text.chars().all(|character| character.is_whitespace() || ",;\"".contains(character))
}

pub(super) fn is_table(text: &str) -> bool {
    let sample = Vec::from_iter(lines(text).filter(|line| !is_empty(line)).take(SAMPLE));
    let rows = sample.iter().filter(|line| Separator::of(line.text).is_mostly_numbers(line.text)).count();
    // Ones with nothing but blanks or dots between them are a drawing. The letters are those of `false`.
    rows > 0
        && 2 * rows >= sample.len()
        && text.contains(|found| matches!(found, '0' | '2'..='9' | ',' | ';' | 'l' | 'L'))
}

pub(super) fn parse(text: &str, meaning: Meaning) -> Result<GridMap> {
    let mut all = rows::collect(lines(text).filter(|line| !is_comment(line)))?;
    all.truncate(all.iter().rposition(|line| !is_empty(line)).map_or(0, |last| last + 1));
    let typical = all[all.len() / 2..].iter().find(|line| !is_empty(line));
    let separator = Separator::of(typical.map_or("", |row| row.text));
    // In a sheet that leaves its floor blank, an empty row is a row of floor.
    if all.iter().any(is_empty)
        && !without_heading(&all, separator, meaning).iter().any(|row| separator.has_gap(row.text))
    {
        all.retain(|line| !is_empty(line));
    }
    let rows = without_heading(&all, separator, meaning);
    let first_fields = rows.iter().map(|row| separator.split(row.text).next().unwrap_or_default());
    let labels = usize::from(
        counts_up(first_fields)
            && (!meaning.costs || has_blank_corner(&all[..all.len() - rows.len()], separator)),
    );
    let (before, after) = empty_columns(rows, separator);
    numbers::read(rows, meaning, |row| {
        let kept = if after == 0 { usize::MAX } else { separator.split(row).count().saturating_sub(after) };
        separator.split(row).take(kept).skip(before.max(labels))
    })
}

/// The rows after any titles, names or numbers of the columns, and size.
fn without_heading<'a, 'text>(
    mut rows: &'a [Line<'text>],
    separator: Separator,
    meaning: Meaning,
) -> &'a [Line<'text>] {
    let all = rows.len();
    while let [first, rest @ ..] = rows
        && let Some(last) = rest.last()
    {
        // A row with a slip in it is still mostly numbers, and is reported.
        let is_words = !separator.is_mostly_numbers(first.text)
            && separator.split(first.text).any(|field| cell(field).is_none());
        let is_size = || {
            let sides = first.text.split([' ', '\t', ',', ';', 'x']).filter(|side| !side.is_empty());
            let sides = sides.take(3).map(|side| side.parse().ok()).collect::<Option<Vec<usize>>>();
            let (height, width) = (rest.len(), separator.filled(last.text).count());
            width > 2 && sides.is_some_and(|sides| sides == [height, width] || sides == [width, height])
        };
        // Costs may count up too. Labels then begin with a blank, or open the table with a 0 that the next row lacks.
        let begins_with_0 = |row: &Line| separator.split(row.text).next().and_then(number) == Some(0.0);
        let is_labels = counts_up(separator.filled(first.text))
            && (!meaning.costs
                || has_blank_corner(&[*first], separator)
                || rows.len() == all
                    && begins_with_0(first)
                    && !(begins_with_0(&rest[0]) && counts_up(separator.filled(rest[0].text))));
        if !(is_empty(first) || is_words || is_labels || is_size()) {
            break;
        }
        rows = rest;
    }
    rows
}

/// Whether the last row of a heading leaves room for a column of labels.
fn has_blank_corner(heading: &[Line], separator: Separator) -> bool {
    heading
        .last()
        .and_then(|row| separator.split(row.text).next())
        .is_some_and(|corner| bare(corner).is_empty())
}

/// Whether the fields are 0, 1, 2… or 1, 2, 3…, as pandas and R label rows and columns.
fn counts_up<'a>(fields: impl Iterator<Item = &'a str>) -> bool {
    let labels = Vec::from_iter(fields.take(SAMPLE).map(number));
    let counts_from = |first: u8| (first..).zip(&labels).all(|(count, &label)| label == Some(count.into()));
    labels.len() > 2 && (counts_from(0) || counts_from(1))
}

/// How many fields are empty at the start of every row, and at the end.
fn empty_columns(rows: &[Line], separator: Separator) -> (usize, usize) {
    let Separator::Character(separator) = separator else { return (0, 0) };
    let is_blank = |field: &&str| bare(field).is_empty();
    let before = rows.iter().map(|row| row.text.split(separator).take_while(is_blank).count());
    let after = rows.iter().map(|row| row.text.rsplit(separator).take_while(is_blank).count());
    (before.min().unwrap_or(0), after.min().unwrap_or(0))
}
