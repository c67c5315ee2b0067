//! The colour of the line.

use super::{ROUTE_COLOUR, Style};
use crate::{backend::Job, input::Content, solver::Maze};

/// Magenta, pink, navy, yellow and green: from dark to light, one of them is far from any wall and any floor.
const CHOICES: [[u8; 3]; 5] = [ROUTE_COLOUR, [255, 70, 190], [10, 20, 140], [255, 225, 0], [0, 215, 90]];

/// So many grey levels tell a line from a wall in a print without colour.
const PLAIN: i32 = 50;

fn grey([red, green, blue]: [u8; 3]) -> i32 {
    (77 * i32::from(red) + 150 * i32::from(green) + 29 * i32::from(blue)) >> 8
}

impl Style {
    /// The colour that was asked for, or else the first that stands out from this maze's walls and floor.
    pub(crate) fn line_colour(&self, maze: &Maze) -> [u8; 3] {
        let contrast = |colour: [u8; 3], [wall, floor]: [[u8; 3]; 2]| {
            let in_colour =
                |other: [u8; 3]| (0..3).map(|n| i32::from(other[n].abs_diff(colour[n]))).sum::<i32>() / 3;
            let apart = |other| (grey(colour) - grey(other)).abs().min(in_colour(other));
            apart(wall).min(apart(floor)).min(PLAIN)
        };
        let best = || {
            let tones = tones(maze, self.tidy)?;
            CHOICES.into_iter().rev().max_by_key(|&colour| contrast(colour, tones))
        };
        self.colour.or_else(best).unwrap_or(ROUTE_COLOUR)
    }
}

/// The usual colours of the walls and of the floor.
fn tones(maze: &Maze, is_whitened: bool) -> Option<[[u8; 3]; 2]> {
    let Content::Picture(picture) = &maze.input.content else { return None };
    if let Some(colours) = picture.two_colours() {
        return Some(colours);
    }
    let (reading, mut walls, mut floor) = (&maze.reading, Vec::new(), Vec::new());
    for (pixel, colour) in picture.placed_sample(&Job::default()).ok()? {
        let cell = maze.frame().cell_at(pixel).ok()?;
        walls.extend((reading.bounds.holds(pixel) && !reading.clear().get(cell)).then_some(colour));
        floor.extend(reading.open().get(cell).then_some(colour));
    }
    floor.sort_by_key(|&colour| grey(colour));
    let floor = *floor.get(floor.len() / 2)?;
    // A wall's edges are partly floor.
    walls.sort_by_key(|&colour| (grey(colour) - grey(floor)).abs());
    let tones = [*walls.get(walls.len() * 3 / 4)?, floor];
    let whitened =
        |colour: [u8; 3]| [0, 1, 2].map(|n| (f32::from(colour[n]) / f32::from(floor[n]) * 255.0) as u8);
    Some(if is_whitened && !reading.used().invert { tones.map(whitened) } else { tones })
}
