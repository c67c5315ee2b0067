//! The paper's endpoints: a dot grown from the purest cell of each colour.

use std::sync::Arc;

use super::purest;
use crate::{Grid, Point, Result, backend::Job, input::Cells};

/// Finds the dots when they are first needed, which for given endpoints may be never.
pub(super) type DotSource = Arc<dyn Fn() -> Result<Dots> + Send + Sync>;

/// The cells of the red, the green and the blue dot; none for a colour that has no dot.
#[derive(Default)]
pub(super) struct Dots([Vec<Point>; 3]);

impl Dots {
    /// Grows a dot from the purest cell of each colour. One that sprawls is a coloured wall instead.
    pub fn find(cells: &Cells, job: &Job) -> Result<Self> {
        let mut dots = Self::default();
        for (colour, seed) in purest::find(cells, job)?.into_iter().enumerate() {
            dots.0[colour] = seed.and_then(|seed| blob(cells, seed, colour)).unwrap_or_default();
        }
        Ok(dots)
    }

    pub fn cells(&self) -> impl Iterator<Item = &Vec<Point>> {
        self.0.iter()
    }

    pub fn centres(&self) -> [Option<Point>; 3] {
        self.0.each_ref().map(|dot| {
            let middle = crate::shape::centroid(dot.iter().copied())?;
            dot.iter().copied().min_by_key(|cell| cell.manhattan(middle))
        })
    }
}

fn blob(cells: &Cells, seed: Point, colour: usize) -> Option<Vec<Point>> {
    let purity = |cell| purest::purity(cells.values[cells.size.index(cell)], colour);
    // Purity is a square, so this keeps what is a quarter as vivid as the seed.
    let least = purity(seed) / 16;
    // JPEG spreads a dot's colour over the dark walls beside it.
    let channel = |cell| u32::from(cells.values[cells.size.index(cell)][colour]);
    let belongs = |cell| purity(cell) > least && 5 * channel(cell) > 3 * channel(seed);
    let widest = (cells.size.width.max(cells.size.height) / 4).max(2);
    let (mut seen, mut dot) = (Grid::new(cells.size), vec![seed]);
    seen.set(seed, true);
    let mut done = 0;
    while let Some(&cell) = dot.get(done) {
        for next in crate::Direction::ALL.map(|direction| cell.step(direction)) {
            if cells.size.contains(next) && !seen.get(next) && belongs(next) {
                seen.set(next, true);
                dot.push(next);
            }
        }
        if cell.manhattan(seed) > 2 * widest {
            return None;
        }
        done += 1;
    }
    let bounds = seen.bounds()?;
    let extent = u64::from(bounds.width.max(bounds.height));
    (3 * dot.len() as u64 >= extent * extent).then_some(dot)
}
