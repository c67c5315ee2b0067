//! `mazeflood robots`, run as a user runs it.

pub mod common;

use common::Sandbox;
use serde_json::{Value, json};

/// A stops on the goal at once if B has slid up behind it.
const DRAWING: &str = "\
+---+---+---+---+
| A       *     |
+   +   +   +   +
|   | #       B |
+---+---+---+---+
";

const LIST: &str = "\
size 4x2
block 1,1
red 0,0  blue 3,1
goal 2,0 red
";

/// A whole board as it is typed at the table, with no goal yet.
const TABLE: &str = "\
NW 14,1 6,4 1,14 13,10
NE 5,6 10,6 3,9 9,12
SE 2,1 13,6 6,12 12,14
SW 1,3 11,2 3,7 11,10
E 4,0 9,0 5,15 10,15
S 0,4 0,12 15,3 15,10
red 11,2  blue 0,3  green 2,14  yellow 2,1  silver 13,13
";

fn board() -> Value {
    json!({"width": 4, "height": 2, "walls": [9, 5, 1, 3, 14, 15, 12, 6], "robots": [[0, 0], [3, 1]], "goal": [2, 0]})
}

fn moves_of(file: impl AsRef<[u8]>) -> Value {
    Sandbox::default().pipe("robots - --json", file.as_ref()).exits(0).json()["moves"].take()
}

/// Plays the moves on the JSON alone, sharing no code with the program. Returns where the robots end.
fn replay(board: &Value, moves: &Value) -> Value {
    let number = |value: &Value| value.as_i64().unwrap();
    let (width, height) = (number(&board["width"]), number(&board["height"]));
    let walls = |[x, y]: [i64; 2]| {
        let inside = (0..width).contains(&x) && (0..height).contains(&y);
        if inside { number(&board["walls"][(y * width + x) as usize]) } else { 15 }
    };
    let mut robots: Vec<[i64; 2]> = serde_json::from_value(board["robots"].clone()).unwrap();
    for step in moves.as_array().unwrap() {
        let (dx, dy, exit, entrance) = match step["direction"].as_str().unwrap() {
            "north" => (0, -1, 1, 4),
            "east" => (1, 0, 2, 8),
            "south" => (0, 1, 4, 1),
            "west" => (-1, 0, 8, 2),
            other => panic!("{other} is no direction"),
        };
        let robot = number(&step["robot"]) as usize;
        assert_eq!(json!(robots[robot]), step["from"]);
        loop {
            let next = [robots[robot][0] + dx, robots[robot][1] + dy];
            if walls(robots[robot]) & exit != 0 || walls(next) & entrance != 0 || robots.contains(&next) {
                break;
            }
            robots[robot] = next;
        }
        assert_eq!(json!(robots[robot]), step["to"]);
        assert_ne!(step["from"], step["to"]);
    }
    json!(robots)
}

#[test]
fn it_prints_the_moves_in_words() {
    let run = Sandbox::default().pipe("robots -", DRAWING.as_bytes()).exits(0);
    let expected = "Solved in 2 moves:\n  1. B (blue) slides north from 3,1 to 3,0\n  2. A (red) slides east from 0,0 to 2,0\n";
    assert_eq!(run.stdout, expected);
}

#[test]
fn a_board_reads_the_same_however_it_was_typed_or_saved() {
    let expected = moves_of(board().to_string());
    assert_eq!(replay(&board(), &expected)[0], board()["goal"]);
    let pretty = serde_json::to_string_pretty(&board()).unwrap();
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for text in [DRAWING, LIST, &pretty] {
        let windows = text.replace('\n', "\r\n");
        assert_eq!(moves_of(format!("\u{feff}{windows}\r\n\r\n")), expected);
        assert_eq!(moves_of(text.replace('\n', "\r")), expected);
        assert_eq!(moves_of(utf16(&windows)), expected);
        assert_eq!(moves_of(text.replace('\n', " \t\n").trim_end()), expected);
    }
    assert_eq!(moves_of(pretty.replace("4,", "4.0,")), expected);
    let indented: String = DRAWING.lines().map(|line| format!("\t{line}\n")).collect();
    let drawings = [
        &format!("Monday's puzzle\n\n{indented}\nA needs help."),
        &DRAWING.replace('A', "1").replace('B', "b").replace(' ', "\u{a0}"),
        "+-+-+-+-+\n A . * .\n\n . # . B\n+-+-+-+-+",
        "┌──┬──┬──┬──┐\n│A     *    │\n├  ┼──┼  ┼  ┤\n│  │##│   B │\n└──┴──┴──┴──┘",
        &LIST.to_uppercase().replace(',', ", "),
        "# Monday\nGoal: Red (2,0) # the moon\n\nBlue: (3, 1); Red = (0, 0)\nblock 1 1\nsize 4 × 2",
        "size 4,2 goal 2,0 red red 0,0 blue 3,1 north-east 1,1, WS 1,1,",
    ];
    for drawing in drawings {
        assert_eq!(moves_of(drawing), expected, "{drawing}");
    }
}

#[test]
fn a_wall_counts_if_either_cell_lists_it() {
    for walls in [[0, 2, 0], [0, 0, 8]] {
        let board =
            json!({"width": 3, "height": 1, "walls": walls, "robots": [[0, 0]], "goal": [1, 0], "by": "me"});
        assert_eq!(
            moves_of(board.to_string()),
            json!([{"robot": 0, "colour": "red", "direction": "east", "from": [0, 0], "to": [1, 0]}])
        );
    }
}

#[test]
fn faults_in_json_name_the_place() {
    let faults = [
        (
            "robots",
            json!([[0, 0], [3, 1], [3, 1]]),
            "robot B (blue) and robot C (green) are both on cell 3,1",
        ),
        ("robots", json!([[0, 0], [4, 1]]), "robot B (blue) at 4,1 is off the 4×2 board"),
        ("robots", json!([[0, -1]]), "robot A (red) at 0,-1 is off the 4×2 board"),
        ("robots", json!([[1, 1]]), "robot A (red) is on the blocked cell 1,1"),
        ("robots", json!([]), "0 robots; give one to five"),
        ("robots", json!([[0, 0], [1, 0], [2, 0], [3, 0], [3, 1], [2, 1]]), "6 robots; give one to five"),
        ("colours", json!(["red"]), "1 names for 2 robots"),
        ("colours", json!(["red", "pink"]), "\"pink\" is no robot's colour"),
        ("colours", json!(["red", "red"]), "robot A (red) is on both 0,0 and 3,1"),
        ("goal_robot", json!("green"), "the goal is for robot C (green), which is not on the board"),
        ("goal", json!([0, 2]), "the goal at 0,2 is off the 4×2 board"),
        ("goal", json!([1, 1]), "the goal is on the blocked cell 1,1"),
        ("goal", json!([1.5, 0]), "1.5 is not a whole number in range at line 1"),
        ("goal", json!("2,0"), "line 1 column"),
        (
            "walls",
            json!([0, 0, 0, 0, 0]),
            "5 numbers, but a 4×2 board needs 8, one a cell: it ends before cell 1,1",
        ),
        ("walls", json!(vec![0; 9]), "it goes on after the last cell, 3,1"),
        ("walls", json!([0, 0, 0, 0, 0, 0, 256, 0]), "cell 2,1 (index 6) must be from 0 to 15"),
        ("width", json!(17), "the board is 17×2; a side must have from 1 to 16 cells"),
        ("width", json!(0), "the board is 0×2"),
    ];
    for (field, value, words) in faults {
        let mut board = board();
        board[field] = value;
        let report =
            Sandbox::default().pipe("robots - --json", board.to_string().as_bytes()).fails_with(words).json();
        assert_eq!(report["status"], "error");
        assert!(report["error"].as_str().unwrap().contains(words));
    }
}

#[test]
fn faults_in_a_drawing_name_the_place() {
    let faults = [
        ("| A ", "| AB", "puts robot B (blue) on cell 3,1, but it is on 0,0 already"),
        ("*     |", "*   CD|", "robot C (green) and robot D (yellow) are both on cell 3,0"),
        ("# ", "#C", "robot C (green) is on the blocked cell 1,1"),
        ("*", " ", "no goal"),
        ("A", "C", "the goal is for robot A (red), which is not on the board"),
        (
            "B |\n+---+---+---+---+",
            "B |\n+---+---+---+---+\n* is for robot: bleu",
            "line 6: \"bleu\" is no robot's",
        ),
        ("  *", "*  ", "line 2, column 9: '*' is between two cells"),
        ("B", "?", "line 4, column 15: '?' means nothing"),
        ("|   |", "|  | ", "line 4, column 4: '|' is out of place"),
        ("B |", "B | C", "line 4, column 19: 'C' is outside the board"),
        ("B |\n+---+---+---+---+", "B |", "line 4: this row is outside the board"),
        ("+   +   +   +   +\n", "", "line 4: a row of cells belongs here"),
    ];
    for (right, wrong, words) in faults {
        Sandbox::default().pipe("robots -", DRAWING.replace(right, wrong).as_bytes()).fails_with(words);
    }
    Sandbox::default().pipe("robots -", b"\x89PNG\r\n").fails_with("this is no board");
    Sandbox::default().pipe("robots -", &vec![b' '; 2 << 20]).fails_with("at most 1 MiB");
    Sandbox::default().run("robots missing.json").fails_with("cannot read missing.json");
}

#[test]
fn faults_in_a_list_name_the_line() {
    let faults = [
        ("block 1,1", "blok 1,1", "line 2: \"blok\" means nothing"),
        ("block 1,1", "1,1 NW", "line 2: \"1\" comes before any word"),
        ("block 1,1", "NW", "line 2: \"nw\" needs its cells"),
        ("block 1,1", "NW 1,1 2", "line 2: \"nw\" lacks a number"),
        ("block 1,1", "NW 1.1", "line 2: \"1.1\" is no number"),
        ("block 1,1", "NW 1,-1", "line 2: \"-1\" is no number"),
        ("block 1,1", "NW 4,1", "line 2: the wall at 4,1 is off the 4×2 board"),
        ("block 1,1", "size 5x5", "line 2: the size is given twice"),
        ("blue 3,1", "red 3,1", "line 3: robot A (red) is given twice"),
        ("blue 3,1", "blue 3,1 2,1", "line 3: blue takes one pair"),
        ("blue 3,1", "blue 1,1", "line 3: robot B (blue) is on the blocked cell 1,1"),
        ("blue 3,1", "goal 3,1", "line 4: the goal is given twice"),
        ("2,0 red", "2,0 rde", "line 4: \"rde\" means nothing"),
        ("2,0 red", "2,0", "whose the goal is; pass --robot"),
        ("goal 2,0 red", "", "no goal; pass --goal"),
        ("4x2", "17x2", "a side must have from 1 to 16 cells"),
    ];
    for (right, wrong, words) in faults {
        Sandbox::default().pipe("robots -", LIST.replace(right, wrong).as_bytes()).fails_with(words);
    }
}

#[test]
fn one_typed_board_serves_round_after_round() {
    let sandbox = Sandbox::default();
    sandbox.write("table.txt", TABLE);
    let round = |options: &str| sandbox.run(&format!("robots table.txt --json {options}")).exits(0).json();
    let green = round("--goal 6,4 --robot green -o round.txt -o round.json");
    assert_eq!(green["colours"], json!(["red", "blue", "green", "yellow", "silver"]));
    assert_eq!((&green["walls"][7 * 16 + 7], &green["walls"][4 * 16 + 6]), (&json!(15), &json!(9)));
    assert_eq!(replay(&green, &green["moves"])[2], json!([6, 4]));
    assert_eq!(green["moves"].as_array().unwrap().last().unwrap()["colour"], "green");
    for saved in ["round.txt", "round.json"] {
        assert_eq!(moves_of(sandbox.read(saved)), green["moves"]);
    }
    let length = |options: &str| round(options)["moves"].as_array().unwrap().len();
    let each = ["red", "blue", "green", "yellow", "black"]
        .map(|robot| length(&format!("--goal 6,4 --robot {robot}")));
    assert_eq!(length("--goal 6,4 --any-robot"), each.into_iter().min().unwrap());
    assert_eq!(length("--goal 6,4 --robot green --place green=6,11"), 1);
    assert!(length("--goal 6,4 --robot green --place green=6,11 --must-turn -o turn.txt -o turn.json") > 2);
    for saved in ["turn.txt", "turn.json"] {
        assert!(moves_of(sandbox.read(saved)).as_array().unwrap().len() > 2);
    }
    assert_eq!(round("--random 1 --robots 3")["robots"].as_array().unwrap().len(), 3);
    sandbox.run("robots table.txt --goal 7,7 --robot red").fails_with("blocked cell 7,7");
    sandbox.run("robots table.txt --goal 6,4 --robot red --place red=0,3").fails_with("both on cell 0,3");
    sandbox.run("robots table.txt --goal 6,4 --robot red --any-robot").exits(2);
}

#[test]
fn what_the_first_release_wrote_opens_unchanged() {
    let answer = r#"{"version":1,"status":"solved","moves":[{"robot":1,"direction":"north","from":[3,1],"to":[3,0]},{"robot":0,"direction":"east","from":[0,0],"to":[2,0]}],"algorithm":"fast","backend":"cpu","adapter":null,"counters":{"generations":2,"dispatches":0,"readbacks":0,"bytes_up":0,"bytes_down":0},"timings_ms":{"search":6.185,"startup":0.0},"width":4,"height":2,"walls":[9,1,1,1,8,15,0,0],"robots":[[0,0],[3,1]],"goal":[2,0]}"#;
    let drawing = format!(
        "{DRAWING}\nSolved in 2 moves:\n  1. B (blue) slides north from 3,1 to 3,0\n  2. A (red) slides east from 0,0 to 2,0\n"
    );
    for saved in [answer, &drawing] {
        assert_eq!(moves_of(saved), moves_of(LIST));
    }
    let dealt = Sandbox::default().run("robots --random 25 --json").exits(0).json();
    assert_eq!(
        (&dealt["robots"], &dealt["goal"]),
        (&json!([[1, 13], [13, 10], [11, 10], [5, 11]]), &json!([8, 10]))
    );
}

#[test]
fn no_solution_is_exit_status_one() {
    let (sandbox, alone) = (Sandbox::default(), "+-+-+-+\n|A *  |\n+-+-+-+");
    assert!(
        sandbox.pipe("robots - -o board.png", alone.as_bytes()).exits(1).stdout.starts_with("No solution")
    );
    assert_eq!(sandbox.pipe("robots - --json", alone.as_bytes()).exits(1).json()["status"], "unsolvable");
    assert_eq!(sandbox.list("."), ["board.png"]);
}

#[test]
fn a_deal_is_repeatable_and_reads_back_from_its_outputs() {
    let sandbox = Sandbox::default();
    let first = sandbox.run("robots --random 25 --json -o deal.txt -o deal.json").exits(0).json();
    assert_eq!(
        (&first["robots"].as_array().unwrap().len(), &first["moves"].as_array().unwrap().len()),
        (&4, &10)
    );
    assert_eq!(replay(&first, &first["moves"])[0], first["goal"]);
    let printed = sandbox.run("robots --random 25").exits(0).stdout;
    for file in [printed.into_bytes(), sandbox.read("deal.txt"), sandbox.read("deal.json")] {
        assert_eq!(moves_of(file), first["moves"]);
    }
    let again = sandbox.run("robots deal.json --random 3 --json").exits(0).json();
    assert!(again["walls"] == first["walls"] && again["robots"] != first["robots"]);
}

#[cfg(feature = "svg")]
#[test]
fn pictures_number_every_move_without_fonts() {
    let sandbox = Sandbox::default();
    let answer = sandbox.run("robots --random 25 --json -o board.svg -o board.PNG").exits(0).json();
    let svg = sandbox.text("board.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(document.descendants().filter(|node| node.attribute("class") == Some("move")).count(), 10);
    assert!(!document.descendants().any(|node| node.has_tag_name("text")));
    let picture = image::load_from_memory(&sandbox.read("board.PNG")).unwrap().into_rgb8();
    // Cells are 56 pixels inside a margin of 40; the first robot's disc is red beside its letter.
    let [x, y] = [0, 1].map(|axis| 68 + 56 * answer["robots"][0][axis].as_u64().unwrap() as u32);
    assert_eq!(picture[(x - 9, y - 9)].0, [0xd6, 0x33, 0x2b]);
    sandbox.pipe("robots - --goal 6,4 --robot green -o table.png", TABLE.as_bytes()).exits(0);
    let picture = image::load_from_memory(&sandbox.read("table.png")).unwrap().into_rgb8();
    let beside = |x: u32, y: u32, offset: u32| picture[(68 + 56 * x - offset, 68 + 56 * y - offset)].0;
    assert_eq!((beside(6, 4, 16), beside(13, 13, 9)), ([0x0b, 0x8a, 0x62], [0x8b, 0x95, 0xa3]));
}

#[test]
fn outputs_are_checked_before_the_search() {
    let sandbox = Sandbox::default();
    sandbox.write("board.txt", DRAWING);
    sandbox.run("robots board.txt -o board.gif").fails_with(".png, .svg");
    sandbox.run("robots board.txt -o ./board.txt").exits(2);
    assert_eq!(
        (sandbox.list("."), sandbox.text("board.txt").as_str()),
        (vec!["board.txt".to_owned()], DRAWING)
    );
}

#[test]
fn strategies_report_their_effort_and_stop_at_the_limit() {
    let sandbox = Sandbox::default();
    for name in ["bfs", "bfs-pruned", "dfs", "iddfs", "astar", "human"] {
        let answer = sandbox.run(&format!("robots --random 16 --json --algorithm {name}")).exits(0).json();
        assert_eq!(replay(&answer, &answer["moves"])[0], answer["goal"]);
        assert_eq!(answer["effort"]["shortest"], answer["moves"].as_array().unwrap().len() == 4, "{name}");
        assert!(
            answer["effort"]["expanded"].as_u64() > Some(0)
                && answer["effort"]["peak_bytes"].as_u64() > Some(0)
        );
        sandbox
            .run(&format!("robots --random 2192 --algorithm {name} --state-limit 15"))
            .fails_with("limit of 15 states");
    }
    sandbox.run("robots --random 16 --algorithm automaton").fails_with("only mazes");
}

#[test]
#[ignore = "needs ../shared"]
fn shared_positions_get_their_optimal_moves_on_both_backends() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/robots");
    let files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let bytes = std::fs::read(&file).unwrap();
        let board: Value = serde_json::from_slice(&bytes).unwrap();
        for backend in ["cpu", "gpu"] {
            let answer = Sandbox::default()
                .pipe(&format!("robots - --json --backend {backend}"), &bytes)
                .exits(0)
                .json();
            assert_eq!(
                answer["moves"].as_array().unwrap().len(),
                board["optimal_moves"],
                "{file:?}, {backend}"
            );
            assert_eq!(replay(&board, &answer["moves"])[0], board["goal"]);
        }
    }
}
