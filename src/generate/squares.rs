//! The layouts that lie on upright rows and columns of blocks.

use fastrand::Rng;

use super::{
    Ends, Layout, Recipe,
    carve::{self, Arrangement, Door},
    sheet::{Ground, Position},
};
use crate::{Direction, Grid, Point, Result, Size, Watch, grid::Puzzle, search};

pub(super) struct Squares {
    blocks: Grid,
    columns: Axis,
    rows: Axis,
}

/// How blocks lie along one side of the picture.
struct Axis {
    /// Each block's first pixel, then the pixel after the last block.
    edges: Vec<u32>,
    /// Each pixel's block; `OUTSIDE` in the margin.
    block_at: Vec<u32>,
}

const OUTSIDE: u32 = u32::MAX;

impl Axis {
    /// Centres as many blocks as fit. Walls and corridors alternate, but obstacles are all alike.
    fn new(recipe: &Recipe, pixels: u32, inner: u32) -> Self {
        let (corridor, wall) = (recipe.corridor, recipe.wall);
        let widths = if recipe.layout == Layout::Obstacles {
            [vec![wall], vec![corridor; ((inner - 2 * wall) / corridor) as usize], vec![wall]].concat()
        } else {
            [vec![wall], [corridor, wall].repeat(((inner - wall) / recipe.pitch()) as usize)].concat()
        };
        let mut edges = vec![(pixels - widths.iter().sum::<u32>()) / 2];
        for (block, width) in widths.iter().enumerate() {
            edges.push(edges[block] + width);
        }
        if recipe.margin() == 0 {
            (edges[0], edges[widths.len()]) = (0, pixels);
        }
        let mut block_at = vec![OUTSIDE; pixels as usize];
        for (block, span) in (0..).zip(edges.windows(2)) {
            block_at[span[0] as usize..span[1] as usize].fill(block);
        }
        Self { edges, block_at }
    }

    fn blocks(&self) -> u32 {
        self.edges.len() as u32 - 1
    }

    #[inline]
    fn block(&self, position: f32) -> u32 {
        if position < 0.0 { OUTSIDE } else { *self.block_at.get(position as usize).unwrap_or(&OUTSIDE) }
    }

    fn middle(&self, block: u32) -> f32 {
        ((self.edges[block as usize] + self.edges[block as usize + 1]) / 2) as f32 + 0.5
    }
}

impl Squares {
    /// Returns the layout, with its start and finish.
    pub fn carve(recipe: &Recipe, rng: &mut Rng) -> Result<(Self, [Position; 2])> {
        let columns = Axis::new(recipe, recipe.size.width, recipe.inner().width);
        let rows = Axis::new(recipe, recipe.size.height, recipe.inner().height);
        let size = Size::new(columns.blocks(), rows.blocks());
        let mut blocks = Grid::new(size);
        let mut ends = [Point::new(1, 1), Point::new(size.width - 2, size.height - 2)];
        match recipe.layout {
            Layout::Spiral => ends[1] = spiral(&mut blocks, recipe.solvable),
            Layout::Room => blocks = field(size, ends, 0.0, recipe.solvable, rng)?,
            Layout::Obstacles => blocks = field(size, ends, recipe.obstacles, recipe.solvable, rng)?,
            _ => carve::maze(&size, &mut blocks, ends, recipe, rng),
        }
        if recipe.ends == Ends::Openings {
            ends[0].y -= 1;
            ends[1].y += u32::from(recipe.layout != Layout::Spiral);
            ends.iter().for_each(|&end| blocks.set(end, true));
        }
        let ends = ends.map(|block| [columns.middle(block.x), rows.middle(block.y)]);
        Ok((Self { blocks, columns, rows }, ends))
    }

    #[inline]
    pub fn at(&self, [x, y]: Position) -> Ground {
        let block = Point::new(self.columns.block(x), self.rows.block(y));
        if block.x == OUTSIDE || block.y == OUTSIDE {
            Ground::Margin
        } else {
            Ground::of(self.blocks.get(block))
        }
    }

    /// The stretches of pixel row `y` from left to right, each as its last pixel plus one and its ground.
    pub fn runs(&self, y: u32) -> impl Iterator<Item = (u32, Ground)> + '_ {
        let (row, edges) = (self.rows.block_at[y as usize], &self.columns.edges);
        let count = if row == OUTSIDE { 0 } else { self.columns.blocks() };
        let inside =
            (0..count).map(move |x| (edges[x as usize + 1], Ground::of(self.blocks.get(Point::new(x, row)))));
        let margin = |end| std::iter::once((end, Ground::Margin));
        margin(edges[0]).chain(inside).chain(margin(self.columns.block_at.len() as u32))
    }
}

impl Arrangement for Size {
    #[inline]
    fn each_door(&self, room: Point, mut visit: impl FnMut(Door)) {
        for direction in Direction::ALL {
            let block = room.step(direction);
            if self.contains(block.step(direction)) {
                visit(Door { block, room: block.step(direction) });
            }
        }
    }
}

/// Winds clockwise from the top left, and returns the last room.
fn spiral(blocks: &mut Grid, solvable: bool) -> Point {
    let rooms = (blocks.size().width / 2) as usize * (blocks.size().height / 2) as usize;
    let mut turns = [Direction::East, Direction::South, Direction::West, Direction::North];
    let mut room = Point::new(1, 1);
    blocks.set(room, true);
    for step in 1..rooms {
        let ahead = room.step(turns[0]).step(turns[0]);
        if !blocks.size().contains(ahead) || blocks.get(ahead) {
            turns.rotate_left(1);
        }
        blocks.set(room.step(turns[0]), solvable || step != rooms / 2);
        room = room.step(turns[0]).step(turns[0]);
        blocks.set(room, true);
    }
    room
}

/// A walled floor with a share of its blocks closed at random.
fn field(size: Size, ends: [Point; 2], share: f64, solvable: bool, rng: &mut Rng) -> Result<Grid> {
    let [start, finish] = ends;
    let inside = |block: Point| (1..=finish.x).contains(&block.x) && (1..=finish.y).contains(&block.y);
    let mut blocks = Grid::from_fn(size, |block| inside(block) && rng.f64() >= share);
    // A corner is often walled in. Clear ever more of the diagonal from both ends, which favours no route
    // through the middle unless the obstacles are too dense for there to be any.
    let steps = start.manhattan(finish);
    let on_diagonal = |step: u32| {
        let across = (u64::from(step) * u64::from(finish.x - 1) / u64::from(steps)) as u32;
        Point::new(1 + across, 1 + step - across)
    };
    for cleared in std::iter::successors(Some(steps / 256), |cleared| Some(cleared * 2 + 1)) {
        for step in 0..=cleared.min(steps) {
            blocks.set(on_diagonal(step), true);
            blocks.set(on_diagonal(steps - step), true);
        }
        if search::on_cpu(&Puzzle::new(blocks.clone(), start, finish), &Watch::default())?.route.is_some() {
            break;
        }
    }
    if !solvable {
        blocks.fill(size.height / 2, 0..size.width, false);
    }
    Ok(blocks)
}
