//! `mazeflood solve`.

use std::path::{Path, PathBuf};

use mazeflood::{Result, Solution, Solver};

use super::{
    Status,
    console::{print, say},
    options::{MazeArgs, StyleArgs},
};

/// Solve pictures and grid files
#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    #[arg(long)]
    json: bool,
    #[arg(short)]
    output: Vec<PathBuf>,
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    style: StyleArgs,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let solver = Solver::new(args.maze.backend);
    let mut worst = Status::Done;
    for input in &args.inputs {
        let (status, report) = match solve(&solver, input, &args) {
            Ok(solution) => {
                let (status, word) = if solution.route().is_some() {
                    (Status::Done, "solved")
                } else {
                    (Status::NoRoute, "unsolvable")
                };
                let (size, time) = (solution.maze().size(), solution.timings);
                let ms = |time: std::time::Duration| time.as_secs_f64() * 1000.0;
                let report = serde_json::json!({"version": 1, "input": input.to_string_lossy(), "status": word,
                    "width": size.width, "height": size.height, "cell_size": solution.maze().cell_size(),
                    "start": solution.start(), "finish": solution.finish(), "steps": solution.steps(), "path": solution.path(),
                    "backend": solution.backend, "adapter": solution.adapter, "counters": solution.counters,
                    "timings_ms": {"startup": ms(time.startup), "decode": ms(time.decode), "analyze": ms(time.analyze), "search": ms(time.search), "output": 0.0}});
                (status, report)
            }
            Err(error) => {
                say(&error);
                (
                    Status::Failed,
                    serde_json::json!({"version": 1, "input": input.to_string_lossy(), "status": "error", "error": error.to_string()}),
                )
            }
        };
        print(if args.json { &report } else { &report["status"] })?;
        worst = worst.max(status);
    }
    Ok(worst)
}

fn solve(solver: &Solver, input: &Path, args: &Args) -> Result<Solution> {
    let solution = solver.solve(input, &args.maze.options())?;
    for output in &args.output {
        solution.save_with(output, &args.style.style())?;
    }
    if !args.json && args.output.is_empty() {
        solution.save(format!("{}.solved.png", input.file_stem().unwrap_or_default().display()))?;
    }
    Ok(solution)
}
