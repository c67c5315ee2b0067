//! The reddest, greenest and bluest cell, and the CPU twin of `purest.wgsl`.

mod gpu;

use rayon::prelude::*;

use crate::{Point, Result, backend::Job, input::Cells};

/// Cells that share one key for each colour.
const GROUP: usize = 4096;

/// The purity of a channel that leads both others by 24, which is more than a colour cast.
const LEAST_PURITY: u32 = 2 * 24 * 24;

/// The first of the purest cells for red, green and blue, where any cell has that colour.
pub(super) fn find(cells: &Cells, job: &Job) -> Result<[Option<Point>; 3]> {
    let keys = match job.gpu()? {
        Some(device) => gpu::purest(&device, &cells.values)?,
        None => on_cpu(&cells.values),
    };
    Ok([0, 1, 2].map(|colour| {
        let purity = |keys: &[u32; 3]| keys[colour] / GROUP as u32;
        let (group, best) = keys.iter().enumerate().rev().max_by_key(|(_, keys)| purity(keys))?;
        let (index, width) =
            ((group + 1) * GROUP - 1 - best[colour] as usize % GROUP, cells.size.width as usize);
        (purity(best) >= LEAST_PURITY).then(|| Point::new((index % width) as u32, (index / width) as u32))
    }))
}

fn on_cpu(cells: &[[u8; 4]]) -> Vec<[u32; 3]> {
    let keys = |group: &[[u8; 4]]| {
        let mut best = [GROUP as u32 - 1; 3];
        if group.iter().fold(0, |tint, [red, green, blue, _]| tint | (red ^ green) | (red ^ blue)) == 0 {
            return best;
        }
        for (rank, cell) in (0..GROUP as u32).rev().zip(group) {
            for (colour, best) in best.iter_mut().enumerate() {
                *best = (*best).max(purity(*cell, colour) * GROUP as u32 + rank);
            }
        }
        best
    };
    cells.par_chunks(GROUP).map(keys).collect()
}

/// The square of how far one channel leads the other two, scaled down as the two leads differ.
#[inline]
pub(super) fn purity(cell: [u8; 4], colour: usize) -> u32 {
    let [channel, second, third] = [0, 1, 2].map(|offset| u32::from(cell[(colour + offset) % 3]));
    if channel <= second.max(third) {
        return 0;
    }
    let (less, more) = (channel - second.max(third), channel - second.min(third));
    (less * less + more * more) * less / more * less / more
}
