//! The cells that one cell can reach. No distances are kept, so a tile is flooded in one go.

use crate::{
    Grid, Moves, Point,
    shape::{Components, Touch},
};

/// A tile is eight rows of eight cells, a row a byte, the top left in the lowest bit.
const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

/// The cells that these moves lead to from `source`.
pub(super) fn region(open: &Grid, moves: Moves, source: Point) -> Grid {
    if moves != Moves::EightCuttingCorners {
        return reach(open, source);
    }
    let components = Components::of(open, Touch::Corners);
    let own = components.label_at(source);
    components.select(|label, _| Some(label) == own)
}

/// The region of side-by-side open cells that holds `source`.
fn reach(open: &Grid, source: Point) -> Grid {
    // A row of wall above and below, and a word of wall after each row, spare the flood its edge checks.
    let stride = (open.stride() + 1) * 8;
    let height = open.size().height;
    let first_tile = |y: u32, word: usize| (y as usize / 8 + 1) * stride + word * 8;
    let places = || (0..height).step_by(8).flat_map(|y| (0..open.stride()).map(move |word| (y, word)));

    let mut dry = vec![0; (height.div_ceil(8) as usize + 2) * stride];
    for (y, word) in places() {
        let rows = std::array::from_fn(|row| {
            open.words().get((y as usize + row) * open.stride() + word).map_or(0, |&bits| bits)
        });
        dry[first_tile(y, word)..][..8].copy_from_slice(&transposed(rows));
    }
    let seed = 1 << (source.y % 8 * 8 + source.x % 8);
    flood(&mut dry, stride, (first_tile(source.y, 0) + source.x as usize / 8, seed));

    let mut reached = open.clone();
    for (y, word) in places() {
        let rows = transposed(std::array::from_fn(|tile| dry[first_tile(y, word) + tile]));
        for (y, dry_cells) in (y..height).zip(rows) {
            reached.row_mut(y)[word] &= !dry_cells;
        }
    }
    reached
}

/// Clears every cell of `dry` that is joined to the seed: a tile's index, and cells in it.
fn flood(dry: &mut [u64], stride: usize, seed: (usize, u64)) {
    let (mut wave, mut next, mut length) = (vec![seed], Vec::new(), 1);
    while length > 0 {
        if next.len() < 4 * length {
            next.resize(4 * length, (0, 0));
        }
        let mut queued = 0;
        for &(tile, seeds) in &wave[..length] {
            let wet = fill(dry[tile], seeds);
            dry[tile] &= !wet;
            let spills = [
                (tile - stride, wet << 56),
                (tile + stride, wet >> 56),
                (tile - 1, (wet & WEST_EDGE) << 7),
                (tile + 1, (wet & EAST_EDGE) >> 7),
            ];
            for (neighbour, cells) in spills {
                // Whether a spill finds dry cells is a coin toss, so this does not branch on it.
                next[queued] = (neighbour, cells);
                queued += usize::from(cells & dry[neighbour] != 0);
            }
        }
        (wave, next, length) = (next, wave, queued);
    }
}

/// The cells of one tile that `seeds` reach.
#[inline]
fn fill(open: u64, seeds: u64) -> u64 {
    let mut wet = if open == u64::MAX { open } else { seeds & open };
    let spread =
        |wet: u64| (wet | wet << 8 | wet >> 8 | wet << 1 & !WEST_EDGE | wet >> 1 & !EAST_EDGE) & open;
    loop {
        let before = spread(spread(spread(wet)));
        wet = spread(before);
        if wet == before {
            return wet;
        }
    }
}

/// Eight rows of 64 cells as eight tiles, or the reverse: a transposition of bytes.
#[inline]
fn transposed(mut words: [u64; 8]) -> [u64; 8] {
    for (apart, mask) in [(4, 0x0000_0000_ffff_ffff), (2, 0x0000_ffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)]
    {
        for low in (0..8).filter(|low| low & apart == 0) {
            let swapped = (words[low] >> (8 * apart) ^ words[low + apart]) & mask;
            words[low] ^= swapped << (8 * apart);
            words[low + apart] ^= swapped;
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    #[test]
    fn the_region_is_the_cells_component() {
        let mut random = fastrand::Rng::with_seed(6);
        for round in 0..200 {
            let size = Size::new([64, 128, random.u32(1..150)][round % 3], random.u32(1..60));
            let walls = random.u32(..45);
            let mut open = Grid::from_fn(size, |_| random.u32(..100) >= walls);
            let source = Point::new(random.u32(..size.width), random.u32(..size.height));
            open.set(source, true);
            let components = Components::of(&open, Touch::Sides);
            assert_eq!(
                reach(&open, source),
                components.select(|label, _| Some(label) == components.label_at(source))
            );
        }
    }
}
