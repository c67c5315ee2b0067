//! Millions of numbers as text, on all cores.

use std::{io, ops::Range};

use rayon::prelude::*;

use super::Sink;

/// The items that one task formats.
const ITEMS_A_PIECE: usize = 1 << 13;
/// No item is longer than this. A number takes at most 26 bytes.
const LONGEST_ITEM: usize = 256;

/// Each number below 10,000 as the values of its four digits.
static FOUR_DIGITS: [[u8; 4]; 10_000] = {
    let mut table = [[0; 4]; 10_000];
    let mut n = 0;
    while n < table.len() {
        table[n] = [(n / 1000) as u8, (n / 100 % 10) as u8, (n / 10 % 10) as u8, (n % 10) as u8];
        n += 1;
    }
    table
};

/// One item's text under construction. With its room made beforehand, it lives in registers.
pub(super) struct Text<'a> {
    room: &'a mut [u8; LONGEST_ITEM],
    length: usize,
}

impl Text<'_> {
    #[inline(always)]
    pub fn push(&mut self, text: &str) -> &mut Self {
        self.room[self.length..][..text.len()].copy_from_slice(text.as_bytes());
        self.length += text.len();
        self
    }

    /// The first `length` of eight bytes. Unlike [`push`](Self::push), it costs the same for any length.
    #[inline(always)]
    pub fn word(&mut self, bytes: [u8; 8], length: usize) -> &mut Self {
        self.room[self.length..][..8].copy_from_slice(&bytes);
        self.length += length;
        self
    }

    /// Looks the digits up four at a time and drops the leading zeros, with no branch on the length.
    #[inline(always)]
    pub fn whole(&mut self, number: impl Into<u64>) -> &mut Self {
        let number = number.into();
        let four = |number: u64| u64::from(u32::from_le_bytes(FOUR_DIGITS[number as usize]));
        let digits = match number {
            0..10_000 => four(number) << 32,
            10_000..100_000_000 => four(number / 10_000) | four(number % 10_000) << 32,
            _ => return self.push(&number.to_string()),
        };
        let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
        self.word(((digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros)).to_le_bytes(), 8 - zeros)
    }

    /// `number` to at most `places` decimals, with no exponent and no trailing zeros.
    #[inline(always)]
    pub fn decimal(&mut self, number: f64, places: u32) -> &mut Self {
        let unit = 10u64.pow(places);
        let scaled = (number.abs() * unit as f64 + 0.5) as u64;
        if number < 0.0 && scaled != 0 {
            self.push("-");
        }
        self.whole(scaled / unit);
        let mut rest = scaled % unit;
        if rest != 0 {
            self.push(".");
        }
        while rest != 0 {
            self.word([b'0' + (rest * 10 / unit) as u8; 8], 1);
            rest = rest * 10 % unit;
        }
        self
    }
}

/// The text of some items, in a buffer that is used again and again.
#[derive(Clone, Default)]
struct Piece {
    buffer: Vec<u8>,
    length: usize,
}

impl Piece {
    fn fill(&mut self, items: Range<usize>, format: &impl Fn(&mut Text, usize)) {
        let mut length = 0;
        for item in items {
            let room = loop {
                match self.buffer[length..].first_chunk_mut() {
                    Some(room) => break room,
                    None => self.buffer.resize(self.buffer.len() + 32 * LONGEST_ITEM, 0),
                }
            };
            let mut text = Text { room, length: 0 };
            format(&mut text, item);
            length += text.length;
        }
        self.length = length;
    }

    fn write(&self, out: &mut Sink) -> io::Result<()> {
        out.write_all(&self.buffer[..self.length])
    }
}

/// Writes what `format` makes.
pub(super) fn write_one(out: &mut Sink, format: impl Fn(&mut Text) + Sync) -> io::Result<()> {
    write_each(out, 1, |text, _| format(text))
}

/// Writes what `format` makes of each index below `count`.
pub(super) fn write_each(
    out: &mut Sink,
    count: usize,
    format: impl Fn(&mut Text, usize) + Sync,
) -> io::Result<()> {
    let fill = |piece: &mut Piece, first: usize| piece.fill(first..count.min(first + ITEMS_A_PIECE), &format);
    if count <= ITEMS_A_PIECE {
        let mut piece = Piece::default();
        fill(&mut piece, 0);
        return piece.write(out);
    }
    let pieces = 2 * rayon::current_num_threads();
    let (mut ready, mut next) = (vec![Piece::default(); pieces], vec![Piece::default(); pieces]);
    // One round is written while the next is formatted, so there is one more round than the items need.
    let mut rounds = (0..count + pieces * ITEMS_A_PIECE).step_by(pieces * ITEMS_A_PIECE);
    rayon::scope(|_| {
        rounds.try_for_each(|first| {
            let write = || ready.iter().try_for_each(|piece| piece.write(out));
            let prepare = || {
                next.par_iter_mut()
                    .enumerate()
                    .for_each(|(index, piece)| fill(piece, first + index * ITEMS_A_PIECE))
            };
            let written = rayon::join(write, prepare).0;
            std::mem::swap(&mut ready, &mut next);
            written
        })
    })
}

/// A file name on one line, with no character that a terminal or an XML parser would act on.
pub fn printable(name: impl std::fmt::Display) -> String {
    let mut shown = String::new();
    for character in name.to_string().chars() {
        if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(format: impl Fn(&mut Text) + Sync) -> String {
        let mut bytes = Vec::new();
        write_one(&mut bytes, format).unwrap();
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn decimals_are_plain() {
        let cases = [
            (0.0, "0"),
            (12.5, "12.5"),
            (-0.05, "-0.05"),
            (-0.0004, "0"),
            (9.9996, "10"),
            (1e9, "1000000000"),
        ];
        for (number, expected) in cases {
            assert_eq!(written(|text| _ = text.decimal(number, 3)), expected);
        }
    }

    #[test]
    fn whole_numbers_match_the_standard_library() {
        let mut random = fastrand::Rng::with_seed(7);
        let edges = (0..19).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        for number in edges.chain((0..100_000).map(|_| random.u64(..) >> random.u32(30..64))) {
            assert_eq!(written(|text| _ = text.whole(number)), number.to_string());
        }
    }

    #[test]
    fn every_item_is_written_once_and_in_order() {
        let (mut written, count) = (Vec::new(), ITEMS_A_PIECE * 33 + 7);
        write_each(&mut written, count, |text, index| _ = text.whole(index as u32).push(" ")).unwrap();
        assert!(written == (0..count).map(|index| format!("{index} ")).collect::<String>().as_bytes());
    }
}
