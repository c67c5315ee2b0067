//! What one piece of work runs on and reports to.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, Instant},
};

use crate::{
    Result, Watch,
    gpu::{Gpu, Starter},
};

/// Passed down through the stages: the device, if they are to use one, the watch and two clocks.
#[derive(Default)]
pub(crate) struct Job {
    device: Option<Starter>,
    pub watch: Watch,
    pub startup: Clock,
    pub decode: Clock,
}

impl Job {
    pub fn new(device: Option<Starter>, watch: Watch) -> Self {
        Self { device, watch, ..Self::default() }
    }

    /// Whether kernels run on the GPU. Never waits.
    pub fn uses_gpu(&self) -> bool {
        self.device.is_some()
    }

    /// The GPU, or `None` on the CPU backend. Waits for the device to start, so ask as late as possible.
    pub fn gpu(&self) -> Result<Option<Gpu>> {
        self.device.as_ref().map(|device| self.startup.time(|| device.wait())).transpose()
    }

    #[cfg(test)]
    pub fn on(gpu: Gpu) -> Self {
        Self::new(Some(Starter::ready(gpu)), Watch::default())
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
