//! Ricochet Robots positions, and the textbook strategies on those and on mazes.

use std::{fs::File, io::Read, path::Path};

use serde_json::Value;

use super::{Plan, search};
use crate::{
    Result, Size,
    backend::Backend,
    bench::{
        Cell, Lab, Miss, Row, Sample, Table, Trial,
        searcher::{Searcher, Subject},
    },
    generate::{Layout, Recipe},
    grid::Puzzle,
    output::printable,
    robots::{Board, Setup, samples},
    solver::Solver,
    strategy::{Algorithm, Strategy},
};

/// Past this many moves the textbook searches only reach their limit, and a software adapter is slow.
const EASY_MOVES: u32 = 12;
/// More than any board's file needs.
const HEAD_BYTES: u64 = 1 << 16;
/// How many five-robot positions are dealt.
const DEALS: u64 = 200;

pub(super) fn is_board(path: &Path) -> bool {
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).is_ok()
        && Board::recognises(&head)
}

pub(super) fn positions(plan: &Plan, lab: &Lab) -> Table {
    let columns = [("CPU backend".to_owned(), Searcher::Cpu)].into_iter().chain(plan.gpu_columns());
    let (names, searchers): (Vec<_>, Vec<_>) = columns.unzip();
    let mut table = Table::new("Ricochet Robots", "From the board to the moves, with every table.", names);
    add_boards(plan, lab, &mut table, u32::MAX, &searchers);
    let name = format!("five robots, {DEALS} deals");
    if plan.begins(&name) {
        let failed = |miss: Miss| {
            vec![Row::new(name, searchers.iter().map(|_| Cell::Missing(miss.clone())).collect())]
        };
        table.rows.extend(five_robots(plan, lab, &searchers).unwrap_or_else(failed));
    }
    table
}

/// What the program says of one five-robot position, and what its process cost.
struct Deal {
    seed: u64,
    fewest: Option<u32>,
    search_ms: f64,
    process: Sample,
}

impl Deal {
    fn run(lab: &Lab, seed: u64) -> Result<Self, Miss> {
        let exit = lab.run(format!("robots --random {seed} --robots 5 --backend cpu --json").split(' '))?;
        let answer: Value = exit.json()?;
        let (moves, search_ms) = answer["moves"]
            .as_array()
            .zip(answer["timings_ms"]["search"].as_f64())
            .ok_or_else(Miss::wrong)?;
        Ok(Self {
            seed,
            fewest: exit.succeeded.then_some(moves.len() as u32),
            search_ms,
            process: exit.sample,
        })
    }
}

/// Runs the program once on every deal, and then measures the median one and the slowest like any other.
fn five_robots(plan: &Plan, lab: &Lab, searchers: &[Searcher]) -> Result<Vec<Row>, Miss> {
    let seeds = (0..DEALS).map(|deal| plan.seed.wrapping_mul(DEALS).wrapping_add(deal));
    let mut deals = seeds.map(|seed| Deal::run(lab, seed)).collect::<Result<Vec<_>, Miss>>()?;
    deals.sort_by(|one, other| one.search_ms.total_cmp(&other.search_ms));
    let measured = |rank: &str, deal: &Deal| -> Result<Row, Miss> {
        let (name, board) =
            (format!("five robots, {rank} of {DEALS} deals"), Setup::random(deal.seed, 5)?.board()?);
        let mut row = row(plan, lab, &name, &board, deal.fewest, searchers);
        row.add_remark(format!("seed {}, {}", deal.seed, verdict(deal.fewest)));
        row.add_remark(format!("{:.1} ms for the whole process", deal.process.time.as_secs_f64() * 1e3));
        Ok(row)
    };
    let median = measured("median", &deals[deals.len() / 2])?;
    let mut slowest = measured("slowest", &deals[deals.len() - 1])?;
    if let Some(peak) = deals.iter().filter_map(|deal| deal.process.peak_bytes).max() {
        slowest.add_remark(format!("no process took over {} MB", peak.div_ceil(1_000_000)));
    }
    Ok(vec![median, slowest])
}

fn verdict(fewest: Option<u32>) -> String {
    fewest.map_or("no solution".to_owned(), |moves| format!("{moves} moves"))
}

pub(super) fn strategies(plan: &Plan, lab: &Lab) -> Result<Table> {
    let textbook = Strategy::ALL
        .iter()
        .enumerate()
        .map(|(index, strategy)| (strategy.name(), Searcher::Textbook(index)));
    let (names, searchers): (Vec<_>, Vec<_>) = [("fast", Searcher::Cpu)].into_iter().chain(textbook).unzip();
    let method =
        "Each `--algorithm` on the CPU, with the states that it expanded and the memory that they took.";
    let mut table = Table::new("Textbook strategies", method, names);
    let maze = Recipe::pixels(Size::new(101, 101), plan.seed);
    for (name, recipe) in
        [("maze, 101×101", maze), ("obstacles, 101×101", Recipe { layout: Layout::Obstacles, ..maze })]
    {
        if plan.begins(name) {
            let maze = recipe.build()?;
            let puzzle = Puzzle::new(maze.grid(), maze.start(), maze.finish());
            table.rows.push(search::row(plan, lab, name, &puzzle, &searchers)?);
        }
    }
    plan.each_maze(&mut table, |input| search::users_file(plan, lab, input, &searchers));
    add_boards(plan, lab, &mut table, EASY_MOVES, &searchers);
    Ok(table)
}

fn add_boards(plan: &Plan, lab: &Lab, table: &mut Table, most_moves: u32, searchers: &[Searcher]) {
    for sample in samples().into_iter().filter(|sample| sample.fewest_moves <= most_moves) {
        let name = format!("robots, {} moves", sample.fewest_moves);
        if plan.begins(&name) {
            table.rows.push(row(plan, lab, &name, &sample.board, Some(sample.fewest_moves), searchers));
        }
    }
    plan.each_input(true, table, |input| {
        let board = Board::open(input)?;
        let moves = Solver::new(Backend::Cpu).robots(&board, Algorithm::Fast, None)?.moves;
        let fewest = moves.map(|moves| moves.len() as u32);
        let mut row = row(plan, lab, &printable(input.display()), &board, fewest, searchers);
        row.add_remark(verdict(fewest));
        Ok(row)
    });
}

fn row(
    plan: &Plan,
    lab: &Lab,
    name: &str,
    board: &Board,
    fewest: Option<u32>,
    searchers: &[Searcher],
) -> Row {
    let subject = &Subject::Robots(board.to_string());
    let trial = |&searcher: &Searcher| -> Trial {
        Box::new(move || {
            plan.admit(searcher, fewest.is_none_or(|moves| moves > EASY_MOVES))?;
            searcher.run(lab, subject)?.held_to(fewest.map(u64::from))
        })
    };
    Row::new(name, lab.alternate(&searchers.iter().map(trial).collect::<Vec<_>>())).against_first()
}
