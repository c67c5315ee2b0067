//! What only a real device can show: races between its threads, and what each kernel costs.

use std::time::Instant;

use fastrand::Rng;

use super::Plan;
use crate::{
    Error, Result, Size,
    backend::Backend,
    bench::{Cell, Miss, Row, Sample, Table, table::verdict, workloads},
    generate::{Ends, Generated, Layout, Paper, Photo, Recipe},
    gpu::{Counters, Gpu, Starter},
    grid::Puzzle,
    robots,
    search::oracle::canonical_route,
    solver::{Options, Solver},
    strategy::Algorithm,
    vision::{Preset, Settings},
};

const LAYOUTS: [Layout; 5] =
    [Layout::Rectangular, Layout::Obstacles, Layout::Circular, Layout::Spiral, Layout::Room];

/// The aims for a maze without loops, whatever its route's length.
const MOST_DISPATCHES: u64 = 300;
const MOST_READBACKS: u64 = 12;

/// Draws a case from the numbers, and says whether both backends agree on it. It grows with the scale.
type Comparison = fn(&Solver, &mut Rng, u32) -> Result<bool>;

fn device(plan: &Plan) -> Result<Gpu> {
    plan.adapter.as_ref().ok_or(Error::NoAdapter)?;
    Starter::default().wait()
}

pub(super) fn agreement(plan: &Plan) -> Result<Table> {
    let solver = Solver::on_gpu(Backend::Gpu, device(plan)?);
    let method = "The same seeded cases in every run, on both backends. The time is that of a whole run.";
    let mut table = Table::new("Agreement of the GPU with the CPU", method, [plan.gpu_name()]);
    let scale = if plan.has_hardware() || plan.no_skip { 8 } else { 1 };
    let comparisons: [(&str, u32, Comparison); 4] = [
        ("fast search", 25, |solver, rng, scale| routes_agree(solver, rng, 300 * scale, Algorithm::Fast)),
        ("automaton", 10, |solver, rng, scale| routes_agree(solver, rng, 40 * scale, Algorithm::Automaton)),
        ("image kernels", 4, pictures_agree),
        ("robots", 5, moves_agree),
    ];
    for (name, cases, agree) in comparisons.into_iter().filter(|(name, ..)| plan.begins(name)) {
        let cases = u64::from(cases * scale);
        let run = |_| {
            let began = Instant::now();
            for seed in (0..cases).map(|case| plan.seed.wrapping_add(case)) {
                if !agree(&solver, &mut Rng::with_seed(seed), scale)? {
                    return Err(Miss::Failed(format!(
                        "the backends differ on the first case of --seed {seed}"
                    )));
                }
            }
            Ok(Sample { time: began.elapsed(), peak_bytes: None, note: format!("all {cases} cases agree") })
        };
        table.rows.push(Row::new(name, vec![Cell::of((0..plan.runs).map(run).collect())]));
    }
    Ok(table)
}

fn routes_agree(solver: &Solver, rng: &mut Rng, longest_side: u32, algorithm: Algorithm) -> Result<bool> {
    let layout = LAYOUTS[rng.usize(..LAYOUTS.len())];
    let thinnest = if layout == Layout::Circular { 2 } else { 1 };
    let corridor = thinnest + if rng.bool() { rng.u32(..9) } else { 0 };
    let mut side = || 6 * (corridor + thinnest) + rng.u32(..longest_side);
    let recipe =
        Recipe { layout, corridor, wall: thinnest, ..Recipe::pixels(Size::new(side(), side()), rng.u64(..)) };
    let (loops, solvable) = ([0.0, 0.001, 0.01, 0.3][rng.usize(..4)], rng.u32(..5) > 0);
    let maze = Recipe { loops, solvable, ..recipe }.build()?;
    let expected = canonical_route(&Puzzle::new(maze.grid(), maze.start(), maze.finish()));
    Ok(solver.solve(maze.grid(), &Options { algorithm, ..maze.options() })?.route() == expected.as_ref())
}

fn pictures_agree(solver: &Solver, rng: &mut Rng, scale: u32) -> Result<bool> {
    let (pencil, paper) = (rng.bool(), [Paper::Plain, Paper::Ruled, Paper::Squared][rng.usize(..3)]);
    let photo = Photo { pencil, paper, shadow: rng.f32() / 2.0, perspective: rng.f32(), ..Photo::default() };
    let recipe = Recipe {
        size: Size::new(500 + rng.u32(..400 * scale), 500 + rng.u32(..300 * scale)),
        seed: rng.u64(..),
        layout: if rng.bool() { Layout::Rectangular } else { Layout::Circular },
        corridor: rng.u32(20..60),
        ends: if rng.bool() { Ends::Dots } else { Ends::Openings },
        photo: Some(photo),
        ..Recipe::default()
    };
    let image = recipe.build()?.image();
    for preset in [Preset::Auto, Preset::Paper, Preset::Exact] {
        let options = Options { settings: Settings { preset, ..Settings::default() }, ..Options::default() };
        // The endpoints or the refusal show the colour kernels' work, and the cells that of the others.
        let outcome = |solver: &Solver| -> Result<_> {
            let maze = solver.read(image.clone(), &options.settings)?;
            let posed = maze.pose(&options).map(|puzzle| (puzzle.open, puzzle.start, puzzle.finish));
            Ok((maze.open_cells().clone(), posed.map_err(|refusal| refusal.to_string())))
        };
        if outcome(solver)? != outcome(&Solver::new(Backend::Cpu))? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn moves_agree(solver: &Solver, rng: &mut Rng, _scale: u32) -> Result<bool> {
    let board = robots::Board::random(rng.u64(..));
    let moves = |solver: &Solver| solver.robots(&board, Algorithm::Fast, None).map(|answer| answer.moves);
    Ok(moves(solver)? == moves(&Solver::new(Backend::Cpu))?)
}

pub(super) fn counters(plan: &Plan) -> Result<Table> {
    let solver = Solver::on_gpu(Backend::Gpu, device(plan)?);
    let method =
        "What goes to the device and comes back. These are counts, so a software adapter can show them.";
    let mut table = Table::new("Dispatches and readbacks", method, [""; 0]);
    for workload in workloads::headline(plan.seed).into_iter().filter(|workload| plan.begins(workload.name)) {
        let maze = workload.recipe.build()?;
        let solution = solver.solve(maze.grid(), &maze.options())?;
        if solution.route() != canonical_route(&workload.puzzle(&maze)).as_ref() {
            return Err(Error::Internal(format!("the GPU's route is wrong on {}", workload.name)));
        }
        let (Counters { dispatches, readbacks, .. }, steps) =
            (solution.counters, solution.steps().unwrap_or(0));
        let mut row = Row::new(workload.name, Vec::new());
        row.add_remark(format!("{steps} steps, {dispatches} dispatches, {readbacks} readbacks"));
        if workload.recipe.layout == Layout::Rectangular && workload.recipe.loops == 0.0 {
            let met = verdict(dispatches <= MOST_DISPATCHES && readbacks <= MOST_READBACKS);
            row.add_remark(format!("at most {MOST_DISPATCHES} and {MOST_READBACKS} {met}"));
        }
        table.rows.push(row);
    }
    let name = "50 MP dense scan, grey";
    if plan.begins(name) {
        let (image, options) = grey_scan(plan)?;
        let pixels = f64::from(image.width()) * f64::from(image.height());
        let solution = solver.solve(image, &options)?;
        let (all, reading) = (solution.counters, solution.maze.counters.bytes_down);
        let [up, walls, route] =
            [all.bytes_up, reading, all.bytes_down - reading].map(|bytes| 100.0 * bytes as f64 / pixels);
        let mut row = Row::new(name, Vec::new());
        row.add_remark(format!(
            "bytes for 100 pixels: {up:.0} up, {route:.1} down for the route and {walls:.1} for all else"
        ));
        row.add_remark(format!("under 1 {}", verdict(walls < 1.0)));
        table.rows.push(row);
    }
    Ok(table)
}

fn grey_scan(plan: &Plan) -> Result<(image::GrayImage, Options)> {
    let maze = Recipe { ends: Ends::Unmarked, ..workloads::dense(7071, plan.seed) }.build()?;
    Ok((image::DynamicImage::from(maze.image()).into_luma8(), maze.options()))
}

pub(super) fn kernels(plan: &Plan) -> Result<Table> {
    let gpu = device(plan)?;
    let method =
        "Time on the device by timestamp queries, summed over a kernel's dispatches, each run alone.";
    let mut table = Table::new("Kernels", method, [plan.gpu_name()]);
    let mut profile = |name: &str, work: &dyn Fn(&Solver) -> Result<()>| -> Result<()> {
        let Some(profiled) = gpu.profiling() else {
            let miss = Miss::Skipped("the adapter has no timestamp queries".to_owned());
            table.rows.push(Row::new(name, vec![Cell::Missing(miss)]));
            return Ok(());
        };
        work(&Solver::on_gpu(Backend::Gpu, gpu.clone()))?;
        work(&Solver::on_gpu(Backend::Gpu, profiled.clone()))?;
        for (kernel, cost) in profiled.kernel_times() {
            let sample =
                Sample { time: cost.time, peak_bytes: None, note: format!("{} dispatches", cost.dispatches) };
            table.rows.push(Row::new(format!("{name}: {kernel}"), vec![Cell::of(Ok(vec![sample]))]));
        }
        Ok(())
    };
    let search = |maze: Generated, algorithm| {
        move |solver: &Solver| solver.solve(maze.grid(), &Options { algorithm, ..maze.options() }).map(drop)
    };
    for workload in workloads::headline(plan.seed).into_iter().filter(|workload| plan.begins(workload.name)) {
        profile(workload.name, &search(workload.recipe.build()?, Algorithm::Fast))?;
    }
    let name = "automaton, 101×101";
    if plan.begins(name) {
        profile(
            name,
            &search(Recipe::pixels(Size::new(101, 101), plan.seed).build()?, Algorithm::Automaton),
        )?;
    }
    let deepest =
        robots::samples().into_iter().rfind(|sample| plan.has_hardware() || sample.fewest_moves <= 12);
    if let Some(sample) = deepest.filter(|_| plan.begins("robots")) {
        let name = format!("robots, {} moves", sample.fewest_moves);
        profile(&name, &|solver| solver.robots(&sample.board, Algorithm::Fast, None).map(drop))?;
    }
    let name = "50 MP dense scan";
    if plan.begins(name) {
        let (image, options) = grey_scan(plan)?;
        profile(name, &|solver| solver.solve(image.clone(), &options).map(drop))?;
    }
    let name = "12 MP photo";
    if plan.begins(name) {
        let image = workloads::photo(Size::new(4032, 3024), plan.seed).build()?.image();
        profile(name, &|solver| solver.solve(image.clone(), &Options::default()).map(drop))?;
    }
    Ok(table)
}
