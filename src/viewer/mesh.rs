//! Draws egui's triangles and the canvas's images. The host side of `shaders/viewer/mesh.wgsl`.
//!
//! egui-wgpu would tie the whole crate to an older wgpu, and does more for each pixel, which on a software
//! adapter is most of a frame's time.

use std::{collections::HashMap, sync::Arc};

use egui::{
    ClippedPrimitive, Mesh, Pos2, TextureId, Vec2,
    epaint::{ImageData, ImageDelta, Primitive, Vertex, ViewportInPixels},
};
use wgpu::{BindingResource, BufferUsages, FilterMode, util::DeviceExt};

use super::canvas::{Image, Quad};
use crate::{
    Size,
    gpu::{Gpu, Kernel, kernel},
};

const MESH: Kernel = kernel!("viewer/mesh");

pub struct Renderer {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
    blended: wgpu::Sampler,
    sharp: wgpu::Sampler,
    /// egui's own textures, which hold its glyphs.
    images: HashMap<TextureId, Arc<Image>>,
}

impl Renderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let (label, source) = (Some(MESH.name), wgpu::ShaderSource::Wgsl(MESH.source.into()));
        let module = &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(vertices)],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let [blended, sharp] = [FilterMode::Linear, FilterMode::Nearest].map(|filter| {
            let (mag_filter, min_filter) = (filter, filter);
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter,
                min_filter,
                ..Default::default()
            })
        });
        Self { gpu: gpu.clone(), pipeline, blended, sharp, images: HashMap::new() }
    }

    pub fn update_texture(&mut self, id: TextureId, change: &ImageDelta) {
        let ImageData::Color(texels) = &change.image;
        let [width, height] = texels.resolution().map(|side| side as u32);
        let Some([x, y]) = change.pos.map(|corner| corner.map(|at| at as u32)) else {
            self.images.insert(id, Image::new(Size::new(width, height), texels.pixels().to_vec()));
            return;
        };
        let texture = self.images[&id].texture(&self.gpu.device, &self.gpu.queue);
        self.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() },
            texels.as_raw(),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    pub fn free_texture(&mut self, id: TextureId) {
        self.images.remove(&id);
    }

    /// Draws into a target of `size` pixels.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, shapes: &[ClippedPrimitive], size: [u32; 2], scale: f32) {
        let to_clip = 2.0 * scale * Vec2::new(1.0 / size[0] as f32, -1.0 / size[1] as f32);
        let (mut vertices, mut indices, mut draws) = (Vec::new(), Vec::<u32>::new(), Vec::new());
        for shape in shapes {
            let Some((mesh, bindings)) = self.bind(&shape.primitive) else { continue };
            let (first_vertex, first_index) = (vertices.len() as u32, indices.len() as u32);
            vertices.extend(mesh.vertices.iter().map(|vertex| Vertex {
                pos: Pos2::new(-1.0, 1.0) + vertex.pos.to_vec2() * to_clip,
                ..*vertex
            }));
            indices.extend(mesh.indices.iter().map(|index| first_vertex + index));
            let clip = ViewportInPixels::from_points(&shape.clip_rect, scale, size);
            draws.push((first_index..indices.len() as u32, bindings, clip));
        }
        if indices.is_empty() {
            return;
        }
        let upload = |contents, usage| {
            let label = Some(MESH.name);
            self.gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label, contents, usage })
        };
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, upload(bytemuck::cast_slice(&vertices), BufferUsages::VERTEX).slice(..));
        let indices = upload(bytemuck::cast_slice(&indices), BufferUsages::INDEX);
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        for (triangles, bindings, clip) in draws {
            let [x, y, width, height] =
                [clip.left_px, clip.top_px, clip.width_px, clip.height_px].map(i32::cast_unsigned);
            pass.set_scissor_rect(x, y, width, height);
            pass.set_bind_group(0, &bindings, &[]);
            pass.draw_indexed(triangles, 0, 0..1);
        }
    }

    fn bind<'a>(&self, primitive: &'a Primitive) -> Option<(&'a Mesh, wgpu::BindGroup)> {
        let (mesh, image, sampler) = match primitive {
            Primitive::Mesh(mesh) => (mesh, self.images.get(&mesh.texture_id)?, &self.blended),
            Primitive::Callback(shape) => {
                let Quad { mesh, image, is_sharp } = shape.callback.downcast_ref()?;
                (mesh, image, if *is_sharp { &self.sharp } else { &self.blended })
            }
            Primitive::Clear(_) => return None,
        };
        let view = image.texture(&self.gpu.device, &self.gpu.queue).create_view(&Default::default());
        let bindings = self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(MESH.name),
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: BindingResource::Sampler(sampler) },
            ],
        });
        Some((mesh, bindings))
    }
}
