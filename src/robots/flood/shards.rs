//! The seen positions on the CPU, split into shards by the last helpers' cells.
//!
//! A worker sorts what it finds by shard and hands it over in bundles, so locks are rare and each bundle's
//! look-ups stay in one small table. Memory is taken only for the helpers' cells that come up.

use std::sync::Mutex;

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::Entry;
use crate::robots::{
    cells::{CELLS, CellSet},
    position::Helpers,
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

/// With up to three helpers and nothing owed, it is the third place's cell. Entries that differ only in
/// what they owe never share a shard, so within one the helpers tell them apart.
#[inline]
pub(super) fn shard_of(entry: &Entry) -> usize {
    let [.., third, fourth] = entry.helpers.places;
    usize::from(third.wrapping_add(!fourth).wrapping_add(entry.owed as u8))
}

/// Works in short loops, in which no look-up waits for a guess about the one before.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub(super) fn deliver(shard: &mut Shard, bundle: &[Entry]) {
    let mut slots = [0; BUNDLE];
    shard.find_slots(bundle, &mut slots);
    let (mut unseen, mut count) = ([0; BUNDLE], 0);
    for (index, (entry, &slot)) in bundle.iter().zip(&slots).enumerate() {
        unseen[count % BUNDLE] = index;
        count += usize::from(!(entry.cells - shard.seen[slot]).is_empty());
    }
    for &index in &unseen[..count] {
        shard.admit(&bundle[index], slots[index]);
    }
}

/// From the helpers to their slot plus one.
enum Index {
    /// By the pair of the first two cells; zero if it has not come up.
    Direct(Vec<u16>),
    Hashed(FxHashMap<u32, u32>),
}

/// The seen positions of one [`shard_of`].
pub(super) struct Shard {
    index: Index,
    /// By slot, where the first robot has been.
    seen: Vec<CellSet>,
    /// By slot, its place in `arrived`, if the entry there is its own.
    places: Vec<u32>,
    arrived: Vec<Entry>,
}

impl Shard {
    pub fn new(direct: bool) -> Self {
        let index = if direct { Index::Direct(Vec::new()) } else { Index::Hashed(FxHashMap::default()) };
        Self { index, seen: Vec::new(), places: Vec::new(), arrived: Vec::new() }
    }

    /// The slots taken.
    pub fn len(&self) -> usize {
        self.seen.len()
    }

    /// The new positions since the last call.
    pub fn take_arrived(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.arrived)
    }

    /// Makes `entries` unseen. Their memory serves for the next arrivals.
    pub fn retract(&mut self, mut entries: Vec<Entry>) {
        let mut slots = [0; BUNDLE];
        for bundle in entries.chunks(BUNDLE) {
            self.find_slots(bundle, &mut slots);
            for (entry, &slot) in bundle.iter().zip(&slots) {
                self.seen[slot] = self.seen[slot] - entry.cells;
            }
        }
        entries.clear();
        if entries.capacity() > self.arrived.capacity() {
            self.arrived = entries;
        }
    }

    /// Finds or takes the slot of each entry.
    #[inline(always)]
    fn find_slots(&mut self, bundle: &[Entry], slots: &mut [usize; BUNDLE]) {
        let mut taken = self.seen.len();
        match &mut self.index {
            Index::Direct(table) => {
                let pairs_below = |cell: u8| usize::from(cell) * (usize::from(cell) + 1) / 2;
                if let (true, Some(entry)) = (table.is_empty(), bundle.first()) {
                    let third = entry.helpers.places[2];
                    *table = vec![0; pairs_below(third) + usize::from(third) + 1];
                }
                for (entry, slot) in bundle.iter().zip(slots) {
                    let [first, second, ..] = entry.helpers.places;
                    let known = &mut table[pairs_below(second) + usize::from(first)];
                    let is_new = *known == 0;
                    taken += usize::from(is_new);
                    *known = std::hint::select_unpredictable(is_new, taken as u16, *known);
                    *slot = usize::from(*known - 1);
                }
            }
            Index::Hashed(table) => {
                for (entry, slot) in bundle.iter().zip(slots) {
                    let known =
                        table.entry(bytemuck::cast::<Helpers, u32>(entry.helpers)).or_insert_with(|| {
                            taken += 1;
                            taken as u32
                        });
                    *slot = *known as usize - 1;
                }
            }
        }
        self.seen.resize(taken, CellSet::EMPTY);
        self.places.resize(taken, u32::MAX);
    }

    #[inline(always)]
    fn admit(&mut self, entry: &Entry, slot: usize) {
        let new = entry.cells - self.seen[slot];
        self.seen[slot] |= new;
        match self.arrived.get_mut(self.places[slot] as usize) {
            Some(own) if own.helpers == entry.helpers => own.cells |= new,
            _ => {
                self.places[slot] = self.arrived.len() as u32;
                self.arrived.push(Entry { cells: new, ..*entry });
            }
        }
    }
}
