//! Whether a picture with few corridors shows printed lines and nothing else. Any other is the net's to read.

use super::{Ink, NARROW};
use crate::{
    Grid, Result,
    shape::{self, Components, Touch},
    vision::{Plane, source::Source},
};

/// The share of the paper's light, in 255ths, that the faintest pencil line takes from a cell.
const FAINTEST: u8 = 20;

/// How much each cell stands out from the paper, if it does. `inside` lies within the outer wall, and `pale` is the
/// ink that is not solid.
pub(super) fn contrast(source: &Source, ink: &Ink, inside: &Grid, pale: &Grid) -> Result<Option<Plane>> {
    let (scale, walls) = (ink.scale, !Grid::clone(&ink.clear));
    let extents = |cells: Grid| {
        Components::of(&(cells & inside), Touch::Corners).parts.into_iter().map(|part| part.extent())
    };
    let is_slight = |cells: Grid| extents(cells).all(|extent| extent < scale.corridors(2.0 * NARROW));
    let beyond = |core: Grid| walls.clone() - &shape::grow(&core, scale.strokes(0.5) + 1);
    let floor = inside.clone() & &ink.clear;

    let has_even_lines = || {
        is_slight(beyond(walls.clone() - pale))
            && is_slight(beyond(shape::fits(&walls, scale.strokes(0.6))))
            && (shape::shrink(&walls, scale.strokes(1.0) + 1) & inside).is_empty()
    };
    let has_no_lettering = || {
        let pieces = Components::of(&walls, Touch::Corners);
        pieces
            .parts
            .iter()
            .all(|part| !inside.get(part.bounds.centre()) || part.extent() as f32 > scale.pitch())
    };
    // A narrow gap may be a break in a stroke, and a narrow corridor the space beside a line that is no wall.
    let has_wide_doors = || {
        let roomy = shape::shrink(&ink.clear, scale.corridors(2.0 * NARROW)) & &floor;
        is_slight(floor.clone() - &shape::grow(&roomy, scale.corridors(0.5) + 1))
            && shape::euler_number(&shape::regrow(roomy, &floor, scale.corridors(1.0)))
                == shape::euler_number(&floor)
    };
    let (cells, frame) = (source.first_look()?, ink.frame);
    let contrast_unless_faint_lines_show = || {
        let side = cells.cell_size;
        let contrast = Plane::tones(&cells, ink.light_walls == Some(true))
            .contrast(scale.strokes(1.0) * frame.cell_size / side + 1);
        let drawn = ink.coloured.iter().fold(walls.clone(), |drawn, marks| drawn | marks);
        let bare = floor.clone() - &shape::grow(&drawn, 2 * side / frame.cell_size + 1);
        let along =
            |cell: u32, count: u32| ((cell * frame.cell_size + frame.cell_size / 2) / side).min(count - 1);
        let columns =
            Vec::from_iter((0..frame.cells().width).map(|x| along(x, contrast.size.width) as usize));
        let contrast = Plane::by_rows(frame.cells(), |y, row| {
            let from = contrast.row(along(y, contrast.size.height));
            row.iter_mut().zip(&columns).for_each(|(to, &x)| *to = from[x]);
        });
        is_slight(shape::grow(&(contrast.above(FAINTEST) & &bare), 1)).then_some(contrast)
    };
    let is_print = || has_even_lines() && has_no_lettering() && has_wide_doors();
    let (is_print, contrast) = rayon::join(is_print, contrast_unless_faint_lines_show);
    Ok(contrast.filter(|_| is_print))
}
