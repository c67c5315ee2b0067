//! Dense scans, which are read as they are decoded.

use mazeflood::{
    Settings,
    generate::{Ends, Photo},
};

use super::*;

fn dense(seed: u64, corridor: u32, wall: u32) -> Recipe {
    let (side, photo) = (110 * (corridor + wall), Photo { wobble: 0.3, shading: 0.3, ..Photo::scan() });
    Recipe {
        size: Size::new(side, side),
        corridor,
        wall,
        ends: Ends::Openings,
        photo: Some(photo),
        ..small(seed)
    }
}

fn dusty(maze: &Generated, speck: u32) -> RgbImage {
    let (mut picture, mut random) = (maze.image(), fastrand::Rng::with_seed(1));
    for _ in 0..300 {
        let [x, y] = [picture.width(), picture.height()].map(|side| random.u32(..side - speck));
        paint(&mut picture, [x, y, x + speck, y + speck], BLACK);
    }
    picture
}

#[test]
fn dust_neither_blocks_a_corridor_nor_moves_an_opening() {
    for (seed, (corridor, wall)) in (0..).zip([(5, 2), (9, 3), (16, 4), (24, 6)]) {
        let maze = dense(seed, corridor, wall).build().unwrap();
        let mut picture = dusty(&maze, corridor / 4);
        for _ in ["dark walls", "light walls"] {
            let solution = solve(&picture, &Options::default()).unwrap();
            assert!(is_right(&maze, &solution), "{corridor} and {wall}");
            imageops::invert(&mut picture);
        }
    }
}

#[test]
fn no_route_is_found_in_smaller_cells_than_a_route() {
    let [open, sealed] = [true, false].map(|solvable| {
        let maze = Recipe { solvable, ..dense(5, 12, 4) }.build().unwrap();
        solve(&maze.image(), &maze.options()).unwrap()
    });
    assert!(open.route().is_some() && sealed.route().is_none());
    assert!(sealed.maze().cell_size() < open.maze().cell_size());
}

#[test]
fn dots_mark_the_ends_on_both_backends_and_at_a_chosen_cell_size() {
    let maze = Recipe { ends: Ends::Dots, ..dense(6, 14, 4) }.build().unwrap();
    for cell_size in [None, Some(2)] {
        let options =
            Options { settings: Settings { cell_size, ..Settings::default() }, ..Options::default() };
        let [cpu, gpu] = [Backend::Cpu, Backend::Gpu]
            .map(|backend| Solver::new(backend).solve(DynamicImage::from(maze.image()), &options).unwrap());
        assert!(maze.accepts(&cpu.path()) && cpu.path() == gpu.path(), "{cell_size:?}");
    }
}

#[test]
fn a_threshold_or_a_neighbourhood_overrides_the_reading() {
    let maze = Recipe { photo: Some(Photo::scan()), ..small(8) }.build().unwrap();
    let with = |neighborhood, wall_threshold| {
        let settings = Settings { neighborhood, wall_threshold, ..Settings::default() };
        solve(&maze.image(), &Options { settings, ..maze.options() }).unwrap()
    };
    assert!(is_right(&maze, &with(Some(9), None)) && is_right(&maze, &with(None, Some(200))));
    assert!(!is_right(&maze, &with(None, Some(765))), "nothing is that dark");
}

#[test]
fn a_jpegs_seeping_colour_opens_no_wall_beside_a_dot() {
    let mut unsure = 0;
    for seed in 0..8 {
        let maze =
            Recipe { size: Size::new(1100, 1100), corridor: 4, wall: 2, ends: Ends::Openings, ..small(seed) };
        let maze = maze.build().unwrap();
        let (mut picture, mut file) = (maze.image(), Vec::new());
        let clean = picture.clone();
        for (x, y, pixel) in picture.enumerate_pixels_mut().filter(|(.., pixel)| pixel[0] > 128) {
            if x % 550 / 6 == 40 && y % 550 / 6 == 40 {
                *pixel = Rgb([255, 0, 0]);
            }
        }
        picture
            .write_with_encoder(image::codecs::jpeg::JpegEncoder::new_with_quality(&mut file, 50))
            .unwrap();
        let near_dot = (240..246).map(|at| [at, at]).find(|&[x, y]| clean[(x, y)][0] > 128).unwrap();
        let options = Options { finish: Some(near_dot.into()), ..maze.options() };
        let exact = solve(&clean, &options).unwrap().steps().unwrap();
        match Solver::default().solve(mazeflood::Input::from_bytes(file, 1).unwrap(), &options) {
            Ok(solution) => assert!(solution.steps().unwrap().abs_diff(exact) <= 2, "{seed}"),
            Err(_) => unsure += 1,
        }
    }
    assert!(unsure <= 3, "{unsure}");
}

#[test]
fn walls_that_fade_in_a_glare_are_not_walked_through() {
    for (seed, (lanes, glare)) in (0..).zip([(70, 0.7), (70, 0.8), (150, 0.8)]) {
        let maze = Recipe { size: Size::new(14 * lanes, 14 * lanes), ..dense(seed, 10, 4) }.build().unwrap();
        let (mut picture, middle) = (maze.image(), 7.0 * lanes as f32);
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let share =
                glare * (-((x as f32 - middle).hypot(y as f32 - middle) / middle).powi(2) * 2.0).exp();
            pixel.0 = pixel.0.map(|channel| (f32::from(channel) * (1.0 - share) + 255.0 * share) as u8);
        }
        match solve(&picture, &maze.options()) {
            Ok(solution) => assert!(is_right(&maze, &solution), "{seed}"),
            Err(error) => {
                assert!(lanes > 120 && matches!(error, mazeflood::Error::Unsure { .. }), "{seed}: {error}")
            }
        }
    }
}
