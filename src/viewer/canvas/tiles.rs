//! An image of any size, drawn from small textures that are made as they come into view.

use std::{collections::HashMap, sync::Mutex};

use egui::{Color32, ColorImage, Painter, TextureHandle, TextureOptions, pos2};

use super::View;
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    level: u32,
    is_sharp: bool,
    tile: Point,
}

struct Tile {
    /// `None` if it is all transparent.
    texture: Option<TextureHandle>,
    last_drawn: u64,
}

pub struct Tiled {
    texels: Box<dyn Texels>,
    /// Pixels of the picture along a texel of level 0.
    texel_size: u32,
    tiles: Mutex<HashMap<Key, Tile>>,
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
        let is_sharp = on_screen >= SHARP_FROM;
        let keys: Vec<Key> = (visible.y..visible.y + visible.height)
            .flat_map(|y| (visible.x..visible.x + visible.width).map(move |x| Point::new(x, y)))
            .map(|tile| Key { level, is_sharp, tile })
            .collect();

        let (mut tiles, now) = (self.tiles.lock().unwrap(), painter.ctx().cumulative_pass_nr());
        for &key in &keys {
            let tile = tiles.entry(key).or_insert_with(|| self.make(key, painter.ctx()));
            tile.last_drawn = now;
            if let Some(texture) = &tile.texture {
                let (inner, outer) = (self.texels_of(key, 0), self.texels_of(key, 1));
                painter.image(
                    texture.id(),
                    view.rect_of(inner, side),
                    share_of(inner, outer),
                    Color32::WHITE,
                );
            }
        }
        if tiles.len() > keys.len() + SPARE_TILES {
            let mut drawn: Vec<u64> = tiles.values().map(|tile| tile.last_drawn).collect();
            let oldest_kept = *drawn.select_nth_unstable(SPARE_TILES / 2).1;
            tiles.retain(|_, tile| tile.last_drawn > oldest_kept || tile.last_drawn == now);
        }
    }

    fn size_at(&self, level: u32) -> Size {
        self.texels.size().in_blocks(1 << level)
    }

    fn texels_of(&self, key: Key, border: u32) -> Rect {
        let size = self.size_at(key.level);
        let [x, y] = [key.tile.x, key.tile.y].map(|tile| (tile * TILE).saturating_sub(border));
        let [right, bottom] = [key.tile.x, key.tile.y].map(|tile| (tile + 1) * TILE + border);
        Rect { x, y, width: right.min(size.width) - x, height: bottom.min(size.height) - y }
    }

    fn make(&self, key: Key, context: &egui::Context) -> Tile {
        let area = self.texels_of(key, 1);
        let mut image = ColorImage::filled([area.width as usize, area.height as usize], Color32::TRANSPARENT);
        for (y, row) in (area.y..).zip(image.pixels_mut().chunks_exact_mut(area.width as usize)) {
            self.texels.fill(key.level, Point::new(area.x, y), row);
        }
        let options = if key.is_sharp { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
        let shows = image.pixels().iter().any(|texel| texel.a() > 0);
        Tile { texture: shows.then(|| context.load_texture("tile", image, options)), last_drawn: 0 }
    }
}

/// The first level that fits in a quarter of a tile's side. No canvas needs a coarser one.
pub fn coarsest_level(size: Size) -> u32 {
    size.width.max(size.height).div_ceil(TILE / 4).next_power_of_two().ilog2()
}

/// Where `inner` lies in `outer`, from 0 to 1.
fn share_of(inner: Rect, outer: Rect) -> egui::Rect {
    let corner = |x: u32, y: u32| {
        pos2((x - outer.x) as f32 / outer.width as f32, (y - outer.y) as f32 / outer.height as f32)
    };
    egui::Rect::from_min_max(corner(inner.x, inner.y), corner(inner.x + inner.width, inner.y + inner.height))
}
