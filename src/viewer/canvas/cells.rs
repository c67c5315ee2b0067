//! The automaton on the canvas: a texture that is coloured again when the view or the generation changes.

use std::sync::Arc;

use egui::{Painter, Pos2, Rect, Vec2};

use super::{
    View,
    cell_colours::{self, LARGEST_BLOCK, Patch},
    quad::Image,
    tiles::SHARP_FROM,
};
use crate::{Result, Size, gpu::Gpu, grid::Frame, viewer::playback::Run};

/// From this many screen pixels a cell, there is room to write its metric.
const NUMBERED_FROM: f64 = 24.0;
/// The texture grows in steps of this many texels, so that zooming seldom makes a new one.
const GROWTH: u32 = 256;

#[derive(Default)]
pub struct CellTexture {
    /// The buffer that the kernel writes, and the image that it is copied to.
    store: Option<(wgpu::Buffer, Arc<Image>)>,
    holds: Option<Contents>,
}

#[derive(Clone, Copy, PartialEq)]
struct Contents {
    run: u64,
    generation: u64,
    patch: Patch,
}

impl CellTexture {
    /// Brings the texture up to date, unless the automaton is away on its thread.
    pub fn refresh(&mut self, gpu: &Gpu, run: &Run, view: &View, pixels_per_point: f32) -> Result<()> {
        let Some(show) = run.show() else { return Ok(()) };
        let patch = patch_for(run.frame(), view, pixels_per_point);
        let wanted = Contents { run: run.id(), generation: show.generation(), patch };
        if self.holds == Some(wanted) || patch.texels().area() == 0 {
            return Ok(());
        }
        self.holds = None;
        let (texels, image) = self.store_for(gpu, patch.texels())?;
        cell_colours::colour(gpu, show, patch, run.front(), texels)?;
        gpu.guarded(|| copy(gpu, patch, texels, image))?;
        self.holds = Some(wanted);
        Ok(())
    }

    /// Draws the texture, or gives `false` if it holds nothing of `run`.
    pub fn draw(&self, painter: &Painter, run: &Run, view: &View) -> bool {
        let (Some((_, image)), Some(Contents { patch, .. })) =
            (&self.store, self.holds.filter(|holds| holds.run == run.id()))
        else {
            return false;
        };
        let area = view.rect_of(patch.blocks, f64::from(run.frame().cell_size) * f64::from(patch.block));
        let used = Vec2::new(patch.texels().width as f32, patch.texels().height as f32);
        let is_sharp = f64::from(area.width() / used.x * painter.pixels_per_point()) >= SHARP_FROM;
        // Blending must not reach the stale texels past the used ones, so half of the last is left out.
        let kept = if is_sharp { used } else { used - Vec2::splat(0.5) };
        let shown = Rect::from_min_size(area.min, area.size() * kept / used);
        image.draw(painter, Rect::from_min_size(Pos2::ZERO, kept), shown, is_sharp);
        true
    }

    fn store_for(&mut self, gpu: &Gpu, least: Size) -> Result<&(wgpu::Buffer, Arc<Image>)> {
        let store = match self.store.take() {
            Some((texels, image)) if image.size.width >= least.width && image.size.height >= least.height => {
                (texels, image)
            }
            _ => {
                let size =
                    Size::new(least.width.next_multiple_of(GROWTH), least.height.next_multiple_of(GROWTH));
                (gpu.storage("cell texels", size.area() * 4)?, Image::new(size, Vec::new()))
            }
        };
        Ok(self.store.insert(store))
    }
}

/// About one texel for each screen pixel, or fewer.
fn patch_for(frame: Frame, view: &View, pixels_per_point: f32) -> Patch {
    let cell_on_screen = view.scale * f64::from(frame.cell_size) * f64::from(pixels_per_point);
    let block = ((0.9 / cell_on_screen).ceil() as u32).clamp(1, LARGEST_BLOCK).next_power_of_two();
    let magnify = if cell_on_screen >= NUMBERED_FROM { cell_on_screen.round() as u32 } else { 1 };
    let blocks = view.visible(frame.cells().in_blocks(block), f64::from(frame.cell_size) * f64::from(block));
    Patch { blocks, block, magnify }
}

fn copy(gpu: &Gpu, patch: Patch, texels: &wgpu::Buffer, image: &Image) {
    let Size { width, height } = patch.texels();
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(patch.pitch() * 4), ..Default::default() };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    encoder.copy_buffer_to_texture(
        wgpu::TexelCopyBufferInfo { buffer: texels, layout },
        image.texture(&gpu.device, &gpu.queue).as_image_copy(),
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
    gpu.queue.submit([encoder.finish()]);
}
