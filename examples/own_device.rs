//! Solves on a wgpu device that the caller made, with progress reports.

use mazeflood::{Backend, Options, Solver, Watch, generate::Recipe, wgpu};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;

    // `watch.cancel()`, from any thread, would end the work with `Error::Cancelled`.
    let watch =
        Watch::new(|progress| eprintln!("{:?}: {} of {:?}", progress.stage, progress.done, progress.total));
    let solver = Solver::with_device(Backend::Gpu, device, queue).watched(watch);

    let solution = solver.solve(Recipe::default().build()?.image(), &Options::default())?;
    println!("{:?} steps on {:?}, {:?}", solution.steps(), solution.adapter, solution.counters);
    Ok(())
}
