//! The skeleton's junctions and dead ends.

use std::{collections::VecDeque, ops::RangeInclusive};

use rustc_hash::FxHashMap;

use super::Skeleton;
use crate::Point;

/// Two forks nearer than so many corridors are one crossing. Those of neighbouring squares are at least 0.75 apart.
const CROSSING: f32 = 0.56;

pub(super) struct Network<'a> {
    pub skeleton: &'a Skeleton,
    pub dead_ends: u64,
    pub junctions: u64,
    /// For each cell in a junction, the first cell of that junction.
    junction_of: FxHashMap<Point, Point>,
}

impl<'a> Network<'a> {
    /// An end that is an entrance has one more way than the skeleton shows.
    pub fn of(skeleton: &'a Skeleton, are_entrances: [bool; 2]) -> Self {
        let ways = |cell: Point| {
            let entrances =
                skeleton.ends.iter().zip(are_entrances).filter(|&(&end, is_one)| is_one && end == cell);
            skeleton.neighbours(cell).count() + entrances.count()
        };
        let mut network = Self { skeleton, dead_ends: 0, junctions: 0, junction_of: FxHashMap::default() };
        for cell in skeleton.cells.ones() {
            match ways(cell) {
                1 if !skeleton.ends.contains(&cell) => network.dead_ends += 1,
                3.. if !network.junction_of.contains_key(&cell) => network.add_junction(cell, ways),
                _ => {}
            }
        }
        network
    }

    /// It takes in the forks and the ends that are close by, and the cells between.
    fn add_junction(&mut self, first: Point, ways: impl Fn(Point) -> usize) {
        let (skeleton, mut waiting) = (self.skeleton, vec![first]);
        self.junctions += 1;
        self.junction_of.insert(first, first);
        while let Some(fork) = waiting.pop() {
            let near = (CROSSING * skeleton.corridor).max(0.8 * (skeleton.room.at(fork) - 0.5));
            for next in skeleton.neighbours(fork) {
                let link =
                    Vec::from_iter(skeleton.branch(fork, next).take_while(|cell| cell.distance(fork) < near));
                if let Some(&last) = link.last()
                    && (ways(last) > 2 || skeleton.ends.contains(&last))
                    && !self.junction_of.contains_key(&last)
                {
                    self.junction_of.extend(link.into_iter().map(|cell| (cell, first)));
                    waiting.push(last);
                }
            }
        }
    }

    /// The stretch of `way` in each junction that it passes.
    pub fn passed(&self, way: &[Point]) -> Vec<RangeInclusive<usize>> {
        let junctions = Vec::from_iter(way.iter().map(|cell| self.junction_of.get(cell)));
        let (mut passed, mut first) = (Vec::new(), 0);
        for stretch in junctions.chunk_by(|one, other| one == other) {
            passed.extend(stretch[0].map(|_| first..=first + stretch.len() - 1));
            first += stretch.len();
        }
        passed
    }

    /// The first cell of each branch that leaves the junction at `cell`, after the cell that it leaves from.
    pub fn exits(&self, cell: Point) -> Vec<(Point, Point)> {
        let (junction, mut inside, mut exits, mut done) =
            (self.junction_of.get(&cell), vec![cell], Vec::new(), 0);
        while let Some(&from) = inside.get(done) {
            for next in self.skeleton.neighbours(from) {
                if self.junction_of.get(&next) != junction {
                    exits.push((from, next));
                } else if !inside.contains(&next) {
                    inside.push(next);
                }
            }
            done += 1;
        }
        exits
    }

    /// A way that leaves `way` at one junction and joins it at another, or nothing.
    pub fn detour(&self, way: &[Point]) -> Vec<Point> {
        // For each cell that is reached: the cell before it, and the place where its branch left the way.
        let place = |cell: Point| self.junction_of.get(&cell).copied().unwrap_or(cell);
        let mut reached = FxHashMap::from_iter(way.iter().map(|&cell| (cell, (None, place(cell)))));
        let mut waiting = VecDeque::from_iter(way.iter().copied());
        while let Some(cell) = waiting.pop_front() {
            let (before, origin) = reached[&cell];
            for next in self.skeleton.neighbours(cell) {
                match reached.get(&next) {
                    None => {
                        reached.insert(next, (Some(cell), origin));
                        waiting.push_back(next);
                    }
                    Some(&(_, other)) if other != origin && before.is_some() => {
                        let back = |from| std::iter::successors(Some(from), |cell| reached[cell].0);
                        return Vec::from_iter(back(cell)).into_iter().rev().chain(back(next)).collect();
                    }
                    Some(_) => {}
                }
            }
        }
        Vec::new()
    }
}
