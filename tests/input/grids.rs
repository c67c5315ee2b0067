//! Plain grids and micromouse mazes.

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
        "###\nA B\n###",
        "***\nS E\n***",
        "111\nS F\n111",
        "* * *\nS . F\n* * *",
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
fn a_is_the_start_and_b_the_finish() {
    let solution = solve(open("####\nB  A\n####").unwrap());
    assert_eq!((solution.start(), solution.finish()), (Point::new(3, 1), Point::new(0, 1)));
}

#[test]
fn rows_may_have_lost_their_last_blanks() {
    for file in as_saved("#####\n  # #\n#\n#####\n") {
        assert_eq!(drawn(open(&file).unwrap()), "#####/..#.#/#..../#####");
        assert_eq!(solve(open(file).unwrap()).steps(), Some(5));
    }
    assert_fails(open("#####\nS  F\n####\n"), "line 1: the row has 5 characters");
}

#[test]
fn stars_beside_other_walls_are_not_guessed_at() {
    assert_fails(open("####\nS**F\n####"), "line 2: '*' in column 2");
}

#[test]
fn underscores_of_any_width() {
    let drawings = [
        "  ____\n| |_  |\n|___  |\n",
        "   _ _\n| |_  |\n|_ _  |\n",
        ".  .__.__.\n|  |__.  |\n|__.__.  |\n",
        "     ________\n|   |___    |\n|_______    |\n",
        "      ____\n    | |_  |\n    |___  |\n",
    ];
    for file in drawings.into_iter().flat_map(as_saved) {
        assert_eq!(
            drawn(open(&file).unwrap()),
            "#.#####/#.#...#/#.###.#/#.....#/#####.#",
            "{}",
            file.escape_ascii()
        );
        assert_eq!(solve(open(file).unwrap()).steps(), Some(8));
    }
    assert_eq!(solve(open(" _____\n|S|_  |\n|____E|").unwrap()).steps(), Some(6));
    assert_fails(open(" _____\n| |?  |\n|_____|"), "line 2: '?' in column 4");
    assert_fails(open(" _____\n|  |  |\n|_|___|"), "line 2: the walls do not line up");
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
fn plus_posts_are_squares_in_a_contest_maze_only() {
    let plus = MOUSE.replace('o', "+");
    for file in as_saved(&plus) {
        assert_eq!(solve(open(file).unwrap()).steps(), Some(10));
    }
    assert_eq!(drawn(open("+---+\nS   F\n+---+").unwrap()), "#####/...../#####");
    assert_eq!(drawn(open("+---+\n|S F|\n+---+").unwrap()), "#####/#...#/#####");
}

/// The walls of each square of a serpentine, in the order of a `.maz` file.
fn serpentine(side: u8) -> Vec<u8> {
    let turns_at = |column: u8| if column.is_multiple_of(2) { side - 1 } else { 0 };
    let walls = |x: u8, y: u8| {
        let (east, west) = (x == side - 1 || y != turns_at(x), x == 0 || y != turns_at(x - 1));
        u8::from(y == side - 1) | u8::from(east) << 1 | u8::from(y == 0) << 2 | u8::from(west) << 3
    };
    (0..side).flat_map(|x| (0..side).map(move |y| walls(x, y))).collect()
}

fn listed(squares: &[u8], side: usize) -> String {
    let line = |(index, walls): (usize, &u8)| {
        let [north, east, south, west] = [0, 1, 2, 3].map(|bit| walls >> bit & 1);
        format!("{} {} {north} {east} {south} {west}\n", index / side, index % side)
    };
    squares.iter().enumerate().map(line).collect()
}

#[test]
fn maz_and_num_files_run_from_the_south_west_to_the_middle() {
    for side in [16, 32] {
        let squares = serpentine(side);
        let (flagged, text) =
            (squares.iter().map(|walls| walls | 0x10).collect(), listed(&squares, side.into()));
        let backwards = text.lines().rev().collect::<Vec<_>>().join("\n").into_bytes();
        // Whole columns, then down the first of the middle two.
        let (side, half) = (u32::from(side), u32::from(side) / 2);
        let moves = (half - 1) * side + half - 1;
        for file in as_saved(&text).into_iter().chain([squares, flagged, backwards]) {
            let solution = solve(open(file).unwrap());
            assert_eq!(
                (solution.start(), solution.steps()),
                (Point::new(1, 2 * side - 1), Some(2 * u64::from(moves)))
            );
        }
    }
}

#[test]
fn faulty_maz_and_num_files_name_the_cause() {
    let (mut squares, text) = (serpentine(16), listed(&serpentine(16), 16));
    assert_fails(open(&squares[..200]), "has 200 bytes");
    assert_fails(open(text.replacen("3 4 0 1 0 1\n", "", 1)), "255 of its 16×16 squares");
    assert_fails(open(format!("{text}0 0 0 1 1 1")), "square 0,0 is listed twice");
    assert_fails(open(format!("{text}4000000000 4000000000 0 1 1 1")), "lists 257 of");
    assert_fails(open(format!("{text}0 0 0 1")), "line 257");
    squares[17] |= 1;
    assert_fails(open(squares), "square 1,2");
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
    assert_fails(open(MOUSE.replace("|   |       |", "|   |      |")), "line 4: column 11");
    assert_fails(open(&MOUSE[..14 * 4]), "line 4: the maze must end with a row of posts");
    let top_only = open(&MOUSE[..14 * 5]).unwrap();
    assert_fails(Solver::default().solve(top_only, &Options::default()), "a start and a finish");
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
