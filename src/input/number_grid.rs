//! A grid of numbers and marks, however it is stored: two numbers for wall and floor, or costs.

use std::sync::Arc;

use super::{GridMap, Meaning, limits, two_numbers::TwoNumbers};
use crate::{Costs, Point, Result, Size};

#[derive(Clone, Copy)]
pub(super) enum Cell {
    /// NaN stands for an empty cell too.
    Number(f64),
    Start,
    Finish,
}

/// Takes the cells one by one.
pub(super) struct NumberGrid {
    size: Size,
    numbers: Numbers,
    start: Option<Point>,
    finishes: Vec<Point>,
}

enum Numbers {
    Two(TwoNumbers),
    Costs(Vec<f32>),
}

impl NumberGrid {
    pub fn new(width: usize, height: usize, meaning: Meaning) -> Result<Self> {
        let size = limits::checked_size(width, height)?;
        let numbers = if meaning.costs {
            limits::check_costs(size)?;
            Numbers::Costs(vec![0.0; size.area() as usize])
        } else {
            Numbers::Two(TwoNumbers::new(size))
        };
        Ok(Self { size, numbers, start: None, finishes: Vec::new() })
    }

    /// The error lacks the place, which each format names in its own way.
    #[inline]
    pub fn set(&mut self, at: Point, cell: Cell) -> Result<(), String> {
        match (cell, &mut self.numbers) {
            (Cell::Number(number), Numbers::Two(two)) => two.set(at, number)?,
            (Cell::Number(number), Numbers::Costs(costs)) => {
                costs[self.size.index(at)] = Costs::narrowed(number)
            }
            (Cell::Start, _) if self.start.is_some() => {
                return Err("a second start is marked; keep only one".into());
            }
            (Cell::Start, _) => self.start = Some(at),
            (Cell::Finish, _) if self.finishes.len() == limits::MARKS => return Err(limits::too_many_marks()),
            (Cell::Finish, _) => self.finishes.push(at),
        }
        Ok(())
    }

    pub fn into_map(self) -> Result<GridMap> {
        let marks = Vec::from_iter(self.start.iter().chain(&self.finishes).copied());
        let map = match self.numbers {
            Numbers::Two(two) => two.into_map(&marks)?,
            Numbers::Costs(values) => {
                let mut costs = Costs::new(self.size, values);
                marks.iter().for_each(|&mark| Arc::make_mut(&mut costs.open).set(mark, true));
                GridMap::of_costs(costs)
            }
        };
        Ok(map.with_ends(self.start, self.finishes))
    }
}
