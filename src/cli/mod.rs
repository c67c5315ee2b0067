//! The command line: arguments in, exit status out.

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

use std::mem::ManuallyDrop;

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

/// Returns the exit status.
pub fn run() -> u8 {
    // A signal that is being ignored, as under nohup, makes this fail and stays ignored.
    output::before_named_drafts(|| {
        _ = ctrlc::try_set_handler(|| {
            let _no_more_drafts = output::abandon_drafts();
            std::process::exit(INTERRUPTED)
        });
    });
    let outcome = match Cli::parse().command {
        Command::Solve(args) => solve::run(*args),
        #[cfg(feature = "viewer")]
        Command::View(args) => view::run(*args),
        Command::Generate(args) => generate::run(args),
        Command::Bench(args) => bench::run(args),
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
