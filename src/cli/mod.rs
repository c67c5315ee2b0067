//! The command line: arguments in, exit status out.

mod bench;
mod console;
mod devices;
mod generate;
mod options;
mod robots;
mod solve;
#[cfg(feature = "viewer")]
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Finds the route through a picture of a maze
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    #[cfg(feature = "viewer")]
    View(view::Args),
    Generate(generate::Args),
    Bench(bench::Args),
    Robots(robots::Args),
    Devices(devices::Args),
}

/// How a command ended. A batch ends with the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    NoRoute = 1,
    Failed = 2,
}

pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Solve(args) => solve::run(args),
        #[cfg(feature = "viewer")]
        Command::View(args) => view::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Robots(args) => robots::run(args),
        Command::Devices(args) => devices::run(args),
    };
    let status = outcome.unwrap_or_else(|error| {
        if console::is_closed_pipe(&error) {
            return Status::Done;
        }
        console::say(error);
        Status::Failed
    });
    ExitCode::from(status as u8)
}
