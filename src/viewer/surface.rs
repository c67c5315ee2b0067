//! The device that the window shares with the solver, and putting a frame on the screen.

use std::sync::Arc;

use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::window::Window;

use super::{mesh::Renderer, theme};
use crate::{
    Error, Result,
    gpu::{Gpu, adapter},
};

pub struct Surface {
    pub gpu: Gpu,
    renderer: Renderer,
    window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
}

impl Surface {
    /// Starts the best adapter that can draw in `window`.
    pub fn new(window: Arc<Window>) -> Result<Self> {
        let no_adapter = || {
            let advice = "install a Vulkan, Metal or DirectX 12 driver";
            Error::Window(format!("no GPU adapter can draw the window; {advice}"))
        };
        let instance = adapter::instance();
        let surface = instance.create_surface(window.clone()).map_err(|_| no_adapter())?;
        let configured = |adapter| Some((surface.get_default_config(&adapter, 1, 1)?, adapter));
        let (mut configuration, adapter) =
            adapter::ranked(&instance).into_iter().find_map(configured).ok_or_else(no_adapter)?;
        // egui blends in gamma space, so it wants a format that does no conversion.
        let plain = |format: &_| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let formats = surface.get_capabilities(&adapter).formats;
        configuration.format = formats.into_iter().find(plain).unwrap_or(configuration.format);
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        configuration.desired_maximum_frame_latency = 1;

        let gpu = Gpu::on_adapter(&adapter).map_err(Error::Window)?;
        let renderer = gpu.guarded(|| Renderer::new(&gpu, configuration.format)).map_err(cannot_draw)?;
        Ok(Self { gpu, renderer, window, instance, surface, configuration, is_configured: false })
    }

    /// Draws one frame.
    pub fn present(&mut self, context: &egui::Context, output: egui::FullOutput) -> Result<()> {
        let gpu = self.gpu.clone();
        gpu.guarded(|| self.present_unguarded(context, output)).map_err(cannot_draw)?
    }

    fn present_unguarded(&mut self, context: &egui::Context, mut output: egui::FullOutput) -> Result<()> {
        for (id, changes) in output.textures_delta.set.drain() {
            for change in changes {
                self.renderer.update_texture(id, &change);
            }
        }
        if let Some(target) = self.acquire()? {
            let primitives = context.tessellate(output.shapes, output.pixels_per_point);
            self.render(&target.texture, &primitives, output.pixels_per_point);
            self.window.pre_present_notify();
            self.gpu.queue.present(target);
        } else {
            // Uploads wait for a submit, and their textures may be freed below.
            self.gpu.queue.submit([]);
        }
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(id));
        Ok(())
    }

    /// The texture to draw into, or `None` if this frame cannot be shown.
    fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let largest = self.gpu.device.limits().max_texture_dimension_2d;
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(largest));
        if size.contains(&0) {
            return Ok(None);
        }
        if !self.is_configured || size != [self.configuration.width, self.configuration.height] {
            [self.configuration.width, self.configuration.height] = size;
            self.surface.configure(&self.gpu.device, &self.configuration);
            self.is_configured = true;
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(target) | CurrentSurfaceTexture::Suboptimal(target) => {
                return Ok(Some(target));
            }
            CurrentSurfaceTexture::Occluded | CurrentSurfaceTexture::Validation => return Ok(None),
            CurrentSurfaceTexture::Timeout => {}
            CurrentSurfaceTexture::Outdated => self.is_configured = false,
            CurrentSurfaceTexture::Lost => {
                self.surface = self.instance.create_surface(self.window.clone()).map_err(cannot_draw)?;
                self.is_configured = false;
            }
        }
        self.window.request_redraw();
        Ok(None)
    }

    fn render(&self, target: &wgpu::Texture, primitives: &[egui::ClippedPrimitive], pixels_per_point: f32) {
        let Gpu { device, queue, .. } = &self.gpu;
        let mut encoder = device.create_command_encoder(&Default::default());
        let [r, g, b, a] = theme::PANEL.to_normalized_gamma_f32().map(f64::from);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                resolve_target: None,
                depth_slice: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        self.renderer.draw(&mut pass, primitives, [target.width(), target.height()], pixels_per_point);
        drop(pass);
        queue.submit([encoder.finish()]);
    }
}

fn cannot_draw(cause: impl ToString) -> Error {
    Error::Window(format!("the window cannot draw ({})", cause.to_string()))
}
