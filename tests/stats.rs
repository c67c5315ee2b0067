//! The statistics of generated mazes equal those of their plans, at any scale, drawn or photographed.

use mazeflood::{
    Direction, Point, Size, Stats,
    generate::{Ends, Photo, Recipe},
    output::{Export, Format, Style},
};

/// A square of the plan.
type Room = (i32, i32);

/// The plan of a rectangular maze, read from its true corridors.
struct Plan {
    recipe: Recipe,
    corridors: mazeflood::Grid,
    rooms: [i32; 2],
}

impl Plan {
    fn of(recipe: Recipe) -> Self {
        let count =
            |side: u32| (side - 2 * recipe.margin.unwrap() - recipe.wall) / (recipe.corridor + recipe.wall);
        let corridors = Recipe { photo: None, ..recipe }.build().unwrap().grid();
        Self {
            recipe,
            corridors,
            rooms: [recipe.size.width, recipe.size.height].map(|side| count(side) as i32),
        }
    }

    /// The rooms behind each door. An opening leads to one outside the plan.
    fn doors(&self, (x, y): Room) -> Vec<Room> {
        let [margin, wall, corridor] =
            [self.recipe.margin.unwrap(), self.recipe.wall, self.recipe.corridor].map(|n| n as i32);
        let along = |room: i32, step: i32| {
            let within = if step == 0 { wall + corridor / 2 } else { wall / 2 };
            (margin + (room + step.max(0)) * (corridor + wall) + within) as u32
        };
        let steps = Direction::ALL.map(Direction::offset).into_iter();
        let open = steps.filter(|&(dx, dy)| self.corridors.get(Point::new(along(x, dx), along(y, dy))));
        open.map(|(dx, dy)| (x + dx, y + dy)).collect()
    }

    fn ends(&self) -> [Room; 2] {
        [(0, 0), (self.rooms[0] - 1, self.rooms[1] - 1)]
    }

    /// A shortest way that keeps out of one door.
    fn way(&self, shut: [Room; 2]) -> Option<Vec<Room>> {
        let onward = |&room: &Room| {
            let inside = move |next: &Room| (0..self.rooms[1]).contains(&next.1) && [room, *next] != shut;
            self.doors(room).into_iter().filter(inside)
        };
        pathfinding::prelude::bfs(&self.ends()[0], onward, |&room| room == self.ends()[1])
    }

    /// Whether it is unique, the dead ends, the junctions, and the decisions if there is one way.
    fn counts(&self) -> (bool, usize, usize, Option<usize>) {
        let way = self.way([(0, 0); 2]).unwrap();
        let unique = way.array_windows().all(|&door| self.way(door).is_none());
        let rooms = || (0..self.rooms[0]).flat_map(|x| (0..self.rooms[1]).map(move |y| (x, y)));
        let dead_ends =
            rooms().filter(|room| self.doors(*room).len() == 1 && !self.ends().contains(room)).count();
        let is_junction = |room: &Room| self.doors(*room).len() > 2;
        let decisions = unique.then(|| way.into_iter().filter(is_junction).count());
        (unique, dead_ends, rooms().filter(is_junction).count(), decisions)
    }
}

fn counts(stats: &Stats) -> (bool, usize, usize, Option<usize>) {
    let decisions = stats.unique.then_some(stats.decisions as usize);
    (stats.unique, stats.dead_ends as usize, stats.junctions as usize, decisions)
}

fn recipe(seed: u64, rooms: [u32; 2], corridor: u32, wall: u32) -> Recipe {
    let margin = 2 * corridor + 2;
    let [width, height] = rooms.map(|count| count * (corridor + wall) + wall + 2 * margin);
    Recipe { size: Size::new(width, height), seed, corridor, wall, margin: Some(margin), ..Recipe::default() }
}

/// `MAZEFLOOD_CASES` asks for more than the usual few.
fn assert_99_percent(usual: u64, vary: impl Fn(&mut fastrand::Rng, [u32; 2]) -> Recipe) {
    let cases = std::env::var("MAZEFLOOD_CASES").map_or(usual, |cases| cases.parse().unwrap());
    let is_wrong = |&seed: &u64| {
        let mut random = fastrand::Rng::with_seed(seed);
        let rooms = [random.u32(5..16), random.u32(5..16)];
        let (loops, ends) =
            ([0.0, 0.0, 0.02, 0.1][random.usize(..4)], [Ends::Dots, Ends::Openings][random.usize(..2)]);
        let recipe = Recipe { loops, ends, ..vary(&mut random, rooms) };
        let maze = recipe.build().unwrap();
        let found =
            mazeflood::Solver::default().solve(maze.image(), &maze.options()).and_then(|found| found.stats());
        let (found, truth) = (found.map(|stats| counts(&stats)), Plan::of(recipe).counts());
        let is_wrong = found.as_ref().ok() != Some(&truth);
        if is_wrong {
            println!("case {seed}: {:?} is not {truth:?}", found.map_err(|error| error.to_string()));
        }
        is_wrong
    };
    let wrong = (0..cases).filter(is_wrong).count() as u64;
    println!("{wrong} of {cases} are wrong");
    assert!(100 * wrong <= cases);
}

#[test]
fn drawings_have_the_counts_of_their_plans() {
    assert_99_percent(200, |random, rooms| {
        let corridor = [random.u32(1..8), random.u32(8..60)][random.usize(..2)];
        recipe(random.u64(..), rooms, corridor, random.u32(1..=corridor))
    });
}

#[test]
fn photos_have_the_counts_of_their_plans() {
    assert_99_percent(30, |random, rooms| {
        let corridor = random.u32(18..60);
        let photo = Photo { perspective: random.f32() * 0.6, shadow: random.f32() * 0.3, ..Photo::default() };
        Recipe { photo: Some(photo), ..recipe(random.u64(..), rooms, corridor, corridor / random.u32(4..8)) }
    });
}

#[test]
fn the_length_and_the_directions_do_not_depend_on_the_scale_or_the_camera() {
    for seed in 0..4 {
        let described = |scale: u32, photo| {
            let maze = Recipe { photo, ..recipe(seed, [11, 9], 10 * scale, 2 * scale) }.build().unwrap();
            let solution = mazeflood::solve(maze.image()).unwrap();
            let (length, mut text) = (solution.stats().unwrap().length_in_corridors.unwrap(), Vec::new());
            Export::new(solution, Style::default()).write(Format::Txt, &mut text).unwrap();
            (length, String::from_utf8(text).unwrap().split("\n\n").nth(1).unwrap().replace('\n', " "))
        };
        let plan = Plan::of(recipe(seed, [11, 9], 10, 2));
        let (length, words) = described(4, None);
        assert_eq!(words, directions(&plan));
        for (scale, photo) in
            [(2, None), (15, None), (4, Some(Photo::default())), (9, Some(Photo::default()))]
        {
            let (other_length, other_words) = described(scale, photo);
            assert!(
                (other_length / length - 1.0).abs() < 0.1,
                "seed {seed}, ×{scale}: {other_length}, {length}"
            );
            assert_eq!(other_words, words, "seed {seed}, ×{scale}");
        }
    }
}

fn directions(plan: &Plan) -> String {
    let (mut words, mut passed) = (Vec::new(), [0, 0]);
    for &[before, room, after] in plan.way([(0, 0); 2]).unwrap().array_windows() {
        let hand =
            |to: Room| match (room.0 - before.0) * (to.1 - room.1) - (room.1 - before.1) * (to.0 - room.0) {
                0 => None,
                turn => Some(usize::from(turn > 0)),
            };
        match hand(after) {
            _ if plan.doors(room).len() < 3 => {}
            None => plan.doors(room).into_iter().filter_map(hand).for_each(|hand| passed[hand] += 1),
            Some(hand) => {
                words.push(
                    ["", "second ", "third ", "fourth "][passed[hand]].to_owned() + ["left", "right"][hand],
                );
                passed = [0, 0];
            }
        }
    }
    words.push("on to the finish".to_owned());
    words.join(", then ")
}
