//! Each stage alone, in this process: `cargo bench`, or `cargo bench -- search` for one group.

use std::path::{Path, PathBuf};

use divan::Bencher;
use mazeflood::{
    Algorithm, Backend, Maze, Options, Point, Preset, Settings, Size, Solution, Solver,
    bench::{self, opponent, workloads},
    generate::{Generated, Recipe},
};

const SEED: u64 = 1;
const TWELVE_MP: Size = Size::new(4032, 3024);

fn main() {
    divan::Divan::default().sample_count(7).sample_size(1).config_with_args().main();
}

fn cpu() -> Solver {
    Solver::new(Backend::Cpu)
}

fn saved(recipe: Recipe, folder: &Path, name: &str) -> PathBuf {
    recipe.build().unwrap().save(folder.join(name)).unwrap();
    folder.join(name)
}

fn as_maze(generated: &Generated) -> Maze {
    cpu().read(generated.grid(), &Settings::default()).unwrap()
}

/// The learned reader's net on a square input. An item is one multiply-add.
#[divan::bench(args = [256, 512, 1024], sample_count = 15)]
fn net(bencher: Bencher, side: u32) {
    let size = Size::new(side, side);
    bencher
        .counter(divan::counter::ItemsCount::new(bench::net::multiply_adds(size)))
        .bench_local(|| bench::net::run(size));
}

/// A file of 12 MP to a grid of pixels.
mod decode {
    use super::*;

    const FILES: [&str; 5] = ["photo.jpg", "photo.png", "photo.tif", "one-bit.png", "one-bit.tif"];

    fn on_file<T>(bencher: Bencher, name: &str, decode: impl Fn(&Path) -> T) {
        let recipe = if name.starts_with("photo") { workloads::photo } else { workloads::wide };
        let folder = tempfile::tempdir().unwrap();
        let path = saved(recipe(TWELVE_MP, SEED), folder.path(), name);
        bencher.bench_local(|| decode(&path));
    }

    #[divan::bench(args = FILES)]
    fn mazeflood(bencher: Bencher, name: &str) {
        let exact = Settings { preset: Preset::Exact, ..Settings::default() };
        on_file(bencher, name, |path| cpu().read(path, &exact).unwrap());
    }

    #[divan::bench(args = FILES)]
    fn opponent(bencher: Bencher, name: &str) {
        on_file(bencher, name, |path| opponent::Board::threshold(&opponent::grey(path).unwrap()));
    }
}

/// A decoded photo of 12 MP to its walls.
#[divan::bench(args = [Preset::Auto, Preset::Paper, Preset::Exact])]
fn analyze(bencher: Bencher, preset: Preset) {
    let image = workloads::photo(TWELVE_MP, SEED).build().unwrap().image();
    let settings = Settings { preset, ..Settings::default() };
    bencher.with_inputs(|| image.clone()).bench_local_values(|image| cpu().read(image, &settings).unwrap());
}

/// A wall grid to its route. Every contestant must find the same number of steps.
mod search {
    use super::*;

    fn names() -> [&'static str; 4] {
        workloads::headline(SEED).map(|workload| workload.name)
    }

    /// The maze, and the steps of its shortest route.
    fn workload(name: &str) -> (Generated, u64) {
        let found = workloads::headline(SEED).into_iter().find(|workload| workload.name == name);
        let maze = found.unwrap().recipe.build().unwrap();
        let cells = opponent::Board::new(&maze.grid()).search([maze.start(), maze.finish()]).unwrap();
        (maze, cells.len() as u64 - 1)
    }

    fn on_backend(bencher: Bencher, name: &str, solver: &Solver) {
        let (generated, steps) = workload(name);
        let (maze, options) = (as_maze(&generated), generated.options());
        let search = || assert_eq!(solver.route(&maze, &options).unwrap().steps(), Some(steps));
        search();
        bencher.bench_local(search);
    }

    #[divan::bench(args = names())]
    fn cpu_backend(bencher: Bencher, name: &str) {
        on_backend(bencher, name, &cpu());
    }

    /// A software adapter's times would say nothing about a GPU.
    #[divan::bench(args = names(), ignore = mazeflood::adapters().first().is_none_or(|best| best.software))]
    fn hardware_gpu_warm(bencher: Bencher, name: &str) {
        on_backend(bencher, name, &Solver::new(Backend::Gpu));
    }

    #[divan::bench(args = names())]
    fn queue_bfs(bencher: Bencher, name: &str) {
        let (maze, steps) = workload(name);
        let (board, ends) = (opponent::Board::new(&maze.grid()), [maze.start(), maze.finish()]);
        bencher
            .with_inputs(|| board.clone())
            .bench_local_refs(|board| assert_eq!(board.search(ends).unwrap().len() as u64, steps + 1));
    }

    #[divan::bench(args = names(), max_time = 5)]
    fn pathfinding_a_star(bencher: Bencher, name: &str) {
        let (maze, steps) = workload(name);
        let (open, finish) = (&maze.grid(), maze.finish());
        let neighbours = |&Point { x, y }: &Point| {
            let around = [[x, y.wrapping_sub(1)], [x.wrapping_sub(1), y], [x + 1, y], [x, y + 1]];
            around.map(Point::from).into_iter().filter(|&next| open.get(next)).map(|next| (next, 1))
        };
        let estimate = |cell: &Point| cell.x.abs_diff(finish.x) + cell.y.abs_diff(finish.y);
        bencher.bench_local(|| {
            let found =
                pathfinding::prelude::astar(&maze.start(), neighbours, estimate, |&cell| cell == finish);
            assert_eq!(u64::from(found.unwrap().1), steps);
        });
    }

    #[divan::bench(args = [101, 301])]
    fn automaton(bencher: Bencher, side: u32) {
        let generated = Recipe::pixels(Size::new(side, side), SEED).build().unwrap();
        let (maze, options) =
            (as_maze(&generated), Options { algorithm: Algorithm::Automaton, ..generated.options() });
        bencher.bench_local(|| cpu().route(&maze, &options).unwrap().steps().unwrap());
    }
}

/// What follows the search, on a JPEG of 12 MP.
mod output {
    use mazeflood::output::{Export, Format, Style};

    use super::*;

    fn on_solution<T>(bencher: Bencher, work: impl Fn(Solution) -> T) {
        let folder = tempfile::tempdir().unwrap();
        let path = saved(workloads::photo(TWELVE_MP, SEED), folder.path(), "photo.jpg");
        bencher
            .with_inputs(|| cpu().solve(path.as_path(), &Options::default()).unwrap())
            .bench_local_values(work);
    }

    #[divan::bench]
    fn centred_line(bencher: Bencher) {
        on_solution(bencher, |solution| solution.vector());
    }

    #[divan::bench(args = ["png", "jpg", "svg", "gif", "json", "csv", "txt", "gcode"], max_time = 5)]
    fn format(bencher: Bencher, extension: &str) {
        let format = Format::of(Path::new(&format!("route.{extension}"))).unwrap();
        let style = Style { mm_per_pixel: Some(0.1), ..Style::default() };
        on_solution(bencher, |solution| {
            Export::new(solution, style).write(format, &mut std::io::sink()).unwrap()
        });
    }
}

/// A position of so many moves to its solution.
#[divan::bench(args = [8, 12, 15])]
fn robots(bencher: Bencher, moves: u32) {
    let sample =
        mazeflood::robots::samples().into_iter().find(|sample| sample.fewest_moves == moves).unwrap();
    bencher.bench_local(|| cpu().robots(&sample.board, Algorithm::Fast, None).unwrap());
}
