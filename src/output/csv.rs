//! The route's cells, or its line, as CSV. It holds only numbers, so a spreadsheet finds nothing to run.

use std::io;

use super::{
    Export, Sink,
    json::PIXEL_DECIMALS,
    text::{Text, write_each},
    units::Ruler,
};
use crate::{
    Point,
    route::{self, Place},
};

pub(super) fn write(export: &Export, out: &mut Sink) -> io::Result<()> {
    let (solution, frame) = (&export.solution, export.solution.maze.frame());
    let rulers = Ruler::all(&solution.maze, &export.style);
    let real_columns = String::from_iter(rulers.iter().map(|ruler| format!(",x_{0},y_{0}", ruler.name())));
    let end_row = |text: &mut Text, pixel: Place| {
        for ruler in &rulers {
            ruler
                .measure(pixel)
                .into_iter()
                .for_each(|length| _ = text.push(",").decimal(length, ruler.decimals()));
        }
        text.push("\n");
    };
    if export.style.line_in_csv {
        let line = export.line();
        writeln!(out, "point,x,y{real_columns}")?;
        return write_each(out, line.len(), |text, index| {
            let [x, y] = line[index];
            text.whole(index as u64)
                .push(",")
                .decimal(x, PIXEL_DECIMALS)
                .push(",")
                .decimal(y, PIXEL_DECIMALS);
            end_row(text, [x, y]);
        });
    }
    writeln!(out, "step,x,y,column,row{real_columns}")?;
    let cells: Vec<Point> = solution.route().map(|route| route.cells().collect()).unwrap_or_default();
    write_each(out, cells.len(), |text, step| {
        let (cell, pixel) = (cells[step], frame.centre(cells[step]));
        text.whole(step as u32);
        for number in [pixel.x, pixel.y, cell.x, cell.y] {
            text.push(",").whole(number);
        }
        end_row(text, route::place(pixel));
    })
}
