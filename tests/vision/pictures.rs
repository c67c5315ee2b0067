//! Photos, scans and pages.

use mazeflood::{
    Error, Point, Preset, Rect, Settings,
    generate::{Ends, Layout, Paper, Photo},
};

use super::*;

#[test]
fn photos_need_no_options_with_or_without_a_route() {
    let looks = [
        Photo::default(),
        Photo { pencil: true, ..Photo::default() },
        Photo { paper: Paper::Ruled, ..Photo::default() },
        Photo { paper: Paper::Squared, ..Photo::default() },
        Photo { perspective: 0.5, ..Photo::default() },
        Photo { shadow: 0.45, ..Photo::default() },
    ];
    for seed in 0..48 {
        let recipe = Recipe {
            photo: Some(looks[seed as usize % 6]),
            ends: [Ends::Dots, Ends::Openings][seed as usize / 6 % 2],
            solvable: seed / 12 % 2 == 0,
            layout: if seed >= 24 && seed / 6 % 2 == 0 { Layout::Circular } else { Layout::Rectangular },
            ..small(seed)
        };
        let maze = recipe.build().unwrap();
        let solution =
            solve(&maze.image(), &Options::default()).unwrap_or_else(|error| panic!("{seed}: {error}"));
        assert!(
            if recipe.solvable { is_right(&maze, &solution) } else { solution.route().is_none() },
            "seed {seed}"
        );
    }
}

#[test]
fn corridors_of_any_width_are_read() {
    for (corridor, wall) in [(1, 1), (2, 1), (3, 3), (5, 2), (9, 9), (12, 30), (60, 1), (200, 12), (800, 40)]
    {
        let side = (corridor + wall) * if corridor > 100 { 5 } else { 15 };
        let maze = Recipe { size: Size::new(side, side), corridor, wall, ends: Ends::Openings, ..small(3) };
        let maze = maze.build().unwrap();
        assert!(
            is_right(&maze, &solve(&maze.image(), &Options::default()).unwrap()),
            "{corridor} and {wall}"
        );
    }
}

#[test]
fn one_pixel_mazes_are_read_exactly() {
    let sizes = (3..30).map(|lanes| Size::new(2 * lanes + 1, 2 * lanes + 1)).chain([Size::new(1201, 901)]);
    let layouts = [Layout::Rectangular, Layout::Obstacles, Layout::Spiral];
    for (size, layout) in sizes.flat_map(|size| layouts.map(|layout| (size, layout))) {
        let maze = Recipe { layout, ..Recipe::pixels(size, size.area()) }.build().unwrap();
        let expected = Solver::default().solve(maze.grid(), &maze.options()).unwrap();
        assert!(
            solve(&maze.image(), &maze.options()).unwrap().path() == expected.path(),
            "{layout:?}, {size}"
        );
    }
}

#[test]
fn light_walls_and_coloured_walls_are_walls() {
    let maze = Recipe { ends: Ends::Openings, photo: Some(Photo::scan()), ..small(7) }.build().unwrap();
    let (mut negative, mut ballpoint) = (maze.image(), maze.image());
    imageops::invert(&mut negative);
    ballpoint.pixels_mut().for_each(|pixel| pixel[2] = pixel[2].max(190));
    for picture in [negative, ballpoint] {
        assert!(is_right(&maze, &solve(&picture, &Options::default()).unwrap()));
    }
}

#[test]
fn walls_as_wide_as_the_corridors_are_told_by_the_outer_wall() {
    let green = Rgb([70, 160, 70]);
    for (seed, (wall, floor)) in (0..).zip([(BLACK, WHITE), (WHITE, BLACK), (green, WHITE)]) {
        for (width, lanes, margin) in [(2, 15, 6), (6, 12, 0), (6, 12, 30), (32, 4, 60)] {
            let side = (2 * lanes + 1) * width + 2 * margin;
            let recipe = Recipe { size: Size::new(side, side), corridor: width, wall: width, ..small(seed) };
            let maze = Recipe { margin: Some(margin), ends: Ends::Openings, ..recipe }.build().unwrap();
            let mut picture = maze.image();
            picture.pixels_mut().for_each(|pixel| *pixel = if pixel[0] < 128 { wall } else { floor });
            for picture in [imageops::blur(&picture, 0.5), picture] {
                let solution = solve(&picture, &maze.options()).unwrap();
                assert!(is_right(&maze, &solution), "{wall:?}, {width} wide, margin {margin}");
            }
        }
    }
}

#[test]
fn a_break_in_a_scanned_stroke_is_no_door() {
    let ends = between([70, 70], [70, 270]);
    let sealed_but_for = |gap: u32| {
        let picture = lanes(|picture| {
            paint(picture, [314, 170, 350, 174], BLACK);
            paint(picture, [200, 170, 200 + gap, 174], WHITE);
        });
        solve(&grainy(picture), &ends)
    };
    assert!(sealed_but_for(0).unwrap().route().is_none());
    match sealed_but_for(3) {
        Ok(solution) => assert!(solution.route().is_none()),
        Err(Error::Unsure { doubts, .. }) => assert!(doubts[0].at.x.abs_diff(201) < 6, "{doubts:?}"),
        Err(error) => panic!("{error}"),
    }
    assert!(sealed_but_for(18).unwrap().route().is_some());
}

#[test]
fn a_dot_over_a_wall_does_not_open_it() {
    let picture = lanes(|picture| {
        disc(picture, [110, 79], 17, RED);
        disc(picture, [70, 272], 10, BLUE);
    });
    let solution = solve(&picture, &Options::default()).unwrap();
    assert!(solution.start().y < 90 && takes_every_lane(&solution));
}

#[test]
fn a_point_in_a_ring_or_on_a_wall_moves_to_its_corridor() {
    let picture = lanes(|picture| {
        disc(picture, [80, 72], 13, BLACK);
        disc(picture, [80, 72], 10, WHITE);
    });
    assert!(takes_every_lane(&solve(&picture, &between([80, 72], [70, 292])).unwrap()));
}

#[test]
fn the_route_stays_inside_whatever_is_drawn_around() {
    let picture = lanes(|picture| {
        paint(picture, [50, 54, 54, 90], WHITE);
        paint(picture, [50, 254, 54, 290], WHITE);
        for side in [[10, 10, 390, 13], [10, 327, 390, 330], [10, 10, 13, 330], [387, 10, 390, 330]] {
            paint(picture, side, BLACK);
        }
        paint(picture, [25, 68, 70, 76], BLACK);
    });
    for options in [
        Options::default(),
        between([30, 60], [30, 272]),
        Options { finish: None, ..between([52, 272], [0, 0]) },
    ] {
        assert!(takes_every_lane(&solve(&picture, &options).unwrap()), "{options:?}");
    }
}

#[test]
fn a_small_maze_in_a_wide_frame_is_not_walked_round() {
    for (seed, margin) in [(1, 20), (2, 60), (3, 250)] {
        let recipe = Recipe {
            size: Size::new(300 + 2 * margin, 260 + 2 * margin),
            margin: Some(margin + 20),
            ..small(seed)
        };
        let maze = Recipe { ends: Ends::Openings, ..recipe }.build().unwrap();
        let mut page = maze.image();
        let (right, bottom) = (page.width() - 4, page.height() - 4);
        for side in [
            [4, 4, right, 8],
            [4, bottom - 4, right, bottom],
            [4, 4, 8, bottom],
            [right - 4, 4, right, bottom],
        ] {
            paint(&mut page, side, BLACK);
        }
        for picture in [imageops::blur(&page, 0.7), page] {
            for options in [Options::default(), maze.options()] {
                assert!(is_right(&maze, &solve(&picture, &options).unwrap()), "margin {margin}");
            }
        }
    }
}

#[test]
fn a_tinted_floor_is_no_wall() {
    let maze = Recipe {
        size: Size::new(900, 900),
        corridor: 90,
        wall: 1,
        margin: Some(200),
        ends: Ends::Openings,
        ..small(4)
    };
    let maze = maze.build().unwrap();
    let mut picture = maze.image();
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        if pixel[0] > 128 && x.abs_diff(450).max(y.abs_diff(450)) < 230 {
            *pixel = Rgb([215, 240, 215]);
        }
    }
    assert!(is_right(&maze, &solve(&picture, &maze.options()).unwrap()));
}

#[test]
fn marks_are_found_in_every_corner_of_the_picture() {
    let marked = lanes(|picture| {
        paint(picture, [54, 54, 90, 90], RED);
        paint(picture, [54, 254, 90, 290], BLUE);
    });
    let mut picture = imageops::crop_imm(&marked, 53, 53, 298, 238).to_image();
    for turn in 0..4 {
        assert!(takes_every_lane(&solve(&picture, &Options::default()).unwrap()), "turn {turn}");
        picture = imageops::rotate90(&picture);
    }
}

#[test]
fn marks_side_by_side_are_one_end() {
    let picture = lanes(|picture| {
        paint(picture, [50, 54, 72, 90], Rgb([0, 255, 255]));
        paint(picture, [76, 54, 98, 90], Rgb([255, 160, 120]));
        paint(picture, [50, 254, 54, 290], WHITE);
    });
    assert!(takes_every_lane(&solve(&picture, &Options::default()).unwrap()));
}

#[test]
fn one_opening_leads_to_the_centre_and_three_are_refused() {
    let open_lanes = |count: u32| {
        lanes(|picture| {
            (0..count).for_each(|lane| paint(picture, [50, 54 + 80 * lane, 54, 90 + 80 * lane], WHITE))
        })
    };
    let finish = solve(&open_lanes(1), &Options::default()).unwrap().finish();
    assert!(finish.x.abs_diff(202) < 20 && finish.y.abs_diff(172) < 20, "{finish}");
    match solve(&open_lanes(3), &Options::default()) {
        Err(Error::Endpoints { candidates, .. }) => {
            let is_listed = |y| candidates.iter().any(|at| at.x < 70 && at.y.abs_diff(y) < 20);
            assert!([72, 152, 232].into_iter().all(is_listed), "{candidates:?}");
        }
        other => panic!("{:?}", other.map(|solution| solution.path())),
    }
}

#[test]
fn a_crop_picks_one_maze_of_two() {
    let maze = Recipe { photo: Some(Photo::scan()), ..small(1) }.build().unwrap();
    let mut page = RgbImage::new(1040, 400);
    imageops::replace(&mut page, &maze.image(), 0, 0);
    imageops::replace(
        &mut page,
        &Recipe { photo: Some(Photo::scan()), ..small(2) }.build().unwrap().image(),
        520,
        0,
    );
    let settings =
        Settings { crop: Some(Rect { x: 0, y: 0, width: 520, height: 400 }), ..Settings::default() };
    assert!(is_right(&maze, &solve(&page, &Options { settings, ..Options::default() }).unwrap()));
    assert!(is_right(&maze, &solve(&page, &maze.options()).unwrap()));
}

#[test]
fn both_backends_read_the_same_in_every_preset() {
    let maze = Recipe { photo: Some(Photo::scan()), ..small(9) }.build().unwrap();
    for (preset, cell_size) in [(Preset::Auto, 1), (Preset::Paper, 3), (Preset::Exact, 1)] {
        let options = Options { settings: Settings { preset, ..Settings::default() }, ..Options::default() };
        let [cpu, gpu] = [Backend::Cpu, Backend::Gpu]
            .map(|backend| Solver::new(backend).solve(DynamicImage::from(maze.image()), &options).unwrap());
        assert!(cpu.open_cells() == gpu.open_cells() && cpu.path() == gpu.path(), "{preset:?}");
        assert!(is_right(&maze, &cpu) && cpu.maze().cell_size() == cell_size, "{preset:?}");
    }
}

#[test]
fn a_blank_picture_is_refused_and_still_explained() {
    let blank = RgbImage::from_pixel(300, 200, WHITE);
    assert!(matches!(solve(&blank, &Options::default()), Err(mazeflood::Error::Endpoints { .. })));
    let maze = Solver::default().read(DynamicImage::from(blank), &Settings::default()).unwrap();
    assert!(maze.explain(&Options::default()).unwrap().width() > 900);
}

#[test]
fn scribbles_of_any_size_never_panic_or_cross_their_own_walls() {
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let most = [3, 12, 150][seed as usize % 3];
        let (width, height) = (random.u32(1..most), random.u32(1..most));
        let mut picture = RgbImage::from_pixel(width, height, [WHITE, BLACK][usize::from(seed % 5 == 0)]);
        for _ in 0..random.u32(0..40) {
            let (x, y) = (random.u32(..width), random.u32(..height));
            let [across, down] =
                [[most, 4], [4, most], [9, 9]][random.usize(..3)].map(|longest| random.u32(1..longest));
            let colour = [BLACK, BLACK, WHITE, RED, BLUE, Rgb([random.u8(..); 3])]
                [random.usize(..if seed % 2 == 0 { 3 } else { 6 })];
            paint(&mut picture, [x, y, (x + across).min(width), (y + down).min(height)], colour);
        }
        let mut point = || random.bool().then(|| Point::new(random.u32(..width), random.u32(..height)));
        let (start, finish, crop) = (point(), point(), point().filter(|_| seed % 4 == 0));
        let settings = Settings {
            preset: [Preset::Auto, Preset::Auto, Preset::Auto, Preset::Paper, Preset::Exact]
                [random.usize(..5)],
            cell_size: (seed % 7 == 0).then(|| random.u32(1..9)),
            invert: seed % 11 == 0,
            crop: crop.map(|Point { x, y }| Rect { x: x / 2, y: y / 2, width: x + 1, height: y + 1 }),
            ..Settings::default()
        };
        match solve(&picture, &Options { start, finish, settings, ..Options::default() }) {
            Ok(solution) => assert!(
                solution
                    .route()
                    .iter()
                    .flat_map(|route| route.cells())
                    .all(|cell| solution.open_cells().get(cell))
            ),
            Err(error) => {
                assert!(
                    matches!(
                        error,
                        Error::Endpoints { .. }
                            | Error::InvalidOption(_)
                            | Error::Unsure { .. }
                            | Error::NoMaze
                    ),
                    "{seed}: {error}"
                )
            }
        }
    }
}

#[test]
fn dark_lines_between_tiles_are_no_walls() {
    for (seed, solvable) in (0..6).zip([true, true, false].into_iter().cycle()) {
        let (size, margin, ends) = (Size::new(600, 456), Some(0), Ends::Openings);
        let maze = Recipe { size, corridor: 24, wall: 24, margin, ends, solvable, ..small(seed) };
        let maze = maze.build().unwrap();
        let mut picture = maze.image();
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let tile = if pixel[0] < 128 { Rgb([40, 110, 150]) } else { WHITE };
            *pixel = if (x + 1) % 24 < 3 || (y + 1) % 24 < 3 { BLACK } else { tile };
        }
        let solution = solve(&grainy(picture), &maze.options()).unwrap();
        assert!(if solvable { is_right(&maze, &solution) } else { !solution.is_solved() }, "{seed}");
    }
}
