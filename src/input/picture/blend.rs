//! Each pixel of a picture in two colours, sorted by how much of the second it holds.

use multiversion::multiversion;
use rayon::prelude::*;

use super::{Depth, depth::with_colours, threshold::pack};
use crate::Grid;

/// Less than this is done before another core would wake.
const BYTES_A_TASK: usize = 1 << 18;

/// A paper and an ink, and the limits that sort their mixtures.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blend {
    pub paper: [u8; 3],
    pub ink: [u8; 3],
    /// The shares of ink from which a pixel is faint, is inked, and is inked though tinged by a mark beside it.
    pub shares: [f32; 3],
    /// How far a third colour lies from every mixture.
    pub stray: f32,
}

impl Blend {
    /// The share of ink in the nearest mixture, and the square of the distance to that mixture.
    #[inline(always)]
    pub fn split(&self, colour: [u8; 3]) -> (f32, f32) {
        let from_paper =
            |colour: [u8; 3], channel: usize| f32::from(colour[channel]) - f32::from(self.paper[channel]);
        let dot = |a, b| {
            from_paper(a, 0) * from_paper(b, 0)
                + from_paper(a, 1) * from_paper(b, 1)
                + from_paper(a, 2) * from_paper(b, 2)
        };
        let along = dot(colour, self.ink);
        let share = along * (1.0 / dot(self.ink, self.ink));
        (share, dot(colour, colour) - share * along)
    }

    /// Bit 0: at least faint. Bit 1: inked. Bit 2: a third colour, and then neither of the others.
    #[inline(always)]
    fn kind(&self, colour: [u8; 3]) -> u8 {
        let ((share, apart), [faint, inked, solid]) = (self.split(colour), self.shares);
        // Far past the paper or the ink lies a third tone of the same hue.
        let is_third =
            (apart > self.stray * self.stray * if share < solid { 1.0 } else { 16.0 }) | (share < -inked);
        if is_third { 4 } else { u8::from(share >= faint) | u8::from(share >= inked) << 1 }
    }

    /// Sets the bits of the faint, the inked and the third-coloured pixels, from row `first` of `grids` on.
    pub(super) fn sort(&self, depth: Depth, first: u32, rows: &[u8], grids: &mut [Grid; 3]) {
        let (stride, width) = (grids[0].stride(), grids[0].size().width);
        let [faint, inked, third] =
            grids.each_mut().map(|grid| grid.words_mut()[first as usize * stride..].par_chunks_mut(stride));
        let row_bytes = depth.row_bytes(width);
        let all = (faint, inked, third, rows.par_chunks(row_bytes)).into_par_iter();
        all.with_min_len(BYTES_A_TASK.div_ceil(row_bytes)).for_each_init(
            || (vec![0; width as usize], &rows[..0]),
            |(kinds, before), (faint, inked, third, row)| {
                // Drawings repeat most of their rows.
                if std::mem::replace(before, row) != row {
                    kinds_of(*self, depth, row, kinds);
                }
                pack_kinds(kinds, [faint, inked, third]);
            },
        );
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn kinds_of(blend: Blend, depth: Depth, row: &[u8], kinds: &mut [u8]) {
    with_colours!(depth, row, |colours| {
        kinds.iter_mut().zip(colours).for_each(|(kind, colour)| *kind = blend.kind(colour));
    });
}

#[multiversion(targets("x86_64+avx2"))]
fn pack_kinds(kinds: &[u8], planes: [&mut [u64]; 3]) {
    for (bit, words) in planes.into_iter().enumerate() {
        pack(kinds, words, |kind| kind >> bit & 1 == 1);
    }
}
