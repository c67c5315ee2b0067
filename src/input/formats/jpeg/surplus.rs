//! Tells harmless bytes after a scan from the rest of a picture that damage has made too long.

use super::{huffman::Table, segments::Segments, skim::Skim};
use crate::Size;

/// Whether the scan holds more blocks than the picture. `None` where a skim cannot tell.
pub(super) fn has_blocks(bytes: &[u8], size: Size) -> Option<bool> {
    let segments = Segments::of(bytes);
    let (unit, (blocks, tables)) = (segments.unit()?, segments.blocks()?);
    let tables = tables.iter().map(|(_, codes)| Table::new(codes)).collect::<Option<_>>()?;
    let units = size.width.div_ceil(unit.width) * size.height.div_ceil(unit.height);
    let (interval, start) = (segments.restart_interval().unwrap_or(units), segments.scan_start()?);
    let skim = Skim::new(tables, blocks, start, units, interval);
    let mut intervals =
        segments.restarts().unwrap_or(vec![start]).into_iter().zip((0..units).step_by(interval as usize));
    Some(intervals.any(|(start, done)| skim.goes_on(bytes, start, interval.min(units - done))))
}
