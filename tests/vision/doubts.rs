//! Where the picture does not settle the answer.

use mazeflood::{
    Doubt, Error, Guess, Why,
    edits::{Brush, Edits},
    generate::{Ends, Photo},
};

use super::*;

fn unsure(outcome: mazeflood::Result<Solution>) -> (Guess, Vec<Doubt>) {
    match outcome {
        Err(Error::Unsure { guess, doubts }) => (*guess, doubts),
        other => panic!("{:?}", other.map(|solution| solution.steps())),
    }
}

#[test]
fn a_faint_line_across_the_only_way_is_a_doubt_that_one_stroke_settles() {
    let picture = lanes(|picture| paint(picture, [200, 134, 203, 170], Rgb([175; 3])));
    let ends = between([70, 70], [70, 270]);
    let (guess, doubts) = unsure(solve(&picture, &ends));
    assert!(guess.path.len() > 10 && guess.start == [70, 70].into());
    let [doubt] = &doubts[..] else { panic!("{doubts:?}") };
    assert!(
        doubt.why == Why::WallOrPassage && doubt.at.x.abs_diff(201) < 3 && (134..170).contains(&doubt.at.y)
    );

    let settled = |brush| {
        let mut edits = Edits::new(Size::new(400, 340));
        edits.settle(doubt, brush);
        let saved = Edits::from_json(edits.to_json().as_bytes()).unwrap();
        Solver::default().solve_edited(DynamicImage::from(picture.clone()), &saved, &ends).unwrap()
    };
    assert!(takes_every_lane(&settled(Brush::Erase)));
    assert!(settled(Brush::Wall).route().is_none());
}

#[test]
fn a_hand_over_the_maze_is_neither_floor_nor_a_barrier() {
    for (seed, skin) in (0..).zip([[225, 170, 135], [150, 100, 70], [240, 200, 175]]) {
        let maze =
            Recipe { ends: Ends::Openings, photo: Some(Photo::scan()), ..small(seed) }.build().unwrap();
        let mut picture = maze.image();
        paint(&mut picture, [0, 170, 520, 235], Rgb(skin));
        let (_, doubts) = unsure(solve(&picture, &maze.options()));
        assert!(doubts.iter().any(|doubt| (150..255).contains(&doubt.at.y)), "{seed}: {doubts:?}");
    }
}

#[test]
fn an_end_outside_a_closed_maze_does_not_jump_the_wall() {
    for picture in [lanes(|_| {}), grainy(lanes(|_| {}))] {
        let (_, doubts) = unsure(solve(&picture, &between([70, 40], [70, 270])));
        assert_eq!((doubts[0].why, doubts[0].at), (Why::EndCutOff, [70, 40].into()));
    }
}

#[test]
fn no_route_points_at_the_palest_stretch_of_the_barrier() {
    let picture = lanes(|picture| {
        paint(picture, [314, 170, 350, 174], BLACK);
        paint(picture, [90, 170, 130, 174], Rgb([110; 3]));
    });
    let [near, far] = solve(&grainy(picture), &between([70, 70], [70, 270])).unwrap().closest().unwrap();
    assert!((90..130).contains(&near.x) && near.y < 171 && far.y > 172, "{near} {far}");
}

#[test]
fn no_route_is_unsure_where_either_tone_could_be_the_floor() {
    let mut stripes = RgbImage::from_fn(240, 240, |x, y| if (x + y) / 12 % 2 == 0 { WHITE } else { BLACK });
    let ends = [[60, 72], [180, 72]];
    ends.into_iter().for_each(|end| disc(&mut stripes, end, 5, RED));
    let (_, doubts) = unsure(solve(&stripes, &between(ends[0], ends[1])));
    assert_eq!(doubts[0].why, Why::Tone);
    let settings = mazeflood::Settings { no_invert: true, ..Default::default() };
    assert!(solve(&stripes, &Options { settings, ..between(ends[0], ends[1]) }).unwrap().route().is_none());
}

#[test]
fn a_photo_of_nothing_has_no_maze() {
    let outcome = solve(&grainy(RgbImage::from_pixel(400, 300, WHITE)), &between([9, 9], [300, 200]));
    assert!(matches!(outcome, Err(Error::NoMaze)));
}

/// `MAZEFLOOD_CASES` asks for more than the usual few.
#[test]
fn the_paper_between_a_maze_and_the_table_is_no_way_round() {
    use mazeflood::generate::{Ends, Photo, Recipe};
    let (cases, mut sure) = (std::env::var("MAZEFLOOD_CASES").map_or(24, |cases| cases.parse().unwrap()), 0);
    for seed in 0..cases {
        let mut random = fastrand::Rng::with_seed(seed);
        let (corridor, solvable) = (random.u32(18..40), seed % 2 == 0);
        let margin = random.u32(corridor..3 * corridor);
        let [width, height] = [0; 2].map(|_| random.u32(6..12) * corridor + 2 * margin);
        let photo = Some(Photo {
            perspective: 0.05 + random.f32() * 0.5,
            shadow: random.f32() * 0.3,
            ..Photo::default()
        });
        let (size, margin, ends) = (mazeflood::Size::new(width, height), Some(margin), Ends::Openings);
        let maze =
            Recipe { size, corridor, margin, ends, solvable, photo, ..crate::small(seed) }.build().unwrap();
        if let Ok(solution) = solve(&maze.image(), &maze.options()) {
            assert!(
                if solvable { crate::is_right(&maze, &solution) } else { solution.route().is_none() },
                "{seed}"
            );
            sure += 1;
        }
    }
    println!("{sure} of {cases} are sure");
    assert!(10 * sure >= 9 * cases);
}

#[test]
fn a_shadows_edge_and_faint_noise_are_no_barriers() {
    let even_light = Photo { shading: 0.0, noise: 2, blur: 0, perspective: 0.1, ..Photo::default() };
    let hard_shadow = Photo { shadow: 0.5, blur: 0, shading: 0.1, ..Photo::default() };
    let on_pencil = Photo { shadow: 0.45, pencil: true, ..Photo::default() };
    let deep_shadow = Photo { shadow: 0.7, ..Photo::default() };
    for (seed, photo) in (0..16).zip([even_light, hard_shadow, on_pencil, deep_shadow].into_iter().cycle()) {
        let maze = Recipe { photo: Some(photo), ..small(seed) }.build().unwrap();
        let solution =
            solve(&maze.image(), &maze.options()).unwrap_or_else(|error| panic!("{seed}: {error}"));
        assert!(is_right(&maze, &solution), "{seed}");
    }
}

#[test]
fn a_deep_shadow_is_no_barrier() {
    for seed in 0..6 {
        let photo = mazeflood::generate::Photo { shadow: 0.6 + 0.04 * seed as f32, ..Default::default() };
        let maze = Recipe { photo: Some(photo), ..crate::small(seed) }.build().unwrap();
        match solve(&maze.image(), &maze.options()) {
            Ok(solution) => assert!(crate::is_right(&maze, &solution), "{seed}"),
            Err(error) => assert!(matches!(error, Error::Unsure { .. }), "{seed}: {error}"),
        }
    }
}

#[test]
fn the_outermost_turn_of_a_spiral_is_no_frame() {
    use mazeflood::generate::{Layout, Photo, Recipe};
    for seed in 0..3 {
        let maze = Recipe { layout: Layout::Spiral, photo: Some(Photo::default()), ..crate::small(seed) }
            .build()
            .unwrap();
        let start = solve(&maze.image(), &Default::default()).unwrap().start();
        assert!(start.x.abs_diff(maze.start().x) + start.y.abs_diff(maze.start().y) < 10, "{seed}: {start}");
    }
}

#[test]
fn a_neck_of_bare_paper_is_no_barrier() {
    for gap in [8, 10, 12] {
        let mut picture = RgbImage::from_pixel(900, 700, WHITE);
        paint(&mut picture, [30, 30, 870, 670], BLACK);
        for lane in 0..4 {
            paint(&mut picture, [34, 34 + 159 * lane, 866, 189 + 159 * lane], WHITE);
        }
        for (wall, [left, right]) in (0..).zip([[740, 866], [200, 200 + gap], [740, 866]]) {
            paint(&mut picture, [left, 189 + 159 * wall, right, 193 + 159 * wall], WHITE);
        }
        match solve(&grainy(imageops::blur(&picture, 0.8)), &between([100, 100], [100, 600])) {
            Ok(solution) => assert!(solution.is_solved(), "{gap}"),
            Err(error) => assert!(matches!(error, Error::Unsure { .. }), "{gap}: {error}"),
        }
    }
}

#[test]
fn corridors_that_bridges_cut_into_many_pieces_give_no_sure_lack_of_a_route() {
    let picture = lanes(|picture| {
        for x in [120, 200, 280] {
            paint(picture, [x - 20, 50, x + 20, 294], BLACK);
            paint(picture, [x - 16, 54, x + 16, 290], WHITE);
        }
    });
    for picture in [picture.clone(), grainy(picture)] {
        let (guess, doubts) = unsure(solve(&picture, &between([70, 70], [70, 270])));
        assert!(guess.path.is_empty() && doubts[0].why == Why::Scattered, "{doubts:?}");
        let mut edits = Edits::new(Size::new(400, 340));
        edits.strokes.push(mazeflood::edits::Stroke::new(Brush::Wall, 3, [[90, 50].into(), [90, 94].into()]));
        let walled = Solver::default().solve_edited(picture, &edits, &between([70, 70], [70, 270]));
        assert!(walled.unwrap().route().is_none());
    }
}

#[test]
fn a_long_narrow_corridor_is_no_glare_on_a_wall() {
    for narrow in [14, 15, 16] {
        let mut picture = RgbImage::from_pixel(620, 620, WHITE);
        paint(&mut picture, [50, 50, 570, 506 + narrow], BLACK);
        let mut top = 74;
        for lane in 0..7 {
            let (height, door) = (if lane == 3 { narrow } else { 44 }, [502, 74][lane % 2]);
            paint(&mut picture, [74, top, 546, top + height], WHITE);
            top += height + 24;
            if lane < 6 {
                paint(&mut picture, [door, top - 24, door + 44, top], WHITE);
            }
        }
        let solution = solve(&grainy(imageops::blur(&picture, 0.8)), &between([100, 96], [100, 476]));
        assert!(solution.unwrap().is_solved(), "{narrow}");
    }
}
