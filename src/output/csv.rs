//! The route's cells as CSV. It holds only numbers, so a spreadsheet finds nothing to run.

use std::io;

use super::{Sink, json::METRE_DECIMALS, text::write_each};
use crate::{Point, route, solver::Solution};

pub(super) fn write(solution: &Solution, out: &mut Sink) -> io::Result<()> {
    let (frame, world) = (solution.maze.frame(), solution.maze.input.world());
    writeln!(out, "step,x,y,column,row{}", if world.is_some() { ",x_metres,y_metres" } else { "" })?;
    let cells: Vec<Point> = solution.route().map(|route| route.cells().collect()).unwrap_or_default();
    write_each(out, cells.len(), |text, step| {
        let (cell, pixel) = (cells[step], frame.centre(cells[step]));
        text.whole(step as u32);
        for number in [pixel.x, pixel.y, cell.x, cell.y] {
            text.push(",").whole(number);
        }
        for metres in world.iter().flat_map(|world| world.metres(route::place(pixel))) {
            text.push(",").decimal(metres, METRE_DECIMALS);
        }
        text.push("\n");
    })
}
