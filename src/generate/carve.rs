//! Depth-first carving, for any arrangement of rooms.

use fastrand::Rng;

use super::Recipe;
use crate::{Grid, Point};

/// A way out of a room: the block of wall to open, and the room behind it.
#[derive(Clone, Copy, Default)]
pub(super) struct Door {
    pub block: Point,
    pub room: Point,
}

/// A room of a circular maze has up to five neighbours, and the one in the centre has six.
const MOST_DOORS: usize = 6;

/// Arrangement and the walls between them, each a block of a grid.
pub(super) trait Arrangement {
    fn each_door(&self, room: Point, visit: impl FnMut(Door));
}

/// Opens every room of `blocks` and the doors of a maze between them.
pub(super) fn maze(
    rooms: &impl Arrangement,
    blocks: &mut Grid,
    ends: [Point; 2],
    recipe: &Recipe,
    rng: &mut Rng,
) {
    let halfway = spanning_tree(rooms, blocks, ends, rng);
    blocks.set(halfway, recipe.solvable);
    if recipe.loops > 0.0 {
        let near_side = (!recipe.solvable).then(|| reachable(rooms, blocks, ends[0]));
        let same_side = |a, b| near_side.as_ref().is_none_or(|side| side.get(a) == side.get(b));
        // Arrangement are the open blocks with two odd coordinates.
        for room in blocks.clone().ones().filter(|block| block.x % 2 == 1 && block.y % 2 == 1) {
            rooms.each_door(room, |door| {
                let first_look = (room.y, room.x) < (door.room.y, door.room.x);
                if first_look && same_side(room, door.room) && rng.f64() < recipe.loops {
                    blocks.set(door.block, true);
                }
            });
        }
    }
}

/// Returns the door halfway along the one route between the ends.
fn spanning_tree(
    rooms: &impl Arrangement,
    blocks: &mut Grid,
    [start, finish]: [Point; 2],
    rng: &mut Rng,
) -> Point {
    let mut trail = vec![Door { block: start, room: start }];
    let mut halfway = start;
    blocks.set(start, true);
    while let Some(&Door { room, .. }) = trail.last() {
        let (mut fresh, mut count) = ([Door::default(); MOST_DOORS], 0);
        rooms.each_door(room, |door| {
            fresh[count] = door;
            count += usize::from(!blocks.get(door.room));
        });
        if count == 0 {
            trail.pop();
            continue;
        }
        let door = fresh[rng.u32(..count as u32) as usize];
        blocks.set(door.block, true);
        blocks.set(door.room, true);
        trail.push(door);
        if door.room == finish {
            halfway = trail[trail.len() / 2].block;
        }
    }
    halfway
}

fn reachable(rooms: &impl Arrangement, blocks: &Grid, start: Point) -> Grid {
    let (mut reached, mut waiting) = (Grid::new(blocks.size()), vec![start]);
    while let Some(room) = waiting.pop() {
        reached.set(room, true);
        rooms.each_door(room, |door| {
            if blocks.get(door.block) && !reached.get(door.room) {
                waiting.push(door.room);
            }
        });
    }
    reached
}
