//! Growing and shrinking by an octagon, in a number of passes logarithmic in its radius.

use super::{Components, Touch};
use crate::{Grid, Size};

/// A grid as one long string of bits, with a clear word between rows and a clear row at each end.
///
/// So a pass is one flat loop with no edge cases, which the compiler turns into vector code.
#[derive(Clone)]
struct Padded {
    words: Vec<u64>,
    pitch: usize,
}

impl Padded {
    fn new(grid: &Grid) -> Self {
        let pitch = grid.stride() + 1;
        let mut words = vec![0; (grid.size().height as usize + 2) * pitch + 2];
        for (y, row) in (0..grid.size().height).zip(words[pitch + 1..].chunks_exact_mut(pitch)) {
            row[..pitch - 1].copy_from_slice(grid.row(y));
        }
        Self { words, pitch }
    }

    fn to_grid(&self, size: Size) -> Grid {
        let mut grid = Grid::new(size);
        for (y, row) in (0..size.height).zip(self.words[self.pitch + 1..].chunks_exact(self.pitch)) {
            grid.row_mut(y).copy_from_slice(&row[..self.pitch - 1]);
        }
        grid.clear_padding();
        grid
    }

    /// Adds a copy moved by (`dx`, `dy`), and with `both_ways` one moved back. `dx` is under 64 either way.
    fn add_moved(&mut self, spare: &mut Vec<u64>, (dx, dy): (i64, i64), both_ways: bool) {
        let distance = (dy * self.pitch as i64 * 64 + dx) as usize;
        spare.clone_from(&self.words);
        shift_into(&mut self.words, spare, distance / 64, distance as u32 % 64, both_ways);
        self.clear_between_rows();
    }

    fn clear_between_rows(&mut self) {
        self.words.iter_mut().step_by(self.pitch).for_each(|between| *between = 0);
    }

    /// Adds the copies moved by up to `reach` steps either way.
    fn spread(&mut self, spare: &mut Vec<u64>, (dx, dy): (i64, i64), reach: u32) {
        let mut done = 0;
        while done < reach {
            let step = (done + 1).min(reach - done).min(63);
            self.add_moved(spare, (dx * i64::from(step), dy * i64::from(step)), true);
            done += step;
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn shift_into(into: &mut [u64], from: &[u64], words: usize, bits: u32, both_ways: bool) {
    let Some(count) = from.len().checked_sub(words + 1) else { return };
    let (low, high) = (&from[words..][..count], &from[words + 1..][..count]);
    for index in 0..count {
        into[..count][index] |= low[index] >> bits | high[index] << 1 << (63 - bits);
    }
    if both_ways {
        let (into, low, high) = (&mut into[words + 1..][..count], &from[..count], &from[1..][..count]);
        for index in 0..count {
            into[index] |= high[index] << bits | low[index] >> 1 >> (63 - bits);
        }
    }
}

/// Grows by `radius`, and with `lopsided` by one more cell up and to the left.
fn grown(grid: &Grid, radius: u32, lopsided: bool) -> Grid {
    // 1 − 1/√2 of the radius along each diagonal makes the octagon regular.
    let diagonal = ((u64::from(radius) * 293 + 200) / 1000) as u32;
    let straight = radius - 2 * diagonal;
    let (mut padded, mut spare) = (Padded::new(grid), Vec::new());
    for (way, reach) in [((1, 0), straight), ((0, 1), straight), ((1, 1), diagonal), ((-1, 1), diagonal)] {
        padded.spread(&mut spare, way, reach);
    }
    if lopsided {
        padded.add_moved(&mut spare, (1, 0), false);
        padded.add_moved(&mut spare, (0, 1), false);
    }
    padded.to_grid(grid.size())
}

/// The cells within about `radius` of a set cell: a square up to 2, then an octagon.
pub(crate) fn grow(grid: &Grid, radius: u32) -> Grid {
    if radius == 0 { grid.clone() } else { grown(grid, radius, false) }
}

/// The cells with no clear cell within about `radius`. The grid's edge is no obstacle.
pub(crate) fn shrink(grid: &Grid, radius: u32) -> Grid {
    !grow(&!grid.clone(), radius)
}

/// Where the middle of something `width` cells across can stand on set cells.
pub(crate) fn fits(grid: &Grid, width: u32) -> Grid {
    !grown(&!grid.clone(), width.saturating_sub(1) / 2, width.is_multiple_of(2))
}

/// Clears whatever lies within a clear ring: a square that reaches `radius` each way, or at most 63.
pub(crate) fn without_specks(grid: Grid, radius: u32) -> Grid {
    let (radius, mut spare) = (radius.min(63), Vec::new());
    let mut rows = Padded::new(&grid);
    let (mut columns, mut rings) = (rows.clone(), Padded { words: vec![0; rows.words.len()], ..rows });
    rows.spread(&mut spare, (1, 0), radius);
    columns.spread(&mut spare, (0, 1), radius);
    shift_into(&mut rings.words, &rows.words, radius as usize * rows.pitch, 0, true);
    shift_into(&mut rings.words, &columns.words, 0, radius, true);
    // The middles of the rings that nothing crosses, and then all that they enclose.
    rings.words.iter_mut().for_each(|word| *word = !*word);
    rings.clear_between_rows();
    let end = rings.words.len() - rings.pitch - 2;
    rings.words[..=rings.pitch].fill(0);
    rings.words[end + 1..].fill(0);
    rings.spread(&mut spare, (1, 0), radius - 1);
    rings.spread(&mut spare, (0, 1), radius - 1);
    let enclosed = rings.to_grid(grid.size());
    grid - &enclosed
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
    let (mut now, mut next, room) = (Padded::new(&core), Padded::new(&core), Padded::new(room));
    for _ in 0..layers {
        if !add_layer(&mut now.words, &mut next.words, &room.words, room.pitch) {
            break;
        }
    }
    now.to_grid(core.size())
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
