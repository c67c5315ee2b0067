//! How hard a maze is.

use std::fmt;

use serde::Serialize;

use super::Solution;
use crate::{Error, Point, Result, route, structure::Structure};

/// What a person would count in the corridors that the two ends reach. None of it depends on the cells' size.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// Whether there is exactly one way from the start to the finish.
    pub unique: bool,
    /// Corridors that stop, other than at the start or the finish.
    pub dead_ends: u64,
    /// Places where three or more ways meet. An entrance is a way.
    pub junctions: u64,
    /// The junctions on the route.
    pub decisions: u64,
    /// The length of the centred line over a corridor's width. `None` with no route.
    pub length_in_corridors: Option<f64>,
    /// Pixels along a way that leaves the route and joins it again, if there is one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub second_way: Vec<Point>,
}

impl Solution {
    /// Counts the maze's dead ends and junctions, and looks for a second way.
    pub fn stats(&self) -> Result<Stats> {
        let Structure { dead_ends, junctions, decisions, second_way, corridor, .. } = self.structure()?;
        let frame = self.maze.frame();
        // A cell is open only if all of its pixels are, which narrows a corridor by about one cell less a pixel.
        let width = f64::from(corridor + 1.0) * f64::from(frame.cell_size) - 1.0;
        let length = self.is_solved().then(|| (route::length(&self.vector()) / width * 10.0).round() / 10.0);
        Ok(Stats {
            unique: length.is_some() && second_way.is_empty(),
            dead_ends,
            junctions,
            decisions,
            length_in_corridors: length,
            second_way: second_way.into_iter().map(|cell| frame.centre(cell)).collect(),
        })
    }

    pub(crate) fn structure(&self) -> Result<Structure> {
        if !self.follows_corridors() {
            return Err(Error::invalid_option(
                "statistics are for a route with no via points and no cut corners",
            ));
        }
        Structure::of(&self.puzzle, self.route().filter(|_| self.is_solved()), self.maze.reading.clear())
    }
}

impl fmt::Display for Stats {
    /// As in `the only way, 84 corridor widths long with 7 decisions; 21 dead ends, 20 junctions`.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let counted = |count: u64, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        if let Some(length) = self.length_in_corridors {
            let ways = if self.unique { "the only way" } else { "not the only way" };
            let (length, decisions) =
                (counted(length.round() as u64, "corridor width"), counted(self.decisions, "decision"));
            write!(formatter, "{ways}, {length} long with {decisions}; ")?;
        }
        write!(formatter, "{}, {}", counted(self.dead_ends, "dead end"), counted(self.junctions, "junction"))
    }
}
