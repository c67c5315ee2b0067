//! Where work runs: the choice between the CPU and a GPU.
//!
//! Under `auto`, a hardware device starts in the background once there is enough work to pay for that. Kernels use it
//! from the moment when it is ready, and never wait for it.

mod race;

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

pub(crate) use race::Ran;
use serde::Serialize;
use web_time::Instant;

use crate::{
    Error, Result, Watch,
    gpu::{Counters, Gpu, Starter, Tally},
};

/// Where the work runs. Every backend gives the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Backend {
    /// Whichever ends sooner, start-up included; never a software adapter
    #[default]
    Auto,
    /// A GPU adapter, hardware or software
    Gpu,
    /// The processor's cores
    Cpu,
}

/// Work is counted in pixels. The CPU does less than this in the time of a few round trips to a device.
const WORTH_A_WARM_DEVICE: u64 = 1 << 20;
/// And it takes about as long over this much, in one picture or several, as a device takes to start.
const WORTH_A_COLD_DEVICE: u64 = 40_000_000;

/// One piece of work, as it is passed down through the stages: where it runs, whom it reports to and what it costs.
pub(crate) struct Job {
    backend: Backend,
    device: Starter,
    pub watch: Watch,
    pub startup: Clock,
    pub decode: Clock,
    work: AtomicU64,
    tally: Tally,
}

impl Default for Job {
    fn default() -> Self {
        Self::on_cpu(Watch::default())
    }
}

impl Job {
    pub fn new(backend: Backend, device: Starter, watch: Watch) -> Self {
        if backend == Backend::Gpu {
            device.start_in_background();
        }
        let (startup, decode, work, tally) = Default::default();
        Self { backend, device, watch, startup, decode, work, tally }
    }

    pub fn on_cpu(watch: Watch) -> Self {
        Self::new(Backend::Cpu, Starter::default(), watch)
    }

    /// A job on the same backend, with costs of its own.
    pub fn sequel(&self, watch: Watch) -> Self {
        Self::new(self.backend, self.device.clone(), watch)
    }

    /// Whether [`gpu`](Self::gpu) may wait for the device to start.
    pub fn may_wait(&self) -> bool {
        self.backend == Backend::Gpu
    }

    /// Announces `work` for a kernel.
    pub fn expect(&self, work: u64) {
        self.work.store(work, Ordering::Relaxed);
        let is_worth_starting = || self.device.offer(work) >= WORTH_A_COLD_DEVICE || self.device.is_wanted();
        if self.backend == Backend::Auto && work >= WORTH_A_WARM_DEVICE && is_worth_starting() {
            self.device.start_in_background();
        }
    }

    /// The device for the work that was announced last, or `None` if the CPU is to do it.
    pub fn gpu(&self) -> Result<Option<Gpu>> {
        let gpu = match self.backend {
            Backend::Gpu => Some(self.startup.time(|| self.device.wait())?),
            Backend::Auto if self.work.load(Ordering::Relaxed) >= WORTH_A_WARM_DEVICE => self.device.warm(),
            Backend::Auto | Backend::Cpu => None,
        };
        Ok(gpu.map(|gpu| gpu.counting_in(self.tally.clone())))
    }

    pub fn gpu_for(&self, work: u64) -> Result<Option<Gpu>> {
        self.expect(work);
        self.gpu()
    }

    /// Under `auto`, a fault of the device costs only a second try, on the CPU.
    pub fn despite_faults<T>(&self, work: impl Fn() -> Result<T>) -> Result<T> {
        match work() {
            Err(Error::Gpu(cause)) if self.backend == Backend::Auto => {
                self.device.give_up(cause);
                work()
            }
            outcome => outcome,
        }
    }

    /// What its kernels have cost, searches aside.
    pub fn counters(&self) -> Counters {
        self.tally.total()
    }

    /// The device, for a caller that has no thread to start it in the background.
    #[cfg(target_family = "wasm")]
    pub fn device(&self) -> &Starter {
        &self.device
    }

    #[cfg(test)]
    pub fn on(gpu: Gpu) -> Self {
        Self::new(Backend::Gpu, Starter::ready(gpu, Vec::new()), Watch::default())
    }
}

/// Adds up wall time.
#[derive(Default)]
pub(crate) struct Clock {
    nanoseconds: AtomicU64,
}

impl Clock {
    pub fn time<T>(&self, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let result = work();
        self.nanoseconds.fetch_add(began.elapsed().as_nanos() as u64, Ordering::Relaxed);
        result
    }

    pub fn total(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.load(Ordering::Relaxed))
    }
}
