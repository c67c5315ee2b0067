//! Finding adapters and choosing one.

use wgpu::{DeviceType, InstanceFlags};

use super::wait::block_on;

/// A GPU, or a driver that imitates one, as the system lists it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Adapter {
    /// The name that the driver gives.
    pub name: String,
    /// The graphics API: `vulkan`, `metal` or `dx12`.
    pub api: String,
    /// The driver and its version.
    pub driver: String,
    /// It runs on the CPU, so [`Backend::Auto`](crate::Backend::Auto) never takes it.
    pub software: bool,
}

impl From<wgpu::AdapterInfo> for Adapter {
    fn from(info: wgpu::AdapterInfo) -> Self {
        Self {
            name: info.name,
            api: info.backend.to_str().to_owned(),
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            software: info.device_type == DeviceType::Cpu,
        }
    }
}

/// The adapters of this machine, best first. The first is the one that the GPU backend uses.
pub fn adapters() -> Vec<Adapter> {
    ranked(&instance()).iter().map(|adapter| adapter.get_info().into()).collect()
}

pub(crate) fn instance() -> wgpu::Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.flags.remove(InstanceFlags::VALIDATION_INDIRECT_CALL);
    wgpu::Instance::new(descriptor.with_env())
}

/// `WGPU_ADAPTER_NAME` keeps only the adapters whose name holds it.
pub(crate) fn ranked(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    let wanted = std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default().to_lowercase();
    let mut found = block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    found.retain(|adapter| adapter.get_info().name.to_lowercase().contains(&wanted));
    found.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    });
    found
}

/// False where the system shows no graphics device. Listing adapters would load a software driver, at a cost of
/// a tenth of a second.
pub(super) fn may_have_hardware() -> bool {
    const NODES: [&str; 5] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0", "/dev/kgsl-3d0"];
    cfg!(not(target_os = "linux")) || NODES.iter().any(|node| std::path::Path::new(node).exists())
}

#[cfg(test)]
pub(super) fn for_tests() -> wgpu::Adapter {
    ranked(&instance()).into_iter().next().expect("GPU tests need an adapter")
}
