//! Drawing a page, a band at a time, so that its pixels stay in the cache.

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use hayro::{
    RenderCache, RenderSettings,
    hayro_interpret::{InterpreterSettings, InterpreterWarning},
    vello_cpu::{
        PixmapMut, RasterizerSettings, RenderContext, Resources, TargetInit, color::palette::css::WHITE,
    },
};
use multiversion::multiversion;

use super::{PdfPage, damaged, load};
use crate::{
    Error, Result,
    input::picture::{Bands, Decode},
};

impl Decode for PdfPage {
    fn decode(&self, rows: Range<u32>, bands: &mut Bands) -> Result<()> {
        let pdf = load(&self.file)?;
        let page = &pdf.pages()[self.index];
        let lost_picture = Arc::new(AtomicBool::new(false));
        let warned = lost_picture.clone();
        let warning_sink = Arc::new(move |warning| {
            warned.fetch_or(matches!(warning, InterpreterWarning::ImageDecodeFailure), Ordering::Relaxed);
        });
        let interpreter = InterpreterSettings { warning_sink, ..Default::default() };
        let (width, settings) = (self.size.width as u16, RenderSettings::default());
        let mut scene = RenderContext::new(width, self.size.height as u16);
        hayro::render_into(
            page,
            &RenderCache::new(),
            &interpreter,
            &settings,
            &mut scene,
            self.to_pixels(page),
        );
        scene.flush();
        if lost_picture.load(Ordering::Relaxed) {
            return Err(damaged("a picture on the page cannot be decoded"));
        }

        let (mut resources, mut rgba, mut top, row_bytes) =
            (Resources::default(), Vec::new(), 0, bands.row_bytes());
        bands.stream(rows.len(), |band| {
            let height = (band.len() / row_bytes) as u16;
            rgba.resize(usize::from(width) * usize::from(height), [0; 4]);
            let target = PixmapMut::new(width, height, rgba.as_flattened_mut())
                .ok_or_else(|| Error::Internal("a page's band has the wrong size".to_owned()))?;
            let (target_init, offset) = (TargetInit::Clear(WHITE), (0, -top));
            scene.render_with(
                target,
                &mut resources,
                RasterizerSettings { target_init, offset, ..Default::default() },
            );
            top += i32::from(height);
            without_alpha(&rgba, band);
            Ok(())
        })
    }
}

/// `band` has one byte a pixel, or three.
#[multiversion(targets("x86_64+avx2"))]
fn without_alpha(rgba: &[[u8; 4]], band: &mut [u8]) {
    if band.len() == rgba.len() {
        band.iter_mut().zip(rgba).for_each(|(grey, &pixel)| *grey = u32::from_le_bytes(pixel) as u8);
    } else {
        let pixels = band.as_chunks_mut().0.iter_mut().zip(rgba);
        pixels.for_each(|(rgb, &[red, green, blue, _])| *rgb = [red, green, blue]);
    }
}
