//! The search for mazes with wide or long straight corridors: distances from room to room.
//!
//! Within a room nothing is in the way, so its whole distance field follows from the few cells at
//! which the flood enters it. The search visits those cells only, nearest first.

use super::{
    nearest::Nearest,
    rooms::{Room, Rooms},
};
use crate::{
    Direction, Error, Point, Result, Route,
    grid::{Puzzle, RouteBuilder},
};

const NONE: u32 = u32::MAX;
/// Most rooms have one wave. A field that needs far more comparisons than this is left to the flood.
const COMPARISONS_A_ROOM: usize = 64;

/// The flood as it spreads through one room from one cell.
#[derive(Clone, Copy)]
struct Wave {
    centre: Point,
    distance: u32,
    /// The room's previous wave.
    earlier: u32,
}

impl Wave {
    #[inline]
    fn distance_to(&self, cell: Point) -> u32 {
        self.distance + self.centre.manhattan(cell)
    }
}

/// The distances from the finish, exact for the start and every nearer cell.
pub(super) struct Waves<'a> {
    rooms: &'a Rooms,
    puzzle: &'a Puzzle,
    start_room: u32,
    /// Each room's last wave.
    latest: Vec<u32>,
    waves: Vec<Wave>,
}

impl<'a> Waves<'a> {
    /// `None` if the field is too intricate for this method.
    pub fn spread(rooms: &'a Rooms, puzzle: &'a Puzzle) -> Option<Self> {
        let (start_room, finish_room) = (rooms.holding(puzzle.start)?, rooms.holding(puzzle.finish)?);
        let (latest, waves) = (vec![NONE; rooms.all.len()], Vec::with_capacity(rooms.all.len()));
        let mut field = Self { rooms, puzzle, start_room, latest, waves };
        let mut waiting =
            Nearest::new((Wave { centre: puzzle.finish, distance: 0, earlier: NONE }, finish_room, NONE));
        let (mut shortest, mut budget) = (u32::MAX, COMPARISONS_A_ROOM * rooms.all.len());
        while let Some((wave, room, came_from)) = waiting.pop_within(shortest) {
            let mut compared = 1;
            let overtakes = |earlier: &Wave| earlier.distance_to(wave.centre) <= wave.distance;
            let is_overtaken = field.in_room(room).inspect(|_| compared += 1).any(overtakes);
            budget = budget.checked_sub(compared)?;
            if is_overtaken {
                continue;
            }
            let earlier = std::mem::replace(&mut field.latest[room as usize], field.waves.len() as u32);
            field.waves.push(Wave { earlier, ..wave });
            if room == start_room {
                shortest = shortest.min(wave.distance_to(puzzle.start));
            }
            let here = &rooms.all[room as usize];
            for next in rooms.above(here).iter().copied().chain(rooms.below(here)) {
                if next != came_from {
                    let centre = rooms.all[next as usize].nearest(wave.centre);
                    let distance = wave.distance_to(centre);
                    waiting.push(distance, (Wave { centre, distance, earlier: NONE }, next, room));
                }
            }
        }
        Some(field)
    }

    #[inline]
    fn in_room(&self, room: u32) -> impl Iterator<Item = &Wave> {
        std::iter::successors(self.waves.get(self.latest[room as usize] as usize), |wave| {
            self.waves.get(wave.earlier as usize)
        })
    }

    #[inline]
    fn distance(&self, room: u32, cell: Point) -> Option<u32> {
        self.in_room(room).map(|wave| wave.distance_to(cell)).min()
    }

    /// Walks down the field, a straight leg at a time.
    pub fn route(&self) -> Result<Option<Route>> {
        let mut room = self.start_room;
        let Some(mut distance) = self.distance(room, self.puzzle.start) else { return Ok(None) };
        let mut route = RouteBuilder::new(self.puzzle.start);
        while distance != 0 {
            let lost = || Error::Internal("the waves left no trail to the finish".to_owned());
            let (direction, steps, next_room) = self.next_leg(room, route.at(), distance).ok_or_else(lost)?;
            route.go(direction, steps);
            (room, distance) = (next_room, distance - steps);
        }
        Ok(Some(route.finish()))
    }

    /// The first direction that leads nearer, how far it stays the first, and the room there.
    fn next_leg(&self, room: u32, cell: Point, distance: u32) -> Option<(Direction, u32, u32)> {
        let here = &self.rooms.all[room as usize];
        let centres =
            self.in_room(room).filter(|wave| wave.distance_to(cell) == distance).map(|wave| wave.centre);
        let (north, west, east, south) =
            centres.fold((cell.y, cell.x, cell.x, cell.y), |(north, west, east, south), centre| {
                (north.min(centre.y), west.min(centre.x), east.max(centre.x), south.max(centre.y))
            });
        let bounds = |room: u32| -> &Room { &self.rooms.all[room as usize] };
        let leads_nearer = |next: u32, direction: Direction| {
            let beyond = cell.step(direction);
            bounds(next).nearest(beyond) == beyond && self.distance(next, beyond) == Some(distance - 1)
        };
        if north < cell.y {
            return Some((Direction::North, cell.y - north, room));
        }
        // Along the north side, every door is a chance to turn north.
        let doors = if cell.y == here.north { self.rooms.above(here) } else { &[] };
        let (western, rest) = doors.split_at(doors.partition_point(|&door| bounds(door).east < cell.x));
        if let Some(&next) = rest.first().filter(|&&next| leads_nearer(next, Direction::North)) {
            return Some((Direction::North, 1, next));
        }
        if west < cell.x {
            let door = western.last().map_or(west, |&door| bounds(door).east);
            return Some((Direction::West, cell.x - west.max(door), room));
        }
        if east > cell.x {
            let door = rest.iter().map(|&door| bounds(door).west).find(|&door| door > cell.x).unwrap_or(east);
            return Some((Direction::East, east.min(door) - cell.x, room));
        }
        if south > cell.y {
            return Some((Direction::South, south - cell.y, room));
        }
        self.rooms
            .below(here)
            .find(|&next| leads_nearer(next, Direction::South))
            .map(|next| (Direction::South, 1, next))
    }
}
