//! The built-in mazes, with the speed-ups over the opponent that the project aims for.

use crate::{
    Point, Size,
    generate::{Ends, Generated, Layout, Photo, Recipe},
    grid::Puzzle,
    search::oracle::canonical_route,
    vision::Preset,
};

/// A black and white maze whose every pixel is a cell.
#[derive(Clone, Copy)]
pub struct Workload {
    /// What tables call it.
    pub name: &'static str,
    /// The maze.
    pub recipe: Recipe,
    /// The least speed-ups: of the search on the CPU, of that on a warm GPU, and of the whole process.
    pub(super) targets: [f64; 3],
    /// Both ends lie this many steps apart in the middle of the maze, and not in its corners.
    apart: Option<usize>,
}

const NO_SLOWER: [f64; 3] = [1.0, 0.0, 1.0];
const SIXTEEN_MP: Size = Size::new(4001, 4001);
const FORTY_SEVEN_MP: Size = Size::new(8400, 5600);

/// Corridors of 70 pixels, as on a fine scan.
pub fn wide(size: Size, seed: u64) -> Recipe {
    Recipe { size, seed, corridor: 70, wall: 14, ends: Ends::Unmarked, ..Recipe::default() }
}

/// A colour photo with a red and a blue dot.
pub fn photo(size: Size, seed: u64) -> Recipe {
    Recipe { ends: Ends::Dots, photo: Some(Photo::default()), ..wide(size, seed) }
}

/// A colour scan of 47 MP.
pub(super) fn scan(seed: u64) -> Recipe {
    Recipe { photo: Some(Photo::scan()), ..photo(FORTY_SEVEN_MP, seed) }
}

/// A scan with corridors of 9 pixels, whose walls stray from the rows as on a page that lies askew.
pub(super) fn dense(side: u32, seed: u64) -> Recipe {
    let photo = Some(Photo { wobble: 0.3, shading: 0.3, ..Photo::scan() });
    Recipe { corridor: 9, wall: 3, photo, ..wide(Size::new(side, side), seed) }
}

/// The four that have targets of their own.
pub fn headline(seed: u64) -> [Workload; 4] {
    let narrow = Recipe::pixels(SIXTEEN_MP, seed);
    [
        ("16 MP, 1 px corridors, no loops", narrow, [2.0, 10.0, 2.0]),
        ("16 MP, 1 px corridors, 1% loops", Recipe { loops: 0.01, ..narrow }, [2.0, 10.0, 2.0]),
        ("16 MP, 30% obstacles", Recipe { layout: Layout::Obstacles, ..narrow }, [4.0, 10.0, 2.0]),
        (
            "47 MP, 70 px corridors",
            Recipe { margin: Some(0), ..wide(FORTY_SEVEN_MP, seed) },
            [5.0, 20.0, 2.0],
        ),
    ]
    .map(|(name, recipe, targets)| Workload { name, recipe, targets, apart: None })
}

/// Those that defeat one trick or another.
pub(super) fn awkward(seed: u64) -> [Workload; 9] {
    let narrow = Recipe::pixels(SIXTEEN_MP, seed);
    [
        ("tiny, 41×41", Recipe::pixels(Size::new(41, 41), seed), None),
        ("small, 301×301", Recipe::pixels(Size::new(301, 301), seed), None),
        ("16 MP, spiral", Recipe { layout: Layout::Spiral, ..narrow }, None),
        ("16 MP, empty room", Recipe { layout: Layout::Room, ..narrow }, None),
        ("16 MP, 0.01% loops", Recipe { loops: 0.0001, ..narrow }, None),
        ("16 MP, near endpoints", narrow, Some(200)),
        ("16 MP, no route", Recipe { solvable: false, ..narrow }, None),
        ("16 MP, 12 px corridors, 1% loops", Recipe { corridor: 12, wall: 3, loops: 0.01, ..narrow }, None),
        (
            "16 MP, circular, 20 px corridors",
            Recipe { layout: Layout::Circular, corridor: 20, wall: 4, ..narrow },
            None,
        ),
    ]
    .map(|(name, recipe, apart)| Workload { name, recipe, targets: NO_SLOWER, apart })
}

impl Workload {
    /// The default preset takes one-pixel corridors as they are; wider ones and rooms need `exact` for that.
    pub(super) fn preset(&self) -> Preset {
        if self.recipe.corridor == 1 && self.recipe.layout != Layout::Room {
            Preset::Auto
        } else {
            Preset::Exact
        }
    }

    pub(super) fn puzzle(&self, maze: &Generated) -> Puzzle {
        let whole = Puzzle::new(maze.grid(), maze.start(), maze.finish());
        let near_ends = |apart| {
            let cells: Vec<Point> = canonical_route(&whole)?.cells().collect();
            Some((cells[cells.len() / 2], *cells.get(cells.len() / 2 + apart)?))
        };
        let (start, finish) = self.apart.and_then(near_ends).unwrap_or((whole.start, whole.finish));
        Puzzle { start, finish, ..whole }
    }
}
