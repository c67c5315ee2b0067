//! A coarser grid that loses no wall.

use rayon::prelude::*;

use super::runs;
use crate::Grid;

/// One cell for each block of `side` × `side`, set where all of the block is.
pub(crate) fn whole_blocks(grid: &Grid, side: u32) -> Grid {
    let size = grid.size();
    let mut blocks = Grid::new(size.in_blocks(side));
    let (stride, columns) = (blocks.stride(), blocks.size().width);
    let bands = grid.words().par_chunks(grid.stride() * side as usize);
    blocks.words_mut().par_chunks_mut(stride).zip(bands).for_each(|(row, band)| {
        let mut all = vec![u64::MAX; grid.stride()];
        for line in band.chunks_exact(grid.stride()) {
            all.iter_mut().zip(line).for_each(|(all, word)| *all &= word);
        }
        for run in runs(&all) {
            let end = if run.end == size.width { columns } else { run.end / side };
            (run.start.div_ceil(side)..end).for_each(|x| row[x as usize / 64] |= 1 << (x % 64));
        }
    });
    blocks
}

/// The pieces of set cells less the holes in them. Losing a door raises it, and losing a room lowers it.
pub(crate) fn euler_number(grid: &Grid) -> i64 {
    let runs_in = |words: &mut dyn Iterator<Item = u64>| {
        let count = |(runs, carry): (i64, u64), word: u64| {
            (runs + i64::from((word & !(word << 1 | carry)).count_ones()), word >> 63)
        };
        words.fold((0, 0), count).0
    };
    let added_by = |y: u32| match y.checked_sub(1).map(|above| grid.row(above)) {
        Some(above) if above == grid.row(y) => 0,
        above => {
            let shared = &mut grid.row(y).iter().zip(above.unwrap_or(&[])).map(|(here, above)| here & above);
            runs_in(&mut grid.row(y).iter().copied()) - runs_in(shared)
        }
    };
    (0..grid.size().height).into_par_iter().with_min_len(256).map(added_by).sum()
}
