//! No end is invented, and the ends that are there tell the floor's tone.

use mazeflood::{Error, generate::Ends};

use super::*;

fn finds_no_ends(picture: &RgbImage) -> bool {
    matches!(solve(picture, &Options::default()), Err(Error::Endpoints { .. } | Error::NoMaze))
}

#[test]
fn a_door_between_two_closed_rooms_is_no_end() {
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let [width, height] = [random.u32(300..700), random.u32(200..400)];
        let (margin, wall) = ([0, 10, 40][seed as usize % 3], random.u32(2..9));
        let (x, y) = (random.u32(width / 3..2 * width / 3), random.u32(60..height - 100));
        let mut picture = RgbImage::from_pixel(width, height, WHITE);
        for (inset, colour) in [(margin, BLACK), (margin + wall, WHITE)] {
            paint(&mut picture, [inset, inset, width - inset, height - inset], colour);
        }
        paint(&mut picture, [x, margin, x + wall, height - margin], BLACK);
        paint(&mut picture, [x, y, x + wall, y + random.u32(14..40)], WHITE);
        assert!(finds_no_ends(&picture), "{seed}");
    }
}

#[test]
fn no_two_of_a_crowd_of_blots_are_the_ends() {
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let picture = lanes(|picture| {
            for n in 0..12 {
                let at = [90 + 130 * (n % 2) + random.u32(..60), 72 + 40 * (n / 2)];
                disc(picture, at, random.u32(4..11), Rgb([random.u8(20..90); 3]));
            }
        });
        assert!(finds_no_ends(&grainy(picture)), "{seed}");
    }
}

#[test]
fn a_coloured_label_at_the_pictures_edge_does_not_make_hairlines_the_floor() {
    let maze = Recipe { corridor: 13, wall: 1, margin: Some(30), ends: Ends::Openings, ..small(2) };
    let maze = maze.build().unwrap();
    let mut picture = maze.image();
    paint(&mut picture, [0, 200, 12, 206], RED);
    assert!(is_right(&maze, &solve(&picture, &Options::default()).unwrap()));
}

#[test]
fn the_openings_tell_light_walls_from_a_floor_as_wide() {
    for seed in 0..6 {
        let maze = Recipe { corridor: 20, wall: 20, margin: Some(50), ends: Ends::Openings, ..small(seed) };
        let maze = maze.build().unwrap();
        let mut picture = maze.image();
        imageops::invert(&mut picture);
        let solution = solve(&grainy(imageops::blur(&picture, 1.5)), &Options::default());
        assert!(is_right(&maze, &solution.unwrap()), "{seed}");
    }
}

/// A line-follower's track from the top left to a block.
fn track(tape: u32, colour: Rgb<u8>) -> RgbImage {
    let mut picture = RgbImage::from_pixel(900, 640, Rgb([235, 228, 210]));
    for y in [100, 250, 400, 550] {
        paint(&mut picture, [80, y, 820, y + tape], colour);
    }
    for (x, top) in [(820 - tape, 100), (80, 250), (820 - tape, 400), (500, 100), (300, 400)] {
        paint(&mut picture, [x, top, x + tape, top + 150], colour);
    }
    paint(&mut picture, [60, 510, 160, 600], colour);
    picture
}

#[test]
fn dots_on_a_line_of_tape_make_it_the_floor() {
    let mut picture = track(16, Rgb([60; 3]));
    disc(&mut picture, [100, 108], 11, Rgb([70, 10, 12]));
    disc(&mut picture, [110, 555], 11, Rgb([10, 18, 70]));
    let picture = grainy(imageops::blur(&picture, 1.0));
    let path = solve(&picture, &Options::default()).unwrap().path();
    assert!(
        path[0].y < 130 && path.len() >= 8 && path.iter().all(|at| picture[(at.x, at.y)][0] < 150),
        "{path:?}"
    );
}

#[test]
fn a_cut_track_has_no_route_unless_an_end_is_left_on_a_scrap() {
    let cut = |gap| {
        let mut picture = track(12, BLACK);
        paint(&mut picture, gap, Rgb([235, 228, 210]));
        solve(&grainy(imageops::blur(&picture, 1.0)), &between([100, 106], [110, 555]))
    };
    assert_eq!(cut([70, 310, 100, 340]).unwrap().steps(), None);
    assert!(matches!(cut([440, 90, 470, 120]), Err(mazeflood::Error::Unsure { .. })));
}

#[test]
fn a_filled_cell_is_left_by_its_door() {
    for (floor, wall) in [(WHITE, BLACK), (Rgb([0; 3]), Rgb([255, 140, 0]))] {
        let mut picture = recoloured(lanes(|_| ()), floor, wall);
        paint(&mut picture, [54, 54, 90, 90], Rgb([0, 200, 0]));
        paint(&mut picture, [54, 254, 90, 290], Rgb([30, 90, 255]));
        let solution = solve(&grainy(imageops::blur(&picture, 0.7)), &Options::default()).unwrap();
        assert!(takes_every_lane(&solution) && solution.path()[0].y < 90, "{floor:?}");
    }
}

#[test]
fn ends_on_a_line_of_tape_make_it_the_floor() {
    for tape in [8, 12, 16] {
        let picture = grainy(imageops::blur(&track(tape, BLACK), 1.0));
        let settings = mazeflood::Settings { invert: tape == 12, ..Default::default() };
        let options = Options { settings, ..between([100, 100 + tape / 2], [110, 555]) };
        let path = solve(&picture, &options).unwrap().path();
        let is_on_tape = |at: &mazeflood::Point| picture[(at.x, at.y)][0] < 150;
        assert!(path.len() >= 8 && path.iter().all(is_on_tape), "{tape}: {path:?}");
    }
}

#[test]
fn ends_on_two_blots_do_not_make_the_walls_a_track() {
    let ends = [[70, 66], [70, 278]];
    let picture = lanes(|picture| ends.into_iter().for_each(|end| disc(picture, end, 14, BLACK)));
    assert!(takes_every_lane(&solve(&grainy(picture), &between(ends[0], ends[1])).unwrap()));
}

#[test]
fn an_end_may_lie_on_a_picture_in_a_room_but_not_on_a_thing_over_the_walls() {
    let maze = Recipe { size: Size::new(600, 600), corridor: 14, wall: 2, ends: Ends::Openings, ..small(3) };
    let maze = maze.build().unwrap();
    let options = Options { finish: Some([300, 300].into()), ..maze.options() };
    for has_room in [true, false] {
        let mut picture = maze.image();
        if has_room {
            paint(&mut picture, [250, 250, 350, 350], WHITE);
        }
        paint(&mut picture, [262, 262, 338, 338], Rgb([30, 45, 110]));
        match solve(&grainy(imageops::blur(&picture, 0.6)), &options) {
            Ok(solution) => assert!(has_room && solution.is_solved()),
            Err(error) => assert!(!has_room && matches!(error, Error::Unsure { .. }), "{error}"),
        }
    }
}

#[test]
fn one_end_tells_the_tone_if_the_other_is_on_a_mark() {
    let maze = Recipe { corridor: 40, wall: 40, margin: Some(0), ends: Ends::Openings, ..small(1) };
    let maze = maze.build().unwrap();
    let (mut picture, start) = (maze.image(), maze.start());
    disc(&mut picture, [start.x, start.y], 30, Rgb([0, 255, 255]));
    let (width, height) = picture.dimensions();
    for edge in
        [[0, 0, width, 1], [0, 0, 1, height], [width - 1, 0, width, height], [0, height - 1, width, height]]
    {
        paint(&mut picture, edge, WHITE);
    }
    let path = solve(&picture, &maze.options()).unwrap().path();
    assert!(path.len() > 2 && path.iter().all(|at| picture[(at.x, at.y)][1] > 128), "{path:?}");
}

#[test]
fn dim_red_and_blue_in_the_gates_name_the_start() {
    let ends = [[52, 72], [52, 272]];
    for [red, blue] in [[0, 1], [1, 0]] {
        let mut picture = lanes(|picture| {
            ends.into_iter().for_each(|[x, y]| paint(picture, [x - 2, y - 18, x + 2, y + 18], WHITE))
        });
        imageops::invert(&mut picture);
        picture.iter_mut().for_each(|channel| *channel = (*channel).max(40));
        // A crumb, so that the picture is no clean print.
        paint(&mut picture, [200, 105, 208, 113], WHITE);
        disc(&mut picture, ends[red], 11, Rgb([45, 8, 9]));
        disc(&mut picture, ends[blue], 11, Rgb([6, 12, 40]));
        let start = solve(&grainy(picture), &Options::default()).unwrap().start();
        assert!(start.y.abs_diff(ends[red][1]) < 20, "{start}");
    }
}
