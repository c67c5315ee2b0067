//! Scenario files, and ROS maps in metres.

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
        let output =
            Sandbox::default().command(["solve", &map, "--scenarios", &scenarios, "--json"]).output();
        let answers = common::Run::from(output.unwrap()).exits(0).json_lines();
        assert_eq!(answers.len() + 1, std::fs::read_to_string(scenarios).unwrap().lines().count());
        let most = if name == "maze512-1-0" { 1.0 } else { std::f64::consts::SQRT_2 };
        for answer in answers {
            let [steps, length] = ["steps", "published_length"].map(|field| answer[field].as_f64().unwrap());
            // The files round their lengths to six digits.
            assert!(length - 0.01 <= steps && steps <= most * length + 0.01, "{answer}");
        }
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
    sandbox.run(&format!("{solve} -o room.png")).fails_with("would replace the input");
}
