//! The search for mazes whose corridors are one cell wide: contract them, on all cores.
//!
//! Twin of `shaders/search/junctions.wgsl` and `shaders/search/corridors.wgsl`. A corridor is followed a straight
//! leg at a time, along the rows of the grid and of its transpose in turn.

pub(super) mod gpu;

use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::{
    bordered::{BAND, Bordered, bands_a_task, neighbours},
    junctions::{self, Corridor, Junction},
};
use crate::{Direction, Point, Result, Route, grid::Puzzle};

/// Most junctions of a maze only lead into a dead end shorter than this.
const FILL_PASSES: usize = 64;
/// A corridor between two junctions of one task is followed once, and any other from both ends.
const JUNCTIONS_A_TASK: usize = 4096;

/// The maze without its short dead ends, and its junctions.
pub(super) struct Corridors {
    /// The cells as they are and transposed.
    planes: [Bordered; 2],
    ends: [Point; 2],
    /// In row-major order.
    junctions: Vec<Point>,
    /// The number of each row's first junction, and then their count.
    row_starts: Vec<u32>,
}

/// Where a corridor stops.
struct Stop {
    cell: Point,
    heading: Direction,
    steps: u32,
}

impl Corridors {
    pub fn new(puzzle: &Puzzle) -> Self {
        let ends = [puzzle.start, puzzle.finish];
        let passes = (puzzle.open.size().width.min(puzzle.open.size().height) as usize / 4).min(FILL_PASSES);
        let plane = Bordered::without_dead_ends(&puzzle.open, ends, passes);
        let height = plane.size.height;
        let bands = (0..height).into_par_iter().step_by(BAND).with_min_len(4 * bands_a_task(plane.stride));
        let junctions = bands
            .map(|top| find_junctions(&plane, ends, top..height.min(top + BAND as u32)))
            .collect::<Vec<_>>()
            .concat();
        let mut row_starts = vec![0; height as usize + 1];
        junctions.iter().for_each(|cell| row_starts[cell.y as usize + 1] += 1);
        (0..height as usize).for_each(|y| row_starts[y + 1] += row_starts[y]);
        let transposed = plane.transposed();
        Self { planes: [plane, transposed], ends, junctions, row_starts }
    }

    pub fn junction_count(&self) -> usize {
        self.junctions.len()
    }

    pub fn graph(&self) -> Vec<Junction> {
        let mut graph = vec![Junction::default(); self.junctions.len()];
        let tasks = graph.par_chunks_mut(JUNCTIONS_A_TASK).enumerate();
        tasks.for_each(|(task, part)| link(self, task * JUNCTIONS_A_TASK, part));
        graph
    }

    /// The junctions at the start and the finish.
    pub fn ends(&self) -> [u32; 2] {
        self.ends.map(|end| self.junction_at(end).unwrap_or_default())
    }

    pub fn search(&self) -> Result<Option<Route>> {
        self.route(&self.graph())
    }

    pub fn route(&self, graph: &[Junction]) -> Result<Option<Route>> {
        junctions::route(graph, self.ends(), self.ends[1], |junction, direction, _, corners| {
            trace(self, self.junctions[junction as usize], direction, corners)
        })
    }

    /// Calls `leg` with the two ends of a junction's own cell, and of each straight piece of its chosen `ways`.
    pub fn each_leg(&self, junction: usize, ways: [bool; 4], mut leg: impl FnMut(Point, Point)) {
        let cell = self.junctions[junction];
        leg(cell, cell);
        for direction in Direction::ALL.into_iter().filter(|&direction| ways[direction as usize]) {
            let mut from = cell;
            let stop =
                self.follow(cell, direction, |corner| leg(std::mem::replace(&mut from, corner), corner));
            leg(from, stop.cell);
        }
    }

    #[inline(always)]
    fn junction_at(&self, cell: Point) -> Option<u32> {
        let (first, end) = (self.row_starts[cell.y as usize], self.row_starts[cell.y as usize + 1]);
        let row = &self.junctions[first as usize..end as usize];
        row.binary_search_by_key(&cell.x, |junction| junction.x).ok().map(|index| first + index as u32)
    }

    /// Follows a corridor to the next junction or dead end, and calls `corner` at each turn.
    #[inline(always)]
    fn follow(&self, from: Point, direction: Direction, mut corner: impl FnMut(Point)) -> Stop {
        let (mut cell, mut steps) = (from, 0);
        let mut forward = matches!(direction, Direction::East | Direction::South);
        let mut vertical = matches!(direction, Direction::North | Direction::South);
        loop {
            if !vertical {
                let (x, turn) = leg(&self.planes[0], cell, forward, self.ends);
                steps += x.abs_diff(cell.x);
                cell.x = x;
                let Some(south) = turn else {
                    return Stop {
                        cell,
                        heading: if forward { Direction::East } else { Direction::West },
                        steps,
                    };
                };
                corner(cell);
                forward = south;
            }
            let (y, turn) = leg(&self.planes[1], transposed(cell), forward, self.ends.map(transposed));
            steps += y.abs_diff(cell.y);
            cell.y = y;
            let Some(east) = turn else {
                return Stop {
                    cell,
                    heading: if forward { Direction::South } else { Direction::North },
                    steps,
                };
            };
            corner(cell);
            (forward, vertical) = (east, false);
        }
    }
}

#[inline(always)]
fn transposed(cell: Point) -> Point {
    Point::new(cell.y, cell.x)
}

/// Goes along a row to the first cell that is not plain corridor. Returns its column and, if it is a
/// mere corner, whether the corridor turns into the next row rather than the previous one.
#[inline(always)]
fn leg(plane: &Bordered, from: Point, forward: bool, ends: [Point; 2]) -> (u32, Option<bool>) {
    let bytes: &[u8] = bytemuck::cast_slice(&plane.words);
    let row_bytes = plane.stride * 8;
    let mut x = from.x;
    loop {
        // A window of 64 cells with this one near its middle.
        let (byte, own) = (plane.address(Point::new(x, from.y)) / 8 - 4, 32 + x % 8);
        let window = |byte: usize| u64::from_le(bytemuck::pod_read_unaligned(&bytes[byte..byte + 8]));
        let (above, row, below) = (window(byte - row_bytes), window(byte), window(byte + row_bytes));
        let mut through = row << 1 & row >> 1;
        let mut corners = (above ^ below) & !through;
        if from.y == ends[0].y || from.y == ends[1].y {
            for end in ends.iter().filter(|end| end.y == from.y) {
                let bit = 1u64.checked_shl((end.x + own).wrapping_sub(x)).unwrap_or(0);
                (through, corners) = (through & !bit, corners & !bit);
            }
        }
        let stops = above | below | !through;
        let stop = select_unpredictable(
            forward,
            (stops & !1 << own).trailing_zeros(),
            63 - (stops & !(!0 << own) | 1).leading_zeros(),
        );
        // The window's edges stop every leg, whatever lies beyond them.
        if stop.wrapping_sub(1) < 62 {
            return (x + stop - own, (corners >> stop & 1 == 1).then_some(below >> stop & 1 == 1));
        }
        x = x + stop.clamp(1, 62) - own;
    }
}

/// The cells of `rows` that have three or four open neighbours, and the ends.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1"))]
fn find_junctions(plane: &Bordered, ends: [Point; 2], rows: std::ops::Range<u32>) -> Vec<Point> {
    let (stride, mut found) = (plane.stride, Vec::new());
    let mut forks = vec![0; stride - 1];
    for y in rows {
        let from = |offset: usize| &plane.words[y as usize * stride + offset..][..stride - 1];
        let (above, before, words, after, below) =
            (from(1), from(stride), from(stride + 1), from(stride + 2), from(2 * stride + 1));
        for index in 0..stride - 1 {
            let [north, west, east, south] =
                neighbours(above[index], before[index], words[index], after[index], below[index]);
            forks[index] = words[index] & (north & south & (west | east) | west & east & (north | south));
        }
        ends.iter().filter(|end| end.y == y).for_each(|end| forks[end.x as usize / 64] |= 1 << (end.x % 64));
        for (index, mut bits) in (0..).zip(forks.iter().copied()) {
            while bits != 0 {
                found.push(Point::new(index * 64 + bits.trailing_zeros(), y));
                bits &= bits - 1;
            }
        }
    }
    found
}

/// Fills in the corridors of the junctions from number `first` on.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn link(maze: &Corridors, first: usize, part: &mut [Junction]) {
    for index in 0..part.len() {
        let cell = maze.junctions[first + index];
        for direction in Direction::ALL {
            if (part[index][direction as usize].steps != 0) | !maze.planes[0].get(cell.step(direction)) {
                continue;
            }
            let Stop { cell: end, heading, steps } = maze.follow(cell, direction, |_| {});
            if let Some(to) = maze.junction_at(end) {
                part[index][direction as usize] = Corridor { to, steps };
                if let Some(other) = part.get_mut((to as usize).wrapping_sub(first)) {
                    other[heading.opposite() as usize] = Corridor { to: (first + index) as u32, steps };
                }
            }
        }
    }
}

/// Appends a junction and the corners of one of its corridors.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn trace(maze: &Corridors, junction: Point, direction: Direction, corners: &mut Vec<Point>) {
    corners.push(junction);
    maze.follow(junction, direction, |corner| corners.push(corner));
}
