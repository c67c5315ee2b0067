//! A device that starts once, on demand or in the background.

use std::sync::{Arc, OnceLock};

use super::Gpu;
use crate::{Error, Result};

/// Clones share one device.
#[derive(Clone, Default)]
pub(crate) struct Starter {
    hardware_only: bool,
    /// `Ok(None)` when there is no adapter.
    started: Arc<OnceLock<Result<Option<Gpu>, String>>>,
}

impl Starter {
    /// A starter for which a software adapter counts as none.
    pub fn hardware_only() -> Self {
        Self { hardware_only: true, ..Self::default() }
    }

    pub fn ready(gpu: Gpu) -> Self {
        Self { hardware_only: false, started: Arc::new(OnceLock::from(Ok(Some(gpu)))) }
    }

    /// Whether [`wait`](Self::wait) returns at once.
    pub fn is_settled(&self) -> bool {
        self.started.get().is_some()
    }

    /// Starts the device, or waits for the thread that is starting it.
    pub fn wait(&self) -> Result<Gpu> {
        match self.started.get_or_init(|| Gpu::start(self.hardware_only)) {
            Ok(gpu) => gpu.clone().ok_or(Error::NoAdapter),
            Err(cause) => Err(Error::Gpu(cause.clone())),
        }
    }
}
