//! The whole wall grid, in the two forms that are read back as a grid with its endpoints.

use std::{io, path::Path};

use super::{Sink, picture::unwrapped};
use crate::{
    Result,
    file::{refuse_inputs, write_file},
    grid::Puzzle,
    solver::Solution,
};

impl Solution {
    /// Writes the cells that the search was given, with both ends. Solving that file gives the same route.
    ///
    /// A `.png` is one bit a cell. Any other name gets text: `#` wall, `.` open, `S` start and `F` finish.
    pub fn save_grid(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        refuse_inputs(path, self.maze.input.files())?;
        let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        write_file(
            path,
            |out| if is_png { write_png(&self.puzzle, out) } else { write_text(&self.puzzle, out) },
        )
    }
}

fn write_text(Puzzle { open, start, finish, .. }: &Puzzle, out: &mut Sink) -> io::Result<()> {
    let eights: [[u8; 8]; 256] =
        std::array::from_fn(|byte| std::array::from_fn(|bit| b"#."[byte >> bit & 1]));
    let marks = if start == finish { [(start, b'B'); 2] } else { [(start, b'S'), (finish, b'F')] };
    let mut line = Vec::new();
    for y in 0..open.size().height {
        line.clear();
        for byte in open.row(y).iter().flat_map(|word| word.to_le_bytes()) {
            line.extend_from_slice(&eights[usize::from(byte)]);
        }
        line.truncate(open.size().width as usize);
        for (cell, mark) in marks.iter().filter(|(cell, _)| cell.y == y) {
            line[cell.x as usize] = *mark;
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

fn write_png(Puzzle { open, start, finish, .. }: &Puzzle, out: &mut Sink) -> io::Result<()> {
    let size = open.size();
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_compression(png::Compression::Fastest);
    encoder.add_text_chunk("mazeflood-grid".to_owned(), format!("{start} {finish}"))?;
    let row_bytes = size.width.div_ceil(8) as usize;
    let mut rows = Vec::with_capacity(row_bytes * size.height as usize + 8);
    for y in 0..size.height {
        rows.truncate(y as usize * row_bytes);
        rows.extend(open.row(y).iter().flat_map(|word| word.reverse_bits().to_be_bytes()));
    }
    rows.truncate(row_bytes * size.height as usize);
    let mut writer = encoder.write_header().map_err(unwrapped)?;
    writer.write_image_data(&rows).and_then(|()| writer.finish()).map_err(unwrapped)
}
