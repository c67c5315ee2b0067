//! Cuts the open cells into rooms: maximal runs of a row, stacked while they stay the same.
//!
//! Only the places where a row differs from the one above cost more than a comparison, so a clean
//! maze with wide corridors has the same few rooms at any resolution.

use std::ops::Range;

use crate::{Grid, Point};

/// A rectangle of open cells with wall all along its west and east sides. All four bounds are inside it.
#[derive(Clone, Default)]
pub(super) struct Room {
    pub west: u32,
    pub east: u32,
    pub north: u32,
    pub south: u32,
    /// Where the rooms that open into its north side are in [`Rooms::by_south_side`].
    above: Range<u32>,
    /// The rooms that open into its south side.
    below: Range<u32>,
}

impl Room {
    /// The room's cell that is nearest to `cell`.
    #[inline]
    pub fn nearest(&self, cell: Point) -> Point {
        Point::new(cell.x.max(self.west).min(self.east), cell.y.max(self.north).min(self.south))
    }
}

pub(super) struct Rooms {
    /// In the row-major order of their north-west corners.
    pub all: Vec<Room>,
    by_south_side: Vec<u32>,
}

impl Rooms {
    /// `None` if there are more than `most`.
    pub fn new(open: &Grid, most: usize) -> Option<Self> {
        let mut rooms = Self { all: Vec::new(), by_south_side: Vec::new() };
        let wall = vec![0; open.stride()];
        let mut growing_at = vec![0; open.size().width as usize];
        let (mut above, mut near_change) = (&wall[..], vec![0; open.stride()]);
        for y in 0..=open.size().height {
            let row = if y < open.size().height { open.row(y) } else { &wall };
            if row != above {
                let (first_ended, first_begun) = (rooms.by_south_side.len(), rooms.all.len());
                mark_changes(above, row, &mut near_change);
                for_each_run_touching(above, &near_change, |west, _| {
                    rooms.all[growing_at[west as usize] as usize].south = y - 1;
                    rooms.by_south_side.push(growing_at[west as usize]);
                });
                for_each_run_touching(row, &near_change, |west, east| {
                    growing_at[west as usize] = rooms.all.len() as u32;
                    rooms.all.push(Room { west, east, north: y, ..Room::default() });
                });
                rooms.connect(first_ended, first_begun);
                if rooms.all.len() > most {
                    return None;
                }
            }
            above = row;
        }
        Some(rooms)
    }

    /// Joins the rooms that have just ended to those that have just begun, where they overlap.
    fn connect(&mut self, mut ended: usize, mut begun: usize) {
        let extend = |range: &mut Range<u32>, to: usize| {
            *range = if range.end == 0 { to as u32 } else { range.start }..to as u32 + 1
        };
        while ended < self.by_south_side.len() && begun < self.all.len() {
            let (earlier, later) = self.all.split_at_mut(begun);
            let (upper, lower) = (&mut earlier[self.by_south_side[ended] as usize], &mut later[0]);
            if upper.west <= lower.east && lower.west <= upper.east {
                extend(&mut upper.below, begun);
                extend(&mut lower.above, ended);
            }
            (ended, begun) = (
                ended + usize::from(upper.east <= lower.east),
                begun + usize::from(lower.east <= upper.east),
            );
        }
    }

    /// The room of an open cell.
    pub fn holding(&self, cell: Point) -> Option<u32> {
        let begun = &self.all[..self.all.partition_point(|room| room.north <= cell.y)];
        begun.iter().rposition(|room| room.nearest(cell) == cell).map(|room| room as u32)
    }

    /// From west to east.
    #[inline]
    pub fn above(&self, room: &Room) -> &[u32] {
        &self.by_south_side[room.above.start as usize..room.above.end as usize]
    }

    #[inline]
    pub fn below(&self, room: &Room) -> Range<u32> {
        room.below.clone()
    }
}

/// Marks each cell that differs between the rows, and those beside it: a run that has none of them is in both rows.
fn mark_changes(above: &[u64], row: &[u64], marks: &mut [u64]) {
    let changed = |index: usize| above.get(index).zip(row.get(index)).map_or(0, |(above, word)| above ^ word);
    let (mut before, mut word) = (0, changed(0));
    for (index, mark) in marks.iter_mut().enumerate() {
        let after = changed(index + 1);
        *mark = word | word << 1 | word >> 1 | before >> 63 | after << 63;
        (before, word) = (word, after);
    }
}

/// Calls `found` with the first and last column of each run of `row` that holds a marked cell.
#[inline]
fn for_each_run_touching(row: &[u64], marks: &[u64], mut found: impl FnMut(u32, u32)) {
    let (mut index, mut unseen) = (0, u64::MAX);
    while index < row.len() {
        let marked = row[index] & marks[index] & unseen;
        if marked == 0 {
            (index, unseen) = (index + 1, u64::MAX);
            continue;
        }
        let lower = (marked & marked.wrapping_neg()) - 1;
        let (mut first, mut walls) = (index, !row[index] & lower);
        while walls == 0 && first > 0 {
            first -= 1;
            walls = !row[first];
        }
        let west = first as u32 * 64 + 64 - walls.leading_zeros();
        walls = !row[index] & !lower;
        while walls == 0 {
            index += 1;
            walls = !row.get(index).unwrap_or(&0);
        }
        found(west, index as u32 * 64 + walls.trailing_zeros() - 1);
        unseen = u64::MAX << walls.trailing_zeros();
    }
}
