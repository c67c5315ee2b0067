//! Growing and shrinking by an octagon, in a number of passes logarithmic in its radius.

use rayon::prelude::*;

use super::{
    Components, Touch,
    padded::{BAND_WORDS, Bits, Padded},
};
use crate::{Grid, Size};

/// Grows the cells xor `flip` by `radius`, and with `lopsided` by one more cell up and to the left.
fn grown(grid: &Grid, flip: u64, radius: u32, lopsided: bool) -> Grid {
    let (size, stride) = (grid.size(), grid.stride());
    let band_rows = ((BAND_WORDS / stride) as u32).max(8 * radius + 1);
    let mut result = Grid::new(size);
    result.words_mut().par_chunks_mut(band_rows as usize * stride).enumerate().for_each(|(band, words)| {
        let first = band as u32 * band_rows;
        let top = first.saturating_sub(radius);
        let mut padded =
            Padded::of_rows(grid, top..size.height.min(first + band_rows + radius + 1), flip).grown(radius);
        if lopsided {
            padded.add_moved(None, (1, 0), false);
            padded.add_moved(None, (0, 1), false);
        }
        padded.copy_rows(first - top, flip, words);
    });
    result.clear_padding();
    result
}

/// The cells within about `radius` of a set cell: a square up to 2, then an octagon.
pub(crate) fn grow(grid: &Grid, radius: u32) -> Grid {
    if radius == 0 { grid.clone() } else { grown(grid, 0, radius, false) }
}

/// The cells with no clear cell within about `radius`. The grid's edge is no obstacle.
pub(crate) fn shrink(grid: &Grid, radius: u32) -> Grid {
    grown(grid, u64::MAX, radius, false)
}

/// The patches that hold an octagon of `radius`, without whatever is thinner.
pub(crate) fn broad(grid: &Grid, radius: u32) -> Grid {
    grow(&shrink(grid, radius), radius)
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
    let (mut now, room) = (Padded::of(&core, 0), Padded::of(room, 0));
    (0..layers).all(|_| now.add_layer(&room));
    now.to_grid(0)
}

/// The set cells, with every gap that is under `width` across cut through.
pub(crate) fn at_least(width: u32, grid: &Grid) -> Grid {
    regrow(fits(grid, width), grid, width)
}

/// The set cells, and whatever they cut off from the grid's edge.
pub(crate) fn filled(grid: &Grid) -> Grid {
    let around = Components::of(&!grid.clone(), Touch::Sides);
    !around.select(|_, part| part.bounds.reaches_edge(grid.size()))
}
