//! The fast search on the CPU: which method suits which maze.

use super::{
    Found,
    corridors::Corridors,
    meet::{self, TwoFloods},
    rooms::Rooms,
    waves::Waves,
};
use crate::{Grid, Result, Stage, Watch, grid::Puzzle};

/// The floods get one tile for this many cells before anything touches the whole grid. That settles
/// near or walled-in endpoints at once, and costs the others a few percent.
const CELLS_A_FIRST_TILE: u64 = 2048;
/// Fewer are not worth setting the floods up for.
const FEWEST_FIRST_TILES: u64 = 32;
const SAMPLED_ROWS: u32 = 24;
/// A room costs about as much as flooding this many open cells.
const CELLS_A_ROOM: u64 = 24;
/// A junction costs about as much as flooding this many cells of a grid with thin corridors.
const CELLS_A_JUNCTION: u64 = 24;
/// Thin corridors have at most one open 2×2 square in this many open cells.
const CELLS_A_SQUARE: u64 = 32;

pub(crate) fn on_cpu(puzzle: &Puzzle, watch: &Watch) -> Result<Found> {
    let area = puzzle.open.size().area();
    let mut generations = 0;
    if area >= CELLS_A_FIRST_TILE * FEWEST_FIRST_TILES {
        let mut floods = TwoFloods::new(puzzle, None);
        if floods.creep((area / CELLS_A_FIRST_TILE) as usize) {
            return floods.answer();
        }
        generations = floods.generations();
    }
    watch.report(Stage::Search, generations, None)?;
    match method(puzzle) {
        Some(Method::Rooms(rooms)) => {
            if let Some(waves) = Waves::spread(&rooms, puzzle) {
                return Ok(Found { route: waves.route()?, generations });
            }
        }
        Some(Method::Corridors(corridors)) => return Ok(Found { route: corridors.search()?, generations }),
        None => {}
    }
    let found = meet::search(puzzle, meet::SURGE, watch)?;
    Ok(Found { generations: generations + found.generations, ..found })
}

/// A maze in far fewer parts than it has cells.
pub(super) enum Method {
    Rooms(Rooms),
    Corridors(Corridors),
}

/// `None` for an open or tangled grid.
pub(super) fn method(puzzle: &Puzzle) -> Option<Method> {
    let (texture, area) = (Texture::sample(&puzzle.open), puzzle.open.size().area());
    if texture.rooms * CELLS_A_ROOM <= texture.open {
        return Rooms::new(&puzzle.open, (area / CELLS_A_ROOM) as usize).map(Method::Rooms);
    }
    let corridors = (texture.squares * CELLS_A_SQUARE <= texture.open).then(|| Corridors::new(puzzle))?;
    (corridors.junction_count() as u64 * CELLS_A_JUNCTION <= area).then_some(Method::Corridors(corridors))
}

/// Counts over a few rows. They only steer the choice; every method gives the same route.
#[derive(Default)]
struct Texture {
    open: u64,
    /// About how many rooms begin: the places where a row starts to differ from the one above.
    rooms: u64,
    squares: u64,
}

impl Texture {
    fn sample(open: &Grid) -> Self {
        let (rows, mut texture) = (open.size().height.saturating_sub(1), Self::default());
        for sample in 0..SAMPLED_ROWS.min(rows) {
            // Steps of the golden ratio never fall in with a maze's own period.
            let y = ((u64::from(sample.wrapping_mul(0x9e37_79b9).wrapping_add(1 << 31)) * u64::from(rows))
                >> 32) as u32;
            for (&above, &word) in open.row(y).iter().zip(open.row(y + 1)) {
                let (changed, both) = (above ^ word, above & word);
                texture.open += u64::from(word.count_ones());
                texture.rooms += u64::from((changed & !(changed << 1)).count_ones());
                texture.squares += u64::from((both & both << 1).count_ones());
            }
        }
        texture
    }
}
