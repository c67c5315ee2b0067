//! The bits of a scan, in which each byte of all ones is followed by a zero so that it is no marker.

/// The fewest bits that [`Reader::peek`] shows.
const SHOWN: u32 = 56;

#[inline(always)]
fn has_full_byte(word: u64) -> bool {
    (!word).wrapping_sub(0x0101_0101_0101_0101) & word & 0x8080_8080_8080_8080 != 0
}

/// A place in a scan. Past its end it reads zeros.
#[derive(Clone, Copy)]
pub(super) struct Reader {
    /// The next byte to be loaded.
    next: usize,
    /// The next bits, from the highest down. Those past `held` are zero.
    buffer: u64,
    held: u32,
    /// Loaded bytes that were stuffing, and zeros that were loaded past the end.
    stuffed: usize,
    invented: usize,
}

impl Reader {
    pub fn at(next: usize) -> Self {
        Self { next, buffer: 0, held: 0, stuffed: 0, invented: 0 }
    }

    /// In bits, with no stuffing counted.
    pub fn position(&self) -> u64 {
        8 * (self.next - self.stuffed + self.invented) as u64 - u64::from(self.held)
    }

    pub fn has_overrun(&self) -> bool {
        8 * self.invented > self.held as usize
    }

    /// Whether only the ones that fill the last byte are left.
    pub fn is_at_padding(&mut self, bytes: &[u8]) -> bool {
        let ones = self.peek(bytes).leading_ones();
        ones < 8 && (self.held - ones) as usize == 8 * self.invented
    }

    #[inline(always)]
    pub fn peek(&mut self, bytes: &[u8]) -> u64 {
        let word = bytes.get(self.next..self.next + 8).and_then(<[u8]>::first_chunk);
        let unloaded = u64::MAX >> ((63 - self.held) & SHOWN);
        match word.map(|&word| u64::from_be_bytes(word) & !unloaded).filter(|&word| !has_full_byte(word)) {
            Some(word) => {
                self.buffer |= word >> self.held;
                self.next += (63 - self.held as usize) / 8;
                self.held |= SHOWN;
            }
            None => *self = self.loaded_bytewise(bytes),
        }
        self.buffer
    }

    #[cold]
    fn loaded_bytewise(mut self, bytes: &[u8]) -> Self {
        while self.held < SHOWN {
            match bytes.get(self.next..).unwrap_or_default() {
                [0xff, 0, ..] => {
                    self.buffer |= 0xff << (SHOWN - self.held);
                    (self.next, self.stuffed) = (self.next + 2, self.stuffed + 1);
                }
                [] | [0xff, ..] => self.invented += 1,
                [byte, ..] => {
                    self.buffer |= u64::from(*byte) << (SHOWN - self.held);
                    self.next += 1;
                }
            }
            self.held += 8;
        }
        self
    }

    /// Moves on by some of the bits that were just peeked at, and shows the rest.
    #[inline(always)]
    pub fn skip(&mut self, bits: u32) -> u64 {
        self.buffer <<= bits;
        self.held -= bits;
        self.buffer
    }
}

pub(super) struct Writer<'a> {
    file: &'a mut Vec<u8>,
    /// The lowest `held` bits, fewer than a byte, are not yet written.
    buffer: u64,
    held: u32,
}

impl<'a> Writer<'a> {
    pub fn new(file: &'a mut Vec<u8>) -> Self {
        Self { file, buffer: 0, held: 0 }
    }

    /// Writes at most [`SHOWN`] bits.
    #[inline(always)]
    pub fn write(&mut self, bits: u64, count: u32) {
        (self.buffer, self.held) = (self.buffer << count | bits, self.held + count);
        let (word, whole) = (self.buffer << 1 << (63 - self.held), self.held as usize / 8);
        self.held %= 8;
        if has_full_byte(word) {
            for &byte in &word.to_be_bytes()[..whole] {
                self.file.extend_from_slice(&[byte, 0][..1 + usize::from(byte == 0xff)]);
            }
        } else {
            self.file.extend_from_slice(&word.to_be_bytes());
            self.file.truncate(self.file.len() - 8 + whole);
        }
    }

    /// Copies up to the position `end`, or to the end of the scan.
    pub fn copy(&mut self, reader: &mut Reader, bytes: &[u8], end: u64) {
        loop {
            let bits = reader.peek(bytes);
            let real = u64::from(reader.held).saturating_sub(8 * reader.invented as u64);
            let count = end.saturating_sub(reader.position()).min(real).min(SHOWN.into()) as u32;
            if count == 0 {
                return;
            }
            self.write(bits >> (64 - count), count);
            reader.skip(count);
        }
    }

    /// Fills the last byte with ones.
    pub fn finish(mut self) {
        let spare = (8 - self.held) % 8;
        self.write((1 << spare) - 1, spare);
    }
}
