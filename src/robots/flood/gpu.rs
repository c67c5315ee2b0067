//! The flood on the GPU: the host side of `shaders/robots`.
//!
//! A level costs one readback, the count of its entries. It stays on the device until the way back is traced.

use bytemuck::{Pod, Zeroable};
use wgpu::Buffer;

use super::{Entry, Flood, Traced, is_small, levels::HISTORY, search, too_deep};
use crate::{
    Error, Result, Watch,
    gpu::{Gpu, Kernel, kernel},
    robots::{bound::Reach, cells::CellSet, game::Game},
};

const SPREAD: Kernel = kernel!("robots/spread", "robots/robots");
const GATHER: Kernel = kernel!("robots/gather", "robots/robots");
const TOGGLE: Kernel = kernel!("robots/toggle", "robots/robots");
const WORKGROUP: u32 = 64;

/// One for each choice of three cells, repeats allowed: `EVERY_SLOT` in the shaders.
const EVERY_SLOT: u32 = 256 * 257 * 258 / 6;
/// Few enough for 9 MB, and enough for most positions of up to 14 moves.
const FEW_SLOTS: u32 = 1 << 17;
/// The hash tables to go on with where [`EVERY_SLOT`] does not serve. The last takes 2.6 GB.
const MORE_SLOTS: [u32; 4] = [1 << 20, 1 << 22, 1 << 24, 1 << 25];
/// Keeps a submit to milliseconds on a weak device, far from any watchdog.
const ENTRIES_A_SUBMIT: u32 = 1 << 17;
/// The count and the overflow flag that open the `Arrivals` struct.
const ARRIVALS_HEADER: u64 = 8;

pub(in crate::robots) fn on_gpu(game: &Game, gpu: &Gpu, watch: &Watch) -> Result<Traced> {
    with_sizes(game, gpu, watch, FEW_SLOTS, ENTRIES_A_SUBMIT)
}

/// Tries a hash table of `few_slots` first, so that an easy position does not pay for a large one.
fn with_sizes(
    game: &Game,
    gpu: &Gpu,
    watch: &Watch,
    few_slots: u32,
    entries_a_submit: u32,
) -> Result<Traced> {
    let attempt =
        |slots| search(game, GpuFlood::new(game, gpu, watch, slots, entries_a_submit)?, HISTORY, watch);
    let larger = if is_small(game) { &[EVERY_SLOT][..] } else { &MORE_SLOTS };
    larger.iter().fold(attempt(few_slots), |outcome, &slots| match outcome {
        Err(Error::Limit(_)) => attempt(slots),
        outcome => outcome,
    })
}

/// The entries that a dispatch works on.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Params {
    begin: u32,
    end: u32,
    /// Where the bound's tables for before and after the move start, in sets.
    now: u32,
    next: u32,
    helpers: u32,
}

struct Level {
    entries: Buffer,
    count: u32,
}

struct GpuFlood<'a> {
    game: &'a Game,
    gpu: &'a Gpu,
    watch: &'a Watch,
    entries_a_submit: u32,
    params: Buffer,
    rules: Buffer,
    bound: Buffer,
    keys: Buffer,
    seen: Buffer,
    arrived: Buffer,
    arrivals: Buffer,
}

impl<'a> GpuFlood<'a> {
    fn new(
        game: &'a Game,
        gpu: &'a Gpu,
        watch: &'a Watch,
        slots: u32,
        entries_a_submit: u32,
    ) -> Result<Self> {
        let room: Vec<u8> = (0..=u8::MAX).flat_map(|cell| game.rules.steps(cell, &[])).collect();
        let rules = [bytemuck::cast_slice(&game.rules.rays), &room[..]].concat();
        let table = |label, bytes_a_slot: usize| gpu.storage(label, u64::from(slots) * bytes_a_slot as u64);
        Ok(Self {
            game,
            gpu,
            watch,
            entries_a_submit,
            params: gpu.uniform("robots params", &Params::zeroed())?,
            rules: gpu.upload("robots rules", &rules)?,
            bound: gpu.upload("robots bound", &game.bound.reaches)?,
            keys: table("robots keys", size_of::<u32>())?,
            seen: table("robots seen", size_of::<CellSet>())?,
            arrived: table("robots arrived", size_of::<CellSet>())?,
            arrivals: gpu.storage("robots arrivals", ARRIVALS_HEADER + 8 * u64::from(slots))?,
        })
    }

    /// Runs `kernel` over the entries of `level`, a submit at a time.
    fn run(&self, kernel: &Kernel, level: &Level, buffers: &[&Buffer], params: Params) -> Result<()> {
        let bound =
            self.gpu.bind(kernel, &[&[&self.params, &self.keys, &level.entries], buffers].concat())?;
        for begin in (0..level.count).step_by(self.entries_a_submit as usize) {
            if self.watch.is_cancelled() {
                return Err(Error::Cancelled);
            }
            let end = level.count.min(begin + self.entries_a_submit);
            self.gpu.write(&self.params, 0, &[Params { begin, end, ..params }])?;
            let mut batch = self.gpu.batch();
            batch.dispatch(&bound, (end - begin).div_ceil(WORKGROUP));
            batch.submit()?;
        }
        Ok(())
    }

    /// Flips the positions of `level` between seen and unseen.
    fn toggle(&self, level: &Level) -> Result<()> {
        self.run(&TOGGLE, level, &[&self.seen], Params::zeroed())
    }

    fn table_start(&self, moves: usize) -> u32 {
        (moves.min(self.game.bound.horizon()) * size_of::<Reach>() / size_of::<CellSet>()) as u32
    }
}

impl Flood for GpuFlood<'_> {
    type Level = Level;

    fn restart(&mut self, starts: &[Entry]) -> Result<Level> {
        let mut batch = self.gpu.batch();
        batch.clear(&self.seen, 0..self.seen.size());
        batch.submit()?;
        let level = Level { entries: self.gpu.upload("robots level", starts)?, count: starts.len() as u32 };
        self.toggle(&level)?;
        Ok(level)
    }

    fn spread(&mut self, level: &Level, moves_left: usize) -> Result<Level> {
        let (now, next) = (self.table_start(moves_left + 1), self.table_start(moves_left));
        self.gpu.write(&self.arrivals, 0, &[0_u32; 2])?;
        let buffers = [&self.rules, &self.bound, &self.seen, &self.arrived, &self.arrivals];
        self.run(
            &SPREAD,
            level,
            &buffers,
            Params { now, next, helpers: self.game.helpers as u32, ..Params::zeroed() },
        )?;
        let header = self.gpu.batch().read::<u32>(&self.arrivals, 0..ARRIVALS_HEADER)?.wait()?;
        let (count, overflowed) = (header[0], header[1] != 0);
        if overflowed {
            return Err(too_deep());
        }
        let bytes = u64::from(count.max(1)) * size_of::<Entry>() as u64;
        let level = Level { entries: self.gpu.storage("robots level", bytes)?, count };
        self.run(&GATHER, &level, &[&self.arrived, &self.arrivals], Params::zeroed())?;
        Ok(level)
    }

    fn retract(&mut self, level: Level) -> Result<()> {
        self.toggle(&level)
    }

    fn scan(&self, level: &Level, visit: impl FnMut(&Entry)) -> Result<()> {
        self.gpu.batch().read_all::<Entry>(&level.entries)?[..level.count as usize].iter().for_each(visit);
        Ok(())
    }

    fn entries(level: &Level) -> usize {
        level.count as usize
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::{super::cpu::CpuFlood, *};
    use crate::{
        gpu::assert_layout,
        robots::{
            Board,
            flood::on_cpu,
            position::Helpers,
            tests::{five, varied},
        },
    };

    #[test]
    fn layouts_match_the_shaders() {
        assert_layout!(SPREAD, Params { begin, end, now, next, helpers });
        assert_layout!(SPREAD, Entry { cells, helpers, owed });
        assert_eq!(SPREAD.layout_of("Arrivals").1[2], ("list".to_owned(), ARRIVALS_HEADER as usize));
        assert_eq!(SPREAD.layout_of("Rules").1[1], ("room".to_owned(), 256 * 4 * size_of::<CellSet>()));
        assert!(SPREAD.source.contains(&format!("EVERY_SLOT = {EVERY_SLOT}u")));
    }

    /// Complete levels, then pruned ones; each is made, taken back and made again.
    fn levels<F: Flood>(game: &Game, mut flood: F) -> Vec<BTreeMap<(Helpers, u32), CellSet>> {
        let mut level = flood.restart(&Vec::from_iter(game.starts.iter().map(Entry::of))).unwrap();
        let spread = |moves_left| {
            let trial = flood.spread(&level, moves_left + 1).unwrap();
            flood.retract(trial).unwrap();
            level = flood.spread(&level, moves_left).unwrap();
            let mut entries = BTreeMap::new();
            flood
                .scan(&level, |entry| {
                    assert!(entries.insert((entry.helpers, entry.owed), entry.cells).is_none())
                })
                .unwrap();
            entries
        };
        [99, 99, 99, 99, 99, 5, 4, 3].map(spread).into()
    }

    #[test]
    fn every_level_equals_its_cpu_twin_in_both_tables() {
        let (gpu, watch) = (Gpu::for_tests(), Watch::default());
        let hashed = varied(40).chain([Board::random(0), five(0)]).map(|board| (board, FEW_SLOTS));
        for (board, slots) in hashed.chain([(Board::random(1), EVERY_SLOT)]) {
            let game = Game::new(&board);
            let found = levels(&game, GpuFlood::new(&game, &gpu, &watch, slots, 1000).unwrap());
            assert!(found == levels(&game, CpuFlood::new(&game, &watch)), "\n{board}");
        }
    }

    #[test]
    fn a_full_hash_table_gives_way_to_a_larger_one() {
        for board in [Board::random(32), five(1)] {
            let (game, watch) = (Game::new(&board), Watch::default());
            let found = with_sizes(&game, &Gpu::for_tests(), &watch, 64, 1000).unwrap();
            assert_eq!(found, on_cpu(&game, &watch).unwrap());
        }
    }

    #[test]
    fn a_search_that_outgrows_its_memory_stops_with_an_error() {
        let (game, watch) = (Game::new(&five(1)), Watch::default());
        let mut flood = CpuFlood::new(&game, &watch);
        flood.most_slots = 64;
        assert!(matches!(search(&game, flood, HISTORY, &watch), Err(Error::Limit(_))));
        let gpu = Gpu::for_tests().with_binding_limit(4 << 20);
        assert!(matches!(with_sizes(&game, &gpu, &watch, 64, 1000), Err(Error::Gpu(_))));
    }

    #[test]
    fn an_easy_position_binds_no_large_table() {
        let (gpu, game) = (Gpu::for_tests().with_binding_limit(4 << 20), Game::new(&Board::random(25)));
        assert_eq!(on_gpu(&game, &gpu, &Watch::default()).unwrap().path.unwrap().len(), 11);
    }

    #[test]
    fn forgotten_levels_are_flooded_again() {
        let (gpu, game, watch) = (Gpu::for_tests(), Game::new(&Board::random(32)), Watch::default());
        let expected = on_cpu(&game, &watch).unwrap();
        let flood = GpuFlood::new(&game, &gpu, &watch, FEW_SLOTS, ENTRIES_A_SUBMIT).unwrap();
        assert_eq!(search(&game, flood, 500, &watch).unwrap(), expected);
        for history in [0, 500] {
            assert_eq!(search(&game, CpuFlood::new(&game, &watch), history, &watch).unwrap(), expected);
        }
    }
}
