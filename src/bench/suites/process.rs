//! Whole processes: `mazeflood solve` against the opponent, from a file to JSON or a solved picture.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use clap::ValueEnum;

use super::Plan;
use crate::{
    Error, Point, Result, Route, Size,
    backend::Backend,
    bench::{
        Exit, Lab, Miss, Row, Table, Trial,
        table::verdict,
        task::Task,
        workloads::{self, Workload},
    },
    generate::{Ends, Recipe},
    grid::Puzzle,
    output::printable,
    search::oracle::canonical_route,
    solver::Solver,
    vision::Preset,
};

const DEFAULT_COLUMN: usize = 1;
const GIGAPIXEL: Size = Size::new(40_000, 25_000);
const TENTH_OF_A_GIGAPIXEL: Size = Size::new(12_650, 7_905);
/// The aims for a gigapixel: the most memory, and the most time against a tenth of the pixels.
const MOST_BYTES: u64 = 400_000_000;
const MOST_GROWTH: f64 = 12.0;

type Judge<'a> = &'a dyn Fn(&[Point]) -> Result<(), Miss>;

/// One file to solve.
struct Race<'a> {
    input: PathBuf,
    ends: [Point; 2],
    preset: Preset,
    /// A solved PNG is written too.
    draws: bool,
    /// Judges the opponent's path, or says why it does not run.
    opponent: Result<Judge<'a>, Miss>,
    /// Judges the solver's path, which is empty when it found no route.
    is_right: &'a dyn Fn(&[Point]) -> bool,
}

/// Without a hardware GPU the default backend is the CPU one, so it has one column.
fn backends(plan: &Plan) -> &'static [(&'static str, Backend)] {
    let all =
        &[("mazeflood", Backend::Auto), ("--backend cpu", Backend::Cpu), ("--backend gpu", Backend::Gpu)];
    if plan.has_hardware() { all } else { &all[..1] }
}

fn empty_table(plan: &Plan, title: &str) -> Table {
    let method =
        "The whole process with the endpoints given, from the file to JSON unless the row says otherwise.";
    Table::new(title, method, ["opponent"].into_iter().chain(backends(plan).iter().map(|&(name, _)| name)))
}

pub(super) fn files(plan: &Plan, lab: &Lab) -> Result<Table> {
    let mut table = empty_table(plan, "Whole process");
    for workload in workloads::headline(plan.seed).into_iter().chain(workloads::awkward(plan.seed)) {
        let name = format!("{}, one-bit PNG", workload.name);
        if plan.begins(&name) {
            table.rows.push(exact(plan, lab, &name, &workload)?);
        }
    }
    let photo = |width, height| workloads::photo(Size::new(width, height), plan.seed);
    for (name, recipe, draws, target) in [
        ("47 MP scan, JPEG", workloads::scan(plan.seed), false, 2.0),
        ("47 MP scan, JPEG, to a solved PNG", workloads::scan(plan.seed), true, 2.0),
        ("12 MP photo, JPEG", photo(4032, 3024), false, 1.0),
        ("1 MP photo, JPEG", Recipe { corridor: 32, wall: 6, ..photo(1200, 900) }, false, 1.0),
    ] {
        if plan.begins(name) {
            let mut row = picture(plan, lab, name, &recipe, "maze.jpg", draws)?;
            row.judge(DEFAULT_COLUMN, "target", target);
            table.rows.push(row);
        }
    }
    for (name, side, file, target) in [
        ("50 MP dense scan, colour JPEG", 7071, "maze.jpg", 1.2),
        ("50 MP dense scan, colour PNG", 7071, "maze.png", 1.2),
        ("140 MP dense scan, colour TIFF", 11_832, "maze.tif", 2.0),
    ] {
        if plan.begins(name) {
            let mut row = picture(plan, lab, name, &workloads::dense(side, plan.seed), file, false)?;
            row.judge(DEFAULT_COLUMN, "target", target);
            table.rows.push(row);
        }
    }
    plan.each_maze(&mut table, |input| users_file(plan, lab, input));
    Ok(table)
}

pub(super) fn gigapixel(plan: &Plan, lab: &Lab) -> Result<Table> {
    let mut table = empty_table(plan, "Gigapixel pictures, 70 px corridors");
    for (kind, file, ends) in [
        ("one-bit PNG", "maze.png", Ends::Unmarked),
        ("one-bit TIFF", "maze.tif", Ends::Unmarked),
        ("colour PNG", "maze.png", Ends::Dots),
        ("colour TIFF", "maze.tif", Ends::Dots),
    ] {
        if !plan.begins(&format!("1 GP, {kind}")) {
            continue;
        }
        let [tenth, whole] = [("100 MP", TENTH_OF_A_GIGAPIXEL), ("1 GP", GIGAPIXEL)].map(|(label, size)| {
            let recipe = Recipe { ends, ..workloads::wide(size, plan.seed) };
            picture(plan, lab, &format!("{label}, {kind}"), &recipe, file, false)
        });
        let (tenth, mut whole) = (tenth?, whole?);
        whole.judge(DEFAULT_COLUMN, "target", 5.0);
        if let Some((small, large)) =
            tenth.cells[DEFAULT_COLUMN].figure().zip(whole.cells[DEFAULT_COLUMN].figure())
        {
            let (growth, peak) = (large.median_ms / small.median_ms, large.peak_bytes);
            whole.add_remark(format!(
                "{growth:.1} times the time of 100 MP, {MOST_GROWTH} {}",
                verdict(growth <= MOST_GROWTH)
            ));
            if let Some(peak) = peak {
                whole.add_remark(format!("{} MB {}", MOST_BYTES / 1_000_000, verdict(peak <= MOST_BYTES)));
            }
        }
        table.rows.extend([tenth, whole]);
    }
    Ok(table)
}

/// A maze whose every pixel is a cell, so that the right answer is known exactly.
fn exact(plan: &Plan, lab: &Lab, name: &str, workload: &Workload) -> Result<Row> {
    let (maze, input) = (workload.recipe.build()?, lab.path("maze.png"));
    maze.save(&input)?;
    let puzzle = workload.puzzle(&maze);
    let route = canonical_route(&puzzle);
    let race = Race {
        input,
        ends: [puzzle.start, puzzle.finish],
        preset: workload.preset(),
        draws: false,
        opponent: Ok(&|path| require(steps_through(&puzzle, path) == route.as_ref().map(Route::steps))),
        is_right: &|path| path == route.as_ref().map_or(&[][..], Route::corners),
    };
    let mut row = race.run(plan, lab, name);
    row.judge(DEFAULT_COLUMN, "target", workload.targets[2]);
    Ok(row)
}

/// The length of `path`, if it joins the puzzle's ends over open cells.
fn steps_through(puzzle: &Puzzle, path: &[Point]) -> Option<u64> {
    let leg = |leg: &[Point]| {
        let direction = crate::Heading::between(leg[0], leg[1]);
        std::iter::successors(Some(leg[0]), move |cell| Some(cell.towards(direction, 1)))
            .take(leg[0].manhattan(leg[1]) as usize)
    };
    let route = Route::through(path.windows(2).flat_map(leg).chain(path.last().copied()))?;
    route.solves(puzzle).then_some(route.steps())
}

/// A picture for the default preset, so any route along the true corridors is right.
fn picture(plan: &Plan, lab: &Lab, name: &str, recipe: &Recipe, file: &str, draws: bool) -> Result<Row> {
    let (maze, input) = (recipe.build()?, lab.path(file));
    maze.save(&input)?;
    // A fixed threshold takes a dot for a wall, so both sides get points beside the dots.
    let aside = if recipe.ends == Ends::Dots { recipe.corridor * 33 / 100 } else { 0 };
    let too_large = recipe.ends == Ends::Dots && recipe.size == GIGAPIXEL && !plan.no_skip;
    let opponent = |path: &[Point]| require(maze.accepts(path));
    let race = Race {
        input,
        ends: [maze.start(), maze.finish()].map(|end| Point::new(end.x + aside, end.y + aside)),
        preset: Preset::Auto,
        draws,
        opponent: match too_large {
            true => Err(Miss::Skipped("it would need 4 GB; --no-skip runs it".to_owned())),
            false => Ok(&opponent),
        },
        is_right: &|path| maze.accepts(path),
    };
    Ok(race.run(plan, lab, name))
}

/// Nobody knows the true route, so the solver must repeat its own, and the opponent agree that there is one.
fn users_file(plan: &Plan, lab: &Lab, input: &Path) -> Result<Row> {
    let solver = Solver::new(Backend::Cpu);
    let maze = solver.read(input, &plan.options.settings)?;
    let found = solver.route(&maze, &plan.options)?;
    let ends = [found.start(), found.finish()];
    let given = crate::Options { start: Some(ends[0]), finish: Some(ends[1]), ..plan.options };
    let expected = solver.route(&maze, &given)?.path();
    let opponent = |path: &[Point]| match path.is_empty() == expected.is_empty() {
        true => Ok(()),
        false => {
            Err(Miss::Skipped("with its fixed threshold it disagrees on whether there is a route".to_owned()))
        }
    };
    let race = Race {
        input: std::path::absolute(input).map_err(|source| Error::Read { path: input.to_owned(), source })?,
        ends,
        preset: plan.options.settings.preset,
        draws: false,
        opponent: match crate::bench::opponent::grey(input) {
            Ok(pixels) if pixels.size == maze.size() => Ok(&opponent),
            _ => Err(Miss::Skipped("it cannot read this kind of file".to_owned())),
        },
        is_right: &|path| path == expected,
    };
    Ok(race.run(plan, lab, &printable(input.display())))
}

fn require(right: bool) -> Result<(), Miss> {
    right.then_some(()).ok_or_else(Miss::wrong)
}

impl Race<'_> {
    fn run(&self, plan: &Plan, lab: &Lab, name: &str) -> Row {
        let picture = &self.draws.then(|| lab.path("solved.png"));
        let mut trials: Vec<Trial> = vec![Box::new(|| {
            let judge = self.opponent.clone()?;
            let task = Task::Opponent {
                input: self.input.clone().into(),
                ends: self.ends,
                picture: picture.clone(),
            };
            let exit = lab.task(&task)?;
            judge(&path_of(&exit, picture)?).map(|()| exit.sample)
        })];
        for &(_, backend) in backends(plan) {
            trials.push(Box::new(move || {
                let exit = lab.run(self.arguments(backend, picture))?;
                require((self.is_right)(&path_of(&exit, picture)?)).map(|()| exit.sample)
            }));
        }
        Row::new(name, lab.alternate(&trials)).against_first()
    }

    fn arguments(&self, backend: Backend, picture: &Option<PathBuf>) -> Vec<OsString> {
        let word = |value: Option<clap::builder::PossibleValue>| {
            value.map(|value| value.get_name().to_owned()).unwrap_or_default()
        };
        let (preset, backend) = (word(self.preset.to_possible_value()), word(backend.to_possible_value()));
        let [start, finish] = self.ends;
        let options =
            format!("solve --json --start {start} --finish {finish} --preset {preset} --backend {backend}");
        let output = picture.iter().flat_map(|path| ["-o".into(), path.into()]);
        options.split(' ').map(OsString::from).chain([self.input.clone().into()]).chain(output).collect()
    }
}

/// The path that a process printed. Its picture must exist, and is removed for the next run.
fn path_of(exit: &Exit, picture: &Option<PathBuf>) -> Result<Vec<Point>, Miss> {
    #[derive(serde::Deserialize)]
    struct Answer {
        path: Option<Vec<Point>>,
    }
    if let Some(picture) = picture {
        image::image_dimensions(picture)?;
        std::fs::remove_file(picture)?;
    }
    Ok(exit.json::<Answer>()?.path.unwrap_or_default())
}
