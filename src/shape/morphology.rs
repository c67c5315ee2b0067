//! Growing and shrinking by an octagon, in a number of passes logarithmic in its radius.

use super::{
    Components, Touch,
    padded::{Bits, Padded},
};
use crate::{Grid, Size};

/// Grows the cells xor `flip` by `radius`, and with `lopsided` by one more cell up and to the left.
fn grown(grid: &Grid, flip: u64, radius: u32, lopsided: bool) -> Grid {
    let mut padded = Padded::of(grid, flip).grown(radius);
    if lopsided {
        padded.add_moved(None, (1, 0), false);
        padded.add_moved(None, (0, 1), false);
    }
    padded.to_grid(flip)
}

/// The cells within about `radius` of a set cell: a square up to 2, then an octagon.
pub(crate) fn grow(grid: &Grid, radius: u32) -> Grid {
    if radius == 0 { grid.clone() } else { grown(grid, 0, radius, false) }
}

/// The cells with no clear cell within about `radius`. The grid's edge is no obstacle.
pub(crate) fn shrink(grid: &Grid, radius: u32) -> Grid {
    grown(grid, u64::MAX, radius, false)
}

/// Where the middle of something `width` cells across can stand on set cells.
pub(crate) fn fits(grid: &Grid, width: u32) -> Grid {
    grown(grid, u64::MAX, width.saturating_sub(1) / 2, width.is_multiple_of(2))
}

/// Fills the gaps that an octagon of `radius` cannot enter, even from beyond the grid's edge.
pub(crate) fn close(grid: &Grid, radius: u32) -> Grid {
    let (size, words) = (grid.size(), radius.div_ceil(64));
    let inner = words as usize..words as usize + grid.stride();
    let mut padded = Grid::new(Size::new(size.width + 128 * words, size.height + 2 * radius));
    for y in 0..size.height {
        padded.row_mut(y + radius)[inner.clone()].copy_from_slice(grid.row(y));
    }
    let padded = shrink(&grow(&padded, radius), radius);
    let mut closed = grid.clone();
    for y in 0..size.height {
        closed.row_mut(y).copy_from_slice(&padded.row(y + radius)[inner.clone()]);
    }
    closed.clear_padding();
    closed
}

/// Grows `core` over the cells of `room` by up to `layers`, never joining two pieces or closing a loop.
///
/// So where fronts meet, a line of cells stays clear between them.
pub(crate) fn regrow(core: Grid, room: &Grid, layers: u32) -> Grid {
    let (mut now, mut next, room) = (Padded::of(&core, 0), Padded::of(&core, 0), Padded::of(room, 0));
    for _ in 0..layers {
        if !add_layer(&mut now.words, &mut next.words, &room.words, room.pitch) {
            break;
        }
    }
    now.to_grid(0)
}

/// Advances from the north, the south, the west and the east in turn. False if nothing was added.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn add_layer(now: &mut [u64], spare: &mut [u64], room: &[u64], pitch: usize) -> bool {
    advance::<0>(now, spare, room, pitch)
        | advance::<1>(spare, now, room, pitch)
        | advance::<2>(now, spare, room, pitch)
        | advance::<3>(spare, now, room, pitch)
        != 0
}

/// Whether a cell can join from `behind`: each other neighbour is clear or already joined to that one.
#[inline(always)]
fn joins(behind: u64, ahead: u64, [left, left_behind]: [u64; 2], [right, right_behind]: [u64; 2]) -> u64 {
    behind & !ahead & (!left | left_behind) & (!right | right_behind)
}

/// Adds the cells of `room` that can join from one side. Zero if there are none.
#[inline(always)]
fn advance<const SIDE: u8>(now: &[u64], next: &mut [u64], room: &[u64], pitch: usize) -> u64 {
    let count = now.len() - 2 * pitch - 2;
    let (above, level, below) =
        (&now[..count + 2], &now[pitch..][..count + 2], &now[2 * pitch..][..count + 2]);
    let (next, room) = (&mut next[pitch + 1..][..count], &room[pitch + 1..][..count]);
    let mut any = 0;
    for index in 0..count {
        let [north_west, north, north_east] = beside(above, index);
        let [west, here, east] = beside(level, index);
        let [south_west, south, south_east] = beside(below, index);
        let joining = match SIDE {
            0 => joins(north, south, [west, north_west], [east, north_east]),
            1 => joins(south, north, [west, south_west], [east, south_east]),
            2 => joins(west, east, [north, north_west], [south, south_west]),
            _ => joins(east, west, [north, north_east], [south, south_east]),
        };
        let added = joining & room[index] & !here;
        next[index] = here | added;
        any |= added;
    }
    any
}

/// The word after `index`, between the words of its western and eastern neighbours.
#[inline(always)]
fn beside(row: &[u64], index: usize) -> [u64; 3] {
    let word = row[index + 1];
    [word << 1 | row[index] >> 63, word, word >> 1 | row[index + 2] << 63]
}

/// The set cells, and whatever they cut off from the grid's edge.
pub(crate) fn filled(grid: &Grid) -> Grid {
    let around = Components::of(&!grid.clone(), Touch::Sides);
    !around.select(|_, part| part.bounds.reaches_edge(grid.size()))
}
