//! Generations on the CPU. Twin of `shaders/automaton/generation.wgsl`, with the same tiles and schedule.

use rayon::prelude::*;

pub(crate) mod gpu;

use super::{
    MachineState, TILE,
    cell::{FLUX, STATE, WALL},
    rule,
};
use crate::gpu::Sweep;
use crate::{Direction, Point, Size};

const SIDE: usize = TILE as usize;
/// Below this many tiles, waking another thread costs more than it saves.
const PARALLEL_TILES: usize = 256;

/// The two frames, and the tiles that the next generation must visit.
pub(super) struct Generations {
    tiles: Size,
    current: Vec<u32>,
    next: Vec<u32>,
    due: Vec<Point>,
}

/// What changed in one tile.
struct Change {
    tile: Point,
    sweep: Sweep,
    /// Whether the edge towards each of [`Direction::ALL`] did.
    edges: [bool; 4],
}

impl Generations {
    pub fn new(tiles: Size, first_frame: Vec<u32>) -> Self {
        Self { tiles, next: vec![0; first_frame.len()], current: first_frame, due: Vec::new() }
    }

    pub fn frame(&self) -> &[u32] {
        &self.current
    }

    pub fn wake_all(&mut self) {
        let Size { width, height } = self.tiles;
        self.due = (0..height).flat_map(|y| (0..width).map(move |x| Point::new(x, y))).collect();
    }

    pub fn sweep(&mut self, machine: MachineState) -> Sweep {
        let changes = self.advance_due_tiles(machine);
        std::mem::swap(&mut self.current, &mut self.next);
        self.due.clear();
        let mut total = Sweep::default();
        for change in changes.iter().filter(|change| change.sweep.flips != 0) {
            total =
                Sweep { flips: total.flips + change.sweep.flips, joined: total.joined | change.sweep.joined };
            let touched = Direction::ALL.into_iter().filter(|&direction| change.edges[direction as usize]);
            self.due.push(change.tile);
            self.due.extend(
                touched
                    .map(|direction| change.tile.step(direction))
                    .filter(|&tile| self.tiles.contains(tile)),
            );
        }
        self.due.sort_unstable_by_key(|&tile| self.tiles.index(tile));
        self.due.dedup();
        total
    }

    fn advance_due_tiles(&mut self, machine: MachineState) -> Vec<Change> {
        let (current, due) = (&self.current, &self.due);
        let stride = self.tiles.width as usize * SIDE;
        if due.len() < PARALLEL_TILES {
            let advance = |&tile: &Point| {
                advance_tile(
                    machine,
                    current,
                    stride,
                    tile,
                    &mut self.next[tile.y as usize * SIDE * stride..],
                )
            };
            return due.iter().map(advance).collect();
        }
        let bands = self.next.par_chunks_mut(SIDE * stride).enumerate();
        bands
            .flat_map_iter(|(row, band)| {
                let tiles = due[due.partition_point(|tile| (tile.y as usize) < row)..].iter();
                tiles
                    .take_while(move |tile| tile.y as usize == row)
                    .map(move |&tile| advance_tile(machine, current, stride, tile, band))
            })
            .collect()
    }
}

/// Writes the tile's next frame into `band`, which begins at the tile's first row.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn advance_tile(
    machine: MachineState,
    current: &[u32],
    stride: usize,
    tile: Point,
    band: &mut [u32],
) -> Change {
    let (left, top) = (tile.x as usize * SIDE, tile.y as usize * SIDE);
    let mut halo = [[WALL; SIDE + 2]; SIDE + 2];
    for (y, copy) in (top..).zip(&mut halo) {
        if let Some(row) = y.checked_sub(1).and_then(|y| current.get(y * stride..(y + 1) * stride)) {
            copy[1..=SIDE].copy_from_slice(&row[left..left + SIDE]);
            copy[0] = row.get(left.wrapping_sub(1)).copied().unwrap_or(WALL);
            copy[SIDE + 1] = row.get(left + SIDE).copied().unwrap_or(WALL);
        }
    }
    let (mut flipped, mut fluxes) = ([0u32; SIDE], [0u32; SIDE]);
    for y in 0..SIDE {
        let (above, row, below) = (&halo[y], &halo[y + 1], &halo[y + 2]);
        let results = &mut band[y * stride + left..][..SIDE];
        for x in 0..SIDE {
            results[x] = rule::next(machine, row[x + 1], [above[x + 1], row[x], row[x + 2], below[x + 1]]);
            flipped[x] |= u32::from(results[x] != row[x + 1]) << y;
            fluxes[x] |= u32::from(results[x] & STATE == FLUX);
        }
    }
    let rows = flipped.iter().fold(0, |union, column| union | column);
    Change {
        tile,
        sweep: Sweep {
            flips: flipped.iter().map(|column| column.count_ones()).sum(),
            joined: machine == MachineState::Seek && fluxes.contains(&1),
        },
        edges: [rows & 1 != 0, flipped[0] != 0, flipped[SIDE - 1] != 0, rows >> (SIDE - 1) != 0],
    }
}
