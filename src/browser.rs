//! What only the page in `bindings/web` needs: a device that starts without threads.

pub use crate::gpu::wait::Waiter;
use crate::{
    Backend, Error, Result, Solver,
    gpu::{Gpu, adapter, wait::wait_with},
};

impl Solver {
    /// A solver on the browser's WebGPU adapter, once its kernels are compiled. It waits for results with `waiter`.
    pub async fn on_webgpu(backend: Backend, waiter: Waiter) -> Result<Self> {
        wait_with(waiter);
        let fastest = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = adapter::instance().request_adapter(&fastest).await.map_err(|_| Error::NoAdapter)?;
        let solver = Self::on_gpu(backend, Gpu::caching_in(&adapter, None).await.map_err(Error::Gpu)?);
        solver.job().device().prepared()?.late_faults().await?;
        Ok(solver)
    }

    /// Why [`Backend::Auto`] has given up its device, if it has.
    pub fn fault(&self) -> Option<String> {
        self.job().device().fault().cloned()
    }
}
