//! Chooses where a search runs.
//!
//! What a search will cost cannot be told from a grid's size, and what a GPU gains depends on the
//! GPU. So `auto` measures as it goes: the CPU starts at once, the GPU joins if the work lasts, and
//! the first to finish cancels the other.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use web_time::Instant;

use super::{Backend, Job, WORTH_A_WARM_DEVICE};
use crate::{
    Error, Result, Watch,
    gpu::{Counters, Gpu, Tally},
};

/// About what starting a device and its kernels costs. Work that ends sooner never meets one.
const BEFORE_A_COLD_DEVICE: Duration = Duration::from_millis(200);
/// About what the round trips to a running device cost.
const BEFORE_A_WARM_DEVICE: Duration = Duration::from_millis(1);

/// A result, and where it came from.
pub(crate) struct Ran<T> {
    pub value: T,
    pub backend: Backend,
    pub adapter: Option<String>,
    /// The GPU fault that left the work to the CPU.
    pub fallback: Option<String>,
    pub counters: Counters,
    /// Time spent waiting for the device.
    pub startup: Duration,
}

impl<T> Ran<T> {
    pub fn on_cpu(value: T) -> Self {
        Self {
            value,
            backend: Backend::Cpu,
            adapter: None,
            fallback: None,
            counters: Counters::default(),
            startup: Duration::ZERO,
        }
    }

    fn on_gpu(gpu: &Gpu, work: impl FnOnce(&Gpu) -> Result<T>) -> Result<Self> {
        let gpu = gpu.counting_in(Tally::default());
        let ran = Self::on_cpu(work(&gpu)?);
        Ok(Self {
            backend: Backend::Gpu,
            adapter: Some(gpu.adapter.name.clone()),
            counters: gpu.counters(),
            ..ran
        })
    }
}

impl Job {
    /// Searches on this job's backend. Under `auto`, a search of few `cells` stays on the CPU.
    pub fn search<T: Send + 'static>(
        &self,
        cells: u64,
        on_cpu: impl FnOnce(&Watch) -> Result<T>,
        on_gpu: impl FnOnce(&Gpu, &Watch) -> Result<T> + Send + 'static,
    ) -> Result<Ran<T>> {
        match self.backend {
            Backend::Gpu => {
                let began = Instant::now();
                let (gpu, startup) = (self.device.wait()?, began.elapsed());
                Ok(Ran { startup, ..Ran::on_gpu(&gpu, |gpu| on_gpu(gpu, &self.watch))? })
            }
            Backend::Auto if cells >= WORTH_A_WARM_DEVICE && !self.device.lacks_hardware() => {
                self.race(on_cpu, on_gpu)
            }
            Backend::Auto | Backend::Cpu => {
                Ok(Ran { fallback: self.device.fault().cloned(), ..Ran::on_cpu(on_cpu(&self.watch)?) })
            }
        }
    }

    fn race<T: Send + 'static>(
        &self,
        on_cpu: impl FnOnce(&Watch) -> Result<T>,
        on_gpu: impl FnOnce(&Gpu, &Watch) -> Result<T> + Send + 'static,
    ) -> Result<Ran<T>> {
        let undecided = self.watch.child();
        let ((cpu_running, cpu_ended), (report, from_gpu)) = (mpsc::channel::<()>(), mpsc::channel());
        let rival = undecided.clone();
        self.device.spawn(move |device| {
            let patience = if device.is_wanted() { BEFORE_A_WARM_DEVICE } else { BEFORE_A_COLD_DEVICE };
            if cpu_ended.recv_timeout(patience) != Err(RecvTimeoutError::Timeout) {
                return;
            }
            let outcome = device.prepared().and_then(|gpu| match rival.is_cancelled() {
                true => Err(Error::Cancelled),
                false => Ran::on_gpu(&gpu, |gpu| on_gpu(gpu, &rival)),
            });
            let has_won = outcome.is_ok();
            // Nobody listens once the CPU has won.
            if report.send(outcome).is_ok() && has_won {
                rival.cancel();
            }
        });
        let from_cpu = on_cpu(&undecided);
        undecided.cancel();
        drop(cpu_running);
        match (from_cpu, from_gpu.try_recv()) {
            (Ok(value), Ok(Err(Error::Gpu(cause)))) => {
                Ok(Ran { fallback: Some(cause), ..Ran::on_cpu(value) })
            }
            (Err(Error::Cancelled), Ok(Ok(ran))) => Ok(ran),
            (from_cpu, _) => from_cpu.map(Ran::on_cpu),
        }
    }
}
