//! NumPy's `.npy` files: a header in Python's syntax, then the numbers as they lie in memory.

use super::{
    GridMap, Meaning,
    number_grid::{Cell, NumberGrid},
    text::excerpt,
};
use crate::{Error, Point, Result};

pub(super) const SIGNATURE: &[u8] = b"\x93NUMPY";

pub(super) fn parse(file: &[u8], meaning: Meaning) -> Result<GridMap> {
    let damaged = || Error::Malformed("the NumPy file is truncated or corrupt; save it again".to_owned());
    let (header, data) = split_header(file).ok_or_else(damaged)?;
    let element = Element::of(value(header, "descr").ok_or_else(damaged)?)?;
    let by_columns = value(header, "fortran_order").ok_or_else(damaged)?.starts_with("True");
    let [height, width] = rows_and_columns(shape(header).ok_or_else(damaged)?)?;
    let mut grid = NumberGrid::new(width, height, meaning)?;
    let data = (width * height).checked_mul(element.bytes).and_then(|length| data.get(..length));
    let run_length = if by_columns { height } else { width };
    for (major, run) in (0..).zip(data.ok_or_else(damaged)?.chunks(run_length * element.bytes)) {
        for (minor, bytes) in (0..).zip(run.chunks(element.bytes)) {
            let at = if by_columns { Point::new(major, minor) } else { Point::new(minor, major) };
            grid.set(at, Cell::Number(element.number(bytes)))
                .map_err(|fault| Error::Malformed(format!("cell {at}: {fault}")))?;
        }
    }
    grid.into_map()
}

fn split_header(file: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match *file.strip_prefix(SIGNATURE)? {
        [1, _, low, high, ref rest @ ..] => (usize::from(u16::from_le_bytes([low, high])), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]) as usize, rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(length)?;
    Some((str::from_utf8(header).ok()?, data))
}

/// The header from the value of `key` on.
fn value<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    Some(header.split_once(key)?.1.split_once(':')?.1.trim_start())
}

fn shape(header: &str) -> Option<Vec<usize>> {
    let sides = value(header, "shape")?.strip_prefix('(')?.split_once(')')?.0.split(',');
    // Python 2 wrote `9L`.
    let sides = sides.map(|side| side.trim().trim_end_matches('L')).filter(|side| !side.is_empty());
    sides.map(|side| side.parse().ok()).collect()
}

fn rows_and_columns(shape: Vec<usize>) -> Result<[usize; 2]> {
    match shape[..] {
        // A mask often keeps the axis of its one channel.
        [rows, columns] | [rows, columns, 1] | [1, rows, columns] | [1, 1, rows, columns] => {
            Ok([rows, columns])
        }
        _ => Err(Error::Unsupported(format!(
            "the array's shape is {:?}; save one of two dimensions, rows and columns",
            &shape[..shape.len().min(8)]
        ))),
    }
}

struct Element {
    kind: u8,
    bytes: usize,
    is_big_endian: bool,
}

impl Element {
    /// From a type such as `'<f8'`.
    fn of(description: &str) -> Result<Self> {
        match *description.as_bytes() {
            [
                _,
                order,
                kind @ (b'b' | b'i' | b'u' | b'f'),
                bytes @ (b'1' | b'2' | b'4' | b'8'),
                b'\'' | b'"',
                ..,
            ] if (kind, bytes) != (b'f', b'1') => {
                Ok(Self { kind, bytes: usize::from(bytes - b'0'), is_big_endian: order == b'>' })
            }
            _ => Err(Error::Unsupported(format!(
                "the array's type is {}; save it as booleans, integers or floats",
                excerpt(description.split(',').next().unwrap_or_default())
            ))),
        }
    }

    #[inline]
    fn number(&self, bytes: &[u8]) -> f64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits =
            if self.is_big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) };
        let unused = 64 - 8 * self.bytes;
        match (self.kind, self.bytes) {
            (b'f', 2) => half::f16::from_bits(bits as u16).into(),
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) => f64::from_bits(bits),
            (b'i', _) => ((bits << unused) as i64 >> unused) as f64,
            (b'b', _) => f64::from(bits != 0),
            _ => bits as f64,
        }
    }
}
