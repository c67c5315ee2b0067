//! Photos of mazes to try, generated so that they add nothing to the download.

use mazeflood::{
    Backend, Input, Options, Result, Size, Solver,
    generate::{Layout, Paper, Photo, Recipe},
    image::DynamicImage,
};

use crate::host::Reply;

const SIZE: Size = Size { width: 1200, height: 1200 };

/// The reply's bulk is RGBA.
pub fn draw(number: u32) -> Result<Reply> {
    let (layout, corridor, paper) = [
        (Layout::Rectangular, 44, Paper::Plain),
        (Layout::Circular, 40, Paper::Plain),
        (Layout::Rectangular, 64, Paper::Ruled),
    ][number as usize % 3];
    let photo = Some(Photo { paper, perspective: 0.3, shading: 0.25, ..Photo::default() });
    let recipe =
        Recipe { size: SIZE, seed: u64::from(number) + 1, layout, corridor, photo, ..Recipe::default() };
    Ok(Reply::new(SIZE).with(DynamicImage::from(recipe.build()?.image()).into_rgba8().into_raw()))
}

/// Solves a small photo. A browser optimises only code that has run, so the first real one is then far quicker.
pub fn warm_up() -> Result<Reply> {
    let photo = Some(Photo { perspective: 0.3, ..Photo::default() });
    let maze = Recipe { size: Size::new(480, 480), photo, ..Recipe::default() }.build()?;
    let input =
        Input::from_canvas(maze.size(), DynamicImage::from(maze.image()).into_rgba8().into_raw(), true)?;
    Solver::new(Backend::Cpu).solve(input, &Options::default()).map(|_| Reply::new(()))
}
