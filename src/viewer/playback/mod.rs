//! Play, pause, step and speed.

mod run;

use std::{
    ops::RangeInclusive,
    time::{Duration, Instant},
};

pub use run::{Report, Run};

use super::task::{Activity, Task};
use crate::{Result, backend::Backend, gpu::Gpu, solver::Solution};

/// Multiples of the pace at which a maze takes about five seconds.
pub const SPEEDS: RangeInclusive<f64> = 1.0 / 64.0..=16.0;
/// After a stall, such as the window being dragged, play goes on from where it was.
const LONGEST_FRAME: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Motion {
    #[default]
    Paused,
    /// This many single steps are still to be taken.
    Stepping(u32),
    Playing,
    Hurrying,
}

pub struct Playback {
    pub speed: f64,
    gpu: Gpu,
    backend: Backend,
    motion: Motion,
    starting: Option<Task<Run>>,
    run: Option<Run>,
    /// The last run failed, and no new one starts until the user or an edit asks for it.
    has_failed: bool,
    last_played: Option<Instant>,
}

impl Playback {
    pub fn new(gpu: Gpu, backend: Backend) -> Self {
        let motion = Motion::Paused;
        Self {
            speed: 1.0,
            gpu,
            backend,
            motion,
            starting: None,
            run: None,
            has_failed: false,
            last_played: None,
        }
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    pub fn activity(&self) -> Option<Activity> {
        self.starting.as_ref().map(|task| task.activity("Setting up the search"))
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.motion, Motion::Playing | Motion::Hurrying)
    }

    pub fn has_ended(&self) -> bool {
        self.has_failed || self.run.as_ref().is_some_and(|run| run.state().is_final())
    }

    /// Forgets the run, because it is to start again or its maze has changed.
    pub fn reset(&mut self) {
        (self.starting, self.run, self.has_failed, self.motion) = (None, None, false, Motion::Paused);
    }

    pub fn play(&mut self) {
        if self.has_ended() {
            self.reset();
        }
        self.motion = Motion::Playing;
    }

    pub fn pause(&mut self) {
        self.motion = Motion::Paused;
    }

    pub fn step(&mut self) {
        self.motion = Motion::Stepping(if let Motion::Stepping(left) = self.motion { left + 1 } else { 1 });
    }

    /// Runs what is left of a run that has begun, as fast as it goes.
    pub fn hurry(&mut self) {
        self.motion = if self.run.is_some() { Motion::Hurrying } else { Motion::Paused };
    }

    pub fn scale_speed(&mut self, factor: f64) {
        self.speed = (self.speed * factor).clamp(*SPEEDS.start(), *SPEEDS.end());
    }

    /// Takes in finished work. Call it before drawing.
    pub fn collect(&mut self) -> Result<()> {
        let collected = match Task::take_ended(&mut self.starting, Duration::ZERO) {
            Some(started) => started.map(|run| self.run = Some(run)),
            None => self.run.as_mut().map_or(Ok(()), Run::collect),
        };
        collected.inspect_err(|_| self.fail())
    }

    pub fn fail(&mut self) {
        self.reset();
        self.has_failed = true;
    }

    /// Sets up a run of `solution`'s maze, unless there is one.
    pub fn prepare(&mut self, window: &egui::Context, solution: &Solution) {
        if self.run.is_none() && self.starting.is_none() && !self.has_failed {
            let (solution, backend, gpu) = (solution.clone(), self.backend, self.gpu.clone());
            self.starting =
                Some(Task::spawn(window, move |watch| Run::new(&solution, backend, &gpu, &watch)));
        }
    }

    /// Starts the next slice. Call it after drawing, which needs the automaton.
    pub fn advance(&mut self, window: &egui::Context) {
        let since =
            self.last_played.take().map_or(0.0, |then| then.elapsed().as_secs_f64().min(LONGEST_FRAME));
        if self.has_ended() {
            self.pause();
        }
        let Some(run) = &mut self.run else { return };
        match self.motion {
            Motion::Paused | Motion::Stepping(0) => {}
            Motion::Stepping(left) => self.motion = Motion::Stepping(left - u32::from(run.step(window))),
            Motion::Hurrying => run.play(window, f64::INFINITY),
            Motion::Playing => {
                run.play(window, since * self.speed);
                self.last_played = Some(Instant::now());
                // A slice wakes the window when it ends. With none due, the clock must.
                if run.show().is_some() {
                    window.request_repaint();
                }
            }
        }
    }
}
