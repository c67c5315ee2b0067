//! One more layer of cells, which joins no two pieces and closes no loop.

/// Advances from the north, the south, the west and the east in turn. False if nothing was added.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn add_layer(now: &mut [u64], spare: &mut [u64], room: &[u64], pitch: usize) -> bool {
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
