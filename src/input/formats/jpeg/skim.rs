//! Finds the places in a scan where a decoder can start afresh, by reading only the lengths of its codes.
//!
//! That is several times quicker than decoding, so one skim keeps several decoders busy.

use std::sync::Mutex;

use super::{
    bits::{Reader, Writer},
    damaged, ends_early,
    huffman::{END_OF_BLOCK, Table},
};
use crate::Result;

/// A block of a unit: the index of its component, and of its tables for the mean and for the detail.
pub(super) type Block = [usize; 3];

pub(super) struct Skim {
    tables: Vec<Table>,
    blocks: Vec<Block>,
    units: u32,
    units_a_part: u32,
    /// Where each part begins, as far as that is known, and then where the last ends.
    marks: Mutex<Vec<Mark>>,
}

#[derive(Clone, Copy)]
struct Mark {
    reader: Reader,
    /// Each block's mean is stored as its difference from that of the component's block before.
    means: [i32; 4],
}

impl Skim {
    pub fn new(tables: Vec<Table>, blocks: Vec<Block>, start: usize, units: u32, units_a_part: u32) -> Self {
        let marks = Mutex::new(vec![Mark { reader: Reader::at(start), means: [0; 4] }]);
        Self { tables, blocks, units, units_a_part, marks }
    }

    /// Appends the scan of one part, with its first means stated in full.
    pub fn append(&self, bytes: &[u8], part: usize, file: &mut Vec<u8>) -> Result<()> {
        let [Mark { mut reader, mut means }, end] = self.marks(bytes, part)?;
        let mut writer = Writer::new(file);
        for &[component, mean, detail] in &self.blocks {
            let difference = read_mean(&mut reader, bytes, &self.tables[mean])?;
            let mean_so_far = std::mem::take(&mut means[component]).wrapping_add(difference);
            let size = 32 - mean_so_far.unsigned_abs().leading_zeros();
            let (code, length) = self.tables[mean].code(size as u8).ok_or_else(bad_code)?;
            writer.write(code.into(), length);
            writer.write((mean_so_far - i32::from(mean_so_far < 0)) as u64 & ((1 << size) - 1), size);
            let mut after = reader;
            skip_detail(&mut after, bytes, &self.tables[detail])?;
            writer.copy(&mut reader, bytes, after.position());
        }
        // Whatever follows the last block goes along, for the decoder's check of it.
        let is_last = (part as u32 + 1) * self.units_a_part >= self.units;
        writer.copy(&mut reader, bytes, if is_last { u64::MAX } else { end.reader.position() });
        writer.finish();
        Ok(())
    }

    /// Whether more than `units` whole units lead from `start` exactly to a marker, which stray bytes hardly do.
    pub fn goes_on(&self, bytes: &[u8], start: usize, units: u32) -> bool {
        let last = skip_units(self, Mark { reader: Reader::at(start), means: [0; 4] }, bytes, units).ok();
        let marks = std::iter::successors(last, |&mark| skip_units(self, mark, bytes, 1).ok());
        marks.skip(1).any(|mut mark| mark.reader.is_at_padding(bytes))
    }

    fn marks(&self, bytes: &[u8], part: usize) -> Result<[Mark; 2]> {
        let mut marks = self.marks.lock().unwrap();
        while marks.len() < part + 2 {
            let units = self.units_a_part.min(self.units - (marks.len() as u32 - 1) * self.units_a_part);
            let next = skip_units(self, marks[marks.len() - 1], bytes, units)?;
            marks.push(next);
        }
        Ok([marks[part], marks[part + 1]])
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn skip_units(skim: &Skim, from: Mark, bytes: &[u8], units: u32) -> Result<Mark> {
    let Mark { mut reader, mut means } = from;
    for _ in 0..units {
        for &[component, mean, detail] in &skim.blocks {
            means[component] =
                means[component].wrapping_add(read_mean(&mut reader, bytes, &skim.tables[mean])?);
            skip_detail(&mut reader, bytes, &skim.tables[detail])?;
        }
    }
    if reader.has_overrun() { Err(ends_early()) } else { Ok(Mark { reader, means }) }
}

#[inline(always)]
fn read_mean(reader: &mut Reader, bytes: &[u8], table: &Table) -> Result<i32> {
    let bits = reader.peek(bytes);
    let (size, length) = table.symbol(bits).filter(|&(size, _)| size < 16).ok_or_else(bad_code)?;
    reader.skip(length + u32::from(size));
    let value = (bits << length >> 1 >> (63 - size)) as i32;
    Ok(if 2 * value < 1 << size { value + 1 - (1 << size) } else { value })
}

#[inline(always)]
fn skip_detail(reader: &mut Reader, bytes: &[u8], table: &Table) -> Result<()> {
    let mut done = 1;
    loop {
        let mut bits = reader.peek(bytes);
        // Any two strides fit what one peek shows.
        for _ in 0..2 {
            let mut stride = table.stride(bits);
            // A block that fills up ends in the middle of a stride.
            if done + u32::from(stride.before_last) >= u32::from(END_OF_BLOCK) {
                stride = table.step(bits).ok_or_else(bad_code)?;
            }
            bits = reader.skip(stride.bits.into());
            done += u32::from(stride.coefficients);
            if done >= u32::from(END_OF_BLOCK) {
                return Ok(());
            }
        }
    }
}

#[cold]
fn bad_code() -> crate::Error {
    damaged("its scan holds a code that its tables lack")
}
