//! `mazeflood bench`.

use std::path::{Path, PathBuf};

use mazeflood::{
    Error, Options, Point, Preset, Result, Settings,
    bench::{Plan, Report, Suite, perform_task},
    output::{check_destination, write_file},
};

use super::{
    Status,
    console::{print, say},
};

const EXAMPLES: &str = "\
Examples:
  mazeflood bench
  mazeflood bench photo.jpg scan.tif
  mazeflood bench --suite search --only obstacles --runs 9
  mazeflood bench --suite files,gigapixel -o chart.svg -o results.json

Every answer is checked. The exit status is 2 if any is wrong.";

/// Compare the GPU, the CPU and textbook searches on this machine
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Mazes or Ricochet Robots boards to measure instead of the built-in ones
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// What to measure; separate several with commas
    #[arg(long, value_enum, value_delimiter = ',', default_value = "search,files,robots,strategies")]
    suite: Vec<Suite>,
    /// Only the built-in workloads whose name holds this text
    #[arg(long, value_name = "TEXT", conflicts_with = "inputs")]
    only: Option<String>,
    /// Runs of each contestant
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=1000))]
    runs: u32,
    /// Picks the built-in mazes
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Also run what is slow on large mazes: the automaton, and a software adapter
    #[arg(long)]
    no_skip: bool,
    /// Use no GPU; its columns say "not measured"
    #[arg(long)]
    no_gpu: bool,

    /// Where the route through each input starts
    #[arg(long, value_name = "X,Y", requires = "inputs", help_heading = "Inputs")]
    start: Option<Point>,
    /// Where it finishes
    #[arg(long, value_name = "X,Y", requires = "inputs", help_heading = "Inputs")]
    finish: Option<Point>,
    /// How each input becomes walls
    #[arg(long, value_enum, default_value_t, help_heading = "Inputs")]
    preset: Preset,

    /// Print JSON instead of the tables
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Print the tables as Markdown
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    markdown: bool,
    /// Also write the results; the extension picks the format: svg (a chart), json, md or txt
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Vec<PathBuf>,

    /// The job of one of the benchmark's child processes
    #[arg(long, hide = true, exclusive = true)]
    task: Option<String>,
}

type Format = fn(&Report) -> String;

fn format_of(path: &Path) -> Result<Format> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Ok(Report::chart),
        Some("json") => Ok(Report::json),
        Some("md") => Ok(Report::markdown),
        Some("txt") => Ok(Report::text),
        _ => Err(Error::invalid_option(format!("end {} in .svg, .json, .md or .txt", path.display()))),
    }
}

pub(super) fn run(args: Args, program: impl FnOnce() -> std::io::Result<PathBuf>) -> Result<Status> {
    if let Some(task) = &args.task {
        return perform_task(task).map(|()| Status::Done);
    }
    let checked = |path: &PathBuf| check_destination(path, &args.inputs).and_then(|()| format_of(path));
    let formats: Vec<Format> = args.output.iter().map(checked).collect::<Result<_>>()?;
    let settings = Settings { preset: args.preset, ..Settings::default() };
    let plan = Plan {
        suites: args.suite,
        inputs: args.inputs,
        options: Options { start: args.start, finish: args.finish, settings, ..Options::default() },
        only: args.only.unwrap_or_default(),
        seed: args.seed,
        runs: args.runs,
        adapter: if args.no_gpu { None } else { mazeflood::adapters().into_iter().next() },
        no_skip: args.no_skip,
        announce: &|workload| say(format_args!("measuring {workload}")),
    };
    let program = program().map_err(|source| Error::Read { path: "the program".into(), source })?;
    let report = plan.run(program)?;

    for (path, format) in args.output.iter().zip(formats) {
        write_file(path, |out| writeln!(out, "{}", format(&report)))?;
    }
    print(if args.json {
        report.json()
    } else if args.markdown {
        report.markdown()
    } else {
        report.text()
    })?;
    if report.failures() > 0 {
        say(format_args!("{} contestants failed or gave a wrong answer", report.failures()));
        return Ok(Status::Failed);
    }
    Ok(Status::Done)
}
