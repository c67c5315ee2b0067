//! The command line: arguments in, exit status out.
//!
//! It serves the program and the Python package's command; it is no part of the library's interface.

mod advice;
mod bench;
mod console;
mod devices;
mod generate;
mod manual;
mod options;
mod progress;
mod robots;
mod solve;
#[cfg(feature = "viewer")]
mod view;

use std::{ffi::OsString, io, mem::ManuallyDrop, path::PathBuf};

use clap::{Parser, Subcommand};
use mazeflood::{Backend, Solver, output};

const EXAMPLES: &str = "\
Examples:
  mazeflood solve maze.jpg
      Write maze.solved.png, with the route drawn on
  mazeflood solve maze.jpg --start 412,380 --finish 3604,2692 --json
      Solve between two pixels, and print the route as JSON
  mazeflood generate -o sample.png
      Make a maze to try
  mazeflood help solve
      List every option of a command

Exit status: 0 solved, 1 no route, 2 error.";

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// Finds the route through a picture of a maze
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(Box<solve::Args>),
    #[cfg(feature = "viewer")]
    View(Box<view::Args>),
    Generate(generate::Args),
    Bench(bench::Args),
    Robots(robots::Args),
    Devices(devices::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// How a command ended. A batch ends with the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    NoRoute = 1,
    Failed = 2,
}

/// A solver that is never dropped, so that the program does not wait for a device that it no longer needs.
fn solver(backend: Backend) -> Solver {
    Solver::clone(&ManuallyDrop::new(Solver::new(backend)))
}

/// Runs a command and ends the process. `program` finds a file that runs further commands.
///
/// # Safety
/// No other thread may be running.
pub unsafe fn main(
    arguments: impl IntoIterator<Item = OsString>,
    program: impl FnOnce() -> io::Result<PathBuf>,
) -> ! {
    // With no desktop session, Mesa's layer that picks a GPU for the display prints errors and picks nothing.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: The caller vouches for it.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    let status = run(Cli::parse_from(arguments), program);
    // A device may still be starting. The handlers that `exit` runs could pull its driver from under it.
    #[cfg(unix)]
    {
        _ = io::Write::flush(&mut io::stdout());
        // SAFETY: Every output is complete, and nothing else needs cleaning up.
        unsafe { nix::libc::_exit(status.into()) }
    }
    #[cfg(not(unix))]
    std::process::exit(status.into())
}

/// Returns the exit status.
fn run(cli: Cli, program: impl FnOnce() -> io::Result<PathBuf>) -> u8 {
    // A signal that is being ignored, as under nohup, makes this fail and stays ignored.
    output::before_named_drafts(|| {
        _ = ctrlc::try_set_handler(|| {
            let _no_more_drafts = output::abandon_drafts();
            std::process::exit(INTERRUPTED)
        });
    });
    let outcome = match cli.command {
        Command::Solve(args) => solve::run(*args),
        #[cfg(feature = "viewer")]
        Command::View(args) => view::run(*args),
        Command::Generate(args) => generate::run(args),
        Command::Bench(args) => bench::run(args, program),
        Command::Robots(args) => robots::run(args),
        Command::Devices(args) => devices::run(args),
        Command::Completions(args) => manual::completions(args),
        Command::Man(args) => manual::man(args),
    };
    let status = outcome.unwrap_or_else(|error| {
        if console::is_closed_pipe(&error) {
            return Status::Done;
        }
        console::say(advice::advised(&error));
        Status::Failed
    });
    status as u8
}
