//! A device's failures become errors instead of panics.

use std::{
    pin::Pin,
    sync::{Mutex, OnceLock},
};

use wgpu::ErrorFilter;

use super::{Gpu, wait::block_on};
use crate::{Error, Result};

/// What an error scope will report.
type Report = Pin<Box<dyn Future<Output = Option<wgpu::Error>> + Send>>;

#[derive(Default)]
pub(super) struct Faults {
    pub lost: OnceLock<String>,
    /// A browser's reports each take a round trip to another process, so they are left for the next readback.
    unread: Mutex<Vec<Report>>,
}

impl Faults {
    async fn first(
        &self,
        reports: impl Iterator<Item: Future<Output = Option<wgpu::Error>>>,
    ) -> Option<String> {
        let mut first = None;
        for report in reports {
            first = first.or(report.await);
        }
        let one_line =
            |failure: wgpu::Error| Vec::from_iter(failure.to_string().split_whitespace()).join(" ");
        self.lost.get().cloned().or(first.map(one_line))
    }
}

impl Gpu {
    /// Runs wgpu calls so that their failures become an error, here or in [`late_faults`](Self::late_faults).
    pub fn guarded<T>(&self, calls: impl FnOnce() -> T) -> Result<T> {
        self.caught(calls).map_err(Error::Gpu)
    }

    pub(super) fn caught<T>(&self, calls: impl FnOnce() -> T) -> Result<T, String> {
        let scopes = [ErrorFilter::Validation, ErrorFilter::OutOfMemory, ErrorFilter::Internal]
            .map(|filter| self.device.push_error_scope(filter));
        let value = calls();
        let reports = scopes.into_iter().rev().map(|scope| scope.pop());
        let fault = if cfg!(target_family = "wasm") {
            self.faults.unread.lock().unwrap().extend(reports.map(|report| Box::pin(report) as Report));
            self.faults.lost.get().cloned()
        } else {
            block_on(self.faults.first(reports))
        };
        fault.map_or(Ok(value), Err)
    }

    /// Fails if a guarded call has failed since it returned. No result may be trusted before this.
    pub async fn late_faults(&self) -> Result<()> {
        let reports = std::mem::take(&mut *self.faults.unread.lock().unwrap());
        self.faults.first(reports.into_iter()).await.map_or(Ok(()), |cause| Err(Error::Gpu(cause)))
    }
}
