//! `mazeflood generate` and `mazeflood bench`, run as users run them. No test looks at a time.

pub mod common;

use common::Sandbox;
use serde_json::Value;

fn rows(report: &Value) -> Vec<&Value> {
    report["tables"].as_array().unwrap().iter().flat_map(|table| table["rows"].as_array().unwrap()).collect()
}

#[test]
fn a_generated_maze_is_solved_between_the_ends_it_reports() {
    let sandbox = Sandbox::default();
    for format in ["png", "jpg", "tif", "bmp", "gif", "webp", "ppm"] {
        let line = format!("generate --size 300x200 --corridor 20 --ends unmarked --json -o maze.{format}");
        let report = sandbox.run(&line).exits(0).json();
        let point = |name: &str| format!("--{name} {},{}", report[name][0], report[name][1]);
        let line =
            format!("solve maze.{format} --preset exact --json {} {}", point("start"), point("finish"));
        assert_eq!(sandbox.run(&line).exits(0).json()["start"], report["start"]);
    }
}

#[test]
fn the_seed_alone_decides_the_file() {
    let sandbox = Sandbox::default();
    for (seed, file) in [(5, "a.png"), (5, "b.png"), (6, "c.png")] {
        sandbox
            .run(&format!("generate --size 300 --pencil --perspective 1 --seed {seed} -o {file}"))
            .exits(0);
    }
    assert!(sandbox.read("a.png") == sandbox.read("b.png") && sandbox.read("a.png") != sandbox.read("c.png"));
}

#[test]
fn generate_refuses_what_it_cannot_make_and_writes_nothing() {
    let sandbox = Sandbox::default();
    sandbox.run("generate -o maze.doc").fails_with(".png");
    sandbox.run("generate -o maze.png --size 50").fails_with("larger size");
    sandbox.run("generate -o maze.png --size wide").fails_with("1200x900");
    sandbox.run("generate -o maze.png --loops 5").fails_with("from 0 to 1");
    sandbox.run("generate -o maze.jpg --size 70000x200").fails_with("65535");
    assert!(sandbox.list(".").is_empty());
}

#[test]
fn every_contestant_is_measured_on_a_built_in_workload() {
    let sandbox = Sandbox::default();
    let report = sandbox.run("bench --only tiny --runs 2 --json").exits(0).json();
    assert_eq!(rows(&report).len(), 2, "the search and the whole process");
    for cell in rows(&report).iter().flat_map(|row| row["cells"].as_array().unwrap()) {
        let [least, median, most] =
            ["min_ms", "median_ms", "max_ms"].map(|name| cell[name].as_f64().unwrap());
        assert!(cell["runs"] == 2 && least <= median && median <= most, "{cell}");
        assert_eq!(cell["peak_bytes"].is_u64(), cfg!(unix));
    }
    let label = if report["adapter"]["software"] == true { "software adapter" } else { "hardware GPU" };
    assert_eq!(report["tables"][0]["columns"][3], format!("{label}, warm"));
}

#[test]
fn users_files_are_measured_and_a_bad_one_is_reported() {
    let sandbox = Sandbox::default();
    sandbox.write("R&D.txt", "#####\n#S.F#\n#####\n");
    sandbox.write("board.txt", "+---+---+---+\n| A   *     |\n+   +   +   +\n|         B |\n+---+---+---+\n");
    let line = "bench R&D.txt missing.png board.txt --runs 1 --no-gpu -o chart.svg -o all.json --markdown";
    let run = sandbox.run(line).fails_with("failed");
    assert!(run.stdout.contains("cannot read missing.png") && run.stdout.contains("not measured"));

    let report: Value = serde_json::from_slice(&sandbox.read("all.json")).unwrap();
    for row in rows(&report) {
        let failed = row["cells"].as_array().unwrap().iter().any(|cell| cell.get("failed").is_some());
        assert_eq!(failed, row["workload"] == "missing.png", "{row}");
    }
    assert!(rows(&report).iter().any(|row| row["workload"] == "board.txt" && row["remark"] == "2 moves"));
    let chart = sandbox.text("chart.svg");
    assert!(
        roxmltree::Document::parse(&chart).unwrap().descendants().any(|node| node.text() == Some("R&D.txt"))
    );
    sandbox.run("bench R&D.txt -o R&D.txt").fails_with("input");
}

#[test]
fn the_gpu_check_compares_and_profiles() {
    let line = "bench --suite agreement,kernels --only automaton --runs 1 --json";
    let report = Sandbox::default().run(line).exits(0).json();
    assert!(rows(&report)[0]["cells"][0]["note"].as_str().unwrap().contains("cases agree"));
    assert!(rows(&report).len() > 1);
}
