//! The gaps in a maze's outer wall, and its centre.

use std::cmp::Reverse;

use super::fence::rim;
use crate::{
    Grid, Point,
    shape::{self, Components, Touch, centroid},
    vision::scale::Scale,
};

/// A maze's open cells as separate corridor systems.
pub(super) struct Rooms {
    parts: Components,
    /// Whether each part is a corridor, and not the inside of a letter or a bay in the outline.
    is_corridor: Vec<bool>,
    openings: Vec<Opening>,
    largest: u64,
}

#[derive(Clone, Copy, Debug)]
struct Opening {
    cell: Point,
    width: u32,
    room: usize,
}

impl Rooms {
    pub fn new(open: &Grid, inside: &Grid, ink: &Grid, scale: Scale) -> Self {
        let parts = Components::of(open, Touch::Sides);
        let contacts = Components::of(&(rim(inside) & open), Touch::Corners);
        let mut exposed = vec![0u64; parts.parts.len()];
        let mut openings = Vec::new();
        for (label, contact) in contacts.parts.iter().enumerate() {
            let cells: Vec<Point> = contacts.cells_of(label).collect();
            let (cell, width) = widest(&cells, ink, scale.corridors(1.0));
            if let Some(room) = parts.label_at(cell) {
                exposed[room] = exposed[room].max(u64::from(contact.extent()));
                openings.push(Opening { cell, width, room });
            }
        }
        let largest = parts.parts.iter().map(|part| part.area).max().unwrap_or(0);
        let is_corridor = |(part, &exposed): (&shape::Part, &u64)| {
            // An entrance that is walled off one square in is as deep as it is wide. A bay is shallower.
            let depths = if exposed > u64::from(scale.corridors(1.6)) { 1 } else { 2 };
            let is_bay = depths * part.area < exposed * exposed;
            4 * part.area > largest || (part.area >= u64::from(scale.corridors(0.6)).pow(2) && !is_bay)
        };
        Self {
            is_corridor: parts.parts.iter().zip(&exposed).map(is_corridor).collect(),
            parts,
            openings,
            largest,
        }
    }

    pub fn is_corridor(&self, cell: Point) -> bool {
        self.parts.label_at(cell).is_some_and(|room| self.is_corridor[room])
    }

    /// The corridors that make up a good part of the maze.
    pub fn main_corridors(&self) -> Grid {
        self.parts.select(|room, part| self.is_corridor[room] && 8 * part.area > self.largest)
    }

    /// The gaps in the outline that are about as wide as a corridor, wherever they lead.
    pub fn ways_out(&self, scale: Scale) -> impl Iterator<Item = Point> {
        let wide =
            move |opening: &&Opening| self.is_corridor[opening.room] && opening.width >= scale.corridors(0.5);
        self.openings.iter().filter(wide).map(|opening| opening.cell)
    }

    /// How many of those gaps lead further than a niche does.
    pub fn ways_in(&self, scale: Scale) -> usize {
        let is_deep = |room: usize| self.parts.parts[room].area >= 2 * u64::from(scale.corridors(1.0)).pow(2);
        self.ways_out(scale).filter(|&cell| self.parts.label_at(cell).is_some_and(is_deep)).count()
    }

    /// The openings that lead into the maze proper, leaving out those far narrower than the others.
    pub fn entrances(&self, scale: Scale, door: u32) -> Vec<Point> {
        let area = |opening: &Opening| self.parts.parts[opening.room].area;
        let leads_in = |opening: &Opening| {
            self.is_corridor[opening.room]
                && area(opening) >= (3 * u64::from(scale.corridors(1.0)).pow(2)).min(self.largest)
        };
        let mut openings: Vec<Opening> = self
            .openings
            .iter()
            .copied()
            .filter(|opening| opening.width >= door.max(scale.corridors(0.3)))
            .filter(leads_in)
            .collect();
        openings.sort_by_key(|opening| Reverse(opening.width));
        let mut apart: Vec<Opening> = Vec::new();
        for opening in openings {
            let same = |other: &Opening| {
                other.room == opening.room && other.cell.manhattan(opening.cell) <= scale.corridors(1.5)
            };
            if !apart.iter().any(same) {
                apart.push(opening);
            }
        }
        let Some(main) = apart.iter().find(|opening| 4 * area(opening) > self.largest) else {
            // A lone opening may be sealed off from most of the maze, but two such are a bay in its outline.
            return if let [only] = apart[..] { vec![only.cell] } else { Vec::new() };
        };
        let usual = main.width.min(scale.corridors(1.0));
        if apart.len() > 2 {
            apart.retain(|opening| 5 * opening.width >= 2 * usual);
        }
        if apart.iter().filter(|opening| area(opening) == self.largest).count() >= 2 {
            apart.retain(|opening| 2 * area(opening) > self.largest);
        }
        apart.into_iter().map(|opening| opening.cell).collect()
    }
}

/// The middle of a maze with one entrance, unless something suggests a second that an arrow has blocked.
pub(super) fn centre(entrance: Point, open: &Grid, inside: &Grid, ink: &Grid, scale: Scale) -> Option<Point> {
    let middle = centroid(inside.ones())?;
    let halls = shape::fits(open, scale.corridors(1.5));
    let hall = halls.around(middle, scale.corridors(1.0)).filter(|&cell| halls.get(cell));
    centroid(hall).or_else(|| {
        let body = shape::grow(&shape::shrink(inside, scale.corridors(2.0)), scale.corridors(2.8));
        let strays =
            Components::of(&((shape::grow(inside, scale.corridors(2.5)) - &body) & ink), Touch::Corners);
        let is_pointer = |part: &shape::Part| {
            let corner = Point::new(part.bounds.x, part.bounds.y);
            part.extent() >= scale.corridors(0.5) && corner.manhattan(entrance) > scale.corridors(6.0)
        };
        (!strays.parts.iter().any(is_pointer)).then_some(middle)
    })
}

/// The cell that stands furthest from ink, and how wide the gap is there, up to about twice `reach`.
fn widest(cells: &[Point], ink: &Grid, reach: u32) -> (Point, u32) {
    let middle = centroid(cells.iter().copied()).unwrap_or_default();
    let clearance = |cell: Point| {
        let ray = |dx: i32, dy: i32| {
            let at = |steps: i32| {
                Point::new(cell.x.wrapping_add_signed(dx * steps), cell.y.wrapping_add_signed(dy * steps))
            };
            let steps = (1..=reach).find(|&steps| ink.get(at(steps as i32))).unwrap_or(reach);
            if dx * dy == 0 { steps * 10 } else { steps * 14 }
        };
        let rays = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(dx, dy)| [ray(dx, dy), ray(-dx, -dy)]);
        let nearest = rays.into_iter().flatten().min().unwrap_or(0);
        (nearest, rays.into_iter().map(|[ahead, behind]| (ahead + behind - 10) / 10).min().unwrap_or(0))
    };
    let sampled = cells.iter().step_by(cells.len().div_ceil(256)).map(|&cell| (cell, clearance(cell)));
    let best = sampled.max_by_key(|&(cell, (nearest, _))| (nearest, Reverse(cell.manhattan(middle))));
    best.map_or((middle, 0), |(cell, (nearest, chord))| (cell, chord.min(nearest / 5)))
}
