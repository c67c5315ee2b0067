//! An image of any size, drawn from small textures that are made as they come into view.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use egui::{Color32, Painter, pos2, vec2};

use super::{View, quad::Image};
use crate::{Point, Rect, Size};

/// Texels along a tile's side. With a border of one texel, for smooth seams, a texture has 256.
const TILE: u32 = 254;
/// Tiles kept beyond those in view, a quarter of a megabyte each.
const SPARE_TILES: usize = 128;
/// From this many screen pixels a texel, texels show as squares. Below it they are blended.
pub const SHARP_FROM: f64 = 4.0;

/// Gives one row of texels. At level `n`, a texel stands for 2ⁿ × 2ⁿ of the finest ones.
pub trait Texels: Send + Sync {
    /// Texels at level 0.
    fn size(&self) -> Size;
    /// Fills `row` with the texels from `first` rightwards.
    fn fill(&self, level: u32, first: Point, row: &mut [Color32]);
}

struct Tile {
    /// `None` if it is all transparent.
    image: Option<Arc<Image>>,
    last_drawn: u64,
}

pub struct Tiled {
    texels: Box<dyn Texels>,
    /// Pixels of the picture along a texel of level 0.
    texel_size: u32,
    /// By level and place.
    tiles: Mutex<HashMap<(u32, Point), Tile>>,
}

impl Tiled {
    pub fn new(texels: impl Texels + 'static, texel_size: u32) -> Self {
        Self { texels: Box::new(texels), texel_size, tiles: Mutex::default() }
    }

    pub fn draw(&self, painter: &Painter, view: &View) {
        let on_screen = view.scale * f64::from(self.texel_size) * f64::from(painter.pixels_per_point());
        let level = ((-on_screen.log2()).round() as u32).min(coarsest_level(self.texels.size()));
        let side = f64::from(self.texel_size) * f64::from(1 << level);
        let visible = view.visible(self.size_at(level).in_blocks(TILE), side * f64::from(TILE));
        let (mut tiles, now) = (self.tiles.lock().unwrap(), painter.ctx().cumulative_pass_nr());
        let row = |y| (visible.x..visible.x + visible.width).map(move |x| Point::new(x, y));
        for at in (visible.y..visible.y + visible.height).flat_map(row) {
            let (inner, outer) = (self.texels_of(level, at, 0), self.texels_of(level, at, 1));
            let tile = tiles.entry((level, at)).or_insert_with(|| self.make(level, outer));
            tile.last_drawn = now;
            if let Some(image) = &tile.image {
                let corner = pos2((inner.x - outer.x) as f32, (inner.y - outer.y) as f32);
                let part = egui::Rect::from_min_size(corner, vec2(inner.width as f32, inner.height as f32));
                image.draw(painter, part, view.rect_of(inner, side), on_screen >= SHARP_FROM);
            }
        }
        if tiles.len() > (visible.width * visible.height) as usize + SPARE_TILES {
            let mut drawn: Vec<u64> = tiles.values().map(|tile| tile.last_drawn).collect();
            let oldest_kept = *drawn.select_nth_unstable(SPARE_TILES / 2).1;
            tiles.retain(|_, tile| tile.last_drawn > oldest_kept || tile.last_drawn == now);
        }
    }

    fn size_at(&self, level: u32) -> Size {
        self.texels.size().in_blocks(1 << level)
    }

    fn texels_of(&self, level: u32, tile: Point, border: u32) -> Rect {
        let size = self.size_at(level);
        let [x, y] = [tile.x, tile.y].map(|tile| (tile * TILE).saturating_sub(border));
        let [right, bottom] = [tile.x, tile.y].map(|tile| (tile + 1) * TILE + border);
        Rect { x, y, width: right.min(size.width) - x, height: bottom.min(size.height) - y }
    }

    fn make(&self, level: u32, area: Rect) -> Tile {
        let size = Size::new(area.width, area.height);
        let mut texels = vec![Color32::TRANSPARENT; size.area() as usize];
        for (y, row) in (area.y..).zip(texels.chunks_exact_mut(area.width as usize)) {
            self.texels.fill(level, Point::new(area.x, y), row);
        }
        let shows = texels.iter().any(|texel| texel.a() > 0);
        Tile { image: shows.then(|| Image::new(size, texels)), last_drawn: 0 }
    }
}

/// The first level that fits in a quarter of a tile's side. No canvas needs a coarser one.
pub fn coarsest_level(size: Size) -> u32 {
    size.width.max(size.height).div_ceil(TILE / 4).next_power_of_two().ilog2()
}
