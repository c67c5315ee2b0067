//! Each pixel of a scan, tested against the paper near it: the CPU twin of shaders/input/ink.wgsl.
//!
//! The paper's tone is found anew for each block of a tier of rows, so the test follows uneven light,
//! needs no knowledge of the maze's scale, and runs while the rows below are still being decoded.

pub(super) mod gpu;

use multiversion::multiversion;
use wide::u8x16;

use super::{Depth, TIER_ROWS, tiers::Tier};
use crate::{Grid, Size, shape::Planes};

/// The columns of a block. Its paper is the mean of its own lightest pixel and its two neighbours'.
const BLOCK: usize = 32;

/// JPEG spreads a mark's hue over the walls and paper beside it. So each two tones further than this from mid-grey
/// ask for one more of tint.
const MIDDLING: u8 = 38;

#[derive(Clone, Copy, Debug)]
pub(crate) struct InkTest {
    /// The 256ths of the paper's light under which a pixel is inked, is firm and is solid.
    pub shares: [u32; 3],
    /// How far from grey a vivid pixel is at least, as half the spread of its channels.
    pub vivid: u8,
    /// The ink is the lighter tone.
    pub negative: bool,
}

pub(crate) struct Inks {
    /// The inked, the firm, the solid and the vivid pixels.
    pub planes: Planes,
    pub has_vivid: bool,
}

/// Tests tiers as they arrive.
pub(super) struct Tester {
    test: InkTest,
    depth: Depth,
    /// The tones of a tier of RGB.
    tones: Vec<u8>,
    planes: [Grid; 4],
}

impl Tester {
    pub fn new(size: Size, depth: Depth, test: InkTest) -> Self {
        Self { test, depth, tones: Vec::new(), planes: std::array::from_fn(|_| Grid::new(size)) }
    }

    pub fn push(&mut self, tier: &Tier) {
        test_tier(self, tier.first_row, tier.bytes);
    }

    pub fn finish(self) -> Inks {
        let has_vivid = self.depth != Depth::Grey && !self.planes[3].is_empty();
        Inks { planes: Planes::Host(self.planes.into()), has_vivid }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn test_tier(tester: &mut Tester, first_row: u32, tier: &[u8]) {
    let Tester {
        test,
        depth,
        ref mut tones,
        planes: [ref mut inked, ref mut firm, ref mut solid, ref mut vivid],
    } = *tester;
    let (size, width) = (inked.size(), inked.size().width as usize);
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
    if depth != Depth::Grey {
        let (mut greyness, mut bars) = (vec![0; width], vec![0; width]);
        for ((y, row), tones) in
            (first_row..size.height).zip(tier.chunks_exact(depth.row_bytes(size.width))).zip(tones())
        {
            grey_row(depth, row, &mut greyness);
            for (bar, tone) in bars.iter_mut().zip(tones) {
                *bar = !(tone.abs_diff(128).saturating_sub(MIDDLING) / 2).max(test.vivid);
            }
            below(&greyness, 0, [&bars], [vivid.row_mut(y)]);
        }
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
