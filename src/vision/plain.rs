//! A reading that takes every cell as it stands: grids, one-pixel mazes, `exact` and `paper`.

use std::sync::{Arc, OnceLock};

use super::{
    ends::{self, Found},
    purest,
};
use crate::{
    Error, Grid, Point, Rect, Result,
    grid::{Frame, Puzzle},
    input::{Cells, GridMap},
    job::Job,
    shape::runs,
};

/// The share of a rectangle's outline, in tenths, that is wall when it is a maze's outer wall.
const WALLED_TENTHS: usize = 7;

/// Finds the coloured dots when they are first needed, which for given endpoints may be never.
pub(super) type DotSource = Arc<dyn Fn() -> Result<Dots> + Send + Sync>;

/// The cells of the red, the green and the blue dot; none for a colour that has no dot.
#[derive(Default)]
pub(super) struct Dots([Vec<Point>; 3]);

#[derive(Clone)]
pub(super) struct Plain {
    open: Arc<Grid>,
    /// The open cells before any painting, so that found endpoints stay where they were.
    original: Arc<Grid>,
    painted_walls: Option<Arc<Grid>>,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    Map([Option<Point>; 2]),
    Picture(DotSource, Arc<OnceLock<Dots>>),
}

impl Plain {
    pub fn from_map(map: &GridMap) -> Self {
        let origin = Origin::Map([map.start, map.finish]);
        Self { open: map.open.clone(), original: map.open.clone(), painted_walls: None, origin }
    }

    pub fn from_picture(open: Arc<Grid>, dots: DotSource) -> Self {
        Self {
            original: open.clone(),
            open,
            painted_walls: None,
            origin: Origin::Picture(dots, Arc::default()),
        }
    }

    pub fn open(&self) -> &Arc<Grid> {
        &self.open
    }

    pub fn painted(&self, walls: &Grid, erased: &Grid) -> Self {
        let open = Arc::new((Grid::clone(&self.open) | erased) - walls);
        Self { open, painted_walls: Some(Arc::new(walls.clone())), ..self.clone() }
    }

    pub fn pose(&self, given: [Option<Point>; 2], frame: Frame) -> Result<Puzzle> {
        if let [Some(start), Some(finish)] = given
            && self.open.get(start)
            && self.open.get(finish)
        {
            return Ok(Puzzle::new(self.open.clone(), start, finish));
        }
        match &self.origin {
            Origin::Map(named) => self.pose_on_map([given[0].or(named[0]), given[1].or(named[1])], frame),
            Origin::Picture(find, dots) => {
                let dots = match dots.get() {
                    Some(known) => known,
                    None => find().map(|found| dots.get_or_init(|| found))?,
                };
                self.pose_on_picture(given, dots, frame)
            }
        }
    }

    fn pose_on_map(&self, given: [Option<Point>; 2], frame: Frame) -> Result<Puzzle> {
        let found = match given {
            [Some(start), Some(finish)] => Found::Named([start, finish]),
            _ => match outer_wall(&self.original).map(|wall| openings(&self.original, wall)) {
                Some(openings) if !openings.is_empty() => Found::among(openings),
                _ => Found::Unsettled("the grid does not mark both a start and a finish", Vec::new()),
            },
        };
        let [start, finish] = found.complete(given, 0, frame)?;
        match [("start", start), ("finish", finish)].into_iter().find(|end| !self.open.get(end.1)) {
            Some((name, cell)) => {
                Err(Error::InvalidOption(format!("the {name} {cell} is a wall; give an open cell")))
            }
            None => Ok(Puzzle::new(self.open.clone(), start, finish)),
        }
    }

    fn pose_on_picture(&self, given: [Option<Point>; 2], dots: &Dots, frame: Frame) -> Result<Puzzle> {
        let mut open = self.open.clone();
        let ends = match (given, dots.centres()) {
            ([Some(start), Some(finish)], _) => [start, finish],
            (
                _,
                [Some(start), _, Some(finish)]
                | [Some(start), Some(finish), _]
                | [_, Some(start), Some(finish)],
            ) => Found::Named([start, finish]).complete(given, 2, frame)?,
            (_, centres) => {
                let mut places = Vec::from_iter(centres.into_iter().flatten());
                if let Some(wall) = outer_wall(&self.original) {
                    // The way round the outside is no answer to a maze that is entered by its openings.
                    open = within(open, wall);
                    let openings = openings(&self.original, wall);
                    places = if openings.len() >= 2 { openings } else { [places, openings].concat() };
                    if let ([_], [None, None], [None, None, None]) = (&places[..], given, centres) {
                        let centre = Point::new(wall.x + wall.width / 2, wall.y + wall.height / 2);
                        return settle(open, [places[0], centre], Vec::new());
                    }
                }
                Found::among(places).complete(given, 2, frame)?
            }
        };
        let used = dots.0.iter().filter(|dot| ends.iter().any(|end| dot.contains(end)));
        let blobs: Vec<Point> = match &self.painted_walls {
            None => used.flatten().copied().collect(),
            Some(walls) => {
                used.filter(|dot| !dot.iter().any(|&cell| walls.get(cell))).flatten().copied().collect()
            }
        };
        blobs.iter().for_each(|&cell| Arc::make_mut(&mut open).set(cell, true));
        settle(open, ends, blobs)
    }
}

/// Moves each end that stands on a wall to the nearest open cell.
fn settle(open: Arc<Grid>, ends: [Point; 2], blobs: Vec<Point>) -> Result<Puzzle> {
    let nearest = |end: Point| {
        let longest = open.size().width.max(open.size().height);
        let distance = |cell: &Point| {
            u64::from(cell.x.abs_diff(end.x)).pow(2) + u64::from(cell.y.abs_diff(end.y)).pow(2)
        };
        let within = |radius| open.around(end, radius).filter(|&cell| open.get(cell)).min_by_key(distance);
        let found =
            (0..=longest.ilog2() + 1).find_map(|power| within(1 << power)).ok_or_else(ends::no_corridor)?;
        Ok::<_, Error>(within(found.manhattan(end)).unwrap_or(found))
    };
    let (start, finish) = (nearest(ends[0])?, nearest(ends[1])?);
    Ok(Puzzle { open, start, finish, blobs })
}

impl Dots {
    /// Grows a dot from the purest cell of each colour. One that sprawls is a coloured wall instead.
    pub fn find(cells: &Cells, job: &Job) -> Result<Self> {
        let mut dots = Self::default();
        for (colour, seed) in purest::find(cells, job)?.into_iter().enumerate() {
            dots.0[colour] = seed.and_then(|seed| blob(cells, seed, colour)).unwrap_or_default();
        }
        Ok(dots)
    }

    fn centres(&self) -> [Option<Point>; 3] {
        self.0.each_ref().map(|dot| {
            let middle = super::drawing::centroid(dot.iter().copied())?;
            dot.iter().copied().min_by_key(|cell| cell.manhattan(middle))
        })
    }
}

fn blob(cells: &Cells, seed: Point, colour: usize) -> Option<Vec<Point>> {
    let purity = |cell| purest::purity(cells.values[cells.size.index(cell)], colour);
    // Purity is a square, so this keeps what is a quarter as vivid as the seed.
    let least = purity(seed) / 16;
    let widest = (cells.size.width.max(cells.size.height) / 4).max(2);
    let (mut seen, mut dot) = (Grid::new(cells.size), vec![seed]);
    seen.set(seed, true);
    let mut done = 0;
    while let Some(&cell) = dot.get(done) {
        for next in crate::Direction::ALL.map(|direction| cell.step(direction)) {
            if cells.size.contains(next) && !seen.get(next) && purity(next) > least {
                seen.set(next, true);
                dot.push(next);
            }
        }
        if cell.manhattan(seed) > 2 * widest {
            return None;
        }
        done += 1;
    }
    let bounds = seen.bounds()?;
    let extent = u64::from(bounds.width.max(bounds.height));
    (3 * dot.len() as u64 >= extent * extent).then_some(dot)
}

/// The smallest rectangle that holds every wall.
pub(super) fn wall_bounds(open: &Grid) -> Option<Rect> {
    let size = open.size();
    let walled = |y: &u32| !open.all(*y, 0..size.width);
    let (top, bottom) = ((0..size.height).find(walled)?, (0..size.height).rfind(walled)?);
    let (mut left, mut right) = (size.width, 0);
    for y in top..=bottom {
        if !open.all(y, 0..left) {
            left = runs(open.row(y)).next().filter(|run| run.start == 0).map_or(0, |run| run.end);
        }
        if !open.all(y, right..size.width) {
            right = runs(open.row(y))
                .last()
                .filter(|run| run.end == size.width)
                .map_or(size.width, |run| run.start);
        }
        if (left, right) == (0, size.width) {
            break;
        }
    }
    Some(Rect { x: left, y: top, width: right - left, height: bottom + 1 - top })
}

/// The bounds of the walls, if they are a maze's outer wall.
pub(super) fn outer_wall(open: &Grid) -> Option<Rect> {
    wall_bounds(open).filter(|&bounds| {
        let outline = outline(bounds);
        let walls = outline.iter().filter(|&&cell| !open.get(cell)).count();
        bounds.width.min(bounds.height) > 2 && 10 * walls >= WALLED_TENTHS * outline.len()
    })
}

/// The open cells inside `area`. Costs nothing when that is the whole grid.
pub(super) fn within(open: Arc<Grid>, area: Rect) -> Arc<Grid> {
    let size = open.size();
    if (area.x, area.y) == (0, 0) && area.width >= size.width && area.height >= size.height {
        return open;
    }
    Arc::new(Grid::rectangle(size, area) & &open)
}

/// The cells along the edge of `area`, clockwise.
pub(super) fn outline(area: Rect) -> Vec<Point> {
    let (right, bottom) = (area.x + area.width - 1, area.y + area.height - 1);
    let down = (area.y..bottom).map(|y| Point::new(right, y));
    let back = (area.x + 1..=right).rev().map(|x| Point::new(x, bottom));
    let up = (area.y + 1..=bottom).rev().map(|y| Point::new(area.x, y));
    (area.x..right).map(|x| Point::new(x, area.y)).chain(down).chain(back).chain(up).collect()
}

/// The middle of each gap in the outer wall.
pub(super) fn openings(open: &Grid, wall: Rect) -> Vec<Point> {
    let mut outline = outline(wall);
    let first_wall = outline.iter().position(|&cell| !open.get(cell)).unwrap_or(0);
    outline.rotate_left(first_wall);
    outline.split(|&cell| !open.get(cell)).filter_map(|gap| gap.get(gap.len() / 2).copied()).collect()
}
