//! Notices coded data that the decoder leaves unused.
//!
//! Damage within a scan often decodes without an error, into too many blocks: the rest of the picture
//! slides sideways, and the decoder is done before the scan is. It then skips to the next marker in
//! silence, asking before each byte whether the file has ended, which it does at no other time.

use zune_jpeg::zune_core::bytestream::{ZByteIoError, ZByteReaderTrait, ZCursor, ZSeekFrom};

type Outcome<T> = Result<T, ZByteIoError>;

pub(in crate::input) struct ScanReader<'a> {
    cursor: ZCursor<&'a [u8]>,
    /// Where the decoder last asked, and how many bytes it has skipped up to there.
    skipping: (u64, usize),
    most_skipped: usize,
}

impl<'a> ScanReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { cursor: ZCursor::new(bytes), skipping: (0, 0), most_skipped: 0 }
    }

    /// The longest stretch that was skipped, not counting padding.
    pub fn most_skipped(&self) -> usize {
        self.most_skipped
    }
}

impl ZByteReaderTrait for ScanReader<'_> {
    fn is_eof(&mut self) -> Outcome<bool> {
        let (here, (before, skipped), mut next) = (self.cursor.z_position()?, self.skipping, [0]);
        self.cursor.peek_bytes(&mut next)?;
        // A stuffed 0xff is skipped together with its zero.
        let skipped =
            if here.abs_diff(before) <= 2 { skipped } else { 0 } + usize::from(!matches!(next, [0 | 0xff]));
        self.skipping = (here, skipped);
        self.most_skipped = self.most_skipped.max(skipped);
        self.cursor.is_eof()
    }

    #[inline(always)]
    fn read_byte_no_error(&mut self) -> u8 {
        self.cursor.read_byte_no_error()
    }

    #[inline(always)]
    fn read_exact_bytes(&mut self, buffer: &mut [u8]) -> Outcome<()> {
        self.cursor.read_exact_bytes(buffer)
    }

    #[inline(always)]
    fn read_bytes(&mut self, buffer: &mut [u8]) -> Outcome<usize> {
        self.cursor.read_bytes(buffer)
    }

    #[inline(always)]
    fn peek_bytes(&mut self, buffer: &mut [u8]) -> Outcome<usize> {
        self.cursor.peek_bytes(buffer)
    }

    #[inline(always)]
    fn peek_exact_bytes(&mut self, buffer: &mut [u8]) -> Outcome<()> {
        self.cursor.peek_exact_bytes(buffer)
    }

    #[inline(always)]
    fn z_seek(&mut self, from: ZSeekFrom) -> Outcome<u64> {
        self.cursor.z_seek(from)
    }

    #[inline(always)]
    fn z_position(&mut self) -> Outcome<u64> {
        self.cursor.z_position()
    }

    fn read_remaining(&mut self, sink: &mut Vec<u8>) -> Outcome<usize> {
        self.cursor.read_remaining(sink)
    }
}
