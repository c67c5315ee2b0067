//! The flood on the processor's cores: the twin of the `robots_*` shaders.

use std::sync::Mutex;

use multiversion::multiversion;
use rayon::prelude::*;

use super::{
    Entry, Flood, Traced, is_small,
    levels::HISTORY,
    search,
    shards::{Outbox, Shard, deliver, shard_of},
    too_deep,
};
use crate::{
    Direction, Error, Result, Watch,
    robots::{
        bound::Reach,
        cells::{CELLS, Cell, CellSet},
        game::Game,
        position::{Axes, Helpers, axis},
        rules::Rules,
    },
};

/// Entries that a worker takes at a time: some tens of microseconds.
const ENTRIES_A_TASK: usize = 512;
/// A level with fewer entries ends before a second thread has woken.
const ENTRIES_A_THREAD: usize = 1024;
/// The slots past which a search stops, at about 3.5 GB. Four robots never need so many.
const MOST_SLOTS: usize = 30_000_000;

pub(in crate::robots) fn on_cpu(game: &Game, watch: &Watch) -> Result<Traced> {
    search(game, CpuFlood::new(game, watch), HISTORY, watch)
}

pub(super) struct CpuFlood<'a> {
    game: &'a Game,
    watch: &'a Watch,
    shards: Vec<Mutex<Shard>>,
    /// One for each worker so far.
    outboxes: Vec<Outbox>,
    pub most_slots: usize,
}

impl<'a> CpuFlood<'a> {
    pub fn new(game: &'a Game, watch: &'a Watch) -> Self {
        Self { game, watch, shards: Vec::new(), outboxes: Vec::new(), most_slots: MOST_SLOTS }
    }

    /// The level that has arrived: a list for each shard.
    fn gather(&mut self) -> Vec<Vec<Entry>> {
        self.shards.iter_mut().map(|shard| shard.get_mut().unwrap().take_arrived()).collect()
    }
}

impl Flood for CpuFlood<'_> {
    type Level = Vec<Vec<Entry>>;

    fn restart(&mut self, starts: &[Entry]) -> Result<Self::Level> {
        self.shards = (0..CELLS).map(|_| Mutex::new(Shard::new(is_small(self.game)))).collect();
        for start in starts {
            deliver(self.shards[shard_of(start)].get_mut().unwrap(), &[*start]);
        }
        Ok(self.gather())
    }

    fn spread(&mut self, level: &Self::Level, moves_left: usize) -> Result<Self::Level> {
        if self.shards.iter_mut().map(|shard| shard.get_mut().unwrap().len()).sum::<usize>() > self.most_slots
        {
            return Err(too_deep());
        }
        let wanted = Self::entries(level) / ENTRIES_A_THREAD;
        let workers = if wanted > 1 { wanted.min(rayon::current_num_threads()) } else { 1 };
        self.outboxes.resize_with(workers.max(self.outboxes.len()), Outbox::default);
        let tasks: Vec<&[Entry]> = level.iter().flat_map(|entries| entries.chunks(ENTRIES_A_TASK)).collect();
        // Each worker starts on a share of its own, far from the others' shards, and then helps them.
        let shares = tasks.chunks(tasks.len().div_ceil(workers).max(1));
        let shares: Vec<_> = shares.map(|share| Mutex::new(share.iter())).collect();
        let (Game { rules, bound, helpers, .. }, shards) = (self.game, &self.shards[..]);
        let step = Step { rules, now: bound.within(moves_left + 1), next: bound.within(moves_left) };
        let spread = [
            spread_entries::<0>,
            spread_entries::<1>,
            spread_entries::<2>,
            spread_entries::<3>,
            spread_entries::<4>,
        ];
        let work = |(worker, outbox): (usize, &mut Outbox)| {
            for share in shares.iter().cycle().skip(worker).take(shares.len()) {
                for entries in std::iter::from_fn(|| share.lock().unwrap().next()) {
                    if !self.watch.is_cancelled() {
                        spread[*helpers](&step, entries, outbox, shards);
                    }
                }
            }
            outbox.flush(shards);
        };
        match &mut self.outboxes[..workers] {
            [outbox] => work((0, outbox)),
            outboxes => outboxes.par_iter_mut().enumerate().for_each(work),
        }
        if self.watch.is_cancelled() { Err(Error::Cancelled) } else { Ok(self.gather()) }
    }

    fn retract(&mut self, level: Self::Level) -> Result<()> {
        for (shard, entries) in self.shards.iter_mut().zip(level) {
            shard.get_mut().unwrap().retract(entries);
        }
        Ok(())
    }

    fn scan(&self, level: &Self::Level, visit: impl FnMut(&Entry)) -> Result<()> {
        level.iter().flatten().for_each(visit);
        Ok(())
    }

    fn entries(level: &Self::Level) -> usize {
        level.iter().map(Vec::len).sum()
    }
}

/// What moving on by one level needs.
struct Step<'a> {
    rules: &'a Rules,
    /// What the bound allows before the move, and after it.
    now: &'a Reach,
    next: &'a Reach,
}

/// The number of helpers is a constant so that every loop over them unrolls.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn spread_entries<const HELPERS: usize>(
    step: &Step,
    entries: &[Entry],
    outbox: &mut Outbox,
    shards: &[Mutex<Shard>],
) {
    for entry in entries {
        let cells = entry.cells & step.now.with(&entry.helpers.places[..HELPERS]);
        if !cells.is_empty() {
            // Told what the unused places hold, the compiler leaves them out of every sort.
            let mut helpers = Helpers::NONE;
            helpers.places[..HELPERS].copy_from_slice(&entry.helpers.places[..HELPERS]);
            match entry.owed as Axes {
                // The same call, but compiled without what a debt needs.
                0 => spread_entry::<HELPERS>(step, helpers, 0, cells, outbox, shards),
                owed => spread_entry::<HELPERS>(step, helpers, owed, cells, outbox, shards),
            }
        }
    }
}

#[inline(always)]
fn spread_entry<const HELPERS: usize>(
    &Step { rules, next, .. }: &Step,
    helpers: Helpers,
    owed: Axes,
    cells: CellSet,
    outbox: &mut Outbox,
    shards: &[Mutex<Shard>],
) {
    let places = &helpers.places[..HELPERS];
    // What the bound allows for the sake of the helpers that stay, when each one moves.
    let staying: [CellSet; HELPERS] = std::array::from_fn(|index| {
        let others = (0..HELPERS).filter(|&other| other != index);
        others.fold(next.alone, |cells, other| cells | next.helped[usize::from(places[other])])
    });
    let slid = |index: usize, stop: Cell, cells: CellSet| {
        let allowed = staying[index] | next.helped[usize::from(stop)];
        Entry::new(helpers.moved(index, stop), owed, cells & allowed)
    };
    // Each helper slides all the way, except where the first robot is on its path.
    let (mut paths, mut in_sight) = ([CellSet::EMPTY; HELPERS], CellSet::EMPTY);
    for (index, &helper) in places.iter().enumerate() {
        let stops = rules.stops(helper, places);
        for (&direction, &stop) in Direction::ALL.iter().zip(&stops) {
            let path = rules.ray(helper, direction) - rules.ray(stop, direction);
            outbox.send(slid(index, stop, cells - path), stop != helper, shards);
            paths[index] |= path;
        }
        in_sight |= paths[index];
    }
    let mut stops = CellSet::EMPTY;
    for first in cells - in_sight {
        stops |= rules.ends(first);
    }
    for first in cells & in_sight {
        rules.stops(first, places).into_iter().for_each(|stop| stops |= CellSet::only(stop));
        for (index, &helper) in places.iter().enumerate() {
            let stop = beside(first, helper);
            outbox.send(slid(index, stop, CellSet::only(first)), paths[index].contains(first), shards);
        }
    }
    if owed == 0 {
        return outbox.send(Entry::new(helpers, 0, stops & next.with(places)), true, shards);
    }
    // A robot that has yet to turn is on few cells, and each slide pays off its own axis.
    for first in cells {
        for (direction, stop) in Direction::ALL.into_iter().zip(rules.stops(first, places)) {
            let cells = CellSet::only(stop) & next.with(places);
            outbox.send(Entry::new(helpers, owed & !axis(direction), cells), stop != first, shards);
        }
    }
}

/// The neighbour of `cell` on the side of `other`, if the two are in one row or column.
#[inline(always)]
fn beside(cell: Cell, other: Cell) -> Cell {
    let step = if (cell ^ other) < 16 { 1 } else { 16 };
    if other < cell { cell.wrapping_sub(step) } else { cell.wrapping_add(step) }
}
