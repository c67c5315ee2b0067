//! The CCITT codings of one-bit scans.

use std::convert::Infallible;

use fax::decoder::{DecodeStatus, Group4Decoder};
use hayro_ccitt::{DecodeSettings, Decoder, EncodingMode};

use super::{Coding, Tiff, damaged};
use crate::Result;

const END_CODE_BYTES: usize = 3;

impl Tiff {
    pub(super) fn fax(&self, packed: &[u8], rows: usize) -> Result<Vec<u8>> {
        let encoding = match self.coding {
            Coding::Group4 => EncodingMode::Group4,
            Coding::Group3 { two_dimensional: true } => EncodingMode::Group3_2D,
            _ => EncodingMode::Group3_1D,
        };
        let settings = DecodeSettings {
            columns: self.chunk.width,
            rows: rows as u32,
            end_of_block: false,
            end_of_line: matches!(self.coding, Coding::Group3 { .. }),
            rows_are_byte_aligned: self.coding == Coding::AlignedRuns,
            encoding,
            strict: true,
            cancel: None,
        };
        let row_bytes = self.chunk_row_bytes();
        let blank =
            || FaxRows { width: self.chunk.width, row_bytes, bytes: Vec::with_capacity(rows * row_bytes) };
        let mut painter = blank();
        let used = hayro_ccitt::decode(packed, &mut painter, &settings);
        let is_used_up =
            used.as_ref().is_ok_and(|&used| packed.iter().skip(used + END_CODE_BYTES).all(|&byte| byte == 0));
        if self.coding == Coding::Group4
            && !is_used_up
            && let Some(bytes) = irregular_group_4(packed, rows, blank())
        {
            return Ok(bytes);
        }
        used.map(|_| painter.bytes).map_err(damaged)
    }
}

/// Some writers code runs of no length, or overshoot a row's end. The `fax` crate follows libtiff there.
/// It passes over damage too, so the end code must come right after the last row.
fn irregular_group_4(packed: &[u8], rows: usize, mut painter: FaxRows) -> Option<Vec<u8>> {
    let mut decoder =
        Group4Decoder::new(packed.iter().copied().map(Ok::<_, Infallible>), painter.width).ok()?;
    for _ in 0..rows {
        decoder.advance().ok().filter(|status| *status != DecodeStatus::End)?;
        painter.push_row(decoder.transition());
    }
    (decoder.advance().ok()? == DecodeStatus::End).then_some(painter.bytes)
}

/// Paints the fax decoder's black runs as ones.
struct FaxRows {
    width: u32,
    row_bytes: usize,
    bytes: Vec<u8>,
}

impl Decoder for FaxRows {
    fn push_row(&mut self, changes: &[u32]) {
        let start = self.bytes.len();
        self.bytes.resize(start + self.row_bytes, 0);
        let row = &mut self.bytes[start..];
        for run in changes.chunks(2) {
            let (from, to) =
                (run[0] as usize, run.get(1).map_or(self.width, |&to| to.min(self.width)) as usize);
            if from < to {
                let (first, last) = (from / 8, (to - 1) / 8);
                let (head, tail) = (0xff >> (from % 8), 0xff << (7 - (to - 1) % 8));
                if first == last {
                    row[first] |= head & tail;
                } else {
                    row[first] |= head;
                    row[first + 1..last].fill(0xff);
                    row[last] = tail;
                }
            }
        }
    }
}
