//! A drawn maze: ink with a fence round it, breaks closed, and marks or openings for its ends.

mod choice;
mod clusters;
mod fence;
mod marks;
mod openings;
mod outline;
mod passages;
mod strokes;
mod tints;

use std::{
    cmp::Reverse,
    sync::{Arc, OnceLock},
};

use marks::Mark;
use openings::Rooms;
pub(super) use outline::Outlined;
pub(super) use strokes::{HANDICAP, is_grain};
use tints::Tints;

use super::{
    ends::{self, Found},
    ink::Ink,
    scale::Scale,
};
use crate::{
    Grid, Point, Rect, Result,
    grid::{Frame, Puzzle},
    input::Cells,
    shape::{self, Components, Touch},
};

/// Crossing a cell of ink costs an endpoint as much as so many cells of paper.
const INK_PRICE: u32 = 4;

#[derive(Clone)]
pub(super) struct Drawing {
    sheet: Arc<Sheet>,
    paint: Option<Arc<Paint>>,
    open: Arc<Grid>,
}

/// What the picture shows. Painting leaves it alone, so that found endpoints stay where they were.
struct Sheet {
    outlined: Outlined,
    cells: Option<Arc<Cells>>,
    area: Grid,
    ruled: bool,
    light_walls: bool,
    /// What a route avoids if it can; see [`Ink::doubtful`].
    doubtful: Vec<Grid>,
    door: u32,
    /// The likeliest maze's open cells, counting glyphs.
    passable: Grid,
    open: Arc<Grid>,
    marks: OnceLock<Vec<Mark>>,
    found: OnceLock<Found>,
}

struct Paint {
    walls: Grid,
    erased: Grid,
}

impl Drawing {
    pub fn new(outlined: Outlined, ink: Ink, area: Rect) -> Self {
        let Ink { cells, ruled, light_walls, doubtful, .. } = ink;
        let door = if ruled { 1 } else { outlined.scale.door() };
        let area = Grid::rectangle(outlined.ink.size(), area);
        let solid = outlined.ink.clone() - &outlined.glyphs;
        let within = |inside: &Grid| passages::plugged(&((inside.clone() & &area) - &solid), inside, door);
        let passable = within(outlined.fences.first().map_or(&area, |fence| &fence.inside));
        let all =
            outlined.fences.iter().skip(1).fold(passable.clone(), |all, fence| all | &within(&fence.inside));
        let open = Arc::new(all - &outlined.glyphs);
        let sheet = Sheet {
            outlined,
            cells,
            area,
            ruled,
            light_walls,
            doubtful,
            door,
            passable,
            open: open.clone(),
            marks: OnceLock::new(),
            found: OnceLock::new(),
        };
        Self { sheet: Arc::new(sheet), paint: None, open }
    }

    pub fn open(&self) -> &Arc<Grid> {
        &self.open
    }

    pub fn ink(&self) -> Grid {
        let ink = self.sheet.outlined.ink.clone();
        match &self.paint {
            Some(paint) => (ink - &paint.erased) | &paint.walls,
            None => ink,
        }
    }

    pub fn painted(&self, walls: &Grid, erased: &Grid) -> Self {
        let open = Arc::new((Grid::clone(&self.open) | erased) - walls);
        let paint = Paint { walls: walls.clone(), erased: erased.clone() - walls };
        Self { sheet: self.sheet.clone(), paint: Some(Arc::new(paint)), open }
    }

    pub fn pose(&self, given: [Option<Point>; 2], frame: Frame) -> Result<Puzzle> {
        let (sheet, scale) = (&*self.sheet, self.sheet.outlined.scale);
        let ends = match given {
            [Some(start), Some(finish)] => [start, finish],
            _ => sheet.found().complete(given, scale.corridors(2.0), frame)?,
        };
        let fences = &sheet.outlined.fences;
        let insides = fences.iter().flat_map(|fence| fence.areas(ends, scale));
        let held = |inside: &Grid| {
            ends.iter()
                .filter(|&&end| inside.around(end, scale.corridors(0.5)).any(|cell| inside.get(cell)))
                .count()
        };
        let fence = insides.min_by_key(|inside| Reverse(held(inside)));
        let fenced = fence.and_then(|inside| self.pose_within(inside, *inside == fences[0].inside, ends));
        // An end with no way into any maze is somewhere on the page, and so is the route.
        fenced
            .or_else(|| self.pose_within(&sheet.area, fences.is_empty(), ends))
            .ok_or_else(ends::no_corridor)
    }

    /// `None` if an end cannot get into the cells `inside`.
    fn pose_within(&self, inside: &Grid, is_likeliest: bool, ends: [Point; 2]) -> Option<Puzzle> {
        let (sheet, scale) = (&*self.sheet, self.sheet.outlined.scale);
        let mut ink = sheet.without_marks_at(ends);
        let lifted = sheet.outlined.ink.clone() - &ink;
        let mut glyphs = sheet.outlined.glyphs.clone() & &ink;
        let mut inside = inside.clone() & &sheet.area;
        let unchanged =
            is_likeliest && self.paint.is_none() && (lifted.clone() - &sheet.outlined.glyphs).count() == 0;
        if let Some(paint) = &self.paint {
            (ink, inside) = ((ink - &paint.erased) | &paint.walls, inside | &paint.erased);
            glyphs = glyphs - &paint.erased - &paint.walls;
        }
        let room = inside.clone() - &(ink.clone() - &glyphs);
        let with_erased = |open: Grid| self.paint.iter().fold(open, |open, paint| open | &paint.erased);
        let passable = with_erased(if unchanged {
            sheet.passable.clone()
        } else {
            passages::plugged(&room, &inside, sheet.door)
        });

        let rooms = Rooms::new(&(passable.clone() - &glyphs), &inside, &ink, scale);
        let [first, second] = ends.map(|end| self.approach(end, &rooms, &ink, &inside));
        let walks = [first?, second?];
        let entries = walks.each_ref().map(|walk| walk[0]);
        let tight = if sheet.ruled {
            passable
        } else {
            passages::tightened(&room, passable, &sheet.doubtful, entries, scale)
        };
        let (open, [start, finish]) = with_approaches(with_erased(tight) - &glyphs, &walks, &ink, scale);
        let blobs = blobs(&(lifted & &open), [start, finish]);
        Some(Puzzle { open: Arc::new(open), start, finish, blobs })
    }

    /// The walk by which `end` reaches the corridor that it means, corridor first.
    ///
    /// It is that one cell alone where the end moves there: off a wall, or out of a ring.
    fn approach(&self, end: Point, rooms: &Rooms, ink: &Grid, inside: &Grid) -> Option<Vec<Point>> {
        let (size, scale) = (ink.size(), self.sheet.outlined.scale);
        let is_painted = |cell| self.paint.as_ref().is_some_and(|paint| paint.walls.get(cell));
        let is_goal = |cell| rooms.is_corridor(cell);
        let nearby = |budget| {
            let price = |cell| {
                (size.contains(cell) && (!is_painted(cell) || is_painted(end)))
                    .then(|| if ink.get(cell) { INK_PRICE } else { 1 })
            };
            passages::cheapest_walk(end, budget, price, is_goal).map(|walk| vec![walk[0]])
        };
        let reach = INK_PRICE * scale.corridors(1.5).max(scale.strokes(3.0));
        let walk_in = |from| {
            let price = |cell| (self.sheet.area.get(cell) && !ink.get(cell)).then_some(1);
            passages::cheapest_walk(from, size.width + size.height, price, is_goal)
        };
        if inside.get(end) {
            return nearby(reach).or_else(|| walk_in(end)).or_else(|| nearby(4 * reach));
        }
        let off_ink = passages::cheapest_walk(
            end,
            reach,
            |cell| size.contains(cell).then_some(1),
            |cell| !ink.get(cell),
        );
        match off_ink.and_then(|walk| walk_in(walk[0])) {
            Some(walk) if walk.len() as u32 <= scale.corridors(0.5) => Some(vec![walk[0]]),
            Some(walk) if walk.len() as u32 <= scale.corridors(3.0) => Some(walk),
            // Far from any opening, a point on the outer wall means the corridor behind it.
            walk if ink.around(end, scale.corridors(0.25).max(2)).any(|cell| ink.get(cell)) => {
                nearby(INK_PRICE * scale.strokes(1.5) + scale.corridors(0.3)).or(walk)
            }
            walk => walk,
        }
    }
}

impl Sheet {
    fn marks(&self) -> &[Mark] {
        let find = |cells: &Arc<Cells>| {
            let Outlined { ink, scale, .. } = &self.outlined;
            marks::find(&Tints::new(cells, &self.open, *scale, self.light_walls), ink, &self.open, *scale)
        };
        self.marks.get_or_init(|| self.cells.as_ref().map(find).unwrap_or_default())
    }

    fn found(&self) -> &Found {
        self.found.get_or_init(|| choice::choose(self))
    }

    /// The ink without the dots, rings and letters that the ends stand on.
    fn without_marks_at(&self, ends: [Point; 2]) -> Grid {
        let Outlined { ink, glyphs, scale, .. } = &self.outlined;
        let mut ink = ink.clone();
        for end in ends {
            marks::lift_letter(&mut ink, end, *scale);
        }
        let shapes = Components::of(glyphs, Touch::Corners);
        ink = ink - &shapes.select(|_, part| ends.iter().any(|&end| part.bounds.holds(end)));
        // The middle of a wide dot reads as shade, not as ink.
        let is_coloured = |end| self.cells.as_ref().is_some_and(|cells| tints::is_coloured(cells, end));
        if ends.iter().any(|&end| is_coloured(end) || ink.around(end, 1).any(|cell| ink.get(cell))) {
            self.marks()
                .iter()
                .filter(|mark| ends.iter().any(|&end| mark.covers(end)))
                .for_each(|mark| mark.lift(&mut ink, *scale));
        }
        ink
    }
}

/// Opens the walks from ends that lie outside, unless that would join them there. Returns the ends.
fn with_approaches(open: Grid, walks: &[Vec<Point>; 2], ink: &Grid, scale: Scale) -> (Grid, [Point; 2]) {
    let entries = walks.each_ref().map(|walk| walk[0]);
    if walks.iter().all(|walk| walk.len() == 1) {
        return (open, entries);
    }
    let [first, second] = walks.each_ref().map(|walk| {
        let mut cells = Grid::new(open.size());
        walk[1..].iter().for_each(|&cell| cells.set(cell, true));
        cells
    });
    if (shape::grow(&first, 1) & &second).count() > 0 {
        return (open, entries);
    }
    let (lanes, width) = (first | &second, scale.corridors(0.5));
    let room = shape::grow(&lanes, width) - ink;
    (shape::regrow(open | &lanes, &room, width), walks.each_ref().map(|walk| walk[walk.len() - 1]))
}

/// The lifted cells that are joined to an end through others of them.
fn blobs(lifted: &Grid, ends: [Point; 2]) -> Vec<Point> {
    let parts = Components::of(lifted, Touch::Sides);
    let labels = ends.map(|end| parts.label_at(end));
    parts.select(|label, _| labels.contains(&Some(label))).ones().collect()
}
