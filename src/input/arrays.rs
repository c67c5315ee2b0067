//! Grids and costs from arrays that lie in memory row by row.

use std::sync::Arc;

use multiversion::multiversion;

use super::{Content, Input, picture::pack};
use crate::{Costs, Grid, Size};

impl Grid {
    /// A grid whose cells are open where `is_open` says so of `cells`, row by row. It is far faster than
    /// [`from_fn`](Self::from_fn).
    ///
    /// # Panics
    /// If `cells` does not have one entry for each cell.
    pub fn from_cells<T: Copy>(size: Size, cells: &[T], is_open: impl Fn(T) -> bool + Copy) -> Self {
        assert_eq!(cells.len() as u64, size.area(), "a {size} grid takes one entry a cell");
        packed(size, cells, is_open)
    }
}

impl Costs {
    /// The grid of `values`, row by row.
    ///
    /// # Panics
    /// If `values` does not have one entry for each cell.
    pub fn new(size: Size, values: Vec<f32>) -> Self {
        assert_eq!(values.len() as u64, size.area(), "a {size} grid takes one cost a cell");
        let (open, [least, most]) = survey(size, &values);
        Self { values, open: Arc::new(open), least, most }
    }
}

impl Input {
    pub(crate) fn costs(&self) -> Option<&Arc<Costs>> {
        if let Content::Grid(map) = &self.content { map.costs.as_ref() } else { None }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn packed<T: Copy>(size: Size, cells: &[T], is_open: impl Fn(T) -> bool + Copy) -> Grid {
    let mut open = Grid::new(size);
    for (y, row) in (0..).zip(cells.chunks(size.width.max(1) as usize)) {
        pack(row, open.row_mut(y), is_open);
    }
    open
}

/// The open cells, and their least and greatest cost.
#[multiversion(targets("x86_64+avx2"))]
fn survey(size: Size, values: &[f32]) -> (Grid, [f32; 2]) {
    // Positive floats are in the order of their bits, and whole numbers compare faster.
    let is_open = |bits: u32| Costs::is_open(f32::from_bits(bits));
    let (mut open, mut least, mut most) = (Grid::new(size), u32::MAX, 0);
    for (y, row) in (0..).zip(bytemuck::cast_slice::<_, u32>(values).chunks(size.width.max(1) as usize)) {
        pack(row, open.row_mut(y), is_open);
        for &bits in row {
            least = least.min(bits.wrapping_sub(1));
            most = most.max(if is_open(bits) { bits } else { 0 });
        }
    }
    (open, if most == 0 { [1.0; 2] } else { [least + 1, most].map(f32::from_bits) })
}
