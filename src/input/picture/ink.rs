//! Each pixel of a scan, tested against the paper near it: the CPU twin of shaders/ink.wgsl.
//!
//! The paper's tone is found anew for each block of a tier of rows, so the test follows uneven light,
//! needs no knowledge of the maze's scale, and runs while the rows below are still being decoded.

use multiversion::multiversion;
use wide::u8x16;

use super::Depth;
use crate::{Grid, Result, Size};

/// The rows that share their paper.
pub(crate) const TIER_ROWS: u32 = 64;
/// The columns of a block. Its paper is the mean of its own lightest pixel and its two neighbours'.
const BLOCK: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct InkTest {
    /// The 256ths of the paper's light under which a pixel is inked, is firm and is solid.
    pub shares: [u32; 3],
    /// How far from grey a vivid pixel is at least, as half the spread of its channels.
    pub vivid: u8,
    /// The ink is the lighter tone.
    pub negative: bool,
}

/// The inked, the firm, the solid and the vivid pixels.
pub(crate) type Inks = [Grid; 4];

/// Gathers rows into whole tiers. The last is made up with rows of the one before, or else with `blank`.
pub(super) struct Tiers {
    rows_left: u32,
    row_bytes: usize,
    gathered: Vec<u8>,
    filled: usize,
}

impl Tiers {
    pub fn new(size: Size, depth: Depth, test: InkTest) -> Self {
        let (row_bytes, blank) = (depth.row_bytes(size.width), if test.negative { u8::MAX } else { 0 });
        Self {
            rows_left: size.height,
            row_bytes,
            gathered: vec![blank; TIER_ROWS as usize * row_bytes],
            filled: 0,
        }
    }

    pub fn push(&mut self, mut rows: &[u8], mut sink: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        while !rows.is_empty() {
            let taken;
            (taken, rows) = rows.split_at(rows.len().min(self.gathered.len() - self.filled));
            self.rows_left -= (taken.len() / self.row_bytes) as u32;
            if taken.len() == self.gathered.len() && self.rows_left >= TIER_ROWS {
                sink(taken)?;
                continue;
            }
            self.gathered[self.filled..][..taken.len()].copy_from_slice(taken);
            self.filled = (self.filled + taken.len()) % self.gathered.len();
            if self.filled == 0 || self.rows_left == 0 {
                sink(&self.gathered)?;
            }
        }
        Ok(())
    }
}

/// Tests tiers as they arrive.
pub(super) struct Tester {
    test: InkTest,
    depth: Depth,
    first_row: u32,
    /// The tones of a tier of RGB.
    tones: Vec<u8>,
    pub inks: Inks,
}

impl Tester {
    pub fn new(size: Size, depth: Depth, test: InkTest) -> Self {
        Self { test, depth, first_row: 0, tones: Vec::new(), inks: std::array::from_fn(|_| Grid::new(size)) }
    }

    pub fn push(&mut self, tier: &[u8]) {
        test_tier(self, tier);
        self.first_row += TIER_ROWS;
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn test_tier(tester: &mut Tester, tier: &[u8]) {
    let Tester {
        test,
        depth,
        first_row,
        ref mut tones,
        inks: [ref mut inked, ref mut firm, ref mut solid, ref mut vivid],
    } = *tester;
    let (size, width) = (inked.size(), inked.size().width as usize);
    let rows = || (first_row..size.height).zip(tier.chunks_exact(depth.row_bytes(size.width)));
    if depth != Depth::Grey {
        let (mut greyness, bars) = (vec![0; width], vec![!test.vivid; width]);
        for (y, row) in rows() {
            grey_row(depth, row, &mut greyness);
            below(&greyness, 0, [&bars], [vivid.row_mut(y)]);
        }
    }
    let tones = if depth == Depth::Rgb {
        let tone =
            |&[red, green, blue]: &[u8; 3]| (u16::from(red) + 2 * u16::from(green) + u16::from(blue)) / 4;
        tones.clear();
        tones.extend(tier.as_chunks().0.iter().map(|pixel| tone(pixel) as u8));
        &tones[..]
    } else {
        tier
    };
    let tones = || tones.chunks_exact(tones.len() / TIER_ROWS as usize).map(|row| &row[..width]);

    let (flip, mut lightest) = (if test.negative { u8::MAX } else { 0 }, vec![0; width]);
    for row in tones() {
        lightest.iter_mut().zip(row).for_each(|(most, tone)| *most = (tone ^ flip).max(*most));
    }
    let blocks = Vec::from_iter(
        lightest.chunks(BLOCK).map(|block| block.iter().fold(0, |most, &tone| tone.max(most))),
    );
    let bars = test.shares.map(|share| {
        let mut bars = vec![0; width];
        for (block, bars) in bars.chunks_mut(BLOCK).enumerate() {
            let near = [block.saturating_sub(1), block, (block + 1).min(blocks.len() - 1)];
            bars.fill(
                (near.map(|block| u32::from(blocks[block])).iter().sum::<u32>() * share / (3 * 256)) as u8,
            );
        }
        bars
    });
    for (y, row) in (first_row..size.height).zip(tones()) {
        below(
            row,
            flip,
            bars.each_ref().map(Vec::as_slice),
            [inked.row_mut(y), firm.row_mut(y), solid.row_mut(y)],
        );
    }
}

/// 255 for each grey pixel, and less by how far from grey any other is.
#[inline(always)]
fn grey_row(depth: Depth, row: &[u8], greyness: &mut [u8]) {
    if depth == Depth::YCbCr {
        let (blues, reds) = row[greyness.len()..].split_at(greyness.len());
        for ((out, blue), red) in greyness.iter_mut().zip(blues).zip(reds) {
            *out = !blue.abs_diff(128).max(red.abs_diff(128));
        }
    } else {
        for (out, &[red, green, blue]) in greyness.iter_mut().zip(row.as_chunks().0) {
            *out = !((red.max(green).max(blue) - red.min(green).min(blue)) / 2);
        }
    }
}

/// For each row of `bars`, sets the bits of the values that, xor `flip`, lie below their bar.
#[inline(always)]
fn below<const COUNT: usize>(values: &[u8], flip: u8, bars: [&[u8]; COUNT], mut words: [&mut [u64]; COUNT]) {
    let (whole, rest) = values.as_chunks::<64>();
    for (index, values) in whole.iter().enumerate() {
        let values =
            bytemuck::cast::<[u8; 64], [u8x16; 4]>(*values).map(|values| values ^ u8x16::splat(flip));
        for (bars, words) in bars.iter().zip(&mut words) {
            let bars = bytemuck::cast::<[u8; 64], [u8x16; 4]>(bars.as_chunks().0[index]);
            let quarter = |at: usize| u64::from(values[at].simd_lt(bars[at]).to_bitmask()) << (16 * at);
            words[index] = quarter(0) | quarter(1) | quarter(2) | quarter(3);
        }
    }
    for (bars, words) in bars.iter().zip(words).filter(|_| !rest.is_empty()) {
        let pairs = rest.iter().zip(&bars[64 * whole.len()..]).rev();
        words[whole.len()] = pairs.fold(0, |word, (value, &bar)| word << 1 | u64::from(value ^ flip < bar));
    }
}
