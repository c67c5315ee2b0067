//! The solver in use: on the CPU until a device is ready, and again once that has failed.

use std::cell::RefCell;

use mazeflood::{Backend, Solver, Watch};
use wasm_bindgen::prelude::*;

use crate::host;

thread_local!(static ON_GPU: RefCell<Option<Solver>> = const { RefCell::new(None) });

/// Starts WebGPU, for all work if `is_forced`, and otherwise for the work that is large enough to gain.
#[wasm_bindgen(js_name = startGpu)]
pub async fn start_gpu(is_forced: bool) -> Result<(), JsError> {
    let backend = if is_forced { Backend::Gpu } else { Backend::Auto };
    ON_GPU.set(Some(Solver::on_webgpu(backend, host::wait).await?));
    Ok(())
}

#[wasm_bindgen(js_name = hasGpu)]
pub fn has_gpu() -> bool {
    ON_GPU.with_borrow(|solver| solver.as_ref().is_some_and(|solver| solver.fault().is_none()))
}

pub fn give_up_gpu() {
    ON_GPU.set(None);
}

pub fn solver() -> Solver {
    let solver = ON_GPU.with_borrow(Clone::clone).unwrap_or_else(|| Solver::new(Backend::Cpu));
    solver.watched(Watch::new(host::report))
}
