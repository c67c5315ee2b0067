//! The choice of backend, with the tests' adapter standing in for hardware.

use std::time::Duration;

use super::*;
use crate::Counters;
use crate::{
    Route, Size,
    generate::{Ends, Photo, Recipe},
    search::{oracle::canonical_route, samples},
};

const LARGE: u64 = 1 << 30;

fn hardware() -> Solver {
    let solver = Solver::on_gpu(Backend::Auto, Gpu::start_plain().posing_as(true));
    solver.device.prepared().unwrap();
    solver
}

fn cold() -> Solver {
    let device = Starter::new(|| Ok(Some(Gpu::for_tests().posing_as(true))), Vec::new());
    Solver { device, ..Solver::default() }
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

/// A dense scan of 6 MP, in grey or with coloured ends.
fn scan(ends: Ends) -> (image::DynamicImage, Options) {
    let photo = Some(Photo { wobble: 0.3, shading: 0.3, ..Photo::scan() });
    let recipe =
        Recipe { size: Size::new(2500, 2400), corridor: 9, wall: 3, photo, ends, ..Recipe::default() };
    let maze = recipe.build().unwrap();
    let image = image::DynamicImage::from(maze.image());
    (if ends == Ends::Dots { image } else { image.into_luma8().into() }, maze.options())
}

/// Loses the device part of the way through the automaton.
fn search_and_lose(gpu: &Gpu, _: &Watch) -> Result<Option<Route>> {
    let mut automaton = Automaton::new(&maze(), Some(gpu))?;
    automaton.advance(20)?;
    gpu.device.destroy();
    automaton.run(&Watch::default())
}

#[test]
fn auto_takes_whichever_ends_first() {
    let job = cold().job();
    let ran = job.search(LARGE, until_cancelled, |_, _| Ok("gpu")).unwrap();
    assert_eq!((ran.value, ran.backend), ("gpu", Backend::Gpu));
    let ran = job.search(LARGE, |_| Ok("cpu"), |_, watch| until_cancelled(watch)).unwrap();
    assert_eq!((ran.value, ran.backend, ran.fallback), ("cpu", Backend::Cpu, None));
}

#[test]
fn a_cpu_that_wins_does_not_wait_for_the_device() {
    let (job, (began, has_begun), (_release, released)) =
        (cold().job(), std::sync::mpsc::channel(), std::sync::mpsc::channel::<()>());
    let stuck = move |_: &Gpu, _: &Watch| {
        began.send(()).unwrap();
        Ok(released.recv().is_ok())
    };
    assert!(job.search(LARGE, |_| Ok(has_begun.recv().is_ok()), stuck).unwrap().value);
}

#[test]
fn a_device_starts_once_the_work_adds_up_and_small_work_never_meets_it() {
    let solver = cold();
    solver.job().search(1000, |_| Ok(()), |_, _| Ok(())).unwrap();
    assert!(solver.job().gpu_for(25_000_000).unwrap().is_none() && !solver.device.is_wanted());
    solver.job().expect(25_000_000);
    solver.device.join();
    assert!(solver.job().gpu_for(2_000_000).unwrap().is_some());
    assert!(solver.job().gpu_for(1000).unwrap().is_none());
}

#[test]
fn auto_never_takes_a_software_adapter() {
    let solver = Solver::on_gpu(Backend::Auto, Gpu::for_tests().posing_as(false));
    solver.device.prepared().unwrap();
    assert!(solver.job().gpu_for(LARGE).unwrap().is_none());
    let joined = |_: &Watch| {
        solver.device.join();
        Err::<(), _>(Error::Cancelled)
    };
    assert!(solver.job().search(LARGE, joined, |_, _| Ok(())).is_err());
}

#[test]
fn auto_reads_a_scan_on_a_warm_device_and_only_summaries_come_back() {
    let solver = hardware();
    for ends in [Ends::Unmarked, Ends::Dots] {
        let (image, options) = scan(ends);
        let [maze, expected] = [&solver, &Solver::new(Backend::Cpu)]
            .map(|solver| solver.read_for(image.clone(), &options).unwrap());
        assert!(maze.open_cells() == expected.open_cells() && maze.cell_size() == 3);
        let (bytes, Counters { bytes_up, bytes_down, .. }) = (image.as_bytes().len() as u64, maze.counters);
        assert!((bytes..bytes * 21 / 20).contains(&bytes_up), "{bytes_up} of {bytes}");
        assert!(bytes_down < bytes / if ends == Ends::Dots { 5 } else { 15 }, "{bytes_down} of {bytes}");
    }
}

#[test]
fn a_device_that_becomes_ready_takes_over_in_the_middle_of_a_picture() {
    let (solver, (image, options)) = (cold(), scan(Ends::Dots));
    let device = solver.device.clone();
    let halfway = Watch::new(move |progress| {
        if progress.stage == crate::Stage::Decode && progress.done > 1200 {
            device.prepared().unwrap();
        }
    });
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Jpeg).unwrap();
    let read = |solver: &Solver| {
        solver.read_for(crate::Input::from_bytes(file.get_ref().clone(), 1).unwrap(), &options).unwrap()
    };
    let maze = read(&solver.watched(halfway));
    assert!(maze.open_cells() == read(&Solver::new(Backend::Cpu)).open_cells());
    let bytes = image.as_bytes().len() as u64;
    assert!((bytes / 3..bytes * 3 / 4).contains(&maze.counters.bytes_up), "{:?}", maze.counters);
}

#[test]
fn auto_reads_on_the_cpu_when_the_device_is_lost_and_says_so() {
    let (solver, (image, options)) = (hardware(), scan(Ends::Unmarked));
    solver.device.wait().unwrap().device.destroy();
    let solution = solver.solve(image, &options).unwrap();
    assert!(solution.route().is_some() && solution.fallback.is_some());
}

#[test]
fn auto_finishes_a_search_on_the_cpu_when_the_device_is_lost_and_says_so() {
    let solver = hardware();
    let on_cpu = |watch: &Watch| {
        solver.device.join();
        Ok(search::on_cpu(&maze(), watch)?.route)
    };
    let ran = solver.job().search(LARGE, on_cpu, search_and_lose).unwrap();
    assert_eq!((ran.value, ran.backend), (canonical_route(&maze()), Backend::Cpu));
    assert!(ran.fallback.is_some());
}

#[test]
fn the_gpu_backend_reports_a_lost_device_and_keeps_reporting_it() {
    let job = Job::on(Gpu::start_plain());
    assert!(matches!(job.search(LARGE, |_| unreachable!(), search_and_lose), Err(Error::Gpu(_))));
    let later = job.search(LARGE, |_| unreachable!(), |gpu, watch| search::on_gpu(gpu, &maze(), watch));
    assert!(matches!(later, Err(Error::Gpu(_))));
}

#[test]
fn a_failed_allocation_is_an_error_that_the_device_survives() {
    let gpu = Gpu::for_tests();
    assert!(matches!(gpu.storage("too much", 1 << 40), Err(Error::Gpu(cause)) if cause.contains("too much")));
    assert_eq!(search::on_gpu(&gpu, &maze(), &Watch::default()).unwrap().route, canonical_route(&maze()));
}
