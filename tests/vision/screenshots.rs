//! What programs draw, as it is captured: in a window, in tiles, in type or between a plot's axes.

use mazeflood::{Error, generate::Ends};

use super::*;

const GREEN: Rgb<u8> = Rgb([0, 200, 0]);

/// Walls as thick as the corridors, on a lattice of 20 pixels, and no margin.
fn tiles(seed: u64) -> Generated {
    let (size, margin) = (Size::new(500, 380), Some(0));
    Recipe { size, corridor: 20, wall: 20, margin, ends: Ends::Openings, ..small(seed) }.build().unwrap()
}

#[test]
fn the_desktop_round_a_window_is_not_the_ink() {
    for seed in 0..3 {
        let maze = Recipe { wall: 2, margin: Some(70), ends: Ends::Openings, ..small(seed) }.build().unwrap();
        let mut picture = recoloured(maze.image(), WHITE, Rgb([136; 3]));
        let (width, height) = picture.dimensions();
        for side in [
            [0, 0, width, 50],
            [0, height - 50, width, height],
            [0, 0, 50, height],
            [width - 50, 0, width, height],
        ] {
            paint(&mut picture, side, Rgb([10, 94, 168]));
        }
        assert!(is_right(&maze, &solve(&picture, &maze.options()).unwrap()), "{seed}");
    }
}

#[test]
fn lines_between_blocks_are_no_corridors() {
    let (maze, black) = (tiles(2), Rgb([0; 3]));
    let mut picture = recoloured(maze.image(), black, Rgb([30, 144, 255]));
    let lines = picture.enumerate_pixels_mut().filter(|(x, y, _)| x % 20 == 0 || y % 20 == 0);
    lines.for_each(|(.., pixel)| *pixel = black);
    assert!(is_right(&maze, &solve(&picture, &maze.options()).unwrap()));
}

#[test]
fn no_route_slips_between_the_dashes_of_a_wall() {
    for seed in 0..4 {
        let maze = Recipe { corridor: 30, wall: 2, ends: Ends::Openings, ..small(seed) }.build().unwrap();
        let mut picture = maze.image();
        let gaps = picture.enumerate_pixels_mut().filter(|(x, y, _)| (x + y) % 16 < 7);
        gaps.for_each(|(.., pixel)| *pixel = WHITE);
        match solve(&imageops::blur(&picture, 0.6), &maze.options()) {
            Ok(solution) => assert!(is_right(&maze, &solution), "{seed}"),
            Err(error) => assert!(matches!(error, Error::Unsure { .. }), "{seed}: {error}"),
        }
    }
}

#[test]
fn a_seam_through_soft_walls_is_no_corridor() {
    let maze = tiles(1);
    let mut picture = imageops::blur(&recoloured(maze.image(), WHITE, BLACK), 0.6);
    let (width, height) = picture.dimensions();
    paint(&mut picture, [width / 2 / 40 * 40 + 30, 10, width / 2 / 40 * 40 + 31, height - 10], WHITE);
    paint(&mut picture, [10, height / 2 / 40 * 40 + 30, width - 10, height / 2 / 40 * 40 + 31], WHITE);
    assert!(is_right(&maze, &solve(&picture, &maze.options()).unwrap()));
}

#[test]
fn a_plots_axes_do_not_hide_the_openings() {
    let maze = Recipe { corridor: 16, wall: 16, margin: Some(48), ends: Ends::Openings, ..small(4) };
    let maze = maze.build().unwrap();
    let mut picture = maze.image();
    let ink = || picture.enumerate_pixels().filter(|(.., pixel)| is_dark(pixel)).map(|(x, y, _)| [x, y]);
    let ([left, top], [right, bottom]) = (ink().min().unwrap(), ink().max().unwrap());
    for axis in [
        [left, top, right, top + 1],
        [left, bottom, right, bottom + 1],
        [left, top, left + 1, bottom],
        [right, top, right + 1, bottom],
    ] {
        paint(&mut picture, axis, Rgb([0; 3]));
    }
    let solution = solve(&picture, &Options::default()).unwrap();
    let inside =
        |end: &mazeflood::Point| [end.x.clamp(left + 2, right - 2), end.y.clamp(top + 2, bottom - 2)];
    let expected = solve(&picture, &between(inside(&maze.start()), inside(&maze.finish()))).unwrap();
    assert!(solution.steps().unwrap().abs_diff(expected.steps().unwrap()) < 40);
}

#[test]
fn a_windows_button_is_no_end() {
    let mut picture = lanes(|_| ());
    picture = recoloured(imageops::crop_imm(&picture, 50, 20, 304, 274).to_image(), WHITE, BLACK);
    paint(&mut picture, [0, 0, 304, 30], BLACK);
    disc(&mut picture, [280, 14], 7, RED);
    disc(&mut picture, [24, 52], 7, BLUE);
    disc(&mut picture, [24, 252], 7, GREEN);
    assert!(takes_every_lane(&solve(&picture, &Options::default()).unwrap()));
}

/// `picture` in the middle of a larger one of `colour`.
fn framed(picture: &RgbImage, width: u32, colour: Rgb<u8>) -> RgbImage {
    let mut whole = RgbImage::from_pixel(picture.width() + 2 * width, picture.height() + 2 * width, colour);
    imageops::replace(&mut whole, picture, width.into(), width.into());
    whole
}

#[test]
fn thick_walls_may_be_the_lighter_tone_of_a_plot() {
    for seed in 0..6 {
        let maze = tiles(seed);
        let picture = framed(&recoloured(maze.image(), Rgb([68, 1, 84]), Rgb([253, 231, 37])), 60, WHITE);
        let path = solve(&picture, &Options::default()).unwrap().path();
        let on_plot = |at: &mazeflood::Point| [(at.x - 60).min(499), (at.y - 60).min(379)].into();
        assert!(maze.accepts(&Vec::from_iter(path.iter().map(on_plot))), "{seed}");
    }
}

#[test]
fn the_space_between_a_maze_and_the_desktop_is_no_corridor() {
    for seed in 0..4 {
        let maze = Recipe { corridor: 20, wall: 20, margin: Some(70), ends: Ends::Openings, ..small(seed) };
        let maze = maze.build().unwrap();
        let (width, height) = maze.image().dimensions();
        let window = imageops::crop_imm(&maze.image(), 45, 45, width - 90, height - 90).to_image();
        let picture = recoloured(framed(&window, 45, BLACK), WHITE, BLACK);
        assert!(is_right(&maze, &solve(&picture, &maze.options()).unwrap()), "{seed}");
    }
}

#[test]
fn coloured_walls_under_a_title_bar_are_no_marks() {
    for seed in 0..6 {
        let maze = Recipe { corridor: 40, wall: 2, margin: Some(36), ends: Ends::Openings, ..small(seed) };
        let maze = maze.build().unwrap();
        let mut picture = recoloured(maze.image(), Rgb([0; 3]), Rgb([33, 33, 255]));
        let (width, height) = picture.dimensions();
        for side in [
            [0, 0, width, 33],
            [0, 0, 2, height],
            [width - 2, 0, width, height],
            [0, height - 2, width, height],
        ] {
            paint(&mut picture, side, Rgb([222; 3]));
        }
        disc(&mut picture, [width - 20, 10], 6, RED);
        match solve(&picture, &Options::default()) {
            Ok(solution) => assert!(is_right(&maze, &solution), "{seed}"),
            Err(error) => assert!(matches!(error, Error::Endpoints { .. }), "{seed}: {error}"),
        }
    }
}
