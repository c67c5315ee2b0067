//! Outputs are whole or absent, and inputs are never touched.

use std::{
    fs::{self, File, Permissions},
    io::Read,
    os::unix::fs::{FileTypeExt, PermissionsExt, symlink},
    process::Command,
    thread,
};

use common::Run;

use super::*;

#[test]
fn an_output_never_replaces_an_input_under_any_name() {
    let sandbox = mazes();
    let original = sandbox.read("maze.png");
    fs::create_dir(sandbox.path("sub")).unwrap();
    symlink("maze.png", sandbox.path("soft.png")).unwrap();
    symlink("..", sandbox.path("sub/up")).unwrap();
    fs::hard_link(sandbox.path("maze.png"), sandbox.path("hard.png")).unwrap();
    for name in ["maze.png", "sub/../maze.png", "soft.png", "hard.png", "sub/up/maze.png"] {
        for option in ["-o", "--explain", "--heat-map", "--save-grid"] {
            sandbox
                .run(&format!("solve maze.png {ENDS} {option} {name}"))
                .fails_with("would replace the input");
        }
    }
    let mut redirected = sandbox.command(format!("solve - {ENDS} -o maze.png").split(' '));
    Run::from(redirected.stdin(File::open(sandbox.path("maze.png")).unwrap()).output().unwrap())
        .fails_with("replace");
    symlink("maze.png", sandbox.path("maze.solved.png")).unwrap();
    sandbox.run(&format!("solve maze.png {ENDS}")).exits(0);

    let solution = mazeflood::solve(sandbox.path("maze.txt")).unwrap();
    assert!(
        solution.save(sandbox.path("maze.txt")).is_err()
            && solution.save_grid(sandbox.path("maze.txt")).is_err()
    );
    assert_eq!((sandbox.read("maze.png"), sandbox.text("maze.txt")), (original, GRID.to_owned()));
}

#[test]
fn edits_are_applied_and_count_as_an_input() {
    use mazeflood::edits::Edits;
    let sandbox = mazes();
    let mut edits = Edits::new(mazeflood::Size::new(7, 7));
    edits.finish = Some(mazeflood::Point::new(3, 3));
    edits.save(sandbox.path("edits.json")).unwrap();
    assert_eq!(sandbox.run("solve maze.txt --edits edits.json --json").exits(0).json()["steps"], 4);
    sandbox.run("solve maze.txt --edits edits.json -o edits.json").fails_with("would replace the input");
}

#[test]
fn links_are_written_through_and_permissions_are_kept() {
    let sandbox = mazes();
    let mode = |name| fs::metadata(sandbox.path(name)).unwrap().permissions().mode() & 0o777;
    sandbox.write("private.txt", "old");
    fs::set_permissions(sandbox.path("private.txt"), Permissions::from_mode(0o600)).unwrap();
    symlink("private.txt", sandbox.path("link.txt")).unwrap();
    symlink("later.txt", sandbox.path("dangling.txt")).unwrap();
    sandbox.run("solve maze.txt -o link.txt -o dangling.txt").exits(0);
    assert!(sandbox.path("link.txt").is_symlink() && sandbox.path("dangling.txt").is_symlink());
    assert_eq!(sandbox.text("private.txt"), sandbox.text("later.txt"));
    assert_eq!([mode("private.txt"), mode("later.txt")], [0o600, mode("maze.txt")]);
}

#[test]
fn pipes_get_the_output_and_nothing_else() {
    let sandbox = mazes();
    for name in ["-", "/dev/stdout"] {
        assert_eq!(
            sandbox.run(&format!("solve maze.txt -o {name} --format json")).exits(0).json()["steps"],
            16
        );
    }
    assert!(Command::new("mkfifo").arg(sandbox.path("fifo")).status().unwrap().success());
    thread::scope(|scope| {
        let reader = scope.spawn(|| open_picture(&sandbox, "fifo"));
        sandbox.run("solve maze.txt -o fifo").exits(0);
        assert_eq!(reader.join().unwrap().width(), 224);
    });
    assert!(fs::metadata(sandbox.path("fifo")).unwrap().file_type().is_fifo());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = mazes();
    let formats =
        ["png", "jpg", "svg", "gif", "csv"].map(|format| format!("solve maze.txt -o - --format {format}"));
    let others =
        ["solve maze.txt", "solve maze.txt maze.txt --json", "man solve", "completions zsh", "--help"];
    for line in formats.iter().map(String::as_str).chain(others) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(sandbox.command(line.split(' ')).stdout(writer).output().unwrap()).exits(0);
        // Another test's child may hold the pipe open for a moment, and then the summary is due.
        assert!(run.stderr.is_empty() || run.stderr.contains("solved in"), "{line}: {}", run.stderr);
    }
}

#[test]
fn a_write_that_fails_midway_leaves_the_old_file() {
    let sandbox = mazes();
    for name in ["a.png", "a.jpg", "a.svg", "a.gif"] {
        sandbox.write(name, "old");
        let before = sandbox.list(".");
        let script =
            format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" solve maze.png {ENDS} --zoom 4 -o {name}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_mazeflood")]).current_dir(sandbox.path("."));
        Run::from(shell.output().unwrap()).fails_with(&format!("cannot write {name}"));
        assert_eq!((sandbox.text(name), sandbox.list(".")), ("old".to_owned(), before));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let sandbox = mazes();
    sandbox.run("solve maze.txt -o /dev/full").fails_with("No space left");
    let full = File::options().write(true).open("/dev/full").unwrap();
    Run::from(sandbox.command(["solve", "maze.txt", "--json"]).stdout(full).output().unwrap())
        .fails_with("No space left");
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_in_the_middle_of_a_write_leaves_the_old_file() {
    let sandbox = mazes();
    sandbox.write("out/a.png", "old");
    for signal in ["-INT", "-TERM", "-KILL"] {
        let line = format!("solve maze.png {ENDS} --zoom 200 -o out/a.png");
        let mut child = sandbox.command(line.split(' ')).spawn().unwrap();
        let is_half_written = |descriptor: fs::DirEntry| {
            fs::read_link(descriptor.path())
                .is_ok_and(|target| target.parent().is_some_and(|folder| folder.ends_with("out")))
                && fs::metadata(descriptor.path()).is_ok_and(|draft| draft.len() > 1000)
        };
        while !fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten().any(is_half_written) {
            assert!(child.try_wait().unwrap().is_none(), "the write ended before it could be interrupted");
            thread::sleep(std::time::Duration::from_millis(1));
        }
        // The second signal is for runs in the background, where Ctrl-C is ignored.
        let script = format!("kill {signal} {0}; kill -TERM {0}", child.id());
        Command::new("sh").args(["-c", &script]).output().unwrap();
        assert!(!child.wait().unwrap().success());
        assert_eq!(
            (sandbox.text("out/a.png"), sandbox.list("out")),
            ("old".to_owned(), vec!["a.png".to_owned()])
        );
    }
}

#[test]
fn an_odd_file_name_stays_text_in_every_output() {
    let sandbox = Sandbox::default();
    let name = "=a\"b'<script>&amp;]]>\n)G0 X9\u{1b}[2J.txt";
    sandbox.write(name, GRID);
    let outputs =
        ["-o", "a.svg", "-o", "a.json", "-o", "a.csv", "-o", "a.gcode", "-o", "a.txt", "--mm-per-pixel", "1"];
    let run = Run::from(sandbox.command(["solve", name].iter().chain(&outputs)).output().unwrap()).exits(0);
    assert!(run.stdout.lines().count() == 1 && !run.stdout.contains('\u{1b}'));
    assert_eq!(serde_json::from_slice::<Value>(&sandbox.read("a.json")).unwrap()["input"], name);
    let svg = sandbox.text("a.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert!(title.text().unwrap().starts_with(r#"=a"b'<script>&amp;]]>\n)G0 X9\u{1b}[2J.txt"#));
    assert!(["a.csv", "a.gcode", "a.txt"].iter().all(|output| !sandbox.text(output).contains("script")));
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8_keeps_its_bytes() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let sandbox = Sandbox::default();
    let name = OsStr::from_bytes(b"caf\xe9.txt");
    sandbox.write(name, GRID);
    let output = sandbox.command(["solve", "--json", "--out-dir", "."]).arg(name).output().unwrap();
    assert_eq!(Run::from(output).exits(0).json()["input"], "caf\u{fffd}.txt");
    let mut signature = [0; 4];
    File::open(sandbox.path(OsStr::from_bytes(b"caf\xe9.solved.png")))
        .unwrap()
        .read_exact(&mut signature)
        .unwrap();
    assert_eq!(&signature, b"\x89PNG");
}
