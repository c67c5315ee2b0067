//! Gathers rows into bands, runs a kernel on each, and reads one back while the next runs.

use std::ops::Range;

use bytemuck::Pod;
use wgpu::Buffer;

use crate::{
    Error, Result, Size,
    gpu::{Bound, Gpu, Kernel, Pending},
    input::Depth,
    job::Job,
};

/// Large enough to fill a device and hide a readback, and far too small to trip a watchdog.
const BAND_BYTES: u64 = 8 << 20;
/// As in the shaders.
const WORKGROUP_SIZE: usize = 64;

/// A kernel whose bindings are its parameters, the band, its results and perhaps a buffer of its own.
pub(crate) trait BandKernel {
    const KERNEL: Kernel;
    /// A band's rows are a multiple of this.
    const ROW_STEP: u32 = 1;
    type Params: Pod;
    /// What one invocation writes.
    type Element: Pod;
    type Output;

    /// The most rows in a band, if its results must fit `bytes`.
    fn most_rows(&self, bytes: u64) -> u64;
    /// The most invocations for any band of this many rows.
    fn invocations(&self, rows: u32) -> usize;
    fn carried_bytes(&self) -> Option<u64> {
        None
    }
    fn params(&self, band: usize, rows: Range<u32>) -> Self::Params;
    fn store(&mut self, rows: Range<u32>, results: &[Self::Element]);
    fn output(self) -> Self::Output;
}

pub(crate) struct Upload<'a, K: BandKernel> {
    job: &'a Job,
    kernel: K,
    height: u32,
    row_bytes: usize,
    /// Started by the first rows, so that the decoder is at work meanwhile.
    device: Option<Device<K>>,
}

struct Device<K: BandKernel> {
    gpu: Gpu,
    params: Buffer,
    pixels: Buffer,
    results: Buffer,
    bound: Bound,
    band_rows: u32,
    row_bytes: usize,
    gathered: Vec<u8>,
    bands_sent: usize,
    in_flight: Option<(Range<u32>, Pending<K::Element>)>,
}

impl<'a, K: BandKernel> Upload<'a, K> {
    pub(super) fn of(kernel: K, job: &'a Job, size: Size, depth: Depth) -> Self {
        Self { job, kernel, height: size.height, row_bytes: depth.row_bytes(size.width), device: None }
    }

    /// Takes the next rows, any number of them.
    pub fn push(&mut self, mut rows: &[u8]) -> Result<()> {
        let device = match self.device.take() {
            Some(device) => device,
            None => self.start()?,
        };
        let device = self.device.insert(device);
        while !rows.is_empty() {
            let room = device.band_rows as usize * self.row_bytes - device.gathered.len();
            let (taken, rest) = rows.split_at(room.min(rows.len()));
            device.gathered.extend_from_slice(taken);
            if taken.len() == room {
                device.send(&mut self.kernel)?;
            }
            rows = rest;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<K::Output> {
        if let Some(mut device) = self.device {
            if !device.gathered.is_empty() {
                device.send(&mut self.kernel)?;
            }
            collect(device.in_flight, &mut self.kernel)?;
        }
        Ok(self.kernel.output())
    }

    fn start(&self) -> Result<Device<K>> {
        let gpu = self.job.gpu()?.ok_or(Error::NoAdapter)?;
        let bytes = BAND_BYTES.min(gpu.binding_limit) / 4 * 4;
        let fitting = (bytes / self.row_bytes as u64).min(self.kernel.most_rows(bytes));
        let band_rows = (fitting.min(self.height.into()) as u32 / K::ROW_STEP).max(1) * K::ROW_STEP;
        let params = gpu.uniform("band", &self.kernel.params(0, 0..0))?;
        let pixels = gpu.storage("pixels", u64::from(band_rows) * self.row_bytes as u64)?;
        let results = gpu.storage("results", result_bytes(&self.kernel, band_rows))?;
        let carried = self.kernel.carried_bytes().map(|bytes| gpu.storage("carried", bytes)).transpose()?;
        let buffers: Vec<_> = [&params, &pixels, &results].into_iter().chain(&carried).collect();
        let bound = gpu.bind(&K::KERNEL, &buffers)?;
        let (row_bytes, gathered) = (self.row_bytes, Vec::with_capacity(pixels.size() as usize));
        Ok(Device {
            gpu,
            params,
            pixels,
            results,
            bound,
            band_rows,
            row_bytes,
            gathered,
            bands_sent: 0,
            in_flight: None,
        })
    }
}

impl<K: BandKernel> Device<K> {
    fn send(&mut self, kernel: &mut K) -> Result<()> {
        let (first, count) =
            (self.bands_sent as u32 * self.band_rows, (self.gathered.len() / self.row_bytes) as u32);
        let rows = first..first + count;
        self.gathered.resize(self.gathered.len().next_multiple_of(4), 0);
        self.gpu.write(&self.pixels, 0, &self.gathered)?;
        self.gpu.write(&self.params, 0, &[kernel.params(self.bands_sent, rows.clone())])?;
        let mut batch = self.gpu.batch();
        batch.dispatch(&self.bound, kernel.invocations(count).div_ceil(WORKGROUP_SIZE) as u32);
        let pending = batch.read(&self.results, 0..result_bytes(kernel, count))?;
        self.gathered.clear();
        self.bands_sent += 1;
        collect(self.in_flight.replace((rows, pending)), kernel)
    }
}

fn result_bytes<K: BandKernel>(kernel: &K, rows: u32) -> u64 {
    (kernel.invocations(rows) * size_of::<K::Element>()) as u64
}

fn collect<K: BandKernel>(band: Option<(Range<u32>, Pending<K::Element>)>, kernel: &mut K) -> Result<()> {
    if let Some((rows, pending)) = band {
        kernel.store(rows, &pending.wait()?);
    }
    Ok(())
}
