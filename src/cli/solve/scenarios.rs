//! `mazeflood solve MAP --scenarios FILE`: one line for each query.

use std::path::Path;

use mazeflood::{
    Point, Result, Solution,
    input::Scenario,
    output::{JSON_VERSION, printable},
};
use serde::Serialize;

use super::{Session, plan::Task};
use crate::cli::{
    Status,
    console::{say, to_stdout},
};

/// The queries whose routes are held at one time.
const QUERIES_AT_ONCE: usize = 1024;

#[derive(Serialize)]
struct Answer<'a> {
    version: u32,
    input: &'a str,
    /// The query's place in the file, from 1.
    scenario: usize,
    status: &'static str,
    bucket: u32,
    start: Point,
    finish: Point,
    steps: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Option<f64>>,
    published_length: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Answer<'_> {
    fn in_words(&self) -> String {
        let found = match (self.steps, &self.error) {
            (Some(steps), _) => {
                let verdict = if self.status == "solved" { "" } else { "no route; the nearest way has " };
                let cost = self.cost.flatten().map(|cost| format!(" at a cost of {}", cost as f32));
                format!("{verdict}{steps} steps{}", cost.unwrap_or_default())
            }
            (None, Some(error)) => error.clone(),
            (None, None) => "no route".to_owned(),
        };
        let Self { scenario, start, finish, published_length, .. } = self;
        format!("scenario {scenario}, {start} to {finish}: {found} (published length {published_length})")
    }
}

pub(super) fn run(session: &Session, task: &mut Task, file: &Path) -> Result<Status> {
    let (mut maze, options) = session.read(session.open(task)?)?;
    let (scenarios, map) = Scenario::open_with_map(file, maze.input())?;
    if map.size() != maze.size() {
        let (name, old, new) = (printable(task.input.display()), maze.size(), map.size());
        session.meter.aside(|| say(format_args!("{name}: scaled from {old} to the scenarios' {new}")));
        maze = match &session.edits {
            Some(edits) => session.solver.read_edited(map, edits, &options.settings),
            None => session.solver.read(map, &options.settings),
        }?;
    }
    let input = task.input.to_string_lossy();
    let mut worst = Status::Done;
    for (first, some) in (1..).step_by(QUERIES_AT_ONCE).zip(scenarios.chunks(QUERIES_AT_ONCE)) {
        let ends: Vec<_> = some.iter().map(|query| (query.start, query.finish)).collect();
        let outcomes = session.solver.routes(&maze, &ends, &options);
        let mut answers = (first..).zip(some).zip(outcomes).map(|((scenario, query), outcome)| {
            let steps = outcome.as_ref().ok().and_then(Solution::steps);
            let (status, word) = match &outcome {
                Ok(solution) if solution.is_solved() => (Status::Done, "solved"),
                Ok(_) => (Status::NoRoute, "unsolvable"),
                Err(_) => (Status::Failed, "error"),
            };
            worst = worst.max(status);
            Answer {
                version: JSON_VERSION,
                input: &input,
                scenario,
                status: word,
                bucket: query.bucket,
                start: query.start,
                finish: query.finish,
                steps,
                cost: maze.is_priced(options.moves).then(|| outcome.as_ref().ok()?.cost()),
                published_length: query.length,
                error: outcome.err().map(|error| crate::cli::advice::advised(&error)),
            }
        });
        let line = |answer: Answer| {
            if session.args.json { serde_json::to_string(&answer) } else { Ok(answer.in_words()) }
        };
        session
            .meter
            .aside(|| to_stdout(|out| answers.try_for_each(|answer| writeln!(out, "{}", line(answer)?))))?;
    }
    Ok(worst)
}
