//! Rows of luma and colour differences, taken from the decoder before it would make RGB of them.

use zune_jpeg::{PlaneInfo, RawImcuRowStatus, zune_core::colorspace::ColorSpace};

use super::{Decoder, damaged, ends_early};
use crate::{Result, input::picture::Bands};

/// The planes of a grey or YCbCr picture whose colour has full or half the luma's width.
pub(super) fn layout(decoder: &mut Decoder) -> Option<Vec<PlaneInfo>> {
    let colours = decoder.input_colorspace()?;
    let session = decoder.raw_output();
    let planes = session.layout()?[..session.num_components()?].to_vec();
    let luma = planes.first()?;
    let fits = |plane: &PlaneInfo| {
        [1, 2].map(|step| step * plane.horizontal_sampling_factor).contains(&luma.horizontal_sampling_factor)
            && luma.vertical_sampling_factor.is_multiple_of(plane.vertical_sampling_factor)
    };
    let is_usual = match (colours, planes.len()) {
        (ColorSpace::Luma, 1) => luma.vertical_sampling_factor == 1,
        (ColorSpace::YCbCr, 3) => planes.iter().all(fits),
        _ => false,
    };
    is_usual.then_some(planes)
}

/// Each sample of colour serves all the pixels that it covers.
pub(super) fn stream(decoder: &mut Decoder, planes: &[PlaneInfo], bands: &mut Bands) -> Result<()> {
    let (luma, row_bytes) = (planes[0], bands.row_bytes());
    let strides: Vec<_> = planes.iter().map(|plane| plane.stride).collect();
    let blocks = |plane: &PlaneInfo| vec![0; plane.stride * 8 * plane.vertical_sampling_factor];
    let mut stripe: Vec<Vec<u8>> = planes.iter().map(blocks).collect();
    let mut places = (0..8 * luma.vertical_sampling_factor).cycle();
    let mut session = decoder.raw_output();
    bands.stream(luma.height, |band| {
        for (row, y) in band.chunks_exact_mut(row_bytes).zip(&mut places) {
            if y == 0 {
                let mut targets: Vec<_> = stripe.iter_mut().map(Vec::as_mut_slice).collect();
                let status = session.decode_next_imcu_row(&mut targets, &strides).map_err(damaged)?;
                if !matches!(status, RawImcuRowStatus::RowReady { .. }) {
                    return Err(ends_early());
                }
            }
            for ((out, plane), samples) in row.chunks_exact_mut(luma.width).zip(planes).zip(&stripe) {
                let plane_y = y * plane.vertical_sampling_factor / luma.vertical_sampling_factor;
                stretch(&samples[plane_y * plane.stride..][..plane.width], out);
            }
        }
        Ok(())
    })
}

/// Copies samples to a row of the same or twice their length.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn stretch(samples: &[u8], out: &mut [u8]) {
    if samples.len() == out.len() {
        return out.copy_from_slice(samples);
    }
    let (pairs, odd) = out.as_chunks_mut();
    pairs
        .iter_mut()
        .zip(samples)
        .for_each(|(pair, &sample)| *pair = (u16::from(sample) * 0x101).to_ne_bytes());
    odd.fill(samples[samples.len() - 1]);
}
