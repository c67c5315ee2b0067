//! Costs as whole numbers, so that a sum is the same in any order and on any device.

use std::f32::consts::SQRT_2;

use super::Terrain;
use crate::{Point, grid::Costs};

/// The most that a route through every cell may weigh. It leaves room to add an estimate of the rest.
const HEAVIEST_ROUTE: f64 = (1u64 << 61) as f64;
/// A weight of this many units is about as precise as the cost that it stands for.
pub(super) const PRECISE: f64 = (1 << 20) as f64;
/// So many cells tell what is typical.
const SAMPLES: u32 = 31;

#[derive(Clone, Copy)]
pub(super) struct Weights<'a> {
    costs: Option<&'a Costs>,
    /// Dearer cells count as this.
    pub ceiling: f64,
    /// Units in a cost of 1. It is a power of two, so that whole costs stay exact.
    pub scale: f64,
    /// The cheapest straight and diagonal move.
    pub least: [u64; 2],
}

impl<'a> Weights<'a> {
    pub fn new(terrain: &'a Terrain, ceiling: f64) -> Self {
        let costs = terrain.costs.as_deref();
        let [least, most] = costs.map_or([1.0; 2], |costs| [costs.least, costs.most].map(f64::from));
        let ceiling = ceiling.clamp(least, most);
        let room = HEAVIEST_ROUTE / (2.0 * ceiling * terrain.open.size().area() as f64);
        let scale = room.log2().floor().exp2();
        let least = Self::of_entry(scaled(least, scale));
        Self { costs: costs.filter(|costs| costs.vary()), ceiling, scale, least }
    }

    pub fn vary(&self) -> bool {
        self.costs.is_some()
    }

    /// Entering `cell` straight, and diagonally.
    #[inline]
    pub fn entering(&self, cell: Point) -> [u64; 2] {
        self.costs.map_or(self.least, |costs| Self::of_entry(self.entry(costs, costs.at(cell))))
    }

    /// The same as floats, which fit two to a cell of a frame.
    #[inline]
    pub fn packed(&self, cell: Point) -> [f32; 2] {
        self.entering(cell).map(|weight| weight as f32)
    }

    /// Writes what it weighs to enter the cells from `first` on straight, if that varies.
    #[inline(always)]
    pub fn fill(&self, first: Point, entries: &mut [f32]) {
        let Some(costs) = self.costs else { return };
        let values = &costs.values[costs.open.size().index(first)..];
        entries.iter_mut().zip(values).for_each(|(entry, &value)| *entry = self.entry(costs, value));
    }

    /// A cell's two weights, given what [`fill`](Self::fill) wrote.
    #[inline(always)]
    pub fn of_entry(entry: f32) -> [u64; 2] {
        [entry, entry * SQRT_2].map(|units| units as i64 as u64)
    }

    #[inline(always)]
    fn entry(&self, costs: &Costs, value: f32) -> f32 {
        let cost = f64::from(costs.of_value(value));
        scaled(if cost < self.ceiling { cost } else { self.ceiling }, self.scale)
    }

    /// The median straight move, roughly.
    pub fn typical(&self) -> u64 {
        let Some(costs) = self.costs else { return self.least[0] };
        let size = costs.open.size();
        // Steps of the plastic number spread evenly over a plane.
        let along = |sample: u32, step: u32, side: u32| {
            ((u64::from(sample.wrapping_mul(step)) * u64::from(side)) >> 32) as u32
        };
        let cells = (1..=SAMPLES)
            .map(|n| Point::new(along(n, 0xc13f_a9a9, size.width), along(n, 0x91e1_0da5, size.height)));
        let mut weights =
            Vec::from_iter(cells.filter(|&cell| costs.open.get(cell)).map(|cell| self.entering(cell)[0]));
        weights.sort_unstable();
        weights.get(weights.len() / 2).copied().unwrap_or(self.least[0])
    }
}

#[inline(always)]
fn scaled(cost: f64, scale: f64) -> f32 {
    (if cost * scale > 1.0 { cost * scale } else { 1.0 }) as f32
}
