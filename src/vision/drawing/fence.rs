//! The area that a set of walls takes up, and how well they shut it in.

use std::cmp::Reverse;

use super::openings::Rooms;
use crate::{
    Grid, Point, Rect,
    shape::{self, Components, Touch},
    vision::{border, scale::Scale},
};

/// The most exposure that two openings and a shaky hand account for.
const WALLED: f32 = 0.2;

/// Where one maze lies.
#[derive(Clone)]
pub(in crate::vision) struct Fence {
    pub inside: Grid,
    /// The fence that takes in the strokes beside the maze too, for endpoints that lie among them.
    pub wider: Option<Grid>,
    /// All within a closed ring that hugs the maze, which is either a frame or its outer wall.
    pub framed: Option<Grid>,
    /// The cells on its rim, and how many of them no wall runs along.
    pub rim: u64,
    pub exposed: u64,
    /// The length of the inner walls along its two largest corridor systems.
    pub frontage: u64,
}

impl Fence {
    pub fn is_walled(&self) -> bool {
        self.exposure() <= WALLED
    }

    /// Whether it has inner walls enough to be a maze even with only one opening.
    pub fn is_intricate(&self) -> bool {
        self.is_walled() && self.frontage > self.rim
    }

    /// The areas that a route between `ends` may be confined to, likeliest first.
    pub fn areas(&self, ends: [Point; 2], scale: Scale) -> impl Iterator<Item = &Grid> {
        // Only a route from the outline to the depths has a use for the way round the outside.
        let is_deep =
            |&end: &Point| self.inside.around(end, scale.corridors(1.5)).all(|cell| self.inside.get(cell));
        let framed = self.framed.as_ref().filter(|_| is_deep(&ends[0]) != is_deep(&ends[1]));
        [framed, Some(&self.inside), self.wider.as_ref()].into_iter().flatten()
    }

    /// Greater for a maze than for clip art, or for the grain of a table that runs off the picture.
    pub fn likelihood(&self) -> u64 {
        let size = self.inside.size();
        let is_scenery = self.inside.bounds().is_some_and(|bounds| bounds.reaches_edge(size))
            && 4 * self.inside.count() < size.area();
        self.frontage * if self.is_walled() { 3 } else { 1 } * if is_scenery { 1 } else { 6 }
    }

    /// How many ways lead into the maze. `None` if `walls` are too loose to be a whole one.
    pub fn ways_in(&self, walls: &Grid, scale: Scale) -> Option<usize> {
        // A jagged outline is exposed all round, so there the inner walls must vouch for it.
        let is_maze = self.frontage > if self.is_walled() { 1 } else { 2 * self.rim };
        is_maze.then(|| Rooms::new(&(self.inside.clone() - walls), &self.inside, walls, scale).ways_in(scale))
    }

    pub fn exposure(&self) -> f32 {
        self.exposed as f32 / self.rim.max(1) as f32
    }

    pub fn around(walls: &Grid, scale: Scale) -> Self {
        let size = walls.size();
        let radius = scale.corridors(3.0).clamp(4, size.width.max(size.height).max(16) / 4);
        let closed = shape::close(&(cut_edges(walls, scale) | walls), radius);
        let around = Components::of(&!closed, Touch::Sides);
        let inside = !around.select(|_, part| part.bounds.reaches_edge(size));

        let rooms = Components::of(&(inside.clone() - walls), Touch::Sides);
        let mut lengths: Vec<u64> = rooms
            .parts
            .iter()
            .filter(|part| part.area >= u64::from(scale.corridors(1.5)).pow(2))
            .map(|part| part.perimeter)
            .collect();
        lengths.sort_unstable_by_key(|&length| Reverse(length));
        let outer = inside.bounds().map_or(0, |bounds| 2 * u64::from(bounds.width + bounds.height));
        let frontage =
            lengths.first().map_or(0, |_| lengths.iter().take(2).sum::<u64>().saturating_sub(outer) + 1);

        let rim = rim(&inside);
        let exposed = rim.clone() - &shape::grow(walls, scale.corridors(0.25).max(2));
        Self { inside, wider: None, framed: None, rim: rim.count(), exposed: exposed.count(), frontage }
    }
}

/// The cells of `inside` that touch the outside or the picture's edge.
pub(super) fn rim(inside: &Grid) -> Grid {
    let size = inside.size();
    let interior =
        Rect { x: 1, y: 1, width: size.width.saturating_sub(2), height: size.height.saturating_sub(2) };
    inside.clone() - &(Grid::rectangle(size, interior) & &shape::shrink(inside, 1))
}

/// Stands in for the outer wall where the picture's edge cuts through the maze.
fn cut_edges(walls: &Grid, scale: Scale) -> Grid {
    /// An outer wall that lies along the edge with both openings in it touches it three times.
    const MOST_TOUCHES: usize = 3;
    let size = walls.size();
    let edge = border::outline(Rect { x: 0, y: 0, width: size.width, height: size.height });
    let mut cut = Grid::new(size);
    let sides: [&dyn Fn(&Point) -> bool; 4] =
        [&|cell| cell.y == 0, &|cell| cell.x == size.width - 1, &|cell| cell.y == size.height - 1, &|cell| {
            cell.x == 0
        }];
    for on_side in sides {
        let side: Vec<Point> = edge.iter().copied().filter(on_side).collect();
        let stretches: Vec<&[Point]> = side.split(|&cell| walls.get(cell)).collect();
        let between = stretches.get(1..stretches.len() - 1).unwrap_or_default();
        if between.iter().filter(|stretch| stretch.len() >= scale.corridors(0.5).max(1) as usize).count()
            >= MOST_TOUCHES
        {
            between.iter().flat_map(|stretch| *stretch).for_each(|&cell| cut.set(cell, true));
        }
    }
    cut
}
