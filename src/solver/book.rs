//! Pages with several mazes, and frames that follow one another.

use std::sync::Arc;

use serde::Serialize;

use super::{Maze, Options, Solution, Solver};
use crate::{Error, Input, Rect, Result, Settings};

/// Where a maze is in its file. Counts begin at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The page or frame.
    pub page: u32,
    /// `None` in a stream that may go on.
    pub pages: Option<u32>,
    /// Which maze of the page, in reading order.
    pub maze: u32,
    /// The mazes on the page.
    pub mazes: u32,
    /// In pixels. In JSON it is `[x, y, width, height]`.
    #[serde(serialize_with = "as_array")]
    pub bounds: Rect,
}

fn as_array<S: serde::Serializer>(area: &Rect, serializer: S) -> Result<S::Ok, S::Error> {
    [area.x, area.y, area.width, area.height].serialize(serializer)
}

impl Maze {
    /// Where it is in its file, and what else is there.
    pub fn location(&self) -> Location {
        let (bounds, windows) = (self.reading.bounds, self.windows());
        let index = windows.iter().position(|window| window.holds(bounds.centre())).unwrap_or(0);
        let (page, pages) = (self.input.page(), self.input.known_pages());
        Location { page, pages, maze: index as u32 + 1, mazes: windows.len().max(1) as u32, bounds }
    }

    /// For each maze on its page, in reading order, a [crop](Settings::crop) that holds only that one.
    pub fn windows(&self) -> &[Rect] {
        self.page_windows.as_deref().unwrap_or(&self.reading.windows)
    }
}

impl Solver {
    /// Solves every maze on a page, in reading order. A page without a maze gives none.
    ///
    /// Given endpoints count for the maze that they lie in. `earlier` is as for [`read_after`](Self::read_after).
    pub fn solve_all(
        &self,
        input: &Input,
        options: &Options,
        earlier: Option<&Maze>,
    ) -> Result<Vec<(Maze, Result<Solution>)>> {
        let solved = |maze: Maze, options: &Options| {
            let maze = self.maze_for(&maze, options)?;
            let solution = self.route(&maze, options);
            Ok((maze, solution))
        };
        let first = self.maze_for(&self.read_after(input, options, earlier)?, options)?;
        if first.windows().len() < 2 {
            return Ok(match solved(first, options)? {
                (_, Err(Error::NoMaze)) => Vec::new(),
                (maze, Err(Error::Endpoints { .. })) if maze.windows().is_empty() => Vec::new(),
                answer => vec![answer],
            });
        }
        let (page_windows, given) = (Some(Arc::from(first.windows())), (options.start, options.finish));
        let solve = |&window: &Rect| {
            let [start, finish] =
                [options.start, options.finish].map(|end| end.filter(|&end| window.holds(end)));
            let options = Options {
                start,
                finish,
                settings: Settings { crop: Some(window), ..options.settings },
                ..*options
            };
            let is_read = window.covers(first.reading.bounds) && (start, finish) == given;
            let maze = if is_read { first.clone() } else { self.read_for(input, &options)? };
            solved(Maze { page_windows: page_windows.clone(), ..maze }, &options)
        };
        first.windows().iter().map(solve).collect()
    }
}
