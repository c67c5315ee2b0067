//! From the finished wall grid to the ordered route.

use std::path::Path;

use super::Plan;
use crate::{
    Result, Route,
    backend::Backend,
    bench::{
        Lab, Miss, Row, Table, Trial,
        searcher::{Searcher, Subject, fingerprint},
        workloads,
    },
    grid::Puzzle,
    output::printable,
    search::oracle::canonical_route,
    solver::Solver,
};

/// Past this many cells, the automaton and a software adapter take seconds a run.
const LARGE: u64 = 500_000;
const CPU_COLUMN: usize = 2;
const WARM_GPU_COLUMN: usize = 3;

pub(super) fn table(plan: &Plan, lab: &Lab) -> Result<Table> {
    let on_cpu = [
        ("queue BFS", Searcher::QueueBfs),
        ("branch-free BFS", Searcher::BranchFreeBfs),
        ("CPU backend", Searcher::Cpu),
    ];
    let mut columns = Vec::from(on_cpu.map(|(name, searcher)| (name.to_owned(), searcher)));
    columns.extend(plan.gpu_columns());
    columns.push(("automaton, CPU".to_owned(), Searcher::CpuAutomaton));
    columns.extend(plan.has_hardware().then(|| ("automaton, GPU, warm".to_owned(), Searcher::GpuAutomaton)));
    let (names, searchers): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let method = "From the finished wall grid to the ordered route in host memory.";
    let mut table = Table::new("Search", method, names);

    for workload in workloads::headline(plan.seed).into_iter().chain(workloads::awkward(plan.seed)) {
        if plan.begins(workload.name) {
            let mut row =
                row(plan, lab, workload.name, &workload.puzzle(&workload.recipe.build()?), &searchers)?;
            let [on_cpu, on_gpu, _] = workload.targets;
            row.judge(CPU_COLUMN, "CPU", on_cpu);
            if plan.has_hardware() && on_gpu > 0.0 {
                row.judge(WARM_GPU_COLUMN, "GPU", on_gpu);
            }
            table.rows.push(row);
        }
    }
    plan.each_maze(&mut table, |input| users_file(plan, lab, input, &searchers));
    Ok(table)
}

pub(super) fn users_file(plan: &Plan, lab: &Lab, input: &Path, searchers: &[Searcher]) -> Result<Row> {
    let maze = Solver::new(Backend::Cpu).read(input, &plan.options.settings)?;
    row(plan, lab, &printable(input.display()), &maze.pose(&plan.options)?, searchers)
}

/// Times each searcher on `puzzle`, and holds its answer against the plain search's.
pub(super) fn row(
    plan: &Plan,
    lab: &Lab,
    name: &str,
    puzzle: &Puzzle,
    searchers: &[Searcher],
) -> Result<Row> {
    let (subject, route) = (&Subject::maze(lab, puzzle)?, canonical_route(puzzle));
    let (steps, canonical) = (route.as_ref().map(Route::steps), fingerprint(route.as_ref()));
    let trial = |&searcher: &Searcher| -> Trial {
        Box::new(move || {
            plan.admit(searcher, puzzle.open.size().area() > LARGE)?;
            let finding = searcher.run(lab, subject)?;
            if searcher.is_canonical() && finding.fingerprint != canonical {
                return Err(Miss::wrong());
            }
            finding.held_to(steps)
        })
    };
    let mut row =
        Row::new(name, lab.alternate(&searchers.iter().map(trial).collect::<Vec<_>>())).against_first();
    row.add_remark(steps.map_or("no route".to_owned(), |steps| format!("{steps} steps")));
    Ok(row)
}
