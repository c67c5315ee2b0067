//! Cuts the open cells into rooms: maximal runs of a row, stacked while they stay the same.
//!
//! Only the places where a row differs from the one above cost more than a comparison, so a clean
//! maze with wide corridors has the same few rooms at any resolution.

use std::ops::Range;

use super::changes::Changes;
use crate::{Grid, Point};

/// A rectangle of open cells with wall all along its west and east sides. All four bounds are inside it.
#[derive(Clone, Default)]
#[repr(align(32))]
pub(super) struct Room {
    pub west: u32,
    pub east: u32,
    pub north: u32,
    pub south: u32,
    /// Where the rooms that open into its north side are in [`Rooms::by_south_side`].
    above: Span,
    /// The rooms that open into its south side.
    below: Span,
}

/// Consecutive numbers.
#[derive(Clone, Copy, Default)]
struct Span {
    end: u32,
    count: u32,
}

impl Span {
    #[inline(always)]
    fn extend_if(&mut self, condition: bool, number: usize) {
        self.end = std::hint::select_unpredictable(condition, number as u32 + 1, self.end);
        self.count += u32::from(condition);
    }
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
        let changes = Changes::in_bands(open, most)?;
        let count = changes.iter().map(|band| band.begun.len()).sum();
        let mut rooms = Self { all: Vec::with_capacity(count), by_south_side: Vec::with_capacity(count) };
        let mut growing_at = vec![0; open.size().width as usize];
        for (y, ended, begun) in changes.iter().flat_map(Changes::rows) {
            let (first_ended, first_begun) = (rooms.by_south_side.len(), rooms.all.len());
            for &[west, _] in ended {
                rooms.all[growing_at[west as usize] as usize].south = y - 1;
                rooms.by_south_side.push(growing_at[west as usize]);
            }
            for &[west, east] in begun {
                growing_at[west as usize] = rooms.all.len() as u32;
                rooms.all.push(Room { west, east, north: y, ..Room::default() });
            }
            rooms.connect(first_ended, first_begun);
        }
        Some(rooms)
    }

    /// Joins the rooms that have just ended to those that have just begun, where they overlap.
    fn connect(&mut self, first_ended: usize, first_begun: usize) {
        let (earlier, begun) = self.all.split_at_mut(first_begun);
        let (mut ended, mut next) = (first_ended, 0);
        while let (Some(&upper), Some(lower)) = (self.by_south_side.get(ended), begun.get_mut(next)) {
            let upper = &mut earlier[upper as usize];
            let overlap = (upper.west <= lower.east) & (lower.west <= upper.east);
            upper.below.extend_if(overlap, first_begun + next);
            lower.above.extend_if(overlap, ended);
            (ended, next) =
                (ended + usize::from(upper.east <= lower.east), next + usize::from(lower.east <= upper.east));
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
        &self.by_south_side[(room.above.end - room.above.count) as usize..room.above.end as usize]
    }

    #[inline]
    pub fn below(&self, room: &Room) -> Range<u32> {
        room.below.end - room.below.count..room.below.end
    }
}
