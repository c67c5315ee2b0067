//! What it costs to enter each cell.

use std::{fmt, sync::Arc};

use super::{Grid, Point, Route};

/// A grid of costs. A move costs its length times the cell that it enters.
///
/// A cell of 0 or less, infinity or NaN is a wall.
#[derive(Clone)]
pub struct Costs {
    /// Row by row.
    pub(crate) values: Vec<f32>,
    pub(crate) open: Arc<Grid>,
    /// Among the open cells.
    pub(crate) least: f32,
    pub(crate) most: f32,
}

impl Costs {
    /// Whether a cell of this cost is no wall.
    #[inline]
    pub fn is_open(cost: f32) -> bool {
        cost.to_bits().wrapping_sub(1) < f32::MAX.to_bits()
    }

    /// `number` in single precision. A cost stays a cost, however small or large, and a wall a wall.
    #[inline]
    pub fn narrowed(number: f64) -> f32 {
        let is_cost = (number > 0.0) & (number < f64::INFINITY);
        if is_cost { (number as f32).clamp(f32::MIN_POSITIVE, f32::MAX) } else { 0.0 }
    }

    /// The cost of an open cell. One that a mark or an edit has opened costs the least that any does.
    #[inline]
    pub(crate) fn at(&self, cell: Point) -> f32 {
        self.of_value(self.values[self.open.size().index(cell)])
    }

    #[inline(always)]
    pub(crate) fn of_value(&self, value: f32) -> f32 {
        if Self::is_open(value) { value } else { self.least }
    }

    /// Whether some open cells cost more than others.
    pub(crate) fn vary(&self) -> bool {
        self.least < self.most
    }
}

impl Route {
    /// Without costs, every cell costs 1.
    pub(crate) fn cost(&self, costs: Option<&Costs>) -> f64 {
        let Some(costs) = costs else { return self.length() };
        let entered = self.corners().iter().zip(self.stretches()).map(|(corner, (heading, steps))| {
            let cells = (1..=steps).map(|step| f64::from(costs.at(corner.towards(heading, step))));
            heading.length() * cells.sum::<f64>()
        });
        entered.fold(0.0, |sum, stretch| sum + stretch)
    }
}

impl fmt::Debug for Costs {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Costs {} from {} to {}", self.open.size(), self.least, self.most)
    }
}
