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
