//! The seen positions on the CPU, split into shards by the last helper's cell.
//!
//! A worker sorts what it finds by shard and hands it over in bundles, so locks are rare and each bundle's
//! look-ups stay in one small table. Memory is taken only for the helpers' cells that come up.

use std::sync::Mutex;

use multiversion::multiversion;

use super::Entry;
use crate::robots::{
    cells::{CELLS, CellSet},
    rules::Helpers,
};

/// Entries handed to a shard at a time.
const BUNDLE: usize = 64;
/// Bundles that a worker holds back from busy shards before it waits for them.
const MOST_POSTPONED: usize = 256;

/// A worker's entries on their way to each shard.
pub(super) struct Outbox {
    bundles: Vec<[Entry; BUNDLE]>,
    filled: [usize; CELLS],
    postponed: Vec<[Entry; BUNDLE]>,
}

impl Default for Outbox {
    fn default() -> Self {
        Self { bundles: bytemuck::zeroed_vec(CELLS), filled: [0; CELLS], postponed: Vec::new() }
    }
}

impl Outbox {
    /// A needless entry is written and then not counted, which is cheaper than a branch.
    #[inline(always)]
    pub fn send(&mut self, entry: Entry, is_a_move: bool, shards: &[Mutex<Shard>]) {
        let shard = shard_of(&entry);
        let filled = &mut self.filled[shard];
        self.bundles[shard][*filled % BUNDLE] = entry;
        *filled += usize::from(is_a_move & !entry.cells.is_empty());
        if *filled == BUNDLE {
            *filled = 0;
            self.hand_over(shard, shards);
        }
    }

    /// Waiting for a busy shard would put the thread to sleep, for far longer than the shard is busy.
    #[inline(never)]
    fn hand_over(&mut self, shard: usize, shards: &[Mutex<Shard>]) {
        let may_wait = self.postponed.len() >= MOST_POSTPONED;
        let delivered = |bundle: &[Entry; BUNDLE]| {
            let shard = &shards[shard_of(&bundle[0])];
            let shard = if may_wait { shard.lock().ok() } else { shard.try_lock().ok() };
            shard.map(|mut shard| deliver(&mut shard, bundle)).is_some()
        };
        self.postponed.pop_if(|bundle| delivered(bundle));
        if !delivered(&self.bundles[shard]) {
            self.postponed.push(self.bundles[shard]);
        }
    }

    pub fn flush(&mut self, shards: &[Mutex<Shard>]) {
        let begun = self.bundles.iter().zip(self.filled).map(|(bundle, filled)| &bundle[..filled]);
        for bundle in
            begun.filter(|bundle| !bundle.is_empty()).chain(self.postponed.iter().map(|full| &full[..]))
        {
            deliver(&mut shards[shard_of(&bundle[0])].lock().unwrap(), bundle);
        }
        self.filled.fill(0);
        self.postponed.clear();
    }
}

#[inline]
pub(super) fn shard_of(entry: &Entry) -> usize {
    usize::from(entry.helpers.places[2])
}

/// Works in short loops, in which no look-up waits for a guess about the one before.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub(super) fn deliver(shard: &mut Shard, bundle: &[Entry]) {
    let mut slots = [0; BUNDLE];
    for (entry, slot) in bundle.iter().zip(&mut slots) {
        *slot = shard.slot(entry.helpers);
    }
    let (mut unseen, mut count) = ([0; BUNDLE], 0);
    for (index, (entry, &slot)) in bundle.iter().zip(&slots).enumerate() {
        unseen[count % BUNDLE] = index;
        count += usize::from(!(entry.cells - shard.seen[slot]).is_empty());
    }
    for &index in &unseen[..count] {
        shard.admit(&bundle[index], slots[index]);
    }
}

/// The seen positions whose last helper is on one cell.
#[derive(Default)]
pub(super) struct Shard {
    /// For each pair of cells of the other two helpers, its slot plus one, or zero.
    slots: Vec<u16>,
    /// By slot, where the first robot has been.
    seen: Vec<CellSet>,
    /// By slot, its place in `arrived`, if the entry there is its own.
    places: Vec<u16>,
    arrived: Vec<Entry>,
}

impl Shard {
    /// The new positions since the last call.
    pub fn take_arrived(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.arrived)
    }

    /// Makes `entries` unseen. Their memory serves for the next arrivals.
    pub fn retract(&mut self, mut entries: Vec<Entry>) {
        for entry in entries.drain(..) {
            let slot = self.slot(entry.helpers);
            self.seen[slot] = self.seen[slot] - entry.cells;
        }
        if entries.capacity() > self.arrived.capacity() {
            self.arrived = entries;
        }
    }

    #[inline(always)]
    fn slot(&mut self, helpers: Helpers) -> usize {
        let [low, middle, high] = helpers.places.map(usize::from);
        let pairs_below = |cell: usize| cell * (cell + 1) / 2;
        if self.slots.is_empty() {
            self.slots = vec![0; pairs_below(high + 1)];
        }
        let slot = &mut self.slots[pairs_below(middle) + low];
        if *slot == 0 {
            self.seen.push(CellSet::EMPTY);
            self.places.push(u16::MAX);
            *slot = self.seen.len() as u16;
        }
        usize::from(*slot - 1)
    }

    #[inline(always)]
    fn admit(&mut self, entry: &Entry, slot: usize) {
        let new = entry.cells - self.seen[slot];
        self.seen[slot] |= new;
        match self.arrived.get_mut(usize::from(self.places[slot])) {
            Some(own) if own.helpers == entry.helpers => own.cells |= new,
            _ => {
                self.places[slot] = self.arrived.len() as u16;
                self.arrived.push(Entry::new(entry.helpers, new));
            }
        }
    }
}
