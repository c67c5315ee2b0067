//! A device that starts once, on demand or in the background.

use std::{
    sync::{Arc, OnceLock},
    thread::JoinHandle,
};

use super::Gpu;
use crate::{Error, Result};

/// `Ok(None)` when there is no adapter.
type Outcome = Result<Option<Gpu>, String>;

/// Clones share one device.
#[derive(Clone, Default)]
pub(crate) struct Starter {
    hardware_only: bool,
    started: Arc<OnceLock<Outcome>>,
    background: Arc<OnceLock<Joined>>,
}

/// A process that exits while a driver is loading may crash in it, so the last handle waits.
struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    fn drop(&mut self) {
        drop(self.0.take().map(JoinHandle::join));
    }
}

impl Starter {
    /// A starter for which a software adapter counts as none.
    pub fn hardware_only() -> Self {
        Self { hardware_only: true, ..Self::default() }
    }

    pub fn ready(gpu: Gpu) -> Self {
        Self { started: Arc::new(OnceLock::from(Ok(Some(gpu)))), ..Self::default() }
    }

    /// Whether [`wait`](Self::wait) returns at once.
    pub fn is_settled(&self) -> bool {
        self.started.get().is_some()
    }

    /// Whether it is known by now that there is no adapter, or only a software one.
    pub fn lacks_hardware(&self) -> bool {
        matches!(self.started.get(), Some(Ok(gpu)) if gpu.as_ref().is_none_or(|gpu| gpu.adapter.software))
    }

    pub fn start_in_background(&self) {
        if !self.is_settled() {
            let (started, hardware_only) = (self.started.clone(), self.hardware_only);
            let start = move || _ = started.get_or_init(|| Gpu::start(hardware_only));
            self.background.get_or_init(|| Joined(Some(std::thread::spawn(start))));
        }
    }

    /// Starts the device, or waits for the thread that is starting it.
    pub fn wait(&self) -> Result<Gpu> {
        match self.started.get_or_init(|| Gpu::start(self.hardware_only)) {
            Ok(gpu) => gpu.clone().ok_or(Error::NoAdapter),
            Err(cause) => Err(Error::Gpu(cause.clone())),
        }
    }
}
