//! Grids in which the endpoints say what is floor: either of two numbers, or a Moving AI terrain.

use std::sync::Arc;

use super::{Content, GridMap, Input};
use crate::{Error, Grid, Point, Result};

impl GridMap {
    /// `usual` is open, unless the endpoints lie on one of the `others`.
    pub(super) fn of_floors(usual: Grid, others: impl IntoIterator<Item = Grid>) -> Self {
        let floors: Vec<_> = [usual].into_iter().chain(others).map(Arc::new).collect();
        let map = Self::new(floors[0].clone(), None, None);
        Self { floors, ..map }
    }
}

impl Input {
    /// This grid with the floor under `ends` open, if that is not the open one already.
    pub(crate) fn on_floor_under(&self, ends: [Option<Point>; 2]) -> Option<Self> {
        let Content::Grid(map) = &self.content else { return None };
        let floor = map.floors.iter().find(|floor| ends.iter().flatten().all(|&end| floor.get(end)))?;
        (!Arc::ptr_eq(floor, &map.open)).then(|| {
            let map = GridMap { open: floor.clone(), ..GridMap::clone(map) };
            Self { content: Content::Grid(Arc::new(map)), ..self.clone() }
        })
    }

    /// Refuses ends on two floors, where it would be a guess to call either one a wall.
    pub(crate) fn check_one_floor_under(&self, ends: [Option<Point>; 2]) -> Result<()> {
        let (Content::Grid(map), [Some(start), Some(finish)]) = (&self.content, ends) else { return Ok(()) };
        match [start, finish].map(|end| map.floors.iter().position(|floor| floor.get(end))) {
            [Some(one), Some(other)] if one != other => Err(Error::invalid_option(format!(
                "the start {start} and the finish {finish} lie on different numbers or terrains, \
                 so one is a wall; give two cells of one kind"
            ))),
            _ => Ok(()),
        }
    }
}
