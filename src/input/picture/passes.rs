//! The passes over every stored pixel, each on the job's device if it has one.

use super::{
    Cells, Depth, InkTest, Inks, Lattice,
    ink::{self, Tester, gpu::DeviceTester},
    pipeline::Sink,
    reduce::{self, Reducer, gpu::DeviceReducer},
    stored::{Purpose, Stored},
    threshold,
    tiers::Tiers,
    upload::{Band, Upload},
};
use crate::{
    Grid, Result, Size,
    backend::Job,
    gpu::{Gpu, Kernel},
    shape::DeviceBits,
};

pub(crate) const KERNELS: [Kernel; 3] = [ink::gpu::INK, reduce::gpu::REDUCE, threshold::gpu::THRESHOLD];

/// Cells that may still be on a device.
pub(crate) type LaterCells = Box<dyn FnOnce() -> Result<Cells>>;

pub(super) fn threshold(stored: &Stored, job: &Job) -> Result<Grid> {
    let (size, depth) = (stored.header.size, stored.depth);
    if let Some(gpu) = job.gpu_for(size.area())? {
        let (mut bands, rows) = (Vec::new(), |sink: &mut Sink| stored.rows(job, Purpose::Reading, sink));
        each_band(&gpu, size, depth, rows, |band| {
            threshold::gpu::run(band, size.width, depth).map(|bits| bands.push(bits))
        })?;
        return threshold::gpu::joined(bands, size);
    }
    let mut grid = Grid::new(size);
    stored.rows(job, Purpose::Reading, &mut |first, rows| {
        threshold::threshold(depth, first, rows, &mut grid);
        Ok(())
    })?;
    Ok(grid)
}

pub(super) fn reduce(stored: &Stored, lattice: Lattice, job: &Job) -> Result<Cells> {
    if let Some(gpu) = job.gpu_for(lattice.pixels.area())? {
        return reduce_on(&gpu, lattice, stored.depth, |sink| stored.rows(job, Purpose::Reading, sink));
    }
    if let Some(kept) = stored.kept.get() {
        return Ok(reduce::reduce(lattice, stored.depth, kept));
    }
    let mut reducer = Reducer::new(lattice, stored.depth);
    stored.rows(job, Purpose::Reading, &mut |first, rows| {
        reducer.push(first, rows);
        Ok(())
    })?;
    Ok(reducer.cells)
}

pub(super) fn reduce_bits(bits: &Grid, colours: [[u8; 3]; 2], cell_size: u32, job: &Job) -> Result<Cells> {
    let (lattice, rows) = (Lattice::upright(bits.size(), cell_size), bytemuck::cast_slice(bits.words()));
    match job.gpu_for(rows.len() as u64)? {
        Some(gpu) => reduce_on(&gpu, lattice, Depth::Bits(colours), |sink| sink(0, rows)),
        None => Ok(reduce::reduce_bits(bits, colours, cell_size)),
    }
}

fn reduce_on(
    gpu: &Gpu,
    lattice: Lattice,
    depth: Depth,
    rows: impl FnOnce(&mut Sink) -> Result<()>,
) -> Result<Cells> {
    let mut reducer = DeviceReducer::new(gpu, lattice, depth)?;
    each_band(gpu, lattice.pixels, depth, rows, |band| reducer.run(band))?;
    reducer.read()
}

fn each_band(
    gpu: &Gpu,
    size: Size,
    depth: Depth,
    rows: impl FnOnce(&mut Sink) -> Result<()>,
    mut run: impl FnMut(&Band) -> Result<()>,
) -> Result<()> {
    let (mut tiers, mut upload) = (Tiers::new(size, depth, 0), Upload::new(gpu, size, depth)?);
    rows(&mut |_, rows| tiers.push(rows, |tier| upload.push(&tier, &mut run)))
}

/// Reduces the pixels and tests them for ink. A device that becomes ready meanwhile takes over the test.
pub(super) fn survey(
    stored: &Stored,
    lattice: Lattice,
    test: InkTest,
    job: &Job,
) -> Result<(LaterCells, Inks)> {
    let (size, depth) = (lattice.pixels, stored.depth);
    let mut tiers = Tiers::new(size, depth, if test.negative { u8::MAX } else { 0 });
    let (mut reducer, mut tester) = (Reducer::new(lattice, depth), Tester::new(size, depth, test));
    let (mut device, mut device_reducer) = (None, None);
    job.expect(size.area());
    stored.rows(job, Purpose::Reading, &mut |_, rows| {
        tiers.push(rows, |tier| {
            if device.is_none()
                && let Some(gpu) = job.gpu()?.filter(|gpu| DeviceBits::fits(gpu, size))
            {
                device = Some((
                    Upload::new(&gpu, size, depth)?,
                    DeviceTester::take_over(&gpu, &tester, tier.first_row)?,
                ));
                device_reducer =
                    (tier.first_row == 0).then(|| DeviceReducer::new(&gpu, lattice, depth)).transpose()?;
            }
            if device_reducer.is_none() {
                reducer.push(tier.first_row, tier.own);
            }
            let Some((upload, device_tester)) = &mut device else {
                tester.push(&tier);
                return Ok(());
            };
            upload.push(&tier, |band| {
                device_reducer.iter_mut().try_for_each(|reducer| reducer.run(band))?;
                device_tester.run(band)
            })
        })
    })?;
    let cells = move || device_reducer.map_or(Ok(reducer.cells), DeviceReducer::read);
    Ok((Box::new(cells), device.map_or_else(|| Ok(tester.finish()), |(_, tester)| tester.finish())?))
}
