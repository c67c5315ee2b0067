//! A JPEG cut into bands of rows that are JPEG files of their own, so that each core can decode one.

use std::ops::Range;

use super::{
    huffman::Table,
    segments::{END, Segments, restart_marker},
    skim::Skim,
};
use crate::{Result, Size, input::picture::TIER_ROWS};

/// Enough work in a part to pay for starting a decoder on it.
const PIXELS_A_PART: u32 = 1 << 19;
/// A picture with fewer parts is decoded before a skim has paid.
const FEWEST_SKIMMED: u32 = 3;

pub(super) struct Parts {
    pub rows: u32,
    cuts: Cuts,
    header: Vec<u8>,
    height_at: usize,
}

enum Cuts {
    /// Where each interval between restart markers begins, and how many make a part.
    Restarts(Vec<usize>, usize),
    Skimmed(Skim),
}

impl Parts {
    /// `None` for a small picture, for one in several scans, and where restart markers are out of place.
    pub fn of(segments: &Segments, size: Size, file_bytes: usize) -> Option<Self> {
        // On two cores, one decoder already shares the work with whatever takes its rows, unless it has much to read.
        let is_worth_skimming = match rayon::current_num_threads() {
            ..2 => false,
            2 => 8 * file_bytes as u64 > size.area(),
            _ => true,
        };
        let unit = segments.unit()?;
        let (across, down) = (size.width.div_ceil(unit.width), size.height.div_ceil(unit.height));
        let fewest = (PIXELS_A_PART / size.width).max(1).next_multiple_of(TIER_ROWS).div_ceil(unit.height);
        let (cuts, units_down, tables) = match segments.restart_interval() {
            Some(interval) => {
                let units_down = (fewest..down).find(|rows| (rows * across).is_multiple_of(interval))?;
                let is_whole =
                    |cuts: &Vec<usize>| cuts.len() == (across * down).div_ceil(interval) as usize + 1;
                let intervals = (units_down * across / interval) as usize;
                (Cuts::Restarts(segments.restarts().filter(is_whole)?, intervals), units_down, Vec::new())
            }
            None if down < FEWEST_SKIMMED * fewest || !is_worth_skimming => return None,
            None => {
                let (blocks, mut tables) = segments.blocks()?;
                for (_, codes) in tables.iter_mut().filter(|(name, _)| name >> 4 == 0) {
                    *codes = codes.clone().for_any_mean();
                }
                let arranged = tables.iter().map(|(_, codes)| Table::new(codes)).collect::<Option<_>>()?;
                let skim =
                    Skim::new(arranged, blocks, segments.scan_start()?, across * down, across * fewest);
                (Cuts::Skimmed(skim), fewest, tables)
            }
        };
        let (header, height_at) = segments.bare_header(&tables);
        Some(Self { rows: units_down * unit.height, cuts, header, height_at })
    }

    /// A JPEG file of just these rows.
    pub fn file(&self, bytes: &[u8], rows: Range<u32>) -> Result<Vec<u8>> {
        let (mut file, part) = (self.header.clone(), (rows.start / self.rows) as usize);
        file[self.height_at..][..2].copy_from_slice(&(rows.len() as u16).to_be_bytes());
        match &self.cuts {
            Cuts::Restarts(cuts, intervals) => {
                for (index, cut) in cuts[part * intervals..].windows(2).take(*intervals).enumerate() {
                    file.extend_from_slice(&bytes[cut[0]..cut[1] - 1]);
                    file.push(restart_marker(index));
                }
                file.truncate(file.len() - 2);
            }
            Cuts::Skimmed(skim) => skim.append(bytes, part, &mut file)?,
        }
        file.extend([0xff, END]);
        Ok(file)
    }
}
