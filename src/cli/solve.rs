//! `mazeflood solve`.

use std::path::PathBuf;

use mazeflood::{Backend, Options, Point, Preset, Result, Settings, Solver};

use super::Status;

#[derive(clap::Args)]
pub struct Args {
    input: PathBuf,
    #[arg(long)]
    json: bool,
    #[arg(long)]
    start: Option<Point>,
    #[arg(long)]
    finish: Option<Point>,
    #[arg(long, value_enum, default_value_t)]
    backend: Backend,
    #[arg(long, value_enum, default_value_t)]
    preset: Preset,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let settings = Settings { preset: args.preset, ..Settings::default() };
    let options = Options { start: args.start, finish: args.finish, settings, ..Options::default() };
    let (status, report) = match Solver::new(args.backend).solve(args.input.as_path(), &options) {
        Ok(solution) => {
            let (status, word) = if solution.route().is_some() {
                (Status::Done, "solved")
            } else {
                (Status::NoRoute, "unsolvable")
            };
            (status, serde_json::json!({"status": word, "steps": solution.steps(), "path": solution.path()}))
        }
        Err(error) => (Status::Failed, serde_json::json!({"status": "error", "error": error.to_string()})),
    };
    println!("{report}");
    Ok(status)
}
