//! Grids of one size that stay where they were made. Only patches and coarser cells leave a device.

use std::borrow::Cow;

use super::{Bits, DeviceBits, sample};
use crate::{Grid, Point, Result, Size};

pub(crate) enum Planes {
    Host(Vec<Grid>),
    Device(Vec<DeviceBits>),
}

/// Makes some planes from others, on either backend.
pub(crate) trait Filter<const MADE: usize>: Sync {
    /// How many rows up and down it looks.
    fn reach(&self) -> u32;
    /// `plane` gives a band of any plane, by its index. `None` stands for a band in which all is set.
    fn apply<B: Bits>(&self, plane: &dyn Fn(usize) -> B) -> [Option<B>; MADE];
}

impl Planes {
    pub fn size(&self) -> Size {
        match self {
            Self::Host(planes) => planes[0].size(),
            Self::Device(planes) => planes[0].size,
        }
    }

    /// The patches of `size` at `corners`, whose columns are multiples of 64, one above the other.
    pub fn patches(&self, plane: usize, corners: &[Point], size: Size) -> Result<Cow<'_, Grid>> {
        Ok(match self {
            Self::Host(planes) if size == self.size() => Cow::Borrowed(&planes[plane]),
            Self::Host(planes) => {
                let mut stack = Grid::new(Size::new(size.width, size.height * corners.len() as u32));
                let words = stack.words().len() / corners.len();
                for (words, &corner) in stack.words_mut().chunks_exact_mut(words).zip(corners) {
                    words.copy_from_slice(planes[plane].part(corner, size).words());
                }
                Cow::Owned(stack)
            }
            Self::Device(planes) => Cow::Owned(sample::gpu::sample(&planes[plane], corners, size, 1)?),
        })
    }

    pub fn get(&self, plane: usize, cell: Point) -> Result<bool> {
        let patch =
            self.patches(plane, &[Point::new(cell.x / 64 * 64, cell.y)], Size::new(cell.x % 64 + 1, 1))?;
        Ok(patch.get(Point::new(cell.x % 64, 0)))
    }

    pub fn into_grids(self) -> Result<Vec<Grid>> {
        let read = |plane: &DeviceBits| sample::gpu::sample(plane, &[Point::default()], plane.size, 1);
        match self {
            Self::Host(planes) => Ok(planes),
            Self::Device(planes) => planes.iter().map(read).collect(),
        }
    }

    /// What `filter` makes of them, with one cell for each block of `side` × `side`. `None` if it made no band.
    pub fn sampled<const MADE: usize>(
        &self,
        side: u32,
        filter: &impl Filter<MADE>,
    ) -> Result<[Option<Grid>; MADE]> {
        let (mut grids, pixels) = ([const { None }; MADE], self.size());
        match self {
            Self::Host(planes) => grids = sample::sampled(planes, side, filter),
            Self::Device(planes) => {
                let read =
                    |made| sample::gpu::sample(&made, &[Point::default()], pixels.in_blocks(side), side);
                for (grid, made) in grids.iter_mut().zip(filter.apply(&|plane| planes[plane].clone())) {
                    *grid = made.map(read).transpose()?;
                }
            }
        }
        grids.iter_mut().flatten().for_each(|grid| fill_overhang(grid, pixels, side));
        Ok(grids)
    }
}

/// The last cells, if their middles lie past the `pixels`, repeat the ones before. They would be a wall otherwise.
fn fill_overhang(grid: &mut Grid, pixels: Size, side: u32) {
    let Size { width, height } = grid.size();
    let overhangs = |cells: u32, pixels: u32| cells > 1 && (cells - 1) * side + side / 2 >= pixels;
    if overhangs(width, pixels.width) {
        (0..height).for_each(|y| grid.set(Point::new(width - 1, y), grid.get(Point::new(width - 2, y))));
    }
    if overhangs(height, pixels.height) {
        let before = grid.row(height - 2).to_vec();
        grid.row_mut(height - 1).copy_from_slice(&before);
    }
}
