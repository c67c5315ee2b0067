//! Each pixel of a picture in two colours, sorted by how much of the second it holds.

use multiversion::multiversion;
use rayon::prelude::*;

use super::{
    Depth,
    depth::{colour_at, with_colours},
    threshold::pack,
};
use crate::{Grid, Size};

/// Less than this is done before another core would wake.
const BYTES_A_TASK: usize = 1 << 18;

/// A paper and an ink, and the limits that sort their mixtures.
#[derive(Clone, Copy, Debug, PartialEq)]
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
            || (vec![0; width as usize], [0; 3].map(|zero| vec![zero; stride]), &rows[..0]),
            |(kinds, words, before), (faint, inked, third, row)| {
                // Drawings repeat most of their rows.
                if std::mem::replace(before, row) != row {
                    kinds_of(*self, depth, row, kinds);
                    pack_kinds(kinds, words.each_mut().map(Vec::as_mut_slice));
                }
                // Blank rows are left untouched, and so take no memory.
                for (to, from) in [faint, inked, third].into_iter().zip(words) {
                    if from.iter().any(|&word| word != 0) {
                        to.copy_from_slice(from);
                    }
                }
            },
        );
    }
}

/// A blend, and the pixels as it sorts them.
pub(crate) type Sorting = (Blend, [Grid; 3]);

/// Sorts grey or RGB rows as they arrive, by the blend that `guess` makes of the first band that is not all one colour.
pub(super) struct EarlySorter<Guess> {
    guess: Option<Guess>,
    /// The colours of the bands before that one.
    flat: Vec<[u8; 3]>,
    pub sorting: Option<Sorting>,
}

impl<Guess: FnOnce(&[[u8; 3]]) -> Option<Blend>> EarlySorter<Guess> {
    pub fn new(guess: Guess) -> Self {
        Self { guess: Some(guess), flat: Vec::new(), sorting: None }
    }

    pub fn push(&mut self, size: Size, depth: Depth, first: u32, rows: &[u8]) {
        /// A prime, so that the sample falls into step with no lattice.
        const STEP: usize = 61;
        let pixel = depth.row_bytes(1);
        if let Some(guess) = self.guess.take_if(|_| rows[pixel..] != rows[..rows.len() - pixel]) {
            let places = (0..rows.len() / pixel).step_by(STEP * (1 + rows.len() / (4 << 20)));
            let blend = guess(&Vec::from_iter(places.map(|at| colour_at(depth, rows, at))));
            let blend = blend.filter(|blend| self.flat.iter().all(|&colour| colour == blend.paper));
            self.sorting = blend.map(|blend| (blend, std::array::from_fn(|_| Grid::new(size))));
        } else if self.guess.is_some() {
            self.flat.push(colour_at(depth, rows, 0));
        }
        if let Some((blend, grids)) = &mut self.sorting {
            blend.sort(depth, first, rows, grids);
        }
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
