//! A maze as a person counts it: dead ends, junctions and loops, whatever the size of its cells.

mod network;
mod skeleton;
mod turnings;

use network::Network;
use skeleton::{Distances, Skeleton};
pub(crate) use turnings::Directions;

use crate::{
    Error, Grid, Point, Rect, Result, Route, Setting, Size,
    grid::Puzzle,
    shape::{self, Components, Touch},
    vision::{Scale, shortest_chord},
};

/// Cells across a corridor that are enough to tell a corner from a dead end.
const ACROSS: f32 = 9.0;
/// Each takes about 14 bytes.
const MOST_CELLS: u64 = 1 << 28;

/// What the two ends reach.
pub(crate) struct Structure {
    pub dead_ends: u64,
    pub junctions: u64,
    /// The junctions on the route.
    pub decisions: u64,
    /// Cells along a way that leaves the route and joins it again. Empty if there is none.
    pub second_way: Vec<Point>,
    /// `None` if the route goes nowhere.
    pub directions: Option<Directions>,
    /// The usual width of a corridor, in cells.
    pub corridor: f32,
}

impl Structure {
    /// `clear` holds the cells without a wall, inside the maze or out.
    pub fn of(puzzle: &Puzzle, route: Option<&Route>, clear: &Grid) -> Result<Self> {
        let area = puzzle.open.bounds().unwrap_or_default().widened(1, Rect::of(clear.size()));
        let corner = Point::new(area.x / 64 * 64, area.y);
        let local = |cell: Point| Point::new(cell.x - corner.x, cell.y - corner.y);
        let open = puzzle.open.part(corner, Size::new(area.x + area.width - corner.x, area.height));
        let (ends, pieces) = ([puzzle.start, puzzle.finish], Components::of(&open, Touch::Sides));
        let labels = ends.map(|end| pieces.label_at(local(end)));
        let reached = pieces.select(|label, _| labels.contains(&Some(label)));
        let bounds = reached.bounds().unwrap_or(Rect::of(reached.size()));
        let corridor = Scale::measure(&reached, bounds)
            .map_or(bounds.width.min(bounds.height) as f32, |scale| scale.corridor);
        let (floor, side) = reduced(without_specks(reached, corridor), corridor);
        if floor.size().area() > MOST_CELLS {
            let complaint = format!("the junctions of over {MOST_CELLS} cells cannot be counted");
            return Err(Error::limit(complaint).mended_by(Setting::CellSize));
        }
        let block = |cell: Point| Point::new(local(cell).x / side, local(cell).y / side);
        let middle = |block: Point| {
            Point::new(corner.x + block.x * side + side / 2, corner.y + block.y * side + side / 2)
        };

        let mut skeleton = Skeleton::of(&floor, (corridor - (side - 1) as f32) / side as f32);
        let foot = |end: Point| {
            let is_there = |cell| skeleton.cells.get(block(cell));
            shape::cheapest(clear.size(), end, is_there, |_, to| puzzle.open.get(to).then_some(0))?
                .pop()
                .map(block)
        };
        let feet = ends.map(|end| foot(end).unwrap_or(block(end)));
        skeleton.ends = feet.to_vec();
        skeleton.prune();
        let is_entrance = |end: usize| leads_out(middle(feet[end]), ends[end], &puzzle.open, clear, corridor);
        let network = Network::of(&skeleton, [is_entrance(0), is_entrance(1)]);

        let way = route.and_then(|route| way_along(route.cells().map(block), &skeleton)).unwrap_or_default();
        let every = (skeleton.corridor / 4.0).ceil() as usize;
        Ok(Self {
            dead_ends: network.dead_ends,
            junctions: network.junctions,
            decisions: network.passed(&way).len() as u64,
            second_way: network.detour(&way).into_iter().step_by(every).map(middle).collect(),
            directions: Directions::along(&way, &network),
            corridor: mean_width(way.iter().map(|&block| middle(block)), &puzzle.open).unwrap_or(corridor),
        })
    }
}

/// Dust and letters stand in a corridor, while the post in the middle of a loop has one on every side.
fn without_specks(floor: Grid, corridor: f32) -> Grid {
    let walls = Components::of(&!floor.clone(), Touch::Corners);
    let is_speck = |label: usize, part: &shape::Part| {
        let near = || walls.labels_near(part.bounds.centre(), (0.6 * corridor) as u32 + 1);
        (part.extent() as f32) < corridor
            && !part.bounds.reaches_edge(floor.size())
            && near().any(|other| other != label)
    };
    walls.select(is_speck) | &floor
}

/// In the largest blocks that lose no door and no room, with their side.
fn reduced(floor: Grid, corridor: f32) -> (Grid, u32) {
    let sides = std::iter::successors(Some((corridor / ACROSS) as u32), |side| Some(side / 2));
    let shape = shape::euler_number(&floor);
    let mut tries = sides.take_while(|&side| side > 1).map(|side| (shape::whole_blocks(&floor, side), side));
    tries.find(|(blocks, _)| shape::euler_number(blocks) == shape).unwrap_or((floor, 1))
}

/// Whether the line from `inside` through `end` leaves the maze by an opening.
fn leads_out(inside: Point, end: Point, open: &Grid, clear: &Grid, corridor: f32) -> bool {
    let length = inside.distance(end);
    let along = |from: u32, to: u32, steps: f32| {
        (to as f32 + (to as f32 - from as f32) * steps / length).round() as i32 as u32
    };
    let ray = (0..corridor as u32)
        .map(|steps| Point::new(along(inside.x, end.x, steps as f32), along(inside.y, end.y, steps as f32)));
    let mut beyond = ray.skip_while(|&cell| open.get(cell)).take((corridor / 5.0) as usize + 1).peekable();
    4.0 * length > corridor
        && beyond.peek().is_some()
        && beyond.all(|cell| clear.get(cell) || !clear.size().contains(cell))
}

/// The cells of the skeleton that run through the same corridors as the route, from one end to the other.
fn way_along(route: impl Iterator<Item = Point>, skeleton: &Skeleton) -> Option<Vec<Point>> {
    let size = skeleton.cells.size();
    let mut off_route = !Grid::new(size);
    route.for_each(|cell| off_route.set(cell, false));
    let to_route = Distances::within(&off_route, u16::MAX);
    let price =
        |_, to| skeleton.cells.get(to).then(|| u32::from(to_route.at(to) > skeleton.room.at(to) + 0.5));
    shape::cheapest(size, skeleton.ends[0], |cell| cell == skeleton.ends[1], price)
}

/// The mean of the narrower chords through `cells`. The others are at bends and junctions.
fn mean_width(cells: impl ExactSizeIterator<Item = Point>, open: &Grid) -> Option<f32> {
    const SAMPLES: usize = 400;
    let chord = |cell| Some(shortest_chord(open.size(), |cell| open.get(cell), cell)?.scale.corridor);
    let every = cells.len() / SAMPLES + 1;
    let mut widths = Vec::from_iter(cells.step_by(every).filter_map(chord));
    widths.sort_by(f32::total_cmp);
    let usual = &widths[widths.len() / 10..widths.len() * 2 / 5];
    (!usual.is_empty()).then(|| usual.iter().sum::<f32>() / usual.len() as f32)
}
