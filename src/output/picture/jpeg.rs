//! JPEG on all cores: each strip is encoded alone, and becomes one restart interval of the whole.

use std::io;

use jpeg_encoder::{ColorType, Encoder, PixelDensity, PixelDensityUnit, SamplingFactor};

use super::{
    Raster,
    strip::{Layout, Strip},
};
use crate::output::Sink;

const QUALITY: u8 = 88;
const START_OF_FRAME: u8 = 0xc0;
const START_OF_SCAN: u8 = 0xda;
const FIRST_RESTART: u8 = 0xd0;
const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];

pub(super) fn write(raster: &Raster, out: &mut Sink) -> io::Result<()> {
    // Colour at half resolution is quicker, but skips every other pixel and so may miss a thin line.
    let (sampling, block_side) =
        if raster.has_fine_colour() { (SamplingFactor::F_1_1, 8) } else { (SamplingFactor::F_2_2, 16) };
    let blocks_a_strip =
        raster.size.width.div_ceil(block_side) * (raster.strip_rows(Layout::Rgb) / block_side);
    let encode = |strip: &Strip| {
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, QUALITY);
        encoder.set_sampling_factor(sampling);
        encoder.set_restart_interval(blocks_a_strip as u16);
        if let Some([across, down]) = raster.dpi().map(|dpi| dpi.map(|dots| (dots.round() as u16).max(1))) {
            encoder.set_density(PixelDensity { density: (across, down), unit: PixelDensityUnit::Inches });
        }
        encoder
            .encode(&strip.bytes, strip.width as u16, strip.rows.len() as u16, ColorType::Rgb)
            .map(|()| bytes)
    };
    let mut written = 0u32;
    raster.strips(Layout::Rgb, encode, |bytes| {
        let mut bytes = bytes.map_err(io::Error::other)?;
        let scan = segment_end(&bytes, segment(&bytes, START_OF_SCAN));
        if written == 0 {
            let height = segment(&bytes, START_OF_FRAME) + 5;
            bytes[height..][..2].copy_from_slice(&(raster.size.height as u16).to_be_bytes());
            out.write_all(&bytes[..scan])?;
        } else {
            out.write_all(&[0xff, FIRST_RESTART + ((written - 1) % 8) as u8])?;
        }
        written += 1;
        out.write_all(&bytes[scan..bytes.len() - END_OF_IMAGE.len()])
    })?;
    out.write_all(&END_OF_IMAGE)
}

/// Where the segment with `marker` begins in the encoder's output.
fn segment(jpeg: &[u8], marker: u8) -> usize {
    let mut at = 2;
    while jpeg[at + 1] != marker {
        at = segment_end(jpeg, at);
    }
    at
}

fn segment_end(jpeg: &[u8], at: usize) -> usize {
    at + 2 + usize::from(u16::from_be_bytes([jpeg[at + 2], jpeg[at + 3]]))
}
