//! Large rectangles of image or colour. The host side of `shaders/viewer/quad.wgsl`.
//!
//! egui can draw these too, but its shader does far more for each pixel, and on a software adapter
//! that is most of a frame's time.

use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use bytemuck::{Pod, Zeroable};
use egui::{Color32, Painter, Pos2, Rect, emath::RectTransform};
use egui_wgpu::{CallbackResources, CallbackTrait, ScreenDescriptor};
use wgpu::{BindingResource, FilterMode, TextureUsages, util::DeviceExt};

use crate::{
    Size,
    gpu::{Kernel, kernel},
};

const QUAD: Kernel = kernel!("viewer/quad");
const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Placement {
    window: [f32; 4],
    texture: [f32; 4],
    tint: [f32; 4],
}

/// A texture that is made when it is first needed.
pub struct Image {
    pub size: Size,
    /// What it begins with, until then. If there is nothing, it begins transparent.
    texels: Mutex<Vec<Color32>>,
    texture: OnceLock<wgpu::Texture>,
}

impl Image {
    pub fn new(size: Size, texels: Vec<Color32>) -> Arc<Self> {
        Arc::new(Self { size, texels: Mutex::new(texels), texture: OnceLock::new() })
    }

    pub fn texture(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> &wgpu::Texture {
        let descriptor = wgpu::TextureDescriptor {
            label: Some("canvas"),
            size: wgpu::Extent3d {
                width: self.size.width,
                height: self.size.height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        };
        self.texture.get_or_init(|| match &std::mem::take(&mut *self.texels.lock().unwrap())[..] {
            [] => device.create_texture(&descriptor),
            texels => device.create_texture_with_data(
                queue,
                &descriptor,
                Default::default(),
                bytemuck::cast_slice(texels),
            ),
        })
    }

    /// Stretches `part` of it, counted in texels, over `area`. Sharp texels are squares, and others blend.
    pub fn draw(self: &Arc<Self>, painter: &Painter, part: Rect, area: Rect, is_sharp: bool) {
        let size = egui::vec2(self.size.width as f32, self.size.height as f32);
        let share =
            Rect::from_min_max((part.min.to_vec2() / size).to_pos2(), (part.max.to_vec2() / size).to_pos2());
        add(painter, self.clone(), RectTransform::from_to(area, share), is_sharp, Color32::WHITE);
    }
}

/// Fills what the painter may draw on, but for `kept`.
pub fn fill_outside(painter: &Painter, kept: Rect, colour: Color32) {
    static WHITE: LazyLock<Arc<Image>> = LazyLock::new(|| Image::new(Size::new(1, 1), vec![Color32::WHITE]));
    let all = painter.clip_rect();
    let beside = all.with_min_y(kept.top()).with_max_y(kept.bottom());
    let (above, below) = (all.with_max_y(kept.top()), all.with_min_y(kept.bottom()));
    for area in [above, below, beside.with_max_x(kept.left()), beside.with_min_x(kept.right())] {
        add(painter, WHITE.clone(), RectTransform::from_to(area, WHOLE), true, colour);
    }
}

fn add(painter: &Painter, image: Arc<Image>, to_texture: RectTransform, is_sharp: bool, tint: Color32) {
    let shown = to_texture.from().intersect(painter.clip_rect());
    if shown.is_positive() {
        let to_window = RectTransform::from_to(painter.ctx().viewport_rect(), WHOLE);
        let [window, texture] = [to_window, to_texture].map(|to| bytemuck::cast(to.transform_rect(shown)));
        let placement = Placement { window, texture, tint: tint.to_normalized_gamma_f32() };
        let quad = Quad { image, placement, is_sharp, bindings: OnceLock::new() };
        painter.add(egui_wgpu::Callback::new_paint_callback(painter.clip_rect(), quad));
    }
}

/// What all quads share. It must be among the renderer's callback resources.
pub struct QuadPipeline {
    pipeline: wgpu::RenderPipeline,
    blended: wgpu::Sampler,
    sharp: wgpu::Sampler,
}

impl QuadPipeline {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let (label, source) = (Some(QUAD.name), wgpu::ShaderSource::Wgsl(QUAD.source.into()));
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = &[Some(wgpu::ColorTargetState { blend, ..format.into() })];
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets,
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let sampler = |filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        };
        Self { pipeline, blended: sampler(FilterMode::Linear), sharp: sampler(FilterMode::Nearest) }
    }
}

struct Quad {
    image: Arc<Image>,
    placement: Placement,
    is_sharp: bool,
    bindings: OnceLock<wgpu::BindGroup>,
}

impl CallbackTrait for Quad {
    fn prepare(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        _: &ScreenDescriptor,
        _: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let Some(shared) = resources.get::<QuadPipeline>() else { return Vec::new() };
        let (label, contents) = (Some(QUAD.name), bytemuck::bytes_of(&self.placement));
        let placement = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label,
            contents,
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let texture = self.image.texture(device, queue).create_view(&Default::default());
        let sampler = if self.is_sharp { &shared.sharp } else { &shared.blended };
        let bound = [
            placement.as_entire_binding(),
            BindingResource::TextureView(&texture),
            BindingResource::Sampler(sampler),
        ];
        let entries: Vec<_> =
            (0..).zip(bound).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let layout = &shared.pipeline.get_bind_group_layout(0);
        self.bindings.get_or_init(|| {
            device.create_bind_group(&wgpu::BindGroupDescriptor { label, layout, entries: &entries })
        });
        Vec::new()
    }

    fn paint(
        &self,
        info: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        if let (Some(shared), Some(bindings)) = (resources.get::<QuadPipeline>(), self.bindings.get()) {
            let [width, height] = info.screen_size_px.map(|side| side as f32);
            pass.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
            pass.set_pipeline(&shared.pipeline);
            pass.set_bind_group(0, bindings, &[]);
            pass.draw(0..4, 0..1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::assert_layout;

    #[test]
    fn the_layout_matches_the_shader() {
        assert_layout!(QUAD, Placement { window, texture, tint });
    }
}
