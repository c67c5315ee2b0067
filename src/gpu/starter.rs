//! A device that starts once, on demand or in the background.

use std::{
    sync::{
        Arc, Mutex, Once, OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    thread::JoinHandle,
};

use super::{Gpu, Kernel, adapter};
use crate::{Error, Result};

/// `Ok(None)` when there is no adapter.
type Outcome = Result<Option<Gpu>, String>;

/// Clones share one device. The last to be dropped waits for its threads, because a process that
/// exits while a driver is loading may crash in it.
#[derive(Clone)]
pub(crate) struct Starter {
    device: Arc<LazyDevice>,
    threads: Arc<Threads>,
}

pub(crate) struct LazyDevice {
    start: fn() -> Outcome,
    kernels: Vec<Kernel>,
    started: OnceLock<Outcome>,
    compiled: Once,
    is_wanted: AtomicBool,
    /// The work that it could have helped with so far.
    missed: AtomicU64,
    fault: OnceLock<String>,
}

#[derive(Default)]
struct Threads(Mutex<Vec<JoinHandle<()>>>);

impl Threads {
    fn join(&self) {
        std::mem::take(&mut *self.0.lock().unwrap()).into_iter().for_each(|thread| drop(thread.join()));
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.join();
    }
}

impl Default for Starter {
    fn default() -> Self {
        Self::new(|| Gpu::start(false), Vec::new())
    }
}

impl Starter {
    /// On hardware, `kernels` are compiled as soon as it has started.
    pub fn new(start: fn() -> Outcome, kernels: Vec<Kernel>) -> Self {
        let device = LazyDevice {
            start,
            kernels,
            started: OnceLock::new(),
            compiled: Once::new(),
            is_wanted: false.into(),
            missed: 0.into(),
            fault: OnceLock::new(),
        };
        Self { device: Arc::new(device), threads: Arc::default() }
    }

    /// A starter for which a software adapter counts as none.
    pub fn hardware_only(kernels: Vec<Kernel>) -> Self {
        let starter = Self::new(|| Gpu::start(true), kernels);
        if !adapter::may_have_hardware() {
            starter.started.get_or_init(|| Ok(None));
        }
        starter
    }

    pub fn ready(gpu: Gpu, kernels: Vec<Kernel>) -> Self {
        let starter = Self::new(|| Ok(None), kernels);
        starter.started.get_or_init(|| Ok(Some(gpu)));
        starter.is_wanted.store(true, Ordering::Relaxed);
        starter
    }

    pub fn start_in_background(&self) {
        self.is_wanted.store(true, Ordering::Relaxed);
        if !self.compiled.is_completed() && !self.lacks_hardware() && self.is_idle() {
            self.spawn(|device| drop(device.prepared()));
        }
    }

    fn is_idle(&self) -> bool {
        self.threads.0.lock().unwrap().iter().all(JoinHandle::is_finished)
    }

    /// Starts `work` on a thread that the caller need not wait for.
    pub fn spawn(&self, work: impl FnOnce(&LazyDevice) + Send + 'static) {
        let (device, mut threads) = (self.device.clone(), self.threads.0.lock().unwrap());
        threads.retain(|thread| !thread.is_finished());
        threads.extend(std::thread::Builder::new().spawn(move || work(&device)));
    }

    #[cfg(test)]
    pub fn join(&self) {
        self.threads.join();
    }
}

impl std::ops::Deref for Starter {
    type Target = LazyDevice;

    fn deref(&self) -> &LazyDevice {
        &self.device
    }
}

impl LazyDevice {
    /// Whether it has started, or been asked to.
    pub fn is_wanted(&self) -> bool {
        self.is_wanted.load(Ordering::Relaxed)
    }

    /// Adds to the work that it could help with, and returns all of that.
    pub fn offer(&self, work: u64) -> u64 {
        self.missed.fetch_add(work, Ordering::Relaxed) + work
    }

    /// Whether it is known by now that there is no adapter, only a software one, or one that has failed.
    pub fn lacks_hardware(&self) -> bool {
        self.fault().is_some()
            || matches!(self.started.get(), Some(Ok(gpu)) if gpu.as_ref().is_none_or(|gpu| gpu.adapter.software))
    }

    /// Why it would not start, or was given up.
    pub fn fault(&self) -> Option<&String> {
        self.fault.get().or_else(|| self.started.get()?.as_ref().err())
    }

    pub fn give_up(&self, cause: String) {
        self.fault.get_or_init(|| cause);
    }

    /// Starts the device, or waits for the thread that is starting it.
    pub fn wait(&self) -> Result<Gpu> {
        self.is_wanted.store(true, Ordering::Relaxed);
        match self.started.get_or_init(self.start) {
            Ok(gpu) => gpu.clone().ok_or(Error::NoAdapter),
            Err(cause) => Err(Error::Gpu(cause.clone())),
        }
    }

    /// As [`wait`](Self::wait), and then for the kernels.
    pub fn prepared(&self) -> Result<Gpu> {
        let gpu = self.wait()?;
        // A software adapter compiles on the cores that it then runs on, so it would gain nothing.
        self.compiled
            .call_once_force(|_| gpu.compile(if gpu.adapter.software { &[] } else { &self.kernels }));
        Ok(gpu)
    }

    /// The hardware, if it can be used without waiting.
    pub fn warm(&self) -> Option<Gpu> {
        (self.compiled.is_completed() && !self.lacks_hardware()).then(|| self.wait().ok())?
    }
}
