//! Grids as images. Zoomed out, a texel counts the cells that it covers, so a thin line still shows.

use std::sync::Arc;

use egui::{Color32, lerp};

use super::tiles::Texels;
use crate::{Grid, Point, Size, viewer::theme};

/// One colour of a [`Masks`] image: the cells of `grid` that equal `value`.
pub struct Mask {
    pub grid: Arc<Grid>,
    pub value: bool,
    pub colour: Color32,
    /// How strongly it shows, from 0 to 1, in a texel that it barely covers.
    pub least: f32,
}

/// Masks of one size, each laid over those before it.
pub struct Masks {
    pub ground: Color32,
    pub masks: Vec<Mask>,
}

impl Masks {
    /// Dark walls round the `open` cells.
    pub fn walls(open: &Arc<Grid>) -> Self {
        let walls = Mask { grid: open.clone(), value: false, colour: theme::WALL, least: 0.3 };
        Self { ground: theme::EMPTY, masks: vec![walls] }
    }
}

impl Texels for Masks {
    fn size(&self) -> Size {
        self.masks[0].grid.size()
    }

    fn fill(&self, level: u32, first: Point, row: &mut [Color32]) {
        row.fill(self.ground);
        let mut counts = vec![0; row.len()];
        for mask in &self.masks {
            let (size, side) = (mask.grid.size(), 1 << level);
            let rows = first.y * side..((first.y + 1) * side).min(size.height);
            counts.fill(0);
            rows.clone().for_each(|y| count_ones(mask.grid.row(y), first.x * side, side, &mut counts));
            for ((x, texel), &ones) in (first.x..).zip(&mut *row).zip(&counts) {
                let cells = u64::from(side.min(size.width - x * side)) * rows.len() as u64;
                *texel = match if mask.value { ones } else { cells - ones } {
                    0 => continue,
                    covered if covered == cells => mask.colour,
                    covered => texel
                        .lerp_to_gamma(mask.colour, lerp(mask.least..=1.0, covered as f32 / cells as f32)),
                };
            }
        }
    }
}

/// Adds the set bits of each run of `side` cells, a power of two, from column `from` on.
fn count_ones(words: &[u64], from: u32, side: u32, counts: &mut [u64]) {
    let mask = u64::MAX >> (64 - side.min(64));
    for (x, count) in (from..).step_by(side as usize).zip(counts) {
        let run = words[x as usize / 64..].iter().take(side.div_ceil(64) as usize);
        *count += run.map(|word| u64::from((word >> (x % 64) & mask).count_ones())).sum::<u64>();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_one_cell_thick_shows_at_every_level_and_nowhere_else() {
        let size = Size::new(1001, 300);
        let grid = Arc::new(Grid::from_fn(size, |cell| cell.x != 700));
        let image = Masks::walls(&grid);
        for level in 0..10 {
            let texels = size.in_blocks(1 << level);
            let mut row = vec![Color32::RED; texels.width as usize];
            image.fill(level, Point::new(0, texels.height - 1), &mut row);
            assert!(row.remove(700 >> level).r() < 190, "level {level}");
            assert!(row.iter().all(|&texel| texel == theme::EMPTY), "level {level}");
        }
    }
}
