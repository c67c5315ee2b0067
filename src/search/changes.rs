//! The runs of open cells that differ from one row to the next, found on all cores.

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering},
};

use rayon::prelude::*;

use super::bordered::{BAND, bands_a_task};
use crate::Grid;

/// The first and last column of a maximal run of open cells.
pub(super) type Run = [u32; 2];

/// What changes within one band of rows. The row past the last one counts as wall.
#[derive(Default)]
pub(super) struct Changes {
    /// Each row that differs from the one above, and where its runs lie in the two lists.
    rows: Vec<(u32, Range<usize>, Range<usize>)>,
    ended: Vec<Run>,
    pub begun: Vec<Run>,
}

impl Changes {
    /// From the top down. `None` if more than `most` runs begin.
    pub fn in_bands(open: &Grid, most: usize) -> Option<Vec<Self>> {
        let (end, begun) = (open.size().height + 1, AtomicUsize::new(0));
        let tops = (0..end).into_par_iter().step_by(BAND).with_min_len(16 * bands_a_task(open.stride()));
        tops.map(|top| {
            let band = changes(open, top..end.min(top + BAND as u32));
            (begun.fetch_add(band.begun.len(), Ordering::Relaxed) + band.begun.len() <= most).then_some(band)
        })
        .collect()
    }

    /// Each changed row, with the runs of the row above that it ends and the runs that it begins.
    pub fn rows(&self) -> impl Iterator<Item = (u32, &[Run], &[Run])> {
        self.rows.iter().map(|(y, ended, begun)| (*y, &self.ended[ended.clone()], &self.begun[begun.clone()]))
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn changes(open: &Grid, rows: Range<u32>) -> Changes {
    let (stride, mut changes) = (open.stride(), Changes::default());
    let (wall, mut differences, mut marks) = (vec![0; stride], vec![0; stride + 2], vec![(0, 0); stride]);
    let row_or_wall = |y: u32| if y < open.size().height { open.row(y) } else { &wall };
    for y in rows {
        let (above, row) = (row_or_wall(y.wrapping_sub(1)), row_or_wall(y));
        if above == row {
            continue;
        }
        differences[1..]
            .iter_mut()
            .zip(above.iter().zip(row))
            .for_each(|(difference, (above, word))| *difference = above ^ word);
        // A run with no changed cell in or beside it is in both rows.
        let mut marked = 0;
        for (index, &[before, word, after]) in differences.array_windows().enumerate() {
            marks[marked] = (index, word | word << 1 | word >> 1 | before >> 63 | after << 63);
            marked += usize::from(marks[marked].1 != 0);
        }
        let ended = append_marked_runs(above, &marks[..marked], &mut changes.ended);
        let begun = append_marked_runs(row, &marks[..marked], &mut changes.begun);
        changes.rows.push((y, ended, begun));
    }
    changes
}

/// Appends each run of `row` that holds a marked cell. `marks` are word indices with their bits, in order.
#[inline(always)]
fn append_marked_runs(row: &[u64], marks: &[(usize, u64)], runs: &mut Vec<Run>) -> Range<usize> {
    let (first_run, mut past_last_run) = (runs.len(), 0u32);
    for &(index, mark) in marks {
        loop {
            let unseen = u64::MAX.unbounded_shl(past_last_run.saturating_sub(index as u32 * 64));
            let marked = row[index] & mark & unseen;
            if marked == 0 {
                break;
            }
            let lower = marked.isolate_lowest_one() - 1;
            let (mut first, mut walls) = (index, !row[index] & lower);
            while walls == 0 && first > 0 {
                first -= 1;
                walls = !row[first];
            }
            let west = first as u32 * 64 + 64 - walls.leading_zeros();
            let (mut last, mut walls) = (index, !row[index] & !lower);
            while walls == 0 {
                last += 1;
                walls = !row.get(last).unwrap_or(&0);
            }
            past_last_run = last as u32 * 64 + walls.trailing_zeros();
            runs.push([west, past_last_run - 1]);
        }
    }
    first_run..runs.len()
}
