//! Growing and shrinking by an octagon, in a number of passes logarithmic in its radius.

use crate::{Grid, Size};

/// Sets in `target` every cell of `source` moved by (`dx`, `dy`). Padding bits may be set too.
fn add_moved(target: &mut Grid, source: &Grid, dx: i64, dy: i64) {
    let (height, stride) = (i64::from(source.size().height), source.stride());
    let (words, bits) = ((dx.unsigned_abs() / 64) as usize, dx.unsigned_abs() % 64);
    if words >= stride {
        return;
    }
    for y in dy.max(0)..height.min(height + dy) {
        let (into, from) = (target.row_mut(y as u32), source.row((y - dy) as u32));
        if dx >= 0 {
            into[words..].iter_mut().zip(from).for_each(|(into, from)| *into |= from << bits);
        } else {
            into.iter_mut().zip(&from[words..]).for_each(|(into, from)| *into |= from >> bits);
        }
        if bits != 0 && dx > 0 {
            into[words + 1..].iter_mut().zip(from).for_each(|(into, from)| *into |= from >> (64 - bits));
        } else if bits != 0 {
            into.iter_mut().zip(&from[words + 1..]).for_each(|(into, from)| *into |= from << (64 - bits));
        }
    }
}

/// Grows by `reach` steps of (`dx`, `dy`) each way.
fn spread(grid: &mut Grid, (dx, dy): (i64, i64), reach: u32) {
    let mut done = 0;
    while done < reach {
        let step = (done + 1).min(reach - done);
        let before = grid.clone();
        for sign in [i64::from(step), -i64::from(step)] {
            add_moved(grid, &before, dx * sign, dy * sign);
        }
        grid.clear_padding();
        done += step;
    }
}

/// The cells within about `radius` of a set cell: a square up to 2, then an octagon.
pub(crate) fn grow(grid: &Grid, radius: u32) -> Grid {
    // 1 − 1/√2 of the radius along each diagonal makes the octagon regular.
    let diagonal = ((u64::from(radius) * 293 + 200) / 1000) as u32;
    let straight = radius - 2 * diagonal;
    let mut grown = grid.clone();
    for (direction, reach) in
        [((1, 0), straight), ((0, 1), straight), ((1, 1), diagonal), ((1, -1), diagonal)]
    {
        spread(&mut grown, direction, reach);
    }
    grown
}

/// The cells with no clear cell within about `radius`. The grid's edge is no obstacle.
pub(crate) fn shrink(grid: &Grid, radius: u32) -> Grid {
    !grow(&!grid.clone(), radius)
}

/// Where the middle of something `width` cells across can stand on set cells.
pub(crate) fn fits(grid: &Grid, width: u32) -> Grid {
    let mut blocked = grow(&!grid.clone(), width.saturating_sub(1) / 2);
    if width.is_multiple_of(2) {
        for (dx, dy) in [(-1, 0), (0, -1)] {
            let before = blocked.clone();
            add_moved(&mut blocked, &before, dx, dy);
        }
    }
    !blocked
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
    let (stride, height) = (core.stride(), core.size().height as usize);
    // A clear word between rows, and a clear row at each end, spare the passes every edge case.
    let pitch = stride + 1;
    let padded = |grid: &Grid| {
        let mut words = vec![0; (height + 2) * pitch + 2];
        for (y, row) in words[pitch + 1..].chunks_exact_mut(pitch).take(height).enumerate() {
            row[..stride].copy_from_slice(grid.row(y as u32));
        }
        words
    };
    let (mut now, room) = (padded(&core), padded(room));
    let mut next = now.clone();
    for _ in 0..layers {
        let added = advance(&now, &mut next, &room, pitch, |[nw, n, ne, w, e, _, s, _]| {
            joins(n, s, [w, nw], [e, ne])
        }) | advance(&next, &mut now, &room, pitch, |[_, n, _, w, e, sw, s, se]| {
            joins(s, n, [w, sw], [e, se])
        }) | advance(&now, &mut next, &room, pitch, |[nw, n, _, w, e, sw, s, _]| {
            joins(w, e, [n, nw], [s, sw])
        }) | advance(&next, &mut now, &room, pitch, |[_, n, ne, w, e, _, s, se]| {
            joins(e, w, [n, ne], [s, se])
        });
        if added == 0 {
            break;
        }
    }
    let mut grown = core;
    for (y, row) in now[pitch + 1..].chunks_exact(pitch).take(height).enumerate() {
        grown.row_mut(y as u32).copy_from_slice(&row[..stride]);
    }
    grown
}

/// Whether a cell can join from `behind`: each other neighbour is clear or already joined to that one.
#[inline(always)]
fn joins(behind: u64, ahead: u64, [left, left_behind]: [u64; 2], [right, right_behind]: [u64; 2]) -> u64 {
    behind & !ahead & (!left | left_behind) & (!right | right_behind)
}

/// Adds the cells of `room` that `rule` picks from their eight neighbours. Zero if there are none.
#[inline(always)]
fn advance(now: &[u64], next: &mut [u64], room: &[u64], pitch: usize, rule: impl Fn([u64; 8]) -> u64) -> u64 {
    let count = now.len() - 2 * pitch - 2;
    let [above, level, below] = [0, pitch, 2 * pitch].map(|start| &now[start..][..count + 2]);
    let (next, room) = (&mut next[pitch + 1..][..count], &room[pitch + 1..][..count]);
    let mut any = 0;
    for index in 0..count {
        let [[nw, n, ne], [w, here, e], [sw, s, se]] = [above, level, below].map(|row| {
            let word = row[index + 1];
            [word << 1 | row[index] >> 63, word, word >> 1 | row[index + 2] << 63]
        });
        let added = rule([nw, n, ne, w, e, sw, s, se]) & room[index] & !here;
        next[index] = here | added;
        any |= added;
    }
    any
}
