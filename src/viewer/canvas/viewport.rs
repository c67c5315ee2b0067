//! Pan and zoom: where the picture lies on the screen.

use egui::{Pos2, Vec2, pos2};

use crate::{Point, Rect, Size};

/// The room left round a picture that fits, in points.
const MARGIN: f32 = 20.0;
/// How large a cell can be made, in points.
const LARGEST_CELL: f64 = 96.0;
/// In this time an eased move covers about two thirds of the way that is left.
const EASING_SECONDS: f64 = 0.06;

/// The map between the picture and the screen. Pixel `x` spans `x..x + 1`, in `f64` because an `f32`
/// cannot place one pixel of a very large picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The canvas, in points.
    pub area: egui::Rect,
    /// The place in the picture that lies in the middle of the canvas.
    pub centre: [f64; 2],
    /// Points a pixel.
    pub scale: f64,
}

impl View {
    fn fitting(picture: Size, area: egui::Rect) -> Self {
        let [width, height] = [picture.width, picture.height].map(f64::from);
        let room = (area.size() - Vec2::splat(2.0 * MARGIN)).max(Vec2::splat(MARGIN));
        let scale = (f64::from(room.x) / width).min(f64::from(room.y) / height).min(LARGEST_CELL);
        Self { area, centre: [width / 2.0, height / 2.0], scale }
    }

    pub fn on_screen(&self, place: [f64; 2]) -> Pos2 {
        let along =
            |axis: usize| self.area.center()[axis] + ((place[axis] - self.centre[axis]) * self.scale) as f32;
        pos2(along(0), along(1))
    }

    pub fn in_picture(&self, position: Pos2) -> [f64; 2] {
        [0, 1]
            .map(|axis| self.centre[axis] + f64::from(position[axis] - self.area.center()[axis]) / self.scale)
    }

    pub fn middle_of(&self, pixel: Point) -> Pos2 {
        self.on_screen([pixel.x, pixel.y].map(|along| f64::from(along) + 0.5))
    }

    /// The pixel of `picture` that is nearest to `position`.
    pub fn pixel_at(&self, position: Pos2, picture: Size) -> Point {
        let [x, y] = self.in_picture(position);
        Point::new((x as u32).min(picture.width - 1), (y as u32).min(picture.height - 1))
    }

    /// Where `blocks` lie on the screen, each block being `side` pixels wide.
    pub fn rect_of(&self, blocks: Rect, side: f64) -> egui::Rect {
        let corner = |x: u32, y: u32| self.on_screen([f64::from(x) * side, f64::from(y) * side]);
        egui::Rect::from_min_max(
            corner(blocks.x, blocks.y),
            corner(blocks.x + blocks.width, blocks.y + blocks.height),
        )
    }

    /// Which of `all` blocks of `side` pixels show on the canvas. It may be none.
    pub fn visible(&self, all: Size, side: f64) -> Rect {
        let [x, y] = self.in_picture(self.area.min).map(|along| (along / side) as u32);
        let [right, bottom] = self.in_picture(self.area.max).map(|along| (along / side).ceil() as u32);
        let (width, height) =
            (right.min(all.width).saturating_sub(x), bottom.min(all.height).saturating_sub(y));
        Rect { x, y, width, height }
    }
}

/// The user's choice of view, and the eased move towards it.
#[derive(Default)]
pub struct Viewport {
    /// `None` keeps the whole picture in view, whatever the window's size.
    chosen: Option<View>,
    shown: Option<View>,
    is_easing: bool,
}

impl Viewport {
    /// The view for this frame. Call it again next frame while [`is_easing`](Self::is_easing).
    pub fn update(&mut self, picture: Size, area: egui::Rect, seconds: f32) -> View {
        let goal = self.chosen.map_or(View::fitting(picture, area), |chosen| {
            let kept = |axis: usize, side: u32| chosen.centre[axis].clamp(0.0, f64::from(side));
            View { area, centre: [kept(0, picture.width), kept(1, picture.height)], ..chosen }
        });
        self.chosen = self.chosen.and(Some(goal));
        let eased = self.shown.filter(|_| self.is_easing).and_then(|shown| ease(shown, goal, seconds));
        self.is_easing = eased.is_some();
        *self.shown.insert(eased.unwrap_or(goal))
    }

    pub fn shown(&self) -> Option<View> {
        self.shown
    }

    pub fn is_easing(&self) -> bool {
        self.is_easing
    }

    pub fn fit(&mut self) {
        (self.chosen, self.is_easing) = (None, true);
    }

    pub fn pan(&mut self, by: Vec2) {
        let Some(view) = self.shown else { return };
        let moved = View { centre: view.in_picture(view.area.center() - by), ..view };
        (self.chosen, self.shown, self.is_easing) = (Some(moved), Some(moved), false);
    }

    /// Zooms at once about `anchor`, or eases about the middle if there is none.
    pub fn zoom(&mut self, factor: f32, anchor: Option<Pos2>, picture: Size, cell_size: u32) {
        let Some(view) = self.chosen.filter(|_| anchor.is_none()).or(self.shown) else { return };
        let whole = View::fitting(picture, view.area).scale;
        let closest = (LARGEST_CELL / f64::from(cell_size)).max(8.0).max(whole);
        let scale = (view.scale * f64::from(factor)).clamp(whole / 2.0, closest);
        let held = view.in_picture(anchor.unwrap_or(view.area.center()));
        let centre = [0, 1].map(|axis| held[axis] + (view.centre[axis] - held[axis]) * view.scale / scale);
        (self.chosen, self.is_easing) = (Some(View { centre, scale, ..view }), anchor.is_none());
    }
}

/// One frame of the way from `shown` to `goal`, or `None` when it is too near to see.
fn ease(shown: View, goal: View, seconds: f32) -> Option<View> {
    let share = 1.0 - (-f64::from(seconds) / EASING_SECONDS).exp();
    // Mixing the pixels a point, not the scale, moves every corner of the view in a straight line.
    let scale = 1.0 / (1.0 / shown.scale + (1.0 / goal.scale - 1.0 / shown.scale) * share);
    let centre = [0, 1].map(|axis| shown.centre[axis] + (goal.centre[axis] - shown.centre[axis]) * share);
    let eased = View { centre, scale, ..goal };
    let is_off = |corner: Pos2| eased.on_screen(goal.in_picture(corner)).distance(corner) > 1.0;
    (is_off(goal.area.min) || is_off(goal.area.max)).then_some(eased)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PICTURE: Size = Size::new(100_000, 40_000);
    const AREA: egui::Rect = egui::Rect::from_min_max(pos2(50.0, 40.0), pos2(1000.0, 780.0));

    #[test]
    fn zooming_to_single_pixels_keeps_the_place_under_the_pointer() {
        let (mut viewport, pointer) = (Viewport::default(), pos2(900.0, 500.0));
        let held = viewport.update(PICTURE, AREA, 0.0).pixel_at(pointer, PICTURE);
        for _ in 0..100 {
            viewport.zoom(1.3, Some(pointer), PICTURE, 1);
            viewport.update(PICTURE, AREA, 0.0);
        }
        let view = viewport.shown().unwrap();
        assert_eq!((view.scale, view.pixel_at(pointer, PICTURE)), (LARGEST_CELL, held));
        assert!(view.visible(PICTURE, 1.0).width <= 11);
    }

    #[test]
    fn an_eased_move_comes_to_rest_on_its_goal() {
        let mut viewport = Viewport::default();
        let whole = viewport.update(PICTURE, AREA, 0.0);
        viewport.zoom(1000.0, Some(pos2(100.0, 400.0)), PICTURE, 1);
        viewport.update(PICTURE, AREA, 0.0);
        viewport.fit();
        let views: Vec<View> = (0..60).map(|_| viewport.update(PICTURE, AREA, 1.0 / 60.0)).collect();
        assert_ne!(views[0], whole);
        assert_eq!((views[59], viewport.is_easing()), (whole, false));
    }
}
