//! A started device: its buffers, pipelines, counters and faults.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, Mutex},
    time::Duration,
};

use bytemuck::Pod;
use wgpu::{Buffer, BufferBinding, BufferUsages, Features};

use super::{
    Adapter, Batch, Bound, Counters, Kernel, Tally, adapter,
    faults::Faults,
    pipelines::{Pipelines, users_cache_folder},
    wait::block_on,
};
use crate::{Error, Result};

/// Running out of staging memory loses the device, so a large upload goes in pieces.
const UPLOAD_PIECE: usize = 32 << 20;

/// A handle to a device. Clones share everything.
#[derive(Clone)]
pub(crate) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub adapter: Arc<Adapter>,
    /// The most bytes in one storage binding. Tests lower it to force splitting.
    pub binding_limit: u64,
    pub(super) pipelines: Arc<Pipelines>,
    pub(super) spare_staging: Arc<Mutex<Vec<Buffer>>>,
    pub(super) faults: Arc<Faults>,
    pub(super) tally: Tally,
    pub(super) profile: Option<Arc<Mutex<BTreeMap<&'static str, KernelTime>>>>,
}

/// What one kernel cost on the device, by timestamp queries.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KernelTime {
    pub dispatches: u64,
    pub time: Duration,
}

impl Gpu {
    /// Starts the best adapter with its own limits. `None` if there is no adapter.
    pub fn start(hardware_only: bool) -> Result<Option<Self>, String> {
        let usable = |found: &wgpu::Adapter| !(hardware_only && Adapter::from(found.get_info()).software);
        adapter::ranked(&adapter::instance())
            .into_iter()
            .find(usable)
            .as_ref()
            .map(Self::on_adapter)
            .transpose()
    }

    pub fn on_adapter(adapter: &wgpu::Adapter) -> Result<Self, String> {
        let is_hardware = !Adapter::from(adapter.get_info()).software;
        block_on(Self::caching_in(adapter, users_cache_folder().filter(|_| is_hardware)))
    }

    pub async fn caching_in(adapter: &wgpu::Adapter, folder: Option<PathBuf>) -> Result<Self, String> {
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("mazeflood"),
            required_features: adapter.features() & (Features::TIMESTAMP_QUERY | Features::PIPELINE_CACHE),
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|cause| format!("{} would not start: {cause}", adapter.get_info().name))?;
        let gpu =
            Self { pipelines: Arc::new(Pipelines::cached(&device, folder)), ..Self::adopt(device, queue) };
        let faults = gpu.faults.clone();
        gpu.device.set_device_lost_callback(move |reason, message| {
            faults
                .lost
                .get_or_init(|| format!("the device was lost ({reason:?}) {message}").trim().to_owned());
        });
        Ok(gpu)
    }

    /// Works on somebody else's device, and leaves its callbacks alone.
    pub fn adopt(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self {
            adapter: Arc::new(device.adapter_info().into()),
            binding_limit: device.limits().max_storage_buffer_binding_size,
            pipelines: Arc::default(),
            faults: Arc::default(),
            spare_staging: Arc::default(),
            tally: Tally::default(),
            profile: None,
            device,
            queue,
        }
    }

    /// A handle that counts its work in `tally`.
    pub fn counting_in(&self, tally: Tally) -> Self {
        Self { tally, ..self.clone() }
    }

    pub fn counters(&self) -> Counters {
        self.tally.total()
    }

    /// A handle that times each dispatch alone, which is slow. `None` without timestamp queries.
    #[cfg(feature = "cli")]
    pub fn profiling(&self) -> Option<Self> {
        let supported = self.device.features().contains(Features::TIMESTAMP_QUERY);
        supported.then(|| Self { profile: Some(Arc::default()), ..self.clone() })
    }

    /// What each kernel has cost a [`profiling`](Self::profiling) handle.
    #[cfg(feature = "cli")]
    pub fn kernel_times(&self) -> BTreeMap<&'static str, KernelTime> {
        self.profile.as_ref().map(|profile| profile.lock().unwrap().clone()).unwrap_or_default()
    }

    pub(super) fn buffer(&self, label: &str, bytes: u64, usage: BufferUsages) -> Result<Buffer> {
        let (size, limit) = (bytes.max(4).next_multiple_of(4), self.device.limits().max_buffer_size);
        if size > limit {
            return Err(Error::Gpu(format!(
                "{label} needs {size} bytes, and the device's largest buffer holds {limit}"
            )));
        }
        let descriptor =
            wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
        self.guarded(|| self.device.create_buffer(&descriptor))
    }

    /// A storage buffer of zeros.
    pub fn storage(&self, label: &str, bytes: u64) -> Result<Buffer> {
        self.buffer(label, bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST)
    }

    /// A storage buffer that holds `data`, whose length in bytes is a multiple of four.
    pub fn upload<T: Pod>(&self, label: &str, data: &[T]) -> Result<Buffer> {
        let buffer = self.storage(label, size_of_val(data) as u64)?;
        self.write(&buffer, 0, data)?;
        Ok(buffer)
    }

    pub fn uniform<T: Pod>(&self, label: &str, value: &T) -> Result<Buffer> {
        let buffer =
            self.buffer(label, size_of::<T>() as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST)?;
        self.write(&buffer, 0, std::slice::from_ref(value))?;
        Ok(buffer)
    }

    /// Takes effect before the next batch to be submitted, however much of that is recorded already.
    pub fn write<T: Pod>(&self, buffer: &Buffer, offset: u64, data: &[T]) -> Result<()> {
        self.tally.add(|counters| counters.bytes_up += size_of_val(data) as u64);
        for (index, piece) in bytemuck::cast_slice::<T, u8>(data).chunks(UPLOAD_PIECE).enumerate() {
            if index > 0 {
                self.batch().submit()?.wait()?;
            }
            self.guarded(|| self.queue.write_buffer(buffer, offset + (index * UPLOAD_PIECE) as u64, piece))?;
        }
        Ok(())
    }

    /// Binds whole buffers to a kernel, in the order of its bindings.
    pub fn bind(&self, kernel: &Kernel, buffers: &[&Buffer]) -> Result<Bound> {
        self.bind_windows(
            kernel,
            &buffers.iter().map(|buffer| buffer.as_entire_buffer_binding()).collect::<Vec<_>>(),
        )
    }

    /// As [`bind`](Self::bind), for [`window`](super::window)s of buffers.
    pub fn bind_windows(&self, kernel: &Kernel, windows: &[BufferBinding]) -> Result<Bound> {
        let bytes =
            |window: &BufferBinding| window.size.map_or(window.buffer.size() - window.offset, u64::from);
        if let Some(too_many) = windows.iter().map(bytes).find(|&bytes| bytes > self.binding_limit) {
            let (name, limit) = (kernel.name, self.binding_limit);
            return Err(Error::Gpu(format!(
                "{name} needs {too_many} bytes in one binding, and the limit is {limit}"
            )));
        }
        let pipeline = self.pipeline(kernel)?;
        let entry = |(binding, window): (u32, &_)| wgpu::BindGroupEntry {
            binding,
            resource: wgpu::BindingResource::Buffer(BufferBinding::clone(window)),
        };
        let entries: Vec<_> = (0..).zip(windows).map(entry).collect();
        let buffers = self.guarded(|| {
            let layout = &pipeline.get_bind_group_layout(0);
            self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(kernel.name),
                layout,
                entries: &entries,
            })
        })?;
        Ok(Bound { name: kernel.name, pipeline, buffers })
    }

    pub fn batch(&self) -> Batch<'_> {
        Batch::new(self)
    }

    /// One device for all tests, with WebGPU's default limits and no optional features.
    #[cfg(test)]
    pub fn for_tests() -> Self {
        static SHARED: std::sync::OnceLock<Gpu> = std::sync::OnceLock::new();
        SHARED.get_or_init(Self::start_plain).counting_in(Tally::default())
    }

    /// A device of its own with WebGPU's default limits and no optional features.
    #[cfg(test)]
    pub fn start_plain() -> Self {
        let (device, queue) = block_on(adapter::for_tests().request_device(&Default::default())).unwrap();
        Self::adopt(device, queue)
    }

    /// The same device, which [`Backend::Auto`](crate::Backend::Auto) now takes for hardware, or for software.
    #[cfg(test)]
    pub fn posing_as(self, hardware: bool) -> Self {
        Self { adapter: Arc::new(Adapter { software: !hardware, ..Adapter::clone(&self.adapter) }), ..self }
    }

    #[cfg(test)]
    pub fn with_binding_limit(self, binding_limit: u64) -> Self {
        Self { binding_limit, ..self }
    }
}
