//! Many inputs in one command.

use super::*;

#[test]
fn a_batch_keeps_its_order_goes_on_after_errors_and_ends_with_the_highest_status() {
    let sandbox = mazes();
    let cycle = [("maze.txt", "solved"), ("missing.png", "error"), ("shut.txt", "unsolvable")];
    let inputs: Vec<_> = cycle.iter().cycle().take(40).collect();
    let names: Vec<_> = inputs.iter().map(|(name, _)| *name).collect();
    let answers = sandbox.run(&format!("solve --json {}", names.join(" "))).exits(2).json_lines();
    assert_eq!(answers.len(), inputs.len());
    for (answer, (name, status)) in answers.iter().zip(inputs) {
        assert_eq!((answer["input"].as_str(), answer["status"].as_str()), (Some(*name), Some(*status)));
    }
    sandbox.run("solve --json shut.txt maze.txt").exits(1);
}

#[test]
fn inputs_with_one_name_never_share_an_output() {
    let sandbox = Sandbox::default();
    for name in ["a/maze.txt", "a/maze-2.txt", "b/maze.txt", "c/MAZE.txt"] {
        sandbox.write(name, GRID);
    }
    sandbox.run("solve a/maze.txt b c a/maze-2.txt --out-dir out/new --format json").exits(0);
    let expected = [
        ("MAZE-3", "c/MAZE.txt"),
        ("maze-2-2", "a/maze-2.txt"),
        ("maze-2", "b/maze.txt"),
        ("maze", "a/maze.txt"),
    ];
    assert_eq!(sandbox.list("out/new"), expected.map(|(stem, _)| format!("{stem}.solved.json")));
    for (stem, input) in expected {
        let saved: Value =
            serde_json::from_slice(&sandbox.read(format!("out/new/{stem}.solved.json"))).unwrap();
        assert_eq!(saved["input"].as_str().unwrap().replace('\\', "/"), input);
    }
}

#[test]
fn an_output_steps_aside_for_another_input() {
    let sandbox = mazes();
    sandbox.write("maze.solved.png", sandbox.read("maze.png"));
    sandbox.run(&format!("solve maze.png maze.solved.png {ENDS}")).exits(0);
    assert_eq!(sandbox.read("maze.solved.png"), sandbox.read("maze.png"));
    assert_eq!(sandbox.read("maze-2.solved.png"), sandbox.read("maze.solved.solved.png"));
}

#[test]
fn a_folder_can_be_solved_into_itself_twice() {
    let sandbox = Sandbox::default();
    sandbox.write("in/one.txt", GRID);
    sandbox.write("in/two.txt", GRID);
    for _ in 0..2 {
        assert_eq!(sandbox.run("solve in --out-dir in").exits(0).stdout.lines().count(), 2);
    }
    assert_eq!(sandbox.list("in"), ["one.solved.png", "one.txt", "two.solved.png", "two.txt"]);
}

#[test]
fn one_output_for_many_inputs_and_an_empty_folder_are_errors() {
    let sandbox = mazes();
    sandbox.run("solve maze.txt shut.txt -o a.png").fails_with("--out-dir");
    std::fs::create_dir(sandbox.path("empty")).unwrap();
    assert_eq!(
        sandbox.run("solve empty maze.txt --json").fails_with("holds no").json_lines()[1]["steps"],
        16
    );
}
