//! Millions of numbers as text, on all cores.

use std::io;

use rayon::prelude::*;

use super::Sink;

/// The items that one task formats.
const ITEMS_A_PIECE: usize = 1 << 13;
/// The pieces that are held before they are written.
const PIECES_A_ROUND: usize = 32;

/// Bytes of text under construction.
#[derive(Default)]
pub(super) struct Text(Vec<u8>);

impl Text {
    #[inline]
    pub fn push(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    pub fn whole(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.push(itoa::Buffer::new().format(number))
    }

    /// `number` to at most `places` decimals, with no exponent and no trailing zeros.
    #[inline]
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
            self.0.push(b'0' + (rest * 10 / unit) as u8);
            rest = rest * 10 % unit;
        }
        self
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// Writes what `format` makes of each index below `count`.
pub(super) fn write_each(
    out: &mut Sink,
    count: usize,
    format: impl Fn(&mut Text, usize) + Sync,
) -> io::Result<()> {
    let mut pieces: Vec<Text> = Vec::new();
    for round in (0..count).step_by(ITEMS_A_PIECE * PIECES_A_ROUND) {
        pieces.resize_with((count - round).div_ceil(ITEMS_A_PIECE).min(PIECES_A_ROUND), Text::default);
        pieces.par_iter_mut().enumerate().for_each(|(index, piece)| {
            let first = round + index * ITEMS_A_PIECE;
            piece.0.clear();
            (first..count.min(first + ITEMS_A_PIECE)).for_each(|item| format(piece, item));
        });
        pieces.iter().try_for_each(|piece| out.write_all(piece.bytes()))?;
    }
    Ok(())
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
            assert_eq!(Text::default().decimal(number, 3).bytes(), expected.as_bytes());
        }
    }

    #[test]
    fn every_item_is_written_once_and_in_order() {
        let (mut written, count) = (Vec::new(), ITEMS_A_PIECE * (PIECES_A_ROUND + 1) + 7);
        write_each(&mut written, count, |text, index| _ = text.whole(index as u32).push(" ")).unwrap();
        assert!(written == (0..count).map(|index| format!("{index} ")).collect::<String>().as_bytes());
    }
}
