//! Mazes that were built, whose walls show by their hue or by their shade.

use mazeflood::{Error, generate::Ends};

use super::*;

/// Seen from the lower right, so that each wall shows a `side` there.
fn built(seed: u64, [floor, top, side]: [[u8; 3]; 3]) -> (Generated, RgbImage) {
    let maze = Recipe { corridor: 26, wall: 9, margin: Some(40), ends: Ends::Openings, ..small(seed) };
    let maze = maze.build().unwrap();
    let plan = maze.image();
    let is_wall = |x: u32, y: u32, by| is_dark(&plan[(x.saturating_sub(by), y.saturating_sub(by))]);
    let picture = RgbImage::from_fn(plan.width(), plan.height(), |x, y| {
        Rgb(match (0..4).position(|by| is_wall(x, y, by)) {
            Some(0) => top,
            Some(_) => side,
            None => floor,
        })
    });
    (maze, grainy(imageops::blur(&picture, 0.7)))
}

#[test]
fn walls_as_bright_as_the_floor_are_read_by_their_hue() {
    let palettes = [
        [[150, 150, 150], [240, 140, 60], [170, 100, 40]],
        [[60, 150, 90], [100, 100, 100], [70, 70, 70]],
        [[190, 60, 60], [60, 90, 170], [40, 60, 120]],
    ];
    for (seed, colours) in (0..6).zip(palettes.into_iter().cycle()) {
        let (maze, picture) = built(seed, colours);
        assert!(solve(&picture, &maze.options()).is_ok_and(|solution| is_right(&maze, &solution)), "{seed}");
    }
}

#[test]
fn no_route_runs_over_tops_of_the_floors_own_wood() {
    for seed in 0..6 {
        let (maze, picture) = built(seed, [[205, 170, 120], [215, 180, 128], [110, 80, 50]]);
        match solve(&picture, &maze.options()) {
            Ok(solution) => assert!(is_right(&maze, &solution), "{seed}"),
            Err(error) => assert!(matches!(error, Error::Unsure { .. }), "{seed}: {error}"),
        }
    }
}
