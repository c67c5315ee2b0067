//! What a search is given.

use std::sync::Arc;

use super::{Grid, Point};

/// Open cells and two of them to join.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub open: Arc<Grid>,
    pub start: Point,
    pub finish: Point,
    /// Open cells that the endpoint marks cover, each joined to an endpoint through others of them.
    /// The automaton starts with them as marker-coloured wall, which its state 99 eats.
    pub blobs: Vec<Point>,
}

impl Puzzle {
    pub fn new(open: impl Into<Arc<Grid>>, start: Point, finish: Point) -> Self {
        Self { open: open.into(), start, finish, blobs: Vec::new() }
    }
}
