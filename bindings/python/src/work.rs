//! Runs the library without the GIL, and stops it on Ctrl-C.

use std::{
    panic::resume_unwind,
    process,
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

use mazeflood::{Backend, Solver, Watch};
use pyo3::{exceptions::PyRuntimeError, prelude::*};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::raised;

/// Work on so few cells ends before anyone could interrupt it, and a thread would add much to its time.
const BRIEF: u64 = 1 << 17;
const BETWEEN_LOOKS_AT_SIGNALS: Duration = Duration::from_millis(50);

/// It is only locked with the GIL held, and so never across a fork.
static WORKERS: Mutex<Option<Arc<Workers>>> = Mutex::new(None);

/// What the calls of one process share.
struct Workers {
    process: u32,
    /// A forked process has none of its parent's threads, so rayon's global pool would wait for ever.
    pool: Option<ThreadPool>,
    auto: Solver,
    gpu: Solver,
    cpu: Solver,
}

impl Workers {
    fn new(pool: Option<ThreadPool>) -> Arc<Self> {
        let [auto, gpu, cpu] = [Backend::Auto, Backend::Gpu, Backend::Cpu].map(Solver::new);
        Arc::new(Self { process: process::id(), pool, auto, gpu, cpu })
    }

    fn current() -> PyResult<Arc<Self>> {
        let mut shared = WORKERS.lock().unwrap();
        if let Some(own) = shared.as_ref().filter(|workers| workers.process == process::id()) {
            return Ok(own.clone());
        }
        let pool =
            ThreadPoolBuilder::new().build().map_err(|cause| PyRuntimeError::new_err(cause.to_string()))?;
        let own = Self::new(Some(pool));
        std::mem::forget(shared.replace(own.clone()));
        Ok(own)
    }
}

pub fn begin(module: &Bound<PyModule>) -> PyResult<()> {
    *WORKERS.lock().unwrap() = Some(Workers::new(None));
    module.py().import("atexit")?.call_method1("register", (wrap_pyfunction!(end, module)?,)).map(drop)
}

/// Waits for a device that is still starting, since a driver may crash if the process exits under it.
#[pyfunction]
fn end() {
    WORKERS.lock().unwrap().take_if(|workers| workers.process == process::id());
}

/// Does `work` on about so many `cells`.
pub fn run<T: Send>(
    py: Python,
    backend: Backend,
    cells: u64,
    work: impl FnOnce(&Solver, &Watch) -> mazeflood::Result<T> + Send,
) -> PyResult<T> {
    let (workers, watch) = (Workers::current()?, Watch::default());
    let solver = match backend {
        Backend::Auto => &workers.auto,
        Backend::Gpu => &workers.gpu,
        Backend::Cpu => &workers.cpu,
    };
    let watched = || work(&solver.watched(watch.clone()), &watch);
    let in_pool = || match &workers.pool {
        Some(pool) => pool.install(watched),
        None => watched(),
    };
    let is_brief = cells <= BRIEF && backend != Backend::Gpu;
    py.detach(|| if is_brief { Ok(in_pool()) } else { interruptibly(&watch, in_pool) })?.map_err(raised)
}

/// Python handles signals only on the thread that called, so the work goes to another.
fn interruptibly<T: Send>(watch: &Watch, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let _running = running;
            work()
        });
        while ended.recv_timeout(BETWEEN_LOOKS_AT_SIGNALS) == Err(mpsc::RecvTimeoutError::Timeout) {
            Python::attach(|py| py.check_signals()).inspect_err(|_| watch.cancel())?;
        }
        Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}
