//! Scenario files, ROS maps, diagonals, costs and stops.

use serde_json::json;

use super::*;

#[test]
fn each_scenario_gets_a_line() {
    let sandbox = Sandbox::default();
    sandbox.write("a.map", "type octile\nheight 3\nwidth 5\nmap\n...@.\n.@.@.\n...@.\n");
    sandbox.write("a.scen", "version 1\n0\ta.map\t5\t3\t0\t0\t2\t2\t4\n1\ta.map\t5\t3\t0\t0\t4\t0\t0\n");
    let answers = sandbox.run("solve a.map --scenarios a.scen --json").exits(1).json_lines();
    let found: Vec<_> =
        answers.iter().map(|answer| (answer["scenario"].as_u64(), answer["steps"].as_u64())).collect();
    assert_eq!(found, [(Some(1), Some(4)), (Some(2), None)]);
    assert!(sandbox.run("solve a.map --scenarios a.scen").exits(1).stdout.contains("0,0 to 2,2: 4 steps"));
    sandbox.run("solve a.map --scenarios missing.scen").fails_with("missing.scen");
    assert_eq!(sandbox.list("."), ["a.map", "a.scen"]);
}

#[test]
fn scenarios_for_another_size_scale_the_map() {
    let sandbox = Sandbox::default();
    sandbox.write("a.map", "type octile\nheight 1\nwidth 2\nmap\n.W\n");
    sandbox.write("a.scen", "version 1\n0 a.map 6 2 0 0 2 1 2.41\n0 a.map 6 2 3 0 5 0 2\n");
    let run = sandbox.run("solve a.map --scenarios a.scen --json").exits(0);
    assert!(run.stderr.contains("scaled from 2×1 to the scenarios' 6×2"));
    let steps: Vec<_> = run.json_lines().iter().map(|answer| answer["steps"].as_u64()).collect();
    assert_eq!(steps, [Some(3), Some(2)]);
}

#[test]
#[ignore = "needs ../shared"]
fn shared_scenarios_give_the_published_lengths() {
    for name in ["maze512-1-0", "maze512-8-0", "16room_000", "random512-40-0", "heart2heart", "AR0011SR"] {
        let map = format!("{}/../shared/maps/movingai/{name}.map", env!("CARGO_MANIFEST_DIR"));
        let scenarios = format!("{map}.scen");
        let output = Sandbox::default()
            .command(["solve", &map, "--scenarios", &scenarios, "--moves=8", "--json"])
            .output();
        let answers = common::Run::from(output.unwrap()).exits(0).json_lines();
        assert_eq!(answers.len() + 1, std::fs::read_to_string(scenarios).unwrap().lines().count());
        let excess =
            |answer: &Value| answer["cost"].as_f64().unwrap() - answer["published_length"].as_f64().unwrap();
        // Some files round their lengths to two decimals.
        let differing = answers.iter().filter(|answer| excess(answer).abs() > 0.0051);
        let differing = Vec::from_iter(differing.map(|answer| (&answer["start"], excess(answer) < 0.0)));
        // One query runs through trees, and its published route takes two steps where a diagonal is clear.
        let beaten = json!([226, 343]);
        assert_eq!(differing, Vec::from_iter((name == "heart2heart").then_some((&beaten, true))));
    }
}

#[test]
fn a_ros_map_takes_and_gives_metres() {
    let sandbox = Sandbox::default();
    let is_wall = |x, y| x == 20 && y < 14;
    image::GrayImage::from_fn(40, 20, |x, y| image::Luma([if is_wall(x, y) { 0 } else { 254 }]))
        .save(sandbox.path("room.png"))
        .unwrap();
    let yaml = "image: room.png\nresolution: 0.1\norigin: [-2, -1, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n";
    sandbox.write("room.yaml", yaml);
    let solve = "solve room.yaml --start-metres -1.45,0.45 --finish-metres 1.55,0.45 --json";
    let answer = sandbox.run(&format!("{solve} -o a.csv")).exits(0).json();
    let path = points(&answer["metres"]["path"]);
    assert_eq!(points(&answer["path"])[0], [5.0, 5.0]);
    assert_eq!([path[0], path[path.len() - 1]], [[-1.45, 0.45], [1.55, 0.45]]);
    assert_eq!((answer["steps"].as_u64(), answer["metres"]["length"].as_f64()), (Some(48), Some(4.8)));
    assert_eq!(sandbox.text("a.csv").lines().nth(1), Some("0,5,5,5,5,-1.45,0.45"));

    assert_eq!(sandbox.run(&format!("{solve} --clearance-metres 0.2")).exits(0).json()["steps"], 52);
    sandbox.run(&format!("{solve} --clearance-metres 0.4")).exits(1);
    let via =
        sandbox.run(&format!("{solve} --via-metres -1.45,-0.95 --finish-metres 1.55,-0.95")).exits(0).json();
    assert_eq!((via["steps"].as_u64(), points(&via["metres"]["via"])), (Some(44), vec![[-1.45, -0.95]]));
    sandbox
        .run(&format!("{solve} --via-metres 0.05,0.5"))
        .fails_with("the via point at 0.05,0.5 metres is a wall");
    sandbox
        .run("solve room.yaml --start-metres 0.05,0.5 --finish 1,1")
        .fails_with("the start at 0.05,0.5 metres is");
    sandbox.run("solve room.yaml --start 20,1 --finish-metres 1,0").fails_with("the start 20,1 is a wall");
    sandbox.run(&format!("{solve} -o room.png")).fails_with("would replace the input");
}

#[test]
fn unknown_cells_open_on_request_and_occupied_ones_do_not() {
    let sandbox = Sandbox::default();
    let yaml = "image: a.pgm\nresolution: 1\norigin: [0, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.25\n";
    for (mode, free, grey, status) in [
        ("trinary", 254, 205, 0),
        ("trinary", 254, 128, 0),
        ("trinary", 254, 60, 1),
        ("scale", 254, 128, 1),
        ("raw", 0, 255, 0),
        ("raw", 0, 100, 1),
    ] {
        sandbox.write("a.yaml", format!("{yaml}mode: {mode}\n"));
        sandbox.write("a.pgm", [&b"P5 3 1 255\n"[..], &[free, grey, free]].concat());
        sandbox.run("solve a.yaml --start 0,0 --finish 2,0 --json").exits(1);
        sandbox.run("solve a.yaml --start 0,0 --finish 2,0 --json --allow-unknown").exits(status);
    }
    sandbox.run("solve a.pgm --allow-unknown").fails_with("only a ROS map has unknown cells");
}

#[test]
fn diagonals_reach_every_output() {
    let sandbox = Sandbox::default();
    sandbox.write("a.txt", "S....\n.....\n####.\nF....\n");
    let outputs =
        "-o a.csv -o out.txt -o a.gcode -o a.gif -o a.svg -o a.png --mm-per-pixel 1 --line shortest";
    let answer =
        sandbox.run(&format!("solve a.txt --moves 8 --cut-corners --json {outputs}")).exits(0).json();
    assert_eq!(answer["path"], json!([[0, 0], [2, 0], [4, 2], [3, 3], [0, 3]]));
    assert_eq!(answer["turns"], json!([["forward", 2], ["half-right", 2], ["right", 1], ["half-right", 3]]));
    assert!((answer["cost"].as_f64().unwrap() - (5.0 + 3.0 * std::f64::consts::SQRT_2)).abs() < 1e-9);
    assert!(sandbox.text("a.csv").contains("\n3,3,1,3,1,"));
    assert!(sandbox.text("out.txt").contains("forward 2, half-right, forward 2, right, forward 1"));
    assert!(sandbox.text("a.gcode").contains("G1 X2.5 Y3.5\nG1 X4.5 Y1.5\n"));
    let on_gpu = sandbox.run("solve a.txt --moves 8 --cut-corners --json --backend gpu").exits(0).json();
    assert_eq!((&on_gpu["path"], &on_gpu["cost"]), (&answer["path"], &answer["cost"]));

    assert_eq!(sandbox.run("solve a.txt --moves 8 --json").exits(0).json()["steps"], 10);
    assert!(sandbox.run("solve a.txt --json").exits(0).json().get("cost").is_none());
    sandbox.run("solve a.txt --cut-corners").fails_with("--moves 8");
    sandbox.run("solve a.txt --moves 8 --algorithm bfs").fails_with("only the fast search");
}

#[test]
fn costs_are_read_as_programs_save_them() {
    let sandbox = Sandbox::default();
    for text in [
        "1,2,3\n4,9,0.5\n7,nan,2\n",
        "0,1,2\n1,2,3\n4,9,0.5\n7,,2\n",
        ",0,1,2\n0,1,2,3\n1,4,9,0.5\n2,7,inf,2\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,2,3\n\"2\",4,9,0.5\n\"3\",7,-1,2\n",
        "1;2;3\n2;9;0,5\n3;0;2\n",
        "[[1, 2, 3], [4, 9, 0.5], [7, null, 2]]",
    ] {
        sandbox.write("costs.txt", text);
        let answer = sandbox.run("solve costs.txt --costs --start 0,0 --finish 2,2 --json").exits(0).json();
        assert_eq!((answer["cost"].as_f64(), answer["width"].as_u64()), (Some(7.5), Some(3)), "{text}");
        sandbox
            .run("solve costs.txt --costs --start 0,0 --finish 1,2")
            .fails_with("the finish 1,2 is a wall");
    }
    sandbox.run("solve costs.txt --start 0,0 --finish 2,2").fails_with("read them as costs");
    let marked = sandbox.pipe("solve - --costs --json", b"S,9,F\n2,2,9\nF,9,9\n").exits(0).json();
    assert_eq!((marked["cost"].as_f64(), &marked["finish"]), (Some(4.0), &json!([0, 2])));
    mazes().run("solve maze.png --costs").fails_with("holds no costs");
    mazes().run("solve maze.txt --costs").fails_with("holds no costs");
}

#[test]
fn a_route_passes_its_via_points_and_ends_at_the_nearest_finish() {
    let sandbox = mazes();
    let answer =
        sandbox.run("solve maze.txt --start 3,3 --via 1,1 --finish 5,1 --finish 1,5 --json").exits(0).json();
    assert_eq!(
        (&answer["steps"], &answer["finish"], &answer["via"]),
        (&json!(12), &json!([1, 5]), &json!([[1, 1]]))
    );
    assert_eq!(answer["turns"][2], json!(["back", 2]));
    sandbox.run("solve maze.txt --via 0,0").fails_with("the via point 0,0 is a wall");
    assert!(sandbox.run("solve shut.txt --via 5,5").exits(1).stdout.contains("no route from 1,1 to 5,5"));
    sandbox.write("goals.txt", "FFF..S.F\n");
    assert_eq!(sandbox.run("solve goals.txt --json").exits(0).json()["finish"], json!([7, 0]));

    // There and back, the line of a picture still goes all the way.
    for line in ["centred", "straight"] {
        let stops = format!("--preset exact --start 31,31 --via 115,31 --finish 31,31 --line {line} --json");
        assert!(
            points(&sandbox.run(&format!("solve maze.png {stops}")).exits(0).json()["vector"])
                .contains(&[115.0, 31.0])
        );
    }
}

#[test]
fn nearest_describes_the_way_and_stays_unsolvable() {
    let sandbox = mazes();
    let answer =
        sandbox.run("solve shut.txt --nearest --json -o out.txt -o out.gif -o out.png").exits(1).json();
    assert_eq!((&answer["status"], &answer["finish"]), (&json!("unsolvable"), &json!([5, 1])));
    assert_eq!(answer["path"], json!([[1, 1], [3, 1]]));
    assert!(sandbox.text("out.txt").ends_with("Stop at 3,1.\n"));
    // Of the two cells beside this wall, the one that is reached sooner.
    let beside = sandbox.run("solve maze.txt --finish 4,3 --nearest --clearance 0.5 --json").exits(1).json();
    assert_eq!(beside["steps"], 4);
    let numbers =
        sandbox.pipe("solve - --start 0,0 --finish 2,0 --nearest --json", b"0,0,1\n0,1,1\n").exits(1).json();
    assert_eq!(numbers["steps"], 1);
    assert_eq!(sandbox.run("solve maze.txt --nearest --json").exits(0).json()["steps"], 16);
}

#[test]
fn a_via_point_opens_no_way_round_the_outside() {
    let sandbox = Sandbox::default();
    let rows = [".........", ".#.#.###.", ".#.#...#.", ".#.###.#.", ".#.....#.", ".#######.", "........."];
    picture(&rows.join("\n")).save(sandbox.path("a.png")).unwrap();
    let direct = sandbox.run("solve a.png --preset exact --json").exits(0).json();
    let [x, y] = points(&direct["path"])[0];
    let via = sandbox.run(&format!("solve a.png --preset exact --via {x},{y} --json")).exits(0).json();
    assert!(direct["steps"].as_u64() > Some(7 * u64::from(SCALE)));
    assert_eq!(via["path"], direct["path"]);
}
