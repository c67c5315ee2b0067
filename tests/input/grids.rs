//! Plain grids and micromouse mazes.

use mazeflood::Point;

use super::*;

const MOUSE: &str = "\
o---o---o---o
| G   G |   |
o   o   o   o
|   |       |
o---o---o   o
| S         |
o---o---o---o
";

#[test]
fn a_plain_grid_however_it_is_saved() {
    for file in as_saved("#####\nS.# F\n#   #\n#####\n") {
        let input = open(&file).unwrap();
        assert_eq!(drawn(&input), "#####/..#../#...#/#####", "{}", file.escape_ascii());
        let solution = solve(input);
        assert_eq!((solution.start(), solution.finish()), (Point::new(0, 1), Point::new(4, 1)));
        assert_eq!(solution.steps(), Some(6));
    }
}

#[test]
fn other_ways_to_type_a_grid() {
    for text in [
        "+-+\nS F\n+-+",
        "███\ns·e\n███",
        "# # #\nS . G\n# # #",
        "#\t#\t#\nS\t.\tF\n#\t#\t#",
        "┌─┐\nS F\n└─┘",
    ] {
        assert_eq!(drawn(open(text).unwrap()), "###/.../###", "{text}");
        assert_eq!(solve(open(text).unwrap()).steps(), Some(2));
    }
    assert_eq!(solve(open("S F").unwrap()).steps(), Some(2));
    assert_eq!(solve(open("#B#").unwrap()).steps(), Some(0));
}

#[test]
fn blanks_after_every_row_open_no_way_round() {
    assert_eq!(solve(open("#S \n## \n#F \n").unwrap()).steps(), None);
}

#[test]
fn a_faulty_grid_names_its_line() {
    assert_fails(open("####\nS..F\n###\n####\n"), "line 3: the row has 3 characters where 4 are expected");
    assert_fails(open("\n#####\nS..F\n####\n"), "line 2: the row has 5 characters where 4 are expected");
    assert_fails(open("####\nS..F\n\n####\n"), "line 3: the row has 0 characters");
    assert_fails(open("####\nS.?F\n####\n"), "line 2: '?' in column 3 is not a cell");
    assert_fails(open(b"####\nS.\xb7F\n####\n"), "line 2: column 3 is not UTF-8");
    assert_fails(open("####\nS..F\n#S##\n"), "line 3: a second start is marked, after the one on line 2");
    assert_fails(open("#\n".repeat(1_000_001)), "past the limit");
}

#[test]
fn a_micromouse_maze_however_it_is_saved() {
    for file in as_saved(MOUSE) {
        assert_eq!(drawn(open(file).unwrap()), "#######/#...#.#/#.#.#.#/#.#...#/#####.#/#.....#/#######");
    }
}

#[test]
fn a_mouse_stops_at_the_first_goal_it_reaches() {
    let solution = solve(open(MOUSE).unwrap());
    assert_eq!(
        (solution.start(), solution.finish(), solution.steps()),
        (Point::new(1, 5), Point::new(3, 1), Some(10))
    );
}

#[test]
fn an_unmarked_micromouse_maze_runs_from_the_bottom_left_to_the_middle() {
    let solution = solve(open(MOUSE.replace(['S', 'G'], " ")).unwrap());
    assert_eq!((solution.start(), solution.finish()), (Point::new(1, 5), Point::new(3, 3)));
}

#[test]
fn a_faulty_micromouse_maze_names_its_line() {
    assert_fails(open(MOUSE.replace("o---o---o   o", "o---o-- o   o")), "line 5: column 7 has \"-- \"");
    assert_fails(open(MOUSE.replace("|   |       |", "|   |      |")), "line 4: the row has 12 characters");
    assert_fails(open(&MOUSE[..14 * 4]), "line 4: the maze must end with a row of posts");
    let top_only = open(&MOUSE[..14 * 5]).unwrap();
    assert_fails(Solver::default().solve(top_only, &Options::default()), "--start");
}

#[test]
#[ignore = "needs ../shared"]
fn shared_contest_mazes_are_solved_square_by_square() {
    for (name, side) in [("apec2018", 33), ("apec2019", 33), ("japan2018hef", 65)] {
        let solution = solve(format!("../shared/maps/micromouse/{name}.txt"));
        assert_eq!((solution.maze().size().width, solution.start()), (side, Point::new(1, side - 2)));
        assert_eq!(solution.steps().map(|steps| steps % 2), Some(0));
    }
}
