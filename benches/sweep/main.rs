//! Times every command, format and library entry on a small input, a usual one and one ten times larger.
//!
//! `cargo bench --bench sweep [-- TEXT]` prints Markdown, from fresh seeds, for the features whose name
//! holds `TEXT`. It takes a few minutes and 3 GB of temporary files.

mod entries;
mod features;
mod fixtures;

use std::process::ExitCode;

use clap::Parser;
use features::Feature;
use fixtures::{Fixtures, Scale};
use mazeflood::bench::{Lab, Miss, Report, Row, Table, Trial};

/// Ten times the input may cost twelve times the time, and a feature twice its codec.
const MOST_GROWTH: f64 = 12.0;
const MOST_OVER_CODEC: f64 = 2.0;

#[derive(Parser)]
struct Args {
    /// Only the table with this title, or the features whose name holds this text
    #[arg(default_value = "")]
    only: String,
    /// Runs of each size
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Picks the inputs [default: fresh]
    #[arg(long)]
    seed: Option<u32>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> mazeflood::Result<ExitCode> {
    if let [entry, name, file] = &std::env::args().skip(1).collect::<Vec<_>>()[..]
        && entry == "entry"
    {
        return entries::perform(name, file.as_ref()).map(|()| ExitCode::SUCCESS);
    }
    let args = Args::parse();
    let lab = Lab::new(env!("CARGO_BIN_EXE_mazeflood"), args.runs)?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..100_000));
    let fixtures = Fixtures { lab: &lab, seed: seed.into() };
    let tables = features::groups().map(|(title, method, features)| {
        let mut table = Table::new(title, method, ["small", "usual", "ten times that", "codec alone, usual"]);
        for feature in
            features.iter().filter(|feature| title == args.only || feature.name.contains(&args.only))
        {
            eprintln!("measuring {}", feature.name);
            table.rows.push(row(feature, &fixtures));
        }
        table
    });
    let report = Report::new(None, tables.into());
    println!("Seed {seed}. {}", report.markdown());
    Ok(if report.failures() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn row(feature: &Feature, fixtures: &Fixtures) -> Row {
    let grows = feature.line.contains('{') && !feature.line.starts_with("robots");
    let runs = [
        Some((feature.line, Scale::Small)),
        grows.then_some((feature.line, Scale::Usual)),
        grows.then_some((feature.line, Scale::Large)),
        feature.codec.map(|line| (line, Scale::Usual)),
    ];
    let trials = runs.map(|run| -> Trial {
        let line = run.map(|(line, scale)| fixtures.fill_in(line, scale));
        Box::new(move || measure(fixtures.lab, line.as_ref().ok_or(Miss::Inapplicable)?))
    });

    let mut row = Row::new(feature.name, fixtures.lab.alternate(&trials));
    let [usual, large, codec] =
        [1, 2, 3].map(|column| row.cells[column].figure().map(|figure| figure.median_ms));
    for (pair, what, most) in
        [(large.zip(usual), "growth", MOST_GROWTH), (usual.zip(codec), "over the codec", MOST_OVER_CODEC)]
    {
        if let Some(ratio) = pair.map(|(this, that)| this / that) {
            let emphasis = if ratio > most { "**" } else { "" };
            row.add_remark(format!("{emphasis}{what} {ratio:.1}×{emphasis}"));
        }
    }
    row
}

/// Runs one line, which must find its route. An entry that prints a time is taken at that time.
fn measure(lab: &Lab, line: &str) -> Result<mazeflood::bench::Sample, Miss> {
    let (words, is_entry) = (line.split(' '), line.starts_with("entry "));
    let mut exit = if is_entry { lab.run_other(&std::env::current_exe()?, words) } else { lab.run(words) }?;
    if !exit.succeeded {
        return Err(Miss::Failed("it ended with status 1".to_owned()));
    }
    if is_entry && !exit.output.is_empty() {
        exit.sample.time = exit.json()?;
    }
    Ok(exit.sample)
}
