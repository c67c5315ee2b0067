use super::*;
use crate::{Route, grid::Puzzle, search::oracle::canonical_route};

const LAYOUTS: [Layout; 5] =
    [Layout::Rectangular, Layout::Circular, Layout::Obstacles, Layout::Spiral, Layout::Room];

fn route_through(grid: Grid, maze: &Generated) -> Option<Route> {
    assert!(grid.get(maze.start()) && grid.get(maze.finish()), "an end is on a wall: {:?}", maze.recipe);
    canonical_route(&Puzzle::new(grid, maze.start(), maze.finish()))
}

#[test]
fn a_route_exists_exactly_when_asked_for() {
    let mut rng = fastrand::Rng::with_seed(1);
    for seed in 0..600 {
        let layout = LAYOUTS[seed as usize % 5];
        let photo =
            (seed % 7 == 0).then(|| Photo { wobble: rng.f32(), perspective: rng.f32(), ..Photo::default() });
        let thinnest = if photo.is_some() {
            4
        } else if layout == Layout::Circular {
            2
        } else {
            1
        };
        let (corridor, wall) = (thinnest + rng.u32(..5), thinnest + rng.u32(..2));
        let mut side = || (corridor + wall) * 7 + rng.u32(..90);
        let recipe = Recipe {
            size: Size::new(side(), side()),
            seed,
            layout,
            corridor,
            wall,
            photo,
            loops: [0.0, 0.1, 1.0][rng.usize(..3)],
            obstacles: rng.f64(),
            ends: [Ends::Dots, Ends::Openings, Ends::Unmarked][rng.usize(..3)],
            solvable: rng.bool(),
            margin: None,
        };
        let maze = recipe.build().unwrap();
        let route = route_through(maze.grid(), &maze);
        assert_eq!(route.is_some(), recipe.solvable, "{recipe:?}");
        assert!(route.is_none_or(|route| maze.accepts(route.corners())), "{recipe:?}");
    }
}

#[test]
fn loops_remove_their_share_of_the_walls() {
    let open =
        |loops| Recipe { loops, ..Recipe::pixels(Size::new(401, 401), 3) }.build().unwrap().grid().count();
    assert_eq!(open(0.0), 2 * 200 * 200 - 1, "a tree has one door fewer than rooms");
    let share = (open(0.1) - open(0.0)) as f64 / (199.0 * 199.0);
    assert!((0.09..0.11).contains(&share), "{share}");
}

#[test]
fn shortcuts_are_not_accepted() {
    let maze = Recipe { ends: Ends::Openings, ..Recipe::default() }.build().unwrap();
    let (start, finish) = (maze.start(), maze.finish());
    let outside = [
        start,
        Point::new(start.x, 2),
        Point::new(2, 2),
        Point::new(2, 897),
        Point::new(finish.x, 897),
        finish,
    ];
    assert!(!maze.accepts(&outside) && !maze.accepts(&[start, finish]) && !maze.accepts(&[]));

    let right = route_through(maze.grid(), &maze).unwrap();
    assert!(!maze.accepts(&right.corners()[..right.corners().len() / 2]));
    let sealed = Recipe { solvable: false, ..maze.recipe }.build().unwrap();
    assert!(maze.accepts(right.corners()) && !sealed.accepts(right.corners()));
}

#[test]
fn files_hold_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let plain =
        Recipe { size: Size::new(333, 201), corridor: 9, wall: 2, ends: Ends::Openings, ..Recipe::default() };
    for recipe in
        [plain, Recipe { ends: Ends::Dots, ..plain }, Recipe { photo: Some(Photo::default()), ..plain }]
    {
        let maze = recipe.build().unwrap();
        let path = folder.path().join("maze.png");
        maze.save(&path).unwrap();
        assert!(image::open(&path).unwrap().into_rgb8() == maze.image());

        let path = folder.path().join("maze.tif");
        maze.save(&path).unwrap();
        let mut decoder = tiff::decoder::Decoder::new(std::fs::File::open(path).unwrap()).unwrap();
        let tiff::decoder::DecodingResult::U8(bytes) = decoder.read_image().unwrap() else {
            panic!("not bytes")
        };
        assert!(bytes == maze.band(0..201));
    }
}

#[test]
fn impossible_recipes_are_refused() {
    let usual = Recipe::default();
    for recipe in [
        Recipe { size: Size::new(0, 0), ..usual },
        Recipe { size: Size::new(u32::MAX, 100), ..usual },
        Recipe { corridor: 0, ..usual },
        Recipe { wall: u32::MAX, ..usual },
        Recipe { margin: Some(u32::MAX), ..usual },
        Recipe { loops: f64::NAN, ..usual },
        Recipe { photo: Some(Photo { blur: 8, ..Photo::default() }), ..usual },
        Recipe { layout: Layout::Circular, ..Recipe::pixels(Size::new(99, 99), 1) },
        Recipe { layout: Layout::Circular, corridor: 200, ..usual },
    ] {
        assert!(recipe.build().is_err(), "{recipe:?}");
    }
}
