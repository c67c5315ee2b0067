//! The maps of the Moving AI pathfinding benchmarks.

use std::str::FromStr;

use super::{
    Line, excerpt, lines,
    rows::{self, Legend, Symbol},
};
use crate::{
    Error, Grid, Point, Result, Size,
    input::{GridMap, limits, picture::pack},
};

const ADVICE: &str = "a Moving AI map has only . G S @ O T and W";

fn ground(character: char) -> Symbol {
    match character {
        // Ground and swamp.
        '.' | 'G' | 'S' => Symbol::Open,
        // Out of bounds, trees and water.
        '@' | 'O' | 'T' | 'W' => Symbol::Wall,
        _ => Symbol::Unknown,
    }
}

fn only<const TERRAIN: char>(character: char) -> Symbol {
    if character == TERRAIN { Symbol::Open } else { Symbol::Wall }
}

pub(super) fn is_map_header(line: &str) -> bool {
    line.split_whitespace().eq(["type", "octile"])
}

pub(super) fn parse_map(text: &str) -> Result<GridMap> {
    let mut lines = lines(text).skip(1);
    let size = read_header(&mut lines)?;
    limits::check_size(size)?;
    let (width, height) = (size.width as usize, size.height as usize);
    let rows: Vec<_> = lines.by_ref().take(height).collect();
    if let Some(row) = rows.iter().find(|row| rows::filled_length(row) != width) {
        return Err(rows::ragged(*row, rows::filled_length(row), width));
    }
    if let Some(extra) = lines.next() {
        return Err(extra.fault(format!("the map goes on past its height of {height}; correct the header")));
    }
    if rows.len() < height {
        let place = rows.last().map_or(String::new(), |last| format!(", at line {}", last.number));
        return Err(Error::Malformed(format!(
            "the map ends after {} of its {height} rows{place}; copy it again, or correct the header",
            rows.len()
        )));
    }
    let terrain = |symbol| rows::read(&rows, width, &Legend { symbol, advice: ADVICE }).map(|(open, _)| open);
    // The published scenarios keep to the terrain that they start on, be it water or even trees.
    let water = text.contains('W').then(|| terrain(only::<'W'>));
    let trees = text.contains('T').then(|| terrain(only::<'T'>));
    let others = water.into_iter().chain(trees).collect::<Result<Vec<_>>>()?;
    Ok(GridMap { is_scalable: true, ..GridMap::of_floors(terrain(ground)?, others) })
}

/// The map at another size, cell for cell as the benchmarks' own library, HOG2, scales it.
pub(super) fn scaled(map: &GridMap, size: Size) -> Result<GridMap> {
    limits::check_size(size)?;
    let old = map.open.size();
    let source = |at: u32, old: u32, new: u32| (u64::from(at) * u64::from(old) / u64::from(new)) as u32;
    let columns = Vec::from_iter((0..size.width).map(|x| source(x, old.width, size.width)));
    let scale = |floor: &Grid| {
        let mut grid = Grid::new(size);
        for y in 0..size.height {
            let row = source(y, old.height, size.height);
            pack(&columns, grid.row_mut(y), |column| floor.get(Point::new(column, row)));
        }
        grid
    };
    let others = map.floors[1..].iter().map(|floor| scale(floor));
    Ok(GridMap { is_scalable: true, ..GridMap::of_floors(scale(&map.floors[0]), others) })
}

fn read_header<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Size> {
    let (mut width, mut height) = (None, None);
    for line in lines.filter(|line| !line.is_blank()) {
        match (&line.text.split_whitespace().take(3).collect::<Vec<_>>()[..], width.zip(height)) {
            (["width", value], None) => width = Some(number(line, "the width", value)?),
            (["height", value], None) => height = Some(number(line, "the height", value)?),
            (["map"], Some((width, height))) => return Ok(Size::new(width, height)),
            _ => {
                return Err(
                    line.fault("a Moving AI map opens with `type octile`, `height N`, `width N` and `map`")
                );
            }
        }
    }
    Err(Error::Malformed("the Moving AI map ends within its header; copy it again".to_owned()))
}

pub(super) fn number<T: FromStr>(line: Line, name: &str, value: &str) -> Result<T> {
    value
        .parse()
        .map_err(|_| line.fault(format!("{} cannot be {name}; write a number from 0", excerpt(value))))
}
