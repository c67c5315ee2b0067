//! A bit-parallel flood on the CPU, 64 cells at a time.
//!
//! A front in a four-connected grid runs diagonally, so a word holds an 8×8 tile rather than a piece
//! of a row. Tiles are made from the grid as the flood comes near, 8×8 of them to a block, so time
//! and memory follow the flood and not the grid.

pub(super) mod gpu;

use super::bordered::exchange;
use crate::{Direction, Grid, Point, Size};

const BLOCK: u32 = 64;
const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;
/// The cells of a tile whose x + y is even.
const EVEN_CELLS: u64 = 0xaa55_aa55_aa55_aa55;
/// The block that stands for every block without an open cell, and for the outside.
const SOLID: u32 = 0;
/// Generations between looks at the aim. The front takes about this many to cross a tile.
const TRIM_EVERY: u64 = 8;

/// 8×8 cells, a row in each byte.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Tile {
    open: u64,
    /// Open cells that the front has not passed.
    ahead: u64,
    /// Both this generation's front and the next one's: they lie on different colours of the chequerboard.
    pub front: u64,
    /// Bit 1 of the distance of each passed cell.
    phase: u64,
}

impl Tile {
    fn passed(&self) -> u64 {
        self.open ^ self.ahead
    }

    pub fn reached(&self) -> u64 {
        self.passed() | self.front
    }

    /// The passed cells whose distance agrees with `distance` in bit 1.
    pub fn in_phase_with(&self, distance: u64) -> u64 {
        self.passed() & if distance & 2 == 0 { !self.phase } else { self.phase }
    }
}

#[derive(Clone, Copy, Default)]
struct Block {
    /// In blocks.
    position: Point,
    /// The first tile of the block to the north, west, east and south, once the front has entered this one.
    neighbours: Option<[u32; 4]>,
}

/// The state of a flood as of some generation, and the tiles that it has passed since.
#[derive(Default)]
struct Journal {
    generation: u64,
    front_tiles: usize,
    passed: Vec<(u32, u64)>,
}

/// Makes a flood give up the cells from which no route of `longest` steps in all can get to `target`.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub target: Point,
    pub longest: u64,
}

/// Aligned so that two floods on two cores share no cache line.
#[repr(align(128))]
pub(super) struct Flood<'a> {
    open: &'a Grid,
    source: Point,
    extent: Size,
    /// For each block of the grid, one more than its place in `blocks`; zero until it is made.
    places: Vec<u32>,
    blocks: Vec<Block>,
    tiles: Vec<Tile>,
    /// The first `front_tiles` entries are the tiles of the front. The rest is room.
    queue: Vec<u32>,
    next_queue: Vec<u32>,
    front_tiles: usize,
    generation: u64,
    journal: Journal,
    aim: Option<Aim>,
}

impl<'a> Flood<'a> {
    /// A flood whose front is the open cell `source`.
    pub fn new(open: &'a Grid, source: Point, aim: Option<Aim>) -> Self {
        let extent = open.size().in_blocks(BLOCK);
        let mut tiles = Vec::with_capacity(64 * (1 + extent.area().min(5) as usize));
        tiles.resize(64, Tile::default());
        let mut flood = Self {
            open,
            source,
            extent,
            places: vec![0; extent.area() as usize],
            blocks: vec![Block::default()],
            tiles,
            queue: Vec::new(),
            next_queue: Vec::new(),
            front_tiles: 1,
            generation: 0,
            journal: Journal::default(),
            aim,
        };
        let tile =
            flood.make_block(Point::new(source.x / BLOCK, source.y / BLOCK)) + tile_within_block(source);
        flood.tiles[tile as usize].front = bit_within_tile(source);
        flood.queue.push(tile);
        flood
    }

    /// The distance of the front from the source.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// How many tiles the front lies in. Zero when the flood has filled everything that it can reach.
    pub fn front_tiles(&self) -> usize {
        self.front_tiles
    }

    /// The front, as each tile's top left cell and its bits.
    pub fn front(&self) -> impl Iterator<Item = (Point, u64)> + '_ {
        self.queue[..self.front_tiles]
            .iter()
            .map(|&tile| (self.corner(tile), self.tiles[tile as usize].front))
    }

    /// The tile that holds `cell`; all wall if the flood has not come near.
    #[inline]
    pub fn tile_at(&self, cell: Point) -> &Tile {
        let block = Point::new(cell.x / BLOCK, cell.y / BLOCK);
        let place = if self.extent.contains(block) {
            self.places[self.extent.index(block)].saturating_sub(1)
        } else {
            SOLID
        };
        &self.tiles[(place * 64 + tile_within_block(cell)) as usize]
    }

    pub fn has_reached(&self, cell: Point) -> bool {
        self.tile_at(cell).reached() & bit_within_tile(cell) != 0
    }

    /// Bit 1 of the distance of a cell that the front has passed.
    #[inline]
    pub fn phase(&self, cell: Point) -> Option<bool> {
        let (tile, bit) = (self.tile_at(cell), bit_within_tile(cell));
        (tile.passed() & bit != 0).then_some(tile.phase & bit != 0)
    }

    /// Walls up the cells of the front that `keep`, given a tile's top left cell, does not return.
    #[inline]
    pub fn narrow(&mut self, keep: impl Fn(Point) -> u64) {
        let mut kept = 0;
        for entry in 0..self.front_tiles {
            let index = self.queue[entry];
            let allowed = keep(self.corner(index));
            let tile = &mut self.tiles[index as usize];
            // As wall they cannot be reached again later, so the distances of neighbours still differ by one.
            let dropped = tile.front & !allowed;
            (tile.open, tile.ahead, tile.front) =
                (tile.open ^ dropped, tile.ahead ^ dropped, tile.front ^ dropped);
            self.queue[kept] = index;
            kept += usize::from(tile.front != 0);
        }
        self.front_tiles = kept;
    }

    /// Moves the front on by one generation.
    #[inline]
    pub fn advance(&mut self) {
        self.sweep::<false>();
    }

    /// Moves the front on until `tiles` tiles have been swept, in a way that [`rewind`](Self::rewind) can undo.
    pub fn surge(&mut self, tiles: usize) {
        self.journal.passed.clear();
        (self.journal.generation, self.journal.front_tiles) = (self.generation, self.front_tiles);
        while self.front_tiles != 0 && self.journal.passed.len() < tiles {
            self.sweep::<true>();
        }
    }

    /// Undoes the last [`surge`](Self::surge).
    pub fn rewind(&mut self) {
        self.queue[..self.front_tiles].iter().for_each(|&tile| self.tiles[tile as usize].front = 0);
        for &(tile, cells) in &self.journal.passed {
            let tile = &mut self.tiles[tile as usize];
            (tile.ahead, tile.phase) = (tile.ahead | cells, tile.phase & !cells);
        }
        (self.generation, self.front_tiles) = (self.journal.generation, self.journal.front_tiles);
        self.queue.clear();
        for &(tile, cells) in &self.journal.passed[..self.front_tiles] {
            self.tiles[tile as usize].front = cells;
            self.queue.push(tile);
        }
    }

    /// One generation.
    #[inline(always)]
    fn sweep<const JOURNAL: bool>(&mut self) {
        let is_even = (u64::from(self.source.x + self.source.y) + self.generation).is_multiple_of(2);
        let colour = if is_even { EVEN_CELLS } else { !EVEN_CELLS };
        let phase = if self.generation & 2 == 0 { 0 } else { u64::MAX };
        if self.next_queue.len() < 5 * self.front_tiles {
            self.next_queue.resize(10 * self.front_tiles, 0);
        }
        let (mut entry, mut queued) = (0, 0);
        while entry < self.front_tiles {
            let (tiles, blocks, next_queue) =
                (&mut self.tiles[..], &self.blocks[..], &mut self.next_queue[..]);
            for &index in &self.queue[entry..self.front_tiles] {
                let Some(blocks_around) = blocks[index as usize / 64].neighbours else { break };
                let [north, west, east, south] = tiles_around(index, blocks_around);
                let tile = &mut tiles[index as usize];
                let cells = tile.front & colour;
                tile.front ^= cells;
                tile.ahead ^= cells;
                tile.phase |= cells & phase;
                if JOURNAL {
                    self.journal.passed.push((index, cells));
                }
                let mut spread = |index: u32, onto: u64| {
                    let tile = &mut tiles[index as usize];
                    let fresh = onto & tile.ahead;
                    if fresh != 0 {
                        next_queue[queued] = index;
                        queued += usize::from(tile.front & !colour == 0);
                        tile.front |= fresh;
                    }
                };
                spread(
                    index,
                    (cells & !WEST_EDGE) >> 1 | (cells & !EAST_EDGE) << 1 | cells >> 8 | cells << 8,
                );
                spread(north, cells << 56);
                spread(west, (cells & WEST_EDGE) << 7);
                spread(east, (cells & EAST_EDGE) >> 7);
                spread(south, cells >> 56);
                entry += 1;
            }
            if entry < self.front_tiles {
                self.make_neighbours(self.queue[entry] as usize / 64);
            }
        }
        std::mem::swap(&mut self.queue, &mut self.next_queue);
        self.front_tiles = queued;
        self.generation += 1;
        if let Some(aim) = self.aim.filter(|_| self.generation.is_multiple_of(TRIM_EVERY)) {
            self.trim(aim);
        }
    }

    fn trim(&mut self, Aim { target, longest }: Aim) {
        let generation = self.generation;
        self.narrow(|corner| {
            let nearest =
                Point::new(target.x.clamp(corner.x, corner.x + 7), target.y.clamp(corner.y, corner.y + 7));
            if generation + u64::from(nearest.manhattan(target)) <= longest { u64::MAX } else { 0 }
        });
    }

    #[cold]
    fn make_neighbours(&mut self, block: usize) {
        let position = self.blocks[block].position;
        self.blocks[block].neighbours =
            Some(Direction::ALL.map(|direction| self.make_block(position.step(direction))));
    }

    /// The first tile of the block at `position`, which is read from the grid if it is new.
    fn make_block(&mut self, position: Point) -> u32 {
        if !self.extent.contains(position) {
            return SOLID;
        }
        let index = self.extent.index(position);
        if self.places[index] == 0 {
            let mut rows = [0; 64];
            for (row, y) in rows.iter_mut().zip(position.y * BLOCK..self.open.size().height) {
                *row = self.open.row(y)[position.x as usize];
            }
            self.places[index] = 1 + if rows == [0; 64] { SOLID } else { self.add_block(position, rows) };
        }
        (self.places[index] - 1) * 64
    }

    fn add_block(&mut self, position: Point, mut rows: [u64; 64]) -> u32 {
        // Each eight rows become eight tiles.
        exchange::<4, 32>(&mut rows);
        exchange::<2, 16>(&mut rows);
        exchange::<1, 8>(&mut rows);
        self.tiles.extend(rows.map(|open| Tile { open, ahead: open, front: 0, phase: 0 }));
        self.blocks.push(Block { position, neighbours: None });
        self.blocks.len() as u32 - 1
    }

    #[inline]
    fn corner(&self, tile: u32) -> Point {
        let block = self.blocks[tile as usize / 64].position;
        Point::new(block.x * BLOCK + tile % 8 * 8, block.y * BLOCK + tile % 64 / 8 * 8)
    }
}

/// A tile's neighbours, given the first tiles of its block's.
#[inline(always)]
fn tiles_around(tile: u32, [north, west, east, south]: [u32; 4]) -> [u32; 4] {
    use std::hint::select_unpredictable as select;
    let within = tile % 64;
    [
        select(within < 8, north + within + 56, tile.wrapping_sub(8)),
        select(within.is_multiple_of(8), west + within + 7, tile.wrapping_sub(1)),
        select(within % 8 == 7, (east + within).wrapping_sub(7), tile + 1),
        select(within >= 56, (south + within).wrapping_sub(56), tile + 8),
    ]
}

#[inline]
fn tile_within_block(cell: Point) -> u32 {
    cell.y % BLOCK / 8 * 8 + cell.x % BLOCK / 8
}

#[inline]
pub(super) fn bit_within_tile(cell: Point) -> u64 {
    1 << (cell.y % 8 * 8 + cell.x % 8)
}
