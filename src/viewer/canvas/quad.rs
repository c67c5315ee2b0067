//! Large rectangles of image or colour, whose textures the window's own kernels may write.

use std::sync::{Arc, Mutex, OnceLock};

use egui::{Color32, Mesh, PaintCallback, Painter, Rect, emath::RectTransform};
use wgpu::{TextureUsages, util::DeviceExt};

use crate::Size;

/// What a paint callback holds.
pub struct Quad {
    pub mesh: Mesh,
    pub image: Arc<Image>,
    pub is_sharp: bool,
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
            texture_binding_view_dimension: None,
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
        let rect = area.intersect(painter.clip_rect());
        if rect.is_positive() {
            let mut mesh = Mesh::default();
            mesh.add_rect_with_uv(
                rect,
                RectTransform::from_to(area, share).transform_rect(rect),
                Color32::WHITE,
            );
            painter.add(PaintCallback {
                rect,
                callback: Arc::new(Quad { mesh, image: self.clone(), is_sharp }),
            });
        }
    }
}

/// Fills what the painter may draw on, but for `kept`.
pub fn fill_outside(painter: &Painter, kept: Rect, colour: Color32) {
    let all = painter.clip_rect();
    let beside = all.with_min_y(kept.top()).with_max_y(kept.bottom());
    let (above, below) = (all.with_max_y(kept.top()), all.with_min_y(kept.bottom()));
    // A mesh has no feathered edges, which would show as seams.
    let mut mesh = Mesh::default();
    for area in [above, below, beside.with_max_x(kept.left()), beside.with_min_x(kept.right())] {
        if area.intersect(all).is_positive() {
            mesh.add_colored_rect(area.intersect(all), colour);
        }
    }
    painter.add(mesh);
}
