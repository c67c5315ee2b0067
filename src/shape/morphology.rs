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
        Self::flipped(grid, 0)
    }

    /// With every cell xor `flip`.
    fn flipped(grid: &Grid, flip: u64) -> Self {
        let (size, pitch) = (grid.size(), grid.stride() + 1);
        let mut words = Vec::with_capacity((size.height as usize + 2) * pitch + 2);
        words.resize(pitch + 1, 0);
        for y in 0..size.height {
            words.extend(grid.row(y).iter().map(|word| word ^ flip));
            words
                .last_mut()
                .into_iter()
                .for_each(|last| *last &= u64::MAX >> (size.width.wrapping_neg() % 64));
            words.push(0);
        }
        words.resize(words.len() + pitch + 1, 0);
        Self { words, pitch }
    }

    fn to_grid(&self, size: Size, flip: u64) -> Grid {
        let mut grid = Grid::new(size);
        for (y, row) in (0..size.height).zip(self.words[self.pitch + 1..].chunks_exact(self.pitch)) {
            grid.row_mut(y).iter_mut().zip(row).for_each(|(to, from)| *to = from ^ flip);
        }
        grid.clear_padding();
        grid
    }

    /// Adds a copy moved by (`dx`, `dy`), and with `both_ways` one moved back. `dx` is under 64 either way.
    fn add_moved(&mut self, spare: &mut Vec<u64>, (dx, dy): (i64, i64), both_ways: bool) {
        let distance = (dy * self.pitch as i64 * 64 + dx) as usize;
        spare.resize(self.words.len(), 0);
        with_shifted(spare, &self.words, &self.words, distance, both_ways);
        std::mem::swap(&mut self.words, spare);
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

/// Grows the cells xor `flip` by `radius`, and with `lopsided` by one more cell up and to the left.
fn grown(grid: &Grid, flip: u64, radius: u32, lopsided: bool) -> Grid {
    // 1 − 1/√2 of the radius along each diagonal makes the octagon regular.
    let diagonal = ((u64::from(radius) * 293 + 200) / 1000) as u32;
    let straight = radius - 2 * diagonal;
    let (mut padded, mut spare) = (Padded::flipped(grid, flip), Vec::new());
    for (way, reach) in [((1, 0), straight), ((0, 1), straight), ((1, 1), diagonal), ((-1, 1), diagonal)] {
        padded.spread(&mut spare, way, reach);
    }
    if lopsided {
        padded.add_moved(&mut spare, (1, 0), false);
        padded.add_moved(&mut spare, (0, 1), false);
    }
    padded.to_grid(grid.size(), flip)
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

/// Clears whatever lies within a clear ring: a square that reaches `radius` each way, or at most 63.
pub(crate) fn without_specks(grid: Grid, radius: u32) -> Grid {
    let (radius, mut spare) = (radius.min(63), Vec::new());
    let mut rows = Padded::new(&grid);
    let mut columns = rows.clone();
    rows.spread(&mut spare, (1, 0), radius);
    columns.spread(&mut spare, (0, 1), radius);
    let mut rings = Padded { words: vec![0; rows.words.len()], ..rows };
    spare.resize(rows.words.len(), 0);
    with_shifted(&mut spare, &rings.words, &rows.words, 64 * radius as usize * rows.pitch, true);
    with_shifted(&mut rings.words, &spare, &columns.words, radius as usize, true);
    // The middles of the rings that nothing crosses, and then all that they enclose.
    rings.words.iter_mut().for_each(|word| *word = !*word);
    rings.clear_between_rows();
    let end = rings.words.len() - rings.pitch - 2;
    rings.words[..=rings.pitch].fill(0);
    rings.words[end + 1..].fill(0);
    rings.spread(&mut spare, (1, 0), radius - 1);
    rings.spread(&mut spare, (0, 1), radius - 1);
    let enclosed = rings.to_grid(grid.size(), 0);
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
    now.to_grid(core.size(), 0)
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
