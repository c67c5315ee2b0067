//! A reading that takes every cell as it stands: grids, `exact` and `paper`.

use std::sync::{Arc, OnceLock};

use super::{
    border::{openings, outer_wall, within},
    dots::{DotSource, Dots},
    ends::{self, Candidates},
};
use crate::{
    Error, Grid, Point, Rect, Result,
    grid::{Frame, Puzzle},
    input::GridMap,
};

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
    Picture { wall: Option<Rect>, find: DotSource, dots: Arc<OnceLock<Dots>> },
}

impl Plain {
    pub fn from_map(map: &GridMap) -> Self {
        let origin = Origin::Map([map.start, map.finish]);
        Self { open: map.open.clone(), original: map.open.clone(), painted_walls: None, origin }
    }

    /// All outside `area` is wall.
    pub fn from_picture(light: Arc<Grid>, area: Rect, find: DotSource) -> Self {
        let (wall, open) = (outer_wall(&light, area), within(light, area));
        let origin = Origin::Picture { wall, find, dots: Arc::default() };
        Self { original: open.clone(), open, painted_walls: None, origin }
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
            Origin::Map(named) => self.pose_on_map(given, *named, frame),
            Origin::Picture { wall, find, dots } => {
                let dots = match dots.get() {
                    Some(known) => known,
                    None => find().map(|found| dots.get_or_init(|| found))?,
                };
                self.pose_on_picture(given, *wall, dots, frame)
            }
        }
    }

    fn pose_on_map(
        &self,
        given: [Option<Point>; 2],
        named: [Option<Point>; 2],
        frame: Frame,
    ) -> Result<Puzzle> {
        let given = [given[0].or(named[0]), given[1].or(named[1])];
        // A file that marks one end may have been cut short, and its last row would pass for an opening.
        let wall = (named == [None; 2])
            .then(|| outer_wall(&self.original, Rect::of(self.original.size())))
            .flatten();
        let found = match wall.map(|wall| openings(&self.original, wall)) {
            Some(openings) if !openings.is_empty() => Candidates::among(openings),
            _ => Candidates::Unsettled("the grid does not mark both a start and a finish", Vec::new()),
        };
        let [start, finish] = found.complete(given, 0, frame)?;
        match [("start", start), ("finish", finish)].into_iter().find(|end| !self.open.get(end.1)) {
            Some((name, cell)) => Err(Error::on_wall(name, cell)),
            None => Ok(Puzzle::new(self.open.clone(), start, finish)),
        }
    }

    fn pose_on_picture(
        &self,
        given: [Option<Point>; 2],
        wall: Option<Rect>,
        dots: &Dots,
        frame: Frame,
    ) -> Result<Puzzle> {
        let mut open = self.open.clone();
        let ends = match (given, dots.centres()) {
            ([Some(start), Some(finish)], _) => [start, finish],
            (
                _,
                [Some(start), _, Some(finish)]
                | [Some(start), Some(finish), _]
                | [_, Some(start), Some(finish)],
            ) => Candidates::Named([start, finish]).complete(given, 2, frame)?,
            (_, centres) => {
                let mut places = Vec::from_iter(centres.into_iter().flatten());
                if let Some(wall) = wall {
                    // The way round the outside is no answer to a maze that is entered by its openings.
                    open = within(open, wall);
                    let openings = openings(&self.original, wall);
                    places = if openings.len() >= 2 { openings } else { [places, openings].concat() };
                    if let ([_], [None, None], [None, None, None]) = (&places[..], given, centres) {
                        return settle(open, [places[0], wall.centre()], Vec::new());
                    }
                }
                Candidates::among(places).complete(given, 2, frame)?
            }
        };
        let ends = ends.map(|end| wall.and_then(|wall| self.way_in(end, wall)).unwrap_or(end));
        let used = dots.cells().filter(|dot| ends.iter().any(|end| dot.contains(end)));
        let blobs: Vec<Point> = match &self.painted_walls {
            None => used.flatten().copied().collect(),
            Some(walls) => {
                used.filter(|dot| !dot.iter().any(|&cell| walls.get(cell))).flatten().copied().collect()
            }
        };
        blobs.iter().for_each(|&cell| Arc::make_mut(&mut open).set(cell, true));
        settle(open, ends, blobs)
    }

    /// The nearest opening, for a point that is fenced out.
    fn way_in(&self, point: Point, wall: Rect) -> Option<Point> {
        let fenced_out = !self.open.get(point) && !wall.holds(point);
        fenced_out
            .then(|| openings(&self.original, wall))?
            .into_iter()
            .min_by_key(|opening| opening.manhattan(point))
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
