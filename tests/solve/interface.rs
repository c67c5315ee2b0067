//! The options, JSON, messages and exit status that scripts rely on.

use serde_json::json;

use super::*;

#[test]
fn json_has_every_documented_field() {
    let answer = mazes().run("solve maze.txt --json").exits(0).json();
    let expected = json!({
        "version": 1, "input": "maze.txt", "status": "solved", "width": 7, "height": 7, "cell_size": 1,
        "start": [1, 1], "finish": [5, 1], "steps": 16, "backend": "cpu", "adapter": null,
        "path": [[1, 1], [3, 1], [3, 3], [1, 3], [1, 5], [5, 5], [5, 1]],
        "heading": "east",
        "turns": [["forward", 2], ["right", 2], ["right", 2], ["left", 2], ["left", 4], ["left", 4]],
        "vector": answer["path"], "vector_length": 16,
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(answer.get(field), Some(value), "{field}");
    }
    for counter in ["generations", "dispatches", "readbacks"] {
        assert!(answer["counters"][counter].is_u64(), "{counter}");
    }
    for stage in ["startup", "decode", "analyze", "search", "output"] {
        assert!(answer["timings_ms"][stage].is_f64(), "{stage}");
    }
}

#[test]
fn the_default_is_a_picture_in_the_current_folder_and_one_line() {
    let sandbox = Sandbox::default();
    sandbox.write("far/away.txt", GRID);
    let run = sandbox.run("solve far/away.txt").exits(0);
    assert_eq!(run.stdout, "far/away.txt: solved in 16 steps from 1,1 to 5,1; wrote away.solved.png\n");
    assert_eq!(
        (run.stderr.as_str(), sandbox.list(".")),
        ("", vec!["away.solved.png".to_owned(), "far".to_owned()])
    );
    sandbox.run("solve far/away.txt --json").exits(0);
    sandbox.pipe("solve -", GRID.as_bytes()).exits(0);
    assert_eq!(sandbox.list("."), ["away.solved.png", "far", "stdin.solved.png"]);
}

#[test]
fn no_route_is_status_1_and_says_where_the_barrier_is_weakest() {
    let sandbox = mazes();
    let answer = sandbox.run("solve shut.txt --json").exits(1).json();
    assert_eq!((&answer["status"], &answer["path"]), (&json!("unsolvable"), &json!([])));
    assert!(sandbox.run("solve shut.txt").exits(1).stdout.contains("weakest between 3,1 and 5,1"));
    sandbox
        .run("solve shut.txt --mm-per-pixel 1 -o a.svg -o a.gif -o a.csv -o a.txt -o a.gcode -o a.jpg")
        .exits(1);
    assert_eq!(sandbox.text("a.csv").lines().count(), 1);
    assert!(sandbox.text("a.txt").contains("no route") && !sandbox.text("a.gcode").contains(" X"));
}

#[test]
fn every_algorithm_and_backend_gives_the_route() {
    let sandbox = mazes();
    for choice in ["--algorithm automaton", "--algorithm astar", "--backend cpu", "--backend gpu"] {
        let answer = sandbox.run(&format!("solve maze.txt --json {choice}")).exits(0).json();
        assert_eq!(answer["steps"], 16);
        assert_eq!(answer["backend"] == "gpu" && answer["adapter"].is_string(), choice.ends_with("gpu"));
        assert_eq!(answer["effort"]["shortest"] == true, choice.ends_with("astar"));
    }
}

#[test]
fn bad_input_is_status_2_with_advice() {
    let sandbox = mazes();
    sandbox.write("empty.png", "");
    sandbox.write("cut.png", &sandbox.read("maze.png")[..200]);
    sandbox.write("open.txt", "...\n...\n");
    let cases = [
        ("missing.png", "check the path"),
        ("empty.png", "empty"),
        ("cut.png --start 31,31 --finish 115,31", "cut.png"),
        ("open.txt", "--start X,Y and --finish X,Y"),
        ("maze.png --start 147,3 --finish 31,31", "give x from 0 to 146"),
        ("maze.txt --finish 3,4000000000", "y from 0 to 6"),
        ("maze.txt --start-metres 1,1", "ROS map"),
        ("maze.txt --edits missing.json", "missing.json"),
        ("maze.txt -o route.doc", ".png .jpg .svg"),
        ("maze.txt -o nowhere/route.png", "nowhere/route.png"),
        ("maze.txt -o route.gcode", "--mm-per-pixel"),
        ("maze.txt --explain layers.svg", ".png or .jpg"),
        ("maze.txt -o a.png --heat-map ./a.png", "two outputs"),
        ("maze.txt -o a.png --zoom 99999", "--zoom"),
    ];
    let before = sandbox.list(".");
    for (arguments, advice) in cases {
        let answer = sandbox.run(&format!("solve {arguments} --json")).fails_with(advice).json();
        assert_eq!(answer["status"], "error");
        assert!(answer["error"].is_string() && answer["input"].is_string());
    }
    assert_eq!(sandbox.list("."), before);
}

#[test]
fn bad_option_values_are_named() {
    let sandbox = mazes();
    let cases = [
        ("--start -3,4", "whole numbers from 0"),
        ("--finish 3", "write X,Y"),
        ("--start 1,99999999999", "write X,Y"),
        ("--clearance -1", "from 0"),
        ("--clearance NaN", "from 0"),
        ("--cell-size 0", "--cell-size"),
        ("--max-size 0", "--max-size"),
        ("--mm-per-pixel 0", "above 0"),
        ("--json -o -", "standard output"),
    ];
    for (arguments, advice) in cases {
        sandbox.run(&format!("solve maze.txt {arguments}")).fails_with(advice);
    }
}

#[test]
fn a_bad_output_fails_before_any_other_is_written() {
    let sandbox = mazes();
    let before = sandbox.list(".");
    for bad in ["b.gcode", "nowhere/b.png", "b.doc", "maze.txt"] {
        sandbox.run(&format!("solve maze.txt -o a.png -o {bad}")).exits(2);
    }
    assert_eq!(sandbox.list("."), before);
}

#[test]
fn the_explanation_is_written_even_without_endpoints() {
    let sandbox = mazes();
    sandbox.run("solve maze.png --preset exact --explain layers.png").fails_with("--start");
    assert!(open_picture(&sandbox, "layers.png").width() > 100);
}

#[test]
fn help_completions_and_manual_share_one_definition() {
    let sandbox = Sandbox::default();
    assert!(sandbox.run("--help").exits(0).stdout.contains("Examples:"));
    assert!(sandbox.run("solve --help").exits(0).stdout.contains("Examples:"));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(sandbox.run(&format!("completions {shell}")).exits(0).stdout.contains("save-grid"));
    }
    assert!(sandbox.run("man").exits(0).stdout.contains(".TH mazeflood 1"));
    assert!(sandbox.run("man solve").exits(0).stdout.contains(r"save\-grid"));
    sandbox.run("man --out-dir pages").exits(0);
    assert!(sandbox.text("pages/mazeflood-robots.1").contains(".SH OPTIONS"));
}

#[test]
fn devices_says_what_each_backend_would_use() {
    let sandbox = Sandbox::default();
    let listed = sandbox.run("devices --json").exits(0).json();
    let first = &listed["adapters"][0];
    assert_eq!(listed["auto"].is_null(), first["software"] == true);
    let name = first["name"].as_str().unwrap();
    assert!(sandbox.run("devices").exits(0).stdout.contains(&format!("--backend gpu uses {name}")));
}
