//! Kernels are compiled once, several at a time, and kept on disk where the driver allows.

use std::{
    collections::HashMap,
    env, fs,
    path::PathBuf,
    sync::{Arc, Mutex, OnceLock},
};

use wgpu::{ComputePipeline, PipelineCache};

use super::{Gpu, Kernel};
use crate::{Error, Result, file::write_file};

/// Threads that compile beside the caller's. They are not rayon's, whose workers are meanwhile solving.
/// A browser compiles in a process of its own.
const HELPERS: usize = if cfg!(target_family = "wasm") { 0 } else { 3 };

type Slot = Arc<OnceLock<Result<ComputePipeline, String>>>;

#[derive(Default)]
pub(super) struct Pipelines {
    slots: Mutex<HashMap<&'static str, Slot>>,
    cache: Option<Cache>,
}

struct Cache {
    file: PathBuf,
    stored_bytes: usize,
    driver: PipelineCache,
}

impl Pipelines {
    /// With what earlier processes compiled for this device.
    pub fn cached(device: &wgpu::Device, folder: Option<PathBuf>) -> Self {
        let name = wgpu::util::pipeline_cache_key(&device.adapter_info());
        let folder = folder.filter(|_| device.features().contains(wgpu::Features::PIPELINE_CACHE));
        let open = |(folder, name): (PathBuf, String)| {
            let file = folder.join(name);
            let stored = fs::read(&file).ok();
            let descriptor =
                wgpu::PipelineCacheDescriptor { label: None, data: stored.as_deref(), fallback: true };
            // SAFETY: Only `save` writes this file, whole, and wgpu sets aside one for another driver.
            let driver = unsafe { device.create_pipeline_cache(&descriptor) };
            Cache { file, stored_bytes: stored.map_or(0, |stored| stored.len()), driver }
        };
        Self { cache: folder.zip(name).map(open), ..Self::default() }
    }
}

impl Cache {
    /// A cache that cannot be written costs only time.
    fn save(&self) -> Option<()> {
        let data = self.driver.get_data().filter(|data| data.len() != self.stored_bytes)?;
        fs::create_dir_all(self.file.parent()?).ok()?;
        write_file(&self.file, |out| out.write_all(&data)).ok()
    }
}

pub(super) fn users_cache_folder() -> Option<PathBuf> {
    let named = env::var_os(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" }).map(PathBuf::from);
    Some(
        named
            .filter(|folder| folder.is_absolute())
            .or_else(|| Some(env::home_dir()?.join(".cache")))?
            .join("mazeflood"),
    )
}

impl Gpu {
    /// Compiles `kernels` side by side. A failure is reported when that kernel is used.
    pub fn compile(&self, kernels: &[Kernel]) {
        let waiting = Mutex::new(kernels.iter());
        let next = || waiting.lock().unwrap().next();
        let compile = || std::iter::from_fn(next).for_each(|kernel| drop(self.pipeline(kernel)));
        std::thread::scope(|scope| {
            for work in std::iter::repeat_n(compile, HELPERS) {
                scope.spawn(work);
            }
            compile();
        });
        self.pipelines.cache.as_ref().and_then(Cache::save);
    }

    pub(super) fn pipeline(&self, kernel: &Kernel) -> Result<ComputePipeline> {
        let compile = || {
            let (label, source) = (Some(kernel.name), wgpu::ShaderSource::Wgsl(kernel.source.into()));
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label,
                layout: None,
                module: &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
                entry_point: Some("main"),
                compilation_options: Default::default(),
                cache: self.pipelines.cache.as_ref().map(|cache| &cache.driver),
            })
        };
        let slot = self.pipelines.slots.lock().unwrap().entry(kernel.name).or_default().clone();
        slot.get_or_init(|| self.caught(compile)).clone().map_err(Error::Gpu)
    }
}

#[test]
fn the_cache_is_written_and_a_damaged_one_is_set_aside() {
    let kernels = [Kernel { name: "idle", source: "@compute @workgroup_size(1) fn main() {}" }];
    let (folder, adapter) = (tempfile::tempdir().unwrap(), super::adapter::for_tests());
    let start = || pollster::block_on(Gpu::caching_in(&adapter, Some(folder.path().to_owned()))).unwrap();
    start().compile(&kernels);
    let files = Vec::from_iter(fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()));
    assert_eq!(files.len(), usize::from(adapter.features().contains(wgpu::Features::PIPELINE_CACHE)));
    files.iter().for_each(|file| fs::write(file, "damaged").unwrap());
    assert!(start().pipeline(&kernels[0]).is_ok());
}
