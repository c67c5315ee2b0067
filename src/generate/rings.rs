//! The circular layout.
//!
//! Ring `r` is row `2r + 1` of the blocks, and the wall inside it is row `2r`. Along a row, blocks
//! alternate between a radial wall and a room, clockwise from the top.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::{
    Ends, Recipe,
    carve::{self, Arrangement, Door},
    sheet::{Ground, Position},
};
use crate::{Grid, Point, Size};

/// Arrangement in the ring around the centre. Six are about as wide as they are deep.
const FIRST_RING: u32 = 6;

pub(super) struct Rings {
    blocks: Grid,
    rooms: RoomCounts,
    centre: Position,
    pitch: f32,
    wall: f32,
}

/// How many rooms each ring has, from the centre's one outwards.
struct RoomCounts(Vec<u32>);

fn room(ring: u32, index: u32) -> Point {
    Point::new(2 * index + 1, 2 * ring + 1)
}

impl Arrangement for RoomCounts {
    fn each_door(&self, from: Point, mut visit: impl FnMut(Door)) {
        let (ring, index) = (from.y / 2, from.x / 2);
        let count = self.0[ring as usize];
        let inner_wall = |room: Point| Point::new(room.x, room.y - 1);
        if ring > 0 {
            let (before, after) = (room(ring, (index + count - 1) % count), room(ring, (index + 1) % count));
            visit(Door { block: Point::new(from.x - 1, from.y), room: before });
            visit(Door { block: Point::new(after.x - 1, from.y), room: after });
            let parent = room(ring - 1, index / (count / self.0[ring as usize - 1]));
            visit(Door { block: inner_wall(from), room: parent });
        }
        let children = self.0.get(ring as usize + 1).map_or(0, |outer| outer / count);
        for child in (0..children).map(|child| room(ring + 1, index * children + child)) {
            visit(Door { block: inner_wall(child), room: child });
        }
    }
}

impl Rings {
    /// Returns the layout, with its start and finish.
    pub fn carve(recipe: &Recipe, rng: &mut Rng) -> (Self, [Position; 2]) {
        let diameter = recipe.inner().width.min(recipe.inner().height);
        let rings = (diameter / 2 - recipe.wall - 1) / recipe.pitch();
        // The wall inside ring `r` has radius `r` pitches, so doubling keeps a door 1 to 2 pitches wide.
        let count = |ring: u32| if ring == 0 { 1 } else { FIRST_RING << ring.ilog2() };
        let rooms = RoomCounts((0..rings).map(count).collect());
        let on_rim = count(rings - 1);
        let mut blocks = Grid::new(Size::new(2 * on_rim, 2 * rings + 1));
        let first = rng.u32(..on_rim);
        carve::maze(&rooms, &mut blocks, [room(rings - 1, first), room(0, 0)], recipe, rng);

        let (pitch, wall) = (recipe.pitch() as f32, recipe.wall as f32);
        let mut radius = rings as f32 * pitch - recipe.corridor as f32 / 2.0;
        if recipe.ends == Ends::Openings {
            blocks.set(Point::new(2 * first + 1, 2 * rings), true);
            radius = rings as f32 * pitch + wall / 2.0;
        }
        let centre = [recipe.size.width, recipe.size.height].map(|side| (side / 2) as f32 + 0.5);
        let (sine, cosine) = ((first as f32 + 0.5) * TAU / on_rim as f32 + wall / 2.0 / radius).sin_cos();
        let start = [centre[0] + radius * sine, centre[1] - radius * cosine];
        (Self { blocks, rooms, centre, pitch, wall }, [start, centre])
    }

    pub fn at(&self, [x, y]: Position) -> Ground {
        let (right, up) = (x - self.centre[0], self.centre[1] - y);
        let radius = (right * right + up * up).sqrt();
        let (ring, rings) = ((radius / self.pitch) as usize, self.rooms.0.len());
        let in_wall = radius - ring as f32 * self.pitch < self.wall;
        if ring == 0 {
            return Ground::Corridor;
        }
        if ring > rings || ring == rings && !in_wall {
            return Ground::Margin;
        }
        let count = self.rooms.0[ring.min(rings - 1)];
        let along = (right.atan2(up) / TAU).rem_euclid(1.0) * count as f32;
        let in_spoke = along.fract() * TAU / (count as f32) * radius < self.wall;
        let block = room(ring as u32, along as u32 % count);
        Ground::of(self.blocks.get(Point::new(block.x - u32::from(in_spoke), block.y - u32::from(in_wall))))
    }
}
