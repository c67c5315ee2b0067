//! The public entry: options in, solution out.

mod book;
mod maze;
mod options;
mod solution;
mod stats;
#[cfg(test)]
mod tests;

use std::{sync::Arc, time::Instant};

pub use book::Location;
pub use maze::Maze;
pub use options::Options;
use rayon::prelude::*;
pub use solution::{Solution, Timings};
pub use stats::Stats;

use crate::{
    Error, Guess, Point, Result, Watch,
    automaton::Automaton,
    backend::{Backend, Job, Ran},
    gpu::{Counters, Gpu, Kernel, Starter},
    grid::Puzzle,
    input::{self, IntoInput},
    net,
    robots::{self, Answer, Board},
    route,
    search::{self, Distances, Found},
    shape,
    strategy::{self, Algorithm, Effort},
    vision::{self, Settings},
};

/// What a default solve may run, in the order in which it needs them.
fn kernels() -> Vec<Kernel> {
    [&input::KERNELS[..], &shape::KERNELS, &search::KERNELS, &net::KERNELS, &vision::KERNELS].concat()
}

/// Solves one maze with no tuning. [`Solver`] has the choices.
pub fn solve(input: impl IntoInput) -> Result<Solution> {
    Solver::default().solve(input, &Options::default())
}

/// Solves any number of mazes on one device. Clones share it, and may work at the same time.
///
/// Dropping the last clone waits for a device that is still starting.
#[derive(Clone)]
pub struct Solver {
    backend: Backend,
    device: Starter,
    watch: Watch,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Backend::Auto)
    }
}

impl Solver {
    /// A solver on `backend`. No device starts until there is work for it.
    pub fn new(backend: Backend) -> Self {
        let device = match backend {
            Backend::Auto => Starter::hardware_only(kernels()),
            Backend::Gpu | Backend::Cpu => Starter::new(|| Gpu::start(false), kernels()),
        };
        Self { backend, device, watch: Watch::default() }
    }

    /// A solver on the caller's device. [`Backend::Auto`] still uses the CPU where that ends sooner.
    pub fn with_device(backend: Backend, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self::on_gpu(backend, Gpu::adopt(device, queue))
    }

    pub(crate) fn on_gpu(backend: Backend, gpu: Gpu) -> Self {
        Self { backend, device: Starter::ready(gpu, kernels()), watch: Watch::default() }
    }

    /// This solver, reporting to `watch` and stopping when that is cancelled.
    pub fn watched(&self, watch: Watch) -> Self {
        Self { watch, ..self.clone() }
    }

    pub(crate) fn job(&self) -> Job {
        Job::new(self.backend, self.device.clone(), self.watch.clone())
    }

    /// Reads the input and finds its route.
    pub fn solve(&self, input: impl IntoInput, options: &Options) -> Result<Solution> {
        self.route(&self.read_for(input, options)?, options)
    }

    /// Reads the walls once, for any number of routes.
    pub fn read(&self, input: impl IntoInput, settings: &Settings) -> Result<Maze> {
        self.read_for(input, &Options { settings: *settings, ..Options::default() })
    }

    /// As [`read`](Self::read), with the endpoints as evidence of which maze is meant and which tone is floor.
    ///
    /// This spares [`route`](Self::route) a second reading where the picture alone would mislead.
    pub fn read_for(&self, input: impl IntoInput, options: &Options) -> Result<Maze> {
        self.read_after(input, options, None)
    }

    /// As [`read_for`](Self::read_for), for a camera's frame. Given an `earlier` one, it need not search for the maze.
    pub fn read_after(
        &self,
        input: impl IntoInput,
        options: &Options,
        earlier: Option<&Maze>,
    ) -> Result<Maze> {
        let (job, began) = (self.job(), Instant::now());
        let input = job.decode.time(|| input.into_input())?;
        let given = [options.start, options.finish];
        let earlier = earlier.map(|maze| &*maze.reading);
        let read = || vision::read_after(&input, &options.settings, given, earlier, &job);
        let reading = Arc::new(job.despite_faults(read)?);
        // The first band to be decoded is what waits for the device.
        let (startup, decoding) = (job.startup.total(), job.decode.total());
        let analyze = began.elapsed().saturating_sub(decoding.max(startup));
        let timings =
            Timings { startup, decode: decoding.saturating_sub(startup), analyze, ..Timings::default() };
        Ok(Maze { input, reading, timings, counters: job.counters(), repaint: None, page_windows: None })
    }

    /// Finds a route in a maze that has been read. `options.settings` plays no part.
    pub fn route(&self, maze: &Maze, options: &Options) -> Result<Solution> {
        let maze = &self.maze_for(maze, options)?;
        let began = Instant::now();
        let (posed, mut doubts) = maze.pose_with_doubts(options)?;
        let solution = self.answer(maze, posed.clone(), options, began)?;
        if solution.route.is_none()
            && let Some(mut closer) = maze.closer(&self.job())?
        {
            closer.timings.analyze += began.elapsed();
            return self.route(&closer, options);
        }
        if solution.route.is_none() {
            doubts.splice(..0, maze.reading.doubt_of_tone([options.start, options.finish], &posed));
        }
        let through = solution.route.is_none().then(|| maze.reading.way_through_doubts(&posed)).flatten();
        let best = match through {
            Some((puzzle, on_the_way)) => {
                doubts.extend(on_the_way);
                self.answer(maze, puzzle, &Options::default(), began)?
            }
            None if doubts.is_empty() => return Ok(solution),
            None => solution,
        };
        let guess =
            Guess { start: best.start(), finish: best.finish(), path: best.path(), vector: best.vector() };
        Err(Error::Unsure { guess: Box::new(guess), doubts })
    }

    /// The reading that [`route`](Self::route) uses for these endpoints.
    ///
    /// It is `maze` itself, unless the endpoints tell against that, or are not given and take the net to find.
    pub fn maze_for(&self, maze: &Maze, options: &Options) -> Result<Maze> {
        let began = Instant::now();
        let mut maze = maze.for_ends([options.start, options.finish], &self.job())?;
        maze.timings.analyze += began.elapsed();
        Ok(maze)
    }

    fn answer(&self, maze: &Maze, puzzle: Puzzle, options: &Options, began: Instant) -> Result<Solution> {
        let puzzle = route::keep_clear(puzzle, options.clearance, maze.frame())?;
        let posing = began.elapsed();
        let (ran, effort) = self.search(&puzzle, options)?;
        let timings = Timings {
            startup: maze.timings.startup + ran.startup,
            analyze: maze.timings.analyze + posing,
            search: began.elapsed() - posing - ran.startup,
            ..maze.timings
        };
        let Ran { value: Found { route, generations }, backend, adapter, fallback, counters, .. } = ran;
        if route.as_ref().is_some_and(|route| !route.solves(&puzzle)) {
            return Err(Error::Internal("the route that was found crosses a wall".to_owned()));
        }
        let counters = Counters { generations, ..counters }.after(maze.counters);
        Ok(Solution {
            maze: maze.clone(),
            puzzle,
            route,
            algorithm: options.algorithm,
            backend,
            adapter,
            fallback,
            counters,
            effort,
            timings,
        })
    }

    /// Finds a route for each pair of a start and a finish, in order, on all cores.
    pub fn routes(&self, maze: &Maze, ends: &[(Point, Point)], options: &Options) -> Vec<Result<Solution>> {
        let between = |&(start, finish)| {
            self.route(maze, &Options { start: Some(start), finish: Some(finish), ..*options })
        };
        ends.par_iter().map(between).collect()
    }

    /// The steps from the pixel `from` to every cell of the maze. This flood runs on the CPU.
    pub fn distances(&self, maze: &Maze, from: Point) -> Result<Distances> {
        let puzzle = maze.pose(&Options { start: Some(from), finish: Some(from), ..Options::default() })?;
        Distances::from(&puzzle.open, puzzle.start, &self.watch)
    }

    /// The automaton before its first generation, on the GPU if that is this solver's backend.
    pub fn automaton(&self, maze: &Maze, options: &Options) -> Result<Automaton> {
        Automaton::new(&self.maze_for(maze, options)?.pose(options)?, self.job().gpu()?.as_ref())
    }

    /// Solves a Ricochet Robots position. [`Algorithm::Fast`] gives the same moves on every backend.
    ///
    /// A textbook strategy runs on one CPU core, and ends with [`Error::Limit`] past `state_limit`, or
    /// past [its default](crate::strategy::DEFAULT_STATE_LIMIT).
    pub fn robots(&self, board: &Board, algorithm: Algorithm, state_limit: Option<u64>) -> Result<Answer> {
        robots::solve(board, algorithm, state_limit, &self.job())
    }

    fn search(&self, puzzle: &Puzzle, options: &Options) -> Result<(Ran<Found>, Option<Effort>)> {
        let algorithm = options.algorithm;
        if let Algorithm::Textbook(strategy) = algorithm {
            let (route, effort) = strategy::on_maze(strategy, puzzle, options.state_limit, &self.watch)?;
            return Ok((Ran::on_cpu(Found { route, generations: 0 }), Some(effort)));
        }
        let search = move |puzzle: &Puzzle, gpu: Option<&Gpu>, watch: &Watch| match (algorithm, gpu) {
            (Algorithm::Automaton, _) => {
                let mut automaton = Automaton::new(puzzle, gpu)?;
                Ok(Found { route: automaton.run(watch)?, generations: automaton.generation() })
            }
            (_, Some(gpu)) => search::on_gpu(gpu, puzzle, watch),
            (_, None) => search::on_cpu(puzzle, watch),
        };
        let (cells, shared) = (puzzle.open.size().area(), puzzle.clone());
        let on_gpu = move |gpu: &Gpu, watch: &Watch| search(&shared, Some(gpu), watch);
        Ok((self.job().search(cells, |watch| search(puzzle, None, watch), on_gpu)?, None))
    }
}
