//! The automaton on the canvas: a texture that is coloured again when the view or the generation changes.

use egui::{Color32, Painter, TextureId, pos2};
use egui_wgpu::Renderer;
use wgpu::{FilterMode, TextureUsages};

use super::{
    View,
    cell_colours::{self, LARGEST_BLOCK, Patch},
    tiles::SHARP_FROM,
};
use crate::{Result, Size, gpu::Gpu, grid::Frame, viewer::playback::Run};

/// From this many screen pixels a cell, there is room to write its metric.
const NUMBERED_FROM: f64 = 24.0;
/// The texture grows in steps of this many texels, so that zooming seldom makes a new one.
const GROWTH: u32 = 256;

#[derive(Default)]
pub struct CellTexture {
    store: Option<Store>,
    holds: Option<Contents>,
}

struct Store {
    texels: wgpu::Buffer,
    texture: wgpu::Texture,
    id: TextureId,
}

#[derive(Clone, Copy, PartialEq)]
struct Contents {
    run: u64,
    generation: u64,
    patch: Patch,
    filter: FilterMode,
}

impl CellTexture {
    /// Brings the texture up to date, unless the automaton is away on its thread.
    pub fn refresh(
        &mut self,
        gpu: &Gpu,
        renderer: &mut Renderer,
        run: &Run,
        view: &View,
        pixels_per_point: f32,
    ) -> Result<()> {
        let Some(automaton) = run.automaton() else { return Ok(()) };
        let frame = run.frame();
        let on_screen = view.scale * f64::from(frame.cell_size) * f64::from(pixels_per_point);
        let patch = patch_for(frame, view, on_screen);
        let is_sharp = on_screen >= SHARP_FROM && patch.magnify == 1;
        let filter = if is_sharp { FilterMode::Nearest } else { FilterMode::Linear };
        let wanted = Contents { run: run.id(), generation: automaton.generation(), patch, filter };
        if self.holds == Some(wanted) || patch.texels().area() == 0 {
            return Ok(());
        }
        self.holds = None;
        let store = self.store_for(gpu, renderer, patch.texels())?;
        cell_colours::colour(gpu, automaton, patch, run.front(), &store.texels)?;
        gpu.guarded(|| {
            store.copy_in(gpu, patch);
            let texture = store.texture.create_view(&Default::default());
            renderer.update_egui_texture_from_wgpu_texture(&gpu.device, &texture, filter, store.id);
        })?;
        self.holds = Some(wanted);
        Ok(())
    }

    /// Draws the texture, or gives `false` if it holds nothing of `run`.
    pub fn draw(&self, painter: &Painter, run: &Run, view: &View) -> bool {
        let (Some(store), Some(holds)) = (&self.store, self.holds.filter(|holds| holds.run == run.id()))
        else {
            return false;
        };
        let (patch, used) = (holds.patch, holds.patch.texels());
        // Blending must not reach the stale texels past the used ones, so half of the last is left out.
        let trim = if holds.filter == FilterMode::Linear { 0.5 } else { 0.0 };
        let kept = egui::vec2(used.width as f32 - trim, used.height as f32 - trim);
        let area = view.rect_of(patch.blocks, f64::from(run.frame().cell_size) * f64::from(patch.block));
        let shown = area.size() * kept / egui::vec2(used.width as f32, used.height as f32);
        let corner = pos2(kept.x / store.texture.width() as f32, kept.y / store.texture.height() as f32);
        let share = egui::Rect::from_min_max(pos2(0.0, 0.0), corner);
        painter.image(store.id, egui::Rect::from_min_size(area.min, shown), share, Color32::WHITE);
        true
    }

    fn store_for(&mut self, gpu: &Gpu, renderer: &mut Renderer, size: Size) -> Result<&Store> {
        let is_small =
            |store: &mut Store| store.texture.width() < size.width || store.texture.height() < size.height;
        if let Some(outgrown) = self.store.take_if(is_small) {
            renderer.free_texture(&outgrown.id);
        }
        let store = self.store.take().map_or_else(|| Store::new(gpu, renderer, size), Ok)?;
        Ok(self.store.insert(store))
    }
}

/// About one texel for each screen pixel, or fewer.
fn patch_for(frame: Frame, view: &View, cell_on_screen: f64) -> Patch {
    let block = ((0.9 / cell_on_screen).ceil() as u32).clamp(1, LARGEST_BLOCK).next_power_of_two();
    let magnify = if cell_on_screen >= NUMBERED_FROM { cell_on_screen.round() as u32 } else { 1 };
    let blocks = view.visible(frame.cells().in_blocks(block), f64::from(frame.cell_size) * f64::from(block));
    Patch { blocks, block, magnify }
}

impl Store {
    fn new(gpu: &Gpu, renderer: &mut Renderer, least: Size) -> Result<Self> {
        let [width, height] = [least.width, least.height].map(|side| side.next_multiple_of(GROWTH));
        let texels = gpu.storage("cell texels", Size::new(width, height).area() * 4)?;
        gpu.guarded(|| {
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("cells"),
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: wgpu::TextureFormat::Rgba8Unorm,
                usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
                view_formats: &[],
            });
            let whole = texture.create_view(&Default::default());
            Self {
                texels,
                id: renderer.register_native_texture(&gpu.device, &whole, FilterMode::Nearest),
                texture,
            }
        })
    }

    fn copy_in(&self, gpu: &Gpu, patch: Patch) {
        let Size { width, height } = patch.texels();
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(patch.pitch() * 4), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo { buffer: &self.texels, layout },
            self.texture.as_image_copy(),
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        gpu.queue.submit([encoder.finish()]);
    }
}
