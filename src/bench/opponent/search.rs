//! Queue breadth-first search on a padded byte grid that stores each cell's parent in place.

use super::Pixels;
use crate::{Grid, Point, Size};

const OPEN: u8 = 1;
/// A visited cell holds this plus the index of the move that reached it.
const VISITED: u8 = 2;

/// A byte a cell, inside a border of wall. A search uses it up.
#[derive(Clone)]
pub struct Board {
    cells: Vec<u8>,
    stride: usize,
}

impl Board {
    fn from_rows(size: Size, mut fill: impl FnMut(usize, &mut [u8])) -> Self {
        let (stride, height) = (size.width as usize + 2, size.height as usize);
        let mut cells = vec![0; stride * (height + 2)];
        for (y, row) in cells.chunks_exact_mut(stride).skip(1).take(height).enumerate() {
            fill(y, &mut row[1..stride - 1]);
        }
        Self { cells, stride }
    }

    /// Open where no darker than mid-grey.
    pub fn threshold(grey: &Pixels) -> Self {
        Self::from_rows(grey.size, |y, row| {
            let pixels = &grey.bytes[y * row.len()..];
            row.iter_mut().zip(pixels).for_each(|(cell, &pixel)| *cell = u8::from(pixel >= 128));
        })
    }

    /// The same cells as `open`.
    pub fn new(open: &Grid) -> Self {
        Self::from_rows(open.size(), |y, row| {
            let words = open.row(y as u32);
            row.iter_mut().enumerate().for_each(|(x, cell)| *cell = (words[x / 64] >> (x % 64) & 1) as u8);
        })
    }

    /// The cells of a shortest route, start first. It stops as soon as it reaches the finish.
    ///
    /// The queue is two vectors that swap at each level, which measures faster than a `VecDeque` or one
    /// long vector.
    pub fn search(&mut self, ends: [Point; 2]) -> Option<Vec<Point>> {
        let ([start, finish], moves) = (self.begin(ends)?, self.moves());
        let cells = &mut self.cells[..];
        let (mut level, mut next_level) = (vec![start], Vec::new());
        while !level.is_empty() && cells[finish] == OPEN {
            for &cell in &level {
                for (mark, offset) in (VISITED..).zip(moves) {
                    let next = cell.wrapping_add_signed(offset);
                    if cells[next] == OPEN {
                        cells[next] = mark;
                        next_level.push(next);
                    }
                }
            }
            std::mem::swap(&mut level, &mut next_level);
            next_level.clear();
        }
        self.trace(start, finish)
    }

    /// The same search with no branch on a cell's state: faster in narrow mazes, slower in open space.
    pub fn search_branch_free(&mut self, ends: [Point; 2]) -> Option<Vec<Point>> {
        let ([start, finish], moves) = (self.begin(ends)?, self.moves());
        let cells = &mut self.cells[..];
        let (mut ring, mut head, mut tail) = (vec![start; 1024], 0, 1);
        while head != tail && cells[finish] == OPEN {
            if tail - head + moves.len() > ring.len() {
                ring.extend_from_within(..);
            }
            let mask = ring.len() - 1;
            let cell = ring[head & mask];
            head += 1;
            for (mark, offset) in (VISITED..).zip(moves) {
                let next = cell.wrapping_add_signed(offset);
                let fresh = u8::from(cells[next] == OPEN);
                cells[next] += fresh * (mark - OPEN);
                ring[tail & mask] = next;
                tail += usize::from(fresh);
            }
        }
        self.trace(start, finish)
    }

    fn moves(&self) -> [isize; 4] {
        [-(self.stride as isize), -1, 1, self.stride as isize]
    }

    /// Marks the start. `None` if it is a wall, or either end is off the board.
    fn begin(&mut self, ends: [Point; 2]) -> Option<[usize; 2]> {
        let [start, finish] = ends.map(|end| (end.y as usize + 1) * self.stride + end.x as usize + 1);
        self.cells.get(finish)?;
        *self.cells.get_mut(start).filter(|cell| **cell == OPEN)? = VISITED;
        Some([start, finish])
    }

    fn trace(&self, start: usize, finish: usize) -> Option<Vec<Point>> {
        let (moves, mut cell) = (self.moves(), finish);
        let mut route = vec![Point::new((cell % self.stride - 1) as u32, (cell / self.stride - 1) as u32)];
        while cell != start {
            let by = usize::from(self.cells[cell].checked_sub(VISITED)?) % 4;
            cell = cell.wrapping_add_signed(-moves[by]);
            route.push(route[route.len() - 1].step(crate::Direction::ALL[by].opposite()));
        }
        route.reverse();
        Some(route)
    }
}

/// The ends and corners of a chain of cells.
pub fn corners(cells: &[Point]) -> Vec<Point> {
    let turns = cells.windows(3).filter(|three| three[0].x != three[2].x && three[0].y != three[2].y);
    let last = cells.last().filter(|_| cells.len() > 1);
    cells.first().into_iter().chain(turns.map(|three| &three[1])).chain(last).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Route, grid::Puzzle, search::oracle::canonical_route};

    #[test]
    fn both_searches_find_shortest_routes() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..300 {
            // The first is an open room whose frontier outgrows the ring.
            let (side, walls) = if round == 0 { (1200..1201, 0.0) } else { (1..40, 0.35) };
            let size = Size::new(rng.u32(side.clone()), rng.u32(side));
            let mut ends = [(); 2].map(|()| Point::new(rng.u32(..size.width), rng.u32(..size.height)));
            if round == 0 {
                ends = [Point::new(600, 600), Point::new(0, 0)];
            }
            let open = Grid::from_fn(size, |cell| ends.contains(&cell) || rng.f32() >= walls);
            let puzzle = Puzzle::new(open, ends[0], ends[1]);
            for search in [Board::search, Board::search_branch_free] {
                let cells = search(&mut Board::new(&puzzle.open), ends);
                let route = cells.clone().and_then(Route::through);
                assert_eq!(
                    route.as_ref().map(Route::steps),
                    canonical_route(&puzzle).as_ref().map(Route::steps)
                );
                assert!(
                    route.is_none_or(
                        |route| route.solves(&puzzle) && route.corners() == corners(&cells.unwrap())
                    )
                );
            }
        }
    }
}
