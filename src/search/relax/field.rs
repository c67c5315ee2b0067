//! A distance and a weight for each cell, in tiles that are made as the search comes near.
//!
//! Time and memory then follow the search and not the grid, and a cell's neighbours share its page.

use super::weights::Weights;
use crate::{Grid, Heading, Point};

/// The distance of a source.
pub(super) const ORIGIN: u64 = 1;
pub(super) const UNREACHED: u64 = u64::MAX;
/// No offer is less.
pub(super) const WALL: u64 = 0;

const SIDE: u32 = 32;
const CELLS: usize = (SIDE * SIDE) as usize;
/// The tile that stands for every tile without an open cell, and for the outside.
const SOLID: u32 = 0;
const UNMADE: u32 = u32::MAX;
/// Room that is never touched costs nothing, and spares the copies of growing.
const MOST_RESERVED_TILES: usize = 1 << 15;

/// A cell's place among those of all tiles.
pub(super) type Index = u32;

pub(super) struct Field<'a> {
    open: &'a Grid,
    pub weights: Weights<'a>,
    /// Tiles in a row of `places`, which has a frame of one tile.
    across: usize,
    places: Vec<u32>,
    /// Each tile's top left cell.
    corners: Vec<Point>,
    /// Twice each distance, and one more until the cell has been expanded with it.
    pub marks: Vec<u64>,
    /// What it weighs to enter each cell straight. It is empty if all weigh the same.
    entries: Vec<f32>,
}

impl<'a> Field<'a> {
    pub fn new(open: &'a Grid, weights: Weights<'a>) -> Self {
        let tiles = open.size().in_blocks(SIDE);
        let (across, down) = (tiles.width as usize + 2, tiles.height as usize + 2);
        let room = CELLS * (1 + MOST_RESERVED_TILES.min(tiles.area() as usize));
        let (mut marks, mut entries) = (Vec::with_capacity(room), Vec::new());
        marks.resize(CELLS, WALL);
        if weights.vary() {
            entries.reserve_exact(room);
            entries.resize(CELLS, 1.0);
        }
        let (places, corners) = (vec![UNMADE; across * down], vec![Point::default()]);
        Self { open, weights, across, places, corners, marks, entries }
    }

    /// The distance of a cell of the grid or beside it.
    #[inline]
    pub fn get(&self, cell: Point) -> u64 {
        let tile = self.places[self.place(cell)];
        let mark = if tile == UNMADE { UNREACHED } else { self.marks[index(tile, cell) as usize] };
        if mark == UNREACHED { UNREACHED } else { mark / 2 }
    }

    /// Entering the cell straight, and diagonally.
    #[inline(always)]
    pub fn entering(&self, index: Index) -> [u64; 2] {
        self.entries.get(index as usize).map_or(self.weights.least, |&entry| Weights::of_entry(entry))
    }

    #[inline(always)]
    pub fn cell(&self, index: Index) -> Point {
        let corner = self.corners[index as usize / CELLS];
        Point::new(corner.x + index % SIDE, corner.y + index / SIDE % SIDE)
    }

    /// A cell's first `WAYS` neighbours, in the order of [`Heading::ALL`].
    #[inline(always)]
    pub fn around<const WAYS: usize>(&mut self, index: Index) -> [Index; WAYS] {
        let is_inner = |along: u32| (along % SIDE).wrapping_sub(1) < SIDE - 2;
        let mut around = [0; WAYS];
        if is_inner(index) & is_inner(index / SIDE) {
            for (neighbour, (dx, dy)) in around.iter_mut().zip(Heading::ALL.map(Heading::offset)) {
                *neighbour = index.wrapping_add_signed(dy * SIDE as i32 + dx);
            }
        } else {
            let cell = self.cell(index);
            for (neighbour, heading) in around.iter_mut().zip(Heading::ALL) {
                *neighbour = self.index(cell.towards(heading, 1));
            }
        }
        around
    }

    #[inline(always)]
    pub fn index(&mut self, cell: Point) -> Index {
        let place = self.place(cell);
        if self.places[place] == UNMADE {
            self.places[place] = make_tile(self, Point::new(cell.x / SIDE * SIDE, cell.y / SIDE * SIDE));
        }
        index(self.places[place], cell)
    }

    #[inline(always)]
    fn place(&self, cell: Point) -> usize {
        let tile = |along: u32| (along.wrapping_add(SIDE) / SIDE) as usize;
        tile(cell.y) * self.across + tile(cell.x)
    }
}

#[inline(always)]
fn index(tile: u32, cell: Point) -> Index {
    tile * CELLS as u32 + cell.y % SIDE * SIDE + cell.x % SIDE
}

/// Appends the tile at `corner`, unless it is solid, and returns its number.
#[cold]
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn make_tile(field: &mut Field, corner: Point) -> u32 {
    let (size, mut rows) = (field.open.size(), [0; SIDE as usize]);
    if size.contains(corner) {
        for (row, y) in rows.iter_mut().zip(corner.y..size.height) {
            *row = (field.open.row(y)[corner.x as usize / 64] >> (corner.x % 64)) as u32;
        }
    }
    if rows == [0; SIDE as usize] {
        return SOLID;
    }
    for row in rows {
        field.marks.extend((0..SIDE).map(|x| if row >> x & 1 == 1 { UNREACHED } else { WALL }));
    }
    if field.weights.vary() {
        field.entries.resize(field.marks.len(), 1.0);
        let tile = field.entries[field.marks.len() - CELLS..].chunks_mut(SIDE as usize);
        for (entries, y) in tile.zip(corner.y..size.height) {
            let columns = SIDE.min(size.width - corner.x) as usize;
            field.weights.fill(Point::new(corner.x, y), &mut entries[..columns]);
        }
    }
    field.corners.push(corner);
    field.corners.len() as u32 - 1
}
