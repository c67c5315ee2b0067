//! Shaders, and their pipelines bound to buffers.

use std::{num::NonZeroU64, ops::Range};

use wgpu::{Buffer, BufferBinding};

/// A compute shader whose entry point is `main` and whose bindings are 0, 1, 2… of group 0.
#[derive(Clone, Copy)]
pub(crate) struct Kernel {
    pub name: &'static str,
    pub source: &'static str,
}

/// `kernel!("vision/walls")` is `shaders/vision/walls.wgsl` after the prelude. Further names add shared files.
macro_rules! kernel {
    ($name:literal $(, $shared:literal)*) => {
        $crate::gpu::Kernel {
            name: $name,
            source: concat!(
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/gpu/prelude.wgsl")),
                $(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $shared, ".wgsl")),)*
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $name, ".wgsl")),
            ),
        }
    };
}
pub(crate) use kernel;

/// What a workgroup writes with `shaders/gpu/words.wgsl`.
pub(crate) const WORDS_A_WORKGROUP: u32 = 8;

/// A kernel with its buffers, ready to dispatch any number of times.
pub(crate) struct Bound {
    pub(super) name: &'static str,
    pub(super) pipeline: wgpu::ComputePipeline,
    pub(super) buffers: wgpu::BindGroup,
}

/// Part of a buffer as a binding. `bytes` starts on a multiple of 256.
pub(crate) fn window(buffer: &Buffer, bytes: Range<u64>) -> BufferBinding<'_> {
    BufferBinding { buffer, offset: bytes.start, size: NonZeroU64::new(bytes.end - bytes.start) }
}

#[cfg(test)]
impl Kernel {
    /// The size of a WGSL struct, and the name and offset of each member, as naga lays it out.
    pub fn layout_of(&self, name: &str) -> (usize, Vec<(String, usize)>) {
        let module = naga::front::wgsl::parse_str(self.source).unwrap();
        let found = module.types.iter().find(|(_, declared)| declared.name.as_deref() == Some(name));
        let Some(naga::TypeInner::Struct { members, span }) = found.map(|(_, declared)| &declared.inner)
        else {
            panic!("{} has no struct {name}", self.name);
        };
        let members = members.iter().map(|member| (member.name.clone().unwrap(), member.offset as usize));
        (*span as usize, members.collect())
    }
}

/// `assert_layout!(KERNEL, Params { width, height })` compares a Rust struct with its WGSL namesake.
#[cfg(test)]
macro_rules! assert_layout {
    ($kernel:expr, $type:ident { $($field:ident),+ $(,)? }) => {
        let fields = vec![$((stringify!($field).to_owned(), std::mem::offset_of!($type, $field))),+];
        assert_eq!($kernel.layout_of(stringify!($type)), (size_of::<$type>(), fields));
    };
}
#[cfg(test)]
pub(crate) use assert_layout;
