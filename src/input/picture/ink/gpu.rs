//! The host side of `shaders/input/ink.wgsl`.

use bytemuck::{Pod, Zeroable};
use wgpu::Buffer;

use super::{InkTest, Inks, Tester};
use crate::{
    Result,
    gpu::{Gpu, Kernel, kernel},
    input::picture::{Depth, TIER_ROWS, upload::Band},
    shape::{DeviceBits, Planes},
};

pub(in crate::input) const INK: Kernel = kernel!("input/ink", "input/pixel");

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Params {
    width: u32,
    flip: u32,
    row_bytes: u32,
    depth: u32,
    shares: [u32; 3],
    vivid: u32,
    rows: u32,
    first_word: u32,
    pitch: u32,
    padding: u32,
}

pub(in crate::input) struct DeviceTester {
    test: InkTest,
    depth: Depth,
    planes: Vec<DeviceBits>,
    has_vivid: Buffer,
}

impl DeviceTester {
    /// Goes on from where the `host` has tested so many `rows`.
    pub fn take_over(gpu: &Gpu, host: &Tester, rows: u32) -> Result<Self> {
        let planes =
            host.planes.iter().map(|plane| DeviceBits::upload(gpu, plane, rows)).collect::<Result<_>>()?;
        let has_vivid = (0..rows).any(|y| host.planes[3].row(y).iter().any(|&word| word != 0));
        Ok(Self {
            test: host.test,
            depth: host.depth,
            planes,
            has_vivid: gpu.upload("vivid", &[u32::from(has_vivid)])?,
        })
    }

    pub fn run(&self, Band { gpu, pixels, rows }: &Band) -> Result<()> {
        let (InkTest { shares, vivid, negative }, plane) = (self.test, &self.planes[0]);
        let params = Params {
            width: plane.size.width,
            flip: if negative { u8::MAX.into() } else { 0 },
            row_bytes: self.depth.row_bytes(plane.size.width) as u32,
            depth: self.depth.code(),
            shares,
            vivid: vivid.into(),
            rows: rows.len() as u32,
            first_word: plane.row_start(rows.start),
            pitch: plane.pitch(),
            padding: 0,
        };
        let uniform = gpu.uniform("band", &params)?;
        let planes = self.planes.iter().map(DeviceBits::buffer).collect::<Result<Vec<_>>>()?;
        let kernel = gpu.bind(&INK, &[&[&uniform, pixels, &self.has_vivid], &planes[..]].concat())?;
        let mut batch = gpu.batch();
        batch.dispatch(&kernel, params.rows.div_ceil(TIER_ROWS) * params.width.div_ceil(32));
        batch.submit().map(drop)
    }

    pub fn finish(self) -> Result<Inks> {
        let any = || self.planes[0].gpu.batch().read_all::<u32>(&self.has_vivid);
        Ok(Inks {
            has_vivid: self.depth != Depth::Grey && any()?[0] != 0,
            planes: Planes::Device(self.planes),
        })
    }
}

#[test]
fn layout_matches_the_shader() {
    crate::gpu::assert_layout!(
        INK,
        Params { width, flip, row_bytes, depth, shares, vivid, rows, first_word, pitch, padding }
    );
}
