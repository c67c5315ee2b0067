//! Counts what a search expands and holds, and stops it at its limit.

use std::ops::Add;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Effort, Strategy};
use crate::{Error, Result, Setting, Stage, Watch};

/// About a millisecond of searching.
const STATES_A_REPORT: u64 = 1 << 13;

pub(super) struct Meter<'a> {
    strategy: Strategy,
    limit: u64,
    watch: &'a Watch,
    expanded: u64,
    peak_bytes: u64,
}

impl<'a> Meter<'a> {
    pub fn new(strategy: Strategy, limit: u64, watch: &'a Watch) -> Self {
        // Trees number their nodes in 32 bits, and may pass the limit by one expansion.
        Self { strategy, limit: limit.min(u64::from(u32::MAX - 1024)), watch, expanded: 0, peak_bytes: 0 }
    }

    /// Call before generating a state's successors, with all that the search holds.
    #[inline]
    pub fn expand(&mut self, held: Held) -> Result<()> {
        if self.expanded.is_multiple_of(STATES_A_REPORT) {
            self.watch.report(Stage::Search, self.expanded, None)?;
        }
        self.expanded += 1;
        self.peak_bytes = self.peak_bytes.max(held.bytes as u64);
        if self.expanded.max(held.states as u64) > self.limit { Err(self.past_limit()) } else { Ok(()) }
    }

    #[cold]
    fn past_limit(&self) -> Error {
        Error::limit(format!(
            "{} reached its limit of {} states without an answer; use the fast search, or raise the limit",
            self.strategy, self.limit
        ))
        .mended_by(Setting::StateLimit)
    }

    pub fn effort(&self, shortest: bool) -> Effort {
        Effort { expanded: self.expanded, peak_bytes: self.peak_bytes, shortest }
    }
}

/// The states in a search's collections, and the bytes allocated for them.
#[derive(Clone, Copy, Default)]
pub(super) struct Held {
    pub states: usize,
    pub bytes: usize,
}

impl Held {
    /// Room for `capacity` values that refer to states counted elsewhere.
    pub fn list<T>(capacity: usize) -> Self {
        Self { states: 0, bytes: capacity * size_of::<T>() }
    }

    pub fn set<T>(set: &FxHashSet<T>) -> Self {
        Self::table::<T>(set.capacity())
    }

    pub fn map<K, V>(map: &FxHashMap<K, V>) -> Self {
        Self::table::<(K, V)>(map.capacity())
    }

    /// The standard hash table fills seven buckets in eight, and has a control byte for each.
    fn table<T>(capacity: usize) -> Self {
        Self { states: 0, bytes: capacity * 8 / 7 * (size_of::<T>() + 1) }
    }

    pub fn counting(self, states: usize) -> Self {
        Self { states, ..self }
    }
}

impl Add for Held {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { states: self.states + other.states, bytes: self.bytes + other.bytes }
    }
}
