//! A grid as one long string of bits, with a clear word between rows and a clear row at each end.
//!
//! So a pass is one flat loop with no edge cases, which the compiler turns into vector code. Growing and the removal
//! of specks are written once, in passes that both the CPU and `shaders/shape/padded.wgsl` can make.

pub(super) mod gpu;
mod layer;

use std::ops::Range;

use crate::{Grid, Size};

/// Words in a band, which then stays in the cache through all its passes.
pub(super) const BAND_WORDS: usize = 1 << 14;

/// Columns and rows. The columns are under 64 either way, and the move is forwards in the string.
type Move = (i64, i64);

/// A padded grid, on the host or on a device.
pub(crate) trait Bits: Clone {
    /// Adds the cells of `other`, or else its own, that lie `ahead`, and with `both_ways` those as far behind.
    fn add_moved(&mut self, other: Option<&Self>, ahead: Move, both_ways: bool);
    /// Grows by one cell over `room`, never joining two pieces or closing a loop. False if that is known to add none.
    fn add_layer(&mut self, room: &Self) -> bool;
    fn without(self, other: &Self) -> Self;
    fn flipped(self) -> Self;
    fn blank(&self) -> Self;
    /// False where finding out would take a readback.
    fn is_known_empty(&self) -> bool;

    fn with(mut self, other: &Self) -> Self {
        self.add_moved(Some(other), (0, 0), false);
        self
    }

    /// Adds the copies moved by up to `reach` steps either way.
    fn spread(mut self, (dx, dy): Move, reach: u32) -> Self {
        let mut done = 0;
        while done < reach {
            let step = (done + 1).min(reach - done).min(63);
            self.add_moved(None, (dx * i64::from(step), dy * i64::from(step)), true);
            done += step;
        }
        self
    }

    /// The cells within about `radius` of a set cell: a square up to 2, then an octagon.
    fn grown(self, radius: u32) -> Self {
        // 1 − 1/√2 of the radius along each diagonal makes the octagon regular.
        let diagonal = ((u64::from(radius) * 293 + 200) / 1000) as u32;
        let straight = radius - 2 * diagonal;
        self.spread((1, 0), straight)
            .spread((0, 1), straight)
            .spread((1, 1), diagonal)
            .spread((-1, 1), diagonal)
    }

    /// Clears whatever lies within a clear ring: a square that reaches `radius` each way, or at most 63.
    fn without_specks(self, radius: u32) -> Self {
        let (radius, mut crossed) = (radius.min(63), self.blank());
        crossed.add_moved(Some(&self.clone().spread((1, 0), radius)), (0, radius.into()), true);
        crossed.add_moved(Some(&self.clone().spread((0, 1), radius)), (radius.into(), 0), true);
        // The middles of the rings that nothing crosses, and then all that they enclose.
        self.without(&crossed.flipped().spread((1, 0), radius - 1).spread((0, 1), radius - 1))
    }
}

pub(crate) struct Padded {
    size: Size,
    words: Vec<u64>,
    /// Words from row to row.
    pitch: usize,
    /// Where the next pass writes.
    spare: Vec<u64>,
}

impl Clone for Padded {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), spare: Vec::new(), ..*self }
    }
}

impl Padded {
    /// With every cell xor `flip`.
    pub(super) fn of(grid: &Grid, flip: u64) -> Self {
        Self::of_rows(grid, 0..grid.size().height, flip)
    }

    pub(super) fn of_rows(grid: &Grid, rows: Range<u32>, flip: u64) -> Self {
        let (size, pitch) = (Size::new(grid.size().width, rows.len() as u32), grid.stride() + 1);
        let mut words = Vec::with_capacity(Self::words_for(size));
        words.resize(pitch + 1, 0);
        for y in rows {
            words.extend(grid.row(y).iter().map(|word| word ^ flip));
            words
                .last_mut()
                .into_iter()
                .for_each(|last| *last &= u64::MAX >> (size.width.wrapping_neg() % 64));
            words.push(0);
        }
        words.resize(Self::words_for(size), 0);
        Self { size, words, pitch, spare: Vec::new() }
    }

    fn words_for(size: Size) -> usize {
        (size.height as usize + 2) * (size.width.div_ceil(64) as usize + 1) + 2
    }

    pub(super) fn to_grid(&self, flip: u64) -> Grid {
        let mut grid = Grid::new(self.size);
        self.copy_rows(0, flip, grid.words_mut());
        grid.clear_padding();
        grid
    }

    /// Fills `words` with the rows from `first` on, xor `flip`.
    pub(super) fn copy_rows(&self, first: u32, flip: u64, words: &mut [u64]) {
        let rows = self.words[(first as usize + 1) * self.pitch + 1..].chunks_exact(self.pitch);
        for (to, from) in words.chunks_exact_mut(self.pitch - 1).zip(rows) {
            to.iter_mut().zip(from).for_each(|(to, from)| *to = from ^ flip);
        }
    }

    fn clear_between_rows(&mut self) {
        self.words.iter_mut().step_by(self.pitch).for_each(|between| *between = 0);
    }
}

impl Bits for Padded {
    fn add_moved(&mut self, other: Option<&Self>, (dx, dy): Move, both_ways: bool) {
        let distance = (dy * self.pitch as i64 * 64 + dx) as usize;
        self.spare.resize(self.words.len(), 0);
        let from = other.map_or(&self.words, |other| &other.words);
        with_shifted(&mut self.spare, &self.words, from, distance, both_ways);
        std::mem::swap(&mut self.words, &mut self.spare);
        self.clear_between_rows();
    }

    fn add_layer(&mut self, room: &Self) -> bool {
        self.spare.clone_from(&self.words);
        layer::add_layer(&mut self.words, &mut self.spare, &room.words, self.pitch)
    }

    fn without(mut self, other: &Self) -> Self {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= !other);
        self
    }

    fn flipped(mut self) -> Self {
        let (pitch, end) = (self.pitch, self.words.len() - self.pitch - 2);
        self.words[pitch..end].iter_mut().for_each(|word| *word = !*word);
        self.words[..pitch].fill(0);
        self.words[end..].fill(0);
        self.clear_between_rows();
        self
    }

    fn blank(&self) -> Self {
        Self { words: vec![0; self.words.len()], spare: Vec::new(), ..*self }
    }

    fn is_known_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }
}

/// Writes `base` with the bits of `from` that lie `distance` ahead, and with `both_ways` those that far behind.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn with_shifted(into: &mut [u64], base: &[u64], from: &[u64], distance: usize, both_ways: bool) {
    let (words, bits, back) = (distance / 64, distance % 64, if both_ways { u64::MAX } else { 0 });
    let join = |base: u64, ahead: [u64; 2], behind: [u64; 2]| {
        base | ahead[0] >> bits
            | ahead[1] << 1 << (63 - bits)
            | (behind[1] << bits | behind[0] >> 1 >> (63 - bits)) & back
    };
    let first = (words + 1).min(into.len());
    let count = into.len().saturating_sub(2 * first);
    for index in (0..first).chain(first + count..into.len()) {
        let at = |index: usize| from.get(index).copied().unwrap_or(0);
        let behind = index.wrapping_sub(words);
        into[index] = join(
            base[index],
            [at(index + words), at(index + words + 1)],
            [at(behind.wrapping_sub(1)), at(behind)],
        );
    }
    if count > 0 {
        let (into, base, part) =
            (&mut into[first..][..count], &base[first..][..count], |start: usize| &from[start..][..count]);
        let (near, far, early, late) = (part(first + words), part(first + words + 1), part(0), part(1));
        for index in 0..count {
            into[index] = join(base[index], [near[index], far[index]], [early[index], late[index]]);
        }
    }
}
