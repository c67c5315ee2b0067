//! The public entry: options in, solution out. The backend is chosen here.

use std::{sync::Arc, time::Instant};

use crate::{
    Backend, Counters, IntoInput, Maze, Options, Result, Settings, Solution, Timings, Watch,
    gpu::{Gpu, Starter},
    job::Job,
    search, vision,
};

/// Solves one maze with no tuning. [`Solver`] has the choices.
pub fn solve(input: impl IntoInput) -> Result<Solution> {
    Solver::default().solve(input, &Options::default())
}

/// Solves any number of mazes on one device. Clones share it, and may work at the same time.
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
        let device = if backend == Backend::Auto { Starter::hardware_only() } else { Starter::default() };
        Self { backend, device, watch: Watch::default() }
    }

    /// A solver on the caller's device. [`Backend::Auto`] still uses the CPU where that ends sooner.
    pub fn with_device(backend: Backend, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self::on_gpu(backend, Gpu::adopt(device, queue))
    }

    pub(crate) fn on_gpu(backend: Backend, gpu: Gpu) -> Self {
        Self { backend, device: Starter::ready(gpu), watch: Watch::default() }
    }

    /// This solver, reporting to `watch` and stopping when that is cancelled.
    pub fn watched(&self, watch: Watch) -> Self {
        Self { watch, ..self.clone() }
    }

    pub(crate) fn job(&self) -> Job {
        Job::new((self.backend == Backend::Gpu).then(|| self.device.clone()), self.watch.clone())
    }

    /// Reads the input and finds its route.
    pub fn solve(&self, input: impl IntoInput, options: &Options) -> Result<Solution> {
        self.route(&self.read(input, &options.settings)?, options)
    }

    /// Reads the walls once, for any number of routes.
    pub fn read(&self, input: impl IntoInput, settings: &Settings) -> Result<Maze> {
        let (job, began) = (self.job(), Instant::now());
        let input = job.decode.time(|| input.into_input())?;
        let reading = Arc::new(vision::read(&input, settings, &job)?);
        let (startup, decode) = (job.startup.total(), job.decode.total());
        let analyze = began.elapsed().saturating_sub(decode);
        Ok(Maze { input, reading, timings: Timings { startup, decode, analyze, ..Timings::default() } })
    }

    /// Finds a route in a maze that has been read. `options.settings` plays no part.
    pub fn route(&self, maze: &Maze, options: &Options) -> Result<Solution> {
        let puzzle = maze.pose(options)?;
        let began = Instant::now();
        let route = search::on_cpu(&puzzle, &self.watch)?;
        let timings = Timings { search: began.elapsed(), ..maze.timings };
        Ok(Solution {
            maze: maze.clone(),
            puzzle,
            route,
            backend: Backend::Cpu,
            adapter: None,
            fallback: None,
            counters: Counters::default(),
            effort: None,
            timings,
        })
    }
}
