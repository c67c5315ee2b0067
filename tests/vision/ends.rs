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
