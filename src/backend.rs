//! Chooses where a search runs.
//!
//! What a search will cost cannot be told from a grid's size, and what a GPU gains depends on the
//! GPU. So `auto` measures as it goes: the CPU starts at once, the GPU joins if the work lasts, and
//! the first to finish cancels the other.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use crate::{
    Backend, Counters, Error, Result, Watch,
    gpu::{Gpu, Starter},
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
        let gpu = gpu.counting();
        let ran = Self::on_cpu(work(&gpu)?);
        Ok(Self {
            backend: Backend::Gpu,
            adapter: Some(gpu.adapter.name.clone()),
            counters: gpu.counters(),
            ..ran
        })
    }
}

/// Does the work on `backend`. Under `Auto`, work that is not `worth_a_device` stays on the CPU.
pub(crate) fn run<T: Send>(
    (backend, device, watch): (Backend, &Starter, &Watch),
    worth_a_device: bool,
    on_cpu: impl FnOnce(&Watch) -> Result<T>,
    on_gpu: impl FnOnce(&Gpu, &Watch) -> Result<T> + Send,
) -> Result<Ran<T>> {
    match backend {
        Backend::Gpu => {
            let began = Instant::now();
            let (gpu, startup) = (device.wait()?, began.elapsed());
            Ok(Ran { startup, ..Ran::on_gpu(&gpu, |gpu| on_gpu(gpu, watch))? })
        }
        Backend::Auto if worth_a_device && !device.lacks_hardware() => race(device, watch, on_cpu, on_gpu),
        Backend::Auto | Backend::Cpu => on_cpu(watch).map(Ran::on_cpu),
    }
}

fn race<T: Send>(
    device: &Starter,
    watch: &Watch,
    on_cpu: impl FnOnce(&Watch) -> Result<T>,
    on_gpu: impl FnOnce(&Gpu, &Watch) -> Result<T> + Send,
) -> Result<Ran<T>> {
    let undecided = &watch.child();
    let (cpu_running, cpu_ended) = mpsc::channel::<()>();
    let (from_cpu, from_gpu) = std::thread::scope(|scope| {
        let rival = scope.spawn(move || {
            let gpu = device_if_still_needed(device, &cpu_ended)?;
            Ran::on_gpu(&gpu, |gpu| on_gpu(gpu, undecided)).inspect(|_| undecided.cancel())
        });
        let from_cpu = on_cpu(undecided);
        undecided.cancel();
        drop(cpu_running);
        (from_cpu, rival.join().unwrap_or_else(|_| Err(Error::Gpu("its driver panicked".to_owned()))))
    });
    match (from_cpu, from_gpu) {
        (Ok(value), Err(Error::Gpu(cause))) => Ok(Ran { fallback: Some(cause), ..Ran::on_cpu(value) }),
        (Err(Error::Cancelled), Ok(ran)) => Ok(ran),
        (from_cpu, _) => from_cpu.map(Ran::on_cpu),
    }
}

fn device_if_still_needed(device: &Starter, cpu_ended: &Receiver<()>) -> Result<Gpu> {
    let mut patience = if device.is_settled() { BEFORE_A_WARM_DEVICE } else { BEFORE_A_COLD_DEVICE };
    while cpu_ended.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
        if device.is_settled() {
            return device.wait();
        }
        device.start_in_background();
        patience = BEFORE_A_WARM_DEVICE;
    }
    Err(Error::Cancelled)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        Adapter, Size,
        automaton::Automaton,
        grid::Puzzle,
        search::{self, oracle::canonical_route, samples},
    };

    fn as_hardware(mut gpu: Gpu) -> Gpu {
        gpu.adapter = Arc::new(Adapter { software: false, ..Adapter::clone(&gpu.adapter) });
        gpu
    }

    fn until_cancelled(watch: &Watch) -> Result<&'static str> {
        while !watch.is_cancelled() {
            std::thread::sleep(Duration::from_millis(1));
        }
        Err(Error::Cancelled)
    }

    fn maze() -> Puzzle {
        let open = samples::perfect_maze(&mut fastrand::Rng::with_seed(1), Size::new(301, 301), 1, 1);
        Puzzle::new(open, [0, 0].into(), [300, 300].into())
    }

    /// Loses the device part of the way through the automaton.
    fn search_and_lose(gpu: &Gpu, puzzle: &Puzzle) -> Result<Option<crate::Route>> {
        let mut automaton = Automaton::new(puzzle, Some(gpu))?;
        automaton.advance(20)?;
        gpu.device.destroy();
        automaton.run(&Watch::default())
    }

    #[test]
    fn auto_takes_whichever_ends_first() {
        let device = Starter::ready(as_hardware(Gpu::for_tests()));
        let auto = (Backend::Auto, &device, &Watch::default());
        let ran = run(auto, true, until_cancelled, |_, _| Ok("gpu")).unwrap();
        assert_eq!((ran.value, ran.backend), ("gpu", Backend::Gpu));
        let ran = run(auto, true, |_| Ok("cpu"), |_, watch| until_cancelled(watch)).unwrap();
        assert_eq!((ran.value, ran.backend, ran.fallback), ("cpu", Backend::Cpu, None));
    }

    #[test]
    fn small_work_starts_no_device() {
        let device = Starter::hardware_only();
        run((Backend::Auto, &device, &Watch::default()), false, |_| Ok(()), |_, _| Ok(())).unwrap();
        assert!(!device.is_settled());
    }

    #[test]
    fn auto_never_takes_a_software_adapter() {
        let mut gpu = Gpu::for_tests();
        gpu.adapter = Arc::new(Adapter { software: true, ..Adapter::clone(&gpu.adapter) });
        let slow = |_: &Watch| {
            std::thread::sleep(20 * BEFORE_A_WARM_DEVICE);
            Ok(false)
        };
        let used = std::sync::OnceLock::new();
        run((Backend::Auto, &Starter::ready(gpu), &Watch::default()), true, slow, |_, _| {
            Ok(used.set(()).is_ok())
        })
        .unwrap();
        assert_eq!(used.get(), None);
    }

    #[test]
    fn auto_finishes_on_the_cpu_when_the_device_is_lost_and_says_so() {
        let (puzzle, device) = (maze(), Starter::ready(as_hardware(Gpu::start_plain())));
        let (lost, loss) = mpsc::channel();
        let on_cpu = |watch: &Watch| {
            loss.recv().unwrap();
            Ok(search::on_cpu(&puzzle, watch)?.route)
        };
        let on_gpu =
            |gpu: &Gpu, _: &Watch| search_and_lose(gpu, &puzzle).inspect_err(|_| lost.send(()).unwrap());
        let ran = run((Backend::Auto, &device, &Watch::default()), true, on_cpu, on_gpu).unwrap();
        assert_eq!((ran.value, ran.backend), (canonical_route(&puzzle), Backend::Cpu));
        assert!(ran.fallback.is_some());
    }

    #[test]
    fn the_gpu_backend_reports_a_lost_device_and_keeps_reporting_it() {
        let (puzzle, device) = (maze(), Starter::ready(Gpu::start_plain()));
        let on_gpu = (Backend::Gpu, &device, &Watch::default());
        let lost = run(on_gpu, true, |_| unreachable!(), |gpu, _| search_and_lose(gpu, &puzzle));
        assert!(matches!(lost, Err(Error::Gpu(_))));
        let later = run(on_gpu, true, |_| unreachable!(), |gpu, watch| search::on_gpu(gpu, &puzzle, watch));
        assert!(matches!(later, Err(Error::Gpu(_))));
    }

    #[test]
    fn a_failed_allocation_is_an_error_that_the_device_survives() {
        let gpu = Gpu::for_tests();
        assert!(
            matches!(gpu.storage("too much", 1 << 40), Err(Error::Gpu(cause)) if cause.contains("too much"))
        );
        assert_eq!(search::on_gpu(&gpu, &maze(), &Watch::default()).unwrap().route, canonical_route(&maze()));
    }
}
