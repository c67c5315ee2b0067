//! A grid of two numbers, however it is stored, and which of them is wall.

use super::GridMap;
use crate::{Direction, Error, Grid, Point, Result, Size};

/// The share of a marked grid's edge, in tenths, that one number fills when it is an outer wall.
const WALLED_TENTHS: usize = 9;

/// Takes the cells one by one, and holds a bit for each.
pub(super) struct TwoNumbers {
    numbers: Vec<f64>,
    holds_second: Grid,
}

impl TwoNumbers {
    pub fn new(size: Size) -> Self {
        Self { numbers: Vec::new(), holds_second: Grid::new(size) }
    }

    #[inline]
    pub fn set(&mut self, at: Point, number: f64) -> Result<(), String> {
        let is_second = self.index_of(number)? == 1;
        self.holds_second.set(at, is_second);
        Ok(())
    }

    #[inline]
    fn index_of(&mut self, number: f64) -> Result<usize, String> {
        let is_same = |&known: &f64| known == number || known.is_nan() && number.is_nan();
        if let Some(index) = self.numbers.iter().position(is_same) {
            return Ok(index);
        }
        if let [first, second] = self.numbers[..] {
            let [first, second, third] = [first, second, number].map(named);
            return Err(format!(
                "{third} is a third value, after {first} and {second}, so it is unclear what is wall; \
                 keep one number for walls and one for floor, or read them as costs"
            ));
        }
        self.numbers.push(number);
        Ok(self.numbers.len() - 1)
    }

    pub fn into_map(self, marks: &[Point]) -> Result<GridMap> {
        let mut floors = [!self.holds_second.clone(), self.holds_second];
        marks.iter().for_each(|&mark| floors[0].set(mark, false));
        // From here on, the second is the one that fills more of the edge.
        if self.numbers.len() == 2 && edge_count(&floors[0]) > edge_count(&floors[1]) {
            floors.reverse();
        }
        let [inner, outer] = floors;
        if marks.is_empty() {
            return Ok(GridMap::of_floors(inner, [outer]));
        }
        // The marks hide the number under them, but floor must lie beside each that others do not surround.
        let touches_marks = |floor: &Grid| {
            let touches =
                |floor: &Grid, mark: Point| Direction::ALL.iter().any(|&way| floor.get(mark.step(way)));
            marks.iter().all(|&mark| touches(floor, mark) || !touches(&inner, mark) && !touches(&outer, mark))
        };
        let is_walled = 10 * edge_count(&outer) >= WALLED_TENTHS * (edge_count(&inner) + edge_count(&outer));
        let mut open = match (touches_marks(&inner), touches_marks(&outer)) {
            (true, false) => inner,
            (false, true) => outer,
            _ if is_walled || self.numbers.len() < 2 => inner,
            _ => {
                return Err(Error::Malformed(
                    "the grid has no outer wall and its marks touch both numbers, so it is unclear which is \
                     wall; write the floor's number in their place, and give the endpoints"
                        .to_owned(),
                ));
            }
        };
        marks.iter().for_each(|&mark| open.set(mark, true));
        Ok(GridMap::new(open, None, None))
    }
}

fn named(number: f64) -> String {
    if number.is_nan() {
        "a blank or NaN".to_owned()
    } else {
        format!("{number:?}").trim_end_matches(".0").to_owned()
    }
}

/// How many of the outermost cells are set. Corners count twice.
fn edge_count(grid: &Grid) -> usize {
    let Size { width, height } = grid.size();
    let across = (0..width).flat_map(|x| [Point::new(x, 0), Point::new(x, height - 1)]);
    let down = (0..height).flat_map(|y| [Point::new(0, y), Point::new(width - 1, y)]);
    across.chain(down).filter(|&cell| grid.get(cell)).count()
}
