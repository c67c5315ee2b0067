//! Icons as a few lines each, sharp at any scale.

use egui::{Painter, Pos2, Shape, Stroke, vec2};

use crate::viewer::{
    canvas::{Tool, marker},
    document::End,
    theme,
};

/// Points from the icon's centre.
type Path = &'static [[i8; 2]];

#[derive(Clone, Copy)]
pub enum Icon {
    Tool(Tool),
    Undo,
    Redo,
    Play,
    Pause,
    Step,
    Restart,
    Jump,
    ZoomIn,
    ZoomOut,
    Fit,
}

impl Icon {
    pub fn draw(self, painter: &Painter, centre: Pos2) {
        match self {
            Self::Tool(Tool::Start) => marker(painter, End::Start, centre, 8.0),
            Self::Tool(Tool::Finish) => marker(painter, End::Finish, centre, 8.0),
            _ => {}
        }
        let placed = |path: &Path| path.iter().map(|&[x, y]| centre + vec2(x.into(), y.into())).collect();
        painter
            .extend(self.lines().iter().map(|path| Shape::line(placed(path), Stroke::new(1.6, theme::TEXT))));
        painter.extend(
            self.solids().iter().map(|path| Shape::convex_polygon(placed(path), theme::TEXT, Stroke::NONE)),
        );
    }

    #[rustfmt::skip]
    fn lines(self) -> &'static [Path] {
        match self {
            Self::Tool(Tool::Move) => &[&[[-7, 0], [7, 0]], &[[0, -7], [0, 7]]],
            Self::Tool(Tool::Wall) => &[&[[-4, 7], [8, -5], [5, -8], [-7, 4]], &[[2, -5], [5, -2]]],
            Self::Tool(Tool::Erase) => &[&[[8, 7], [-4, 7], [-8, 3], [2, -7], [8, -1], [0, 7]]],
            Self::Tool(Tool::Crop) => &[&[[-5, -9], [-5, 5], [9, 5]], &[[-9, -5], [5, -5], [5, 9]]],
            Self::Tool(Tool::Box) => &[
                &[[0, -7], [7, -7], [7, 7], [-7, 7], [-7, -7], [0, -7]],
                &[[-3, 3], [-3, -3], [3, -3], [3, 3], [0, 3]],
            ],
            Self::Undo => &[&[[-4, -3], [3, -3], [6, -1], [7, 2], [6, 4], [3, 6], [-3, 6]]],
            Self::Redo => &[&[[4, -3], [-3, -3], [-6, -1], [-7, 2], [-6, 4], [-3, 6], [3, 6]]],
            Self::ZoomIn => &[&[[-6, 0], [6, 0]], &[[0, -6], [0, 6]]],
            Self::ZoomOut => &[&[[-6, 0], [6, 0]]],
            Self::Fit => &[
                &[[-7, -3], [-7, -7], [-3, -7]], &[[3, -7], [7, -7], [7, -3]],
                &[[7, 3], [7, 7], [3, 7]], &[[-3, 7], [-7, 7], [-7, 3]],
            ],
            _ => &[],
        }
    }

    #[rustfmt::skip]
    fn solids(self) -> &'static [Path] {
        match self {
            Self::Tool(Tool::Move) => &[
                &[[0, -9], [3, -5], [-3, -5]], &[[9, 0], [5, 3], [5, -3]],
                &[[0, 9], [-3, 5], [3, 5]], &[[-9, 0], [-5, -3], [-5, 3]],
            ],
            Self::Tool(Tool::Wall) => &[&[[-7, 3], [-3, 7], [-8, 8]]],
            Self::Tool(Tool::Erase) => &[&[[2, -7], [8, -1], [3, 4], [-3, -2]]],
            Self::Undo => &[&[[-8, -3], [-3, -7], [-3, 1]]],
            Self::Redo => &[&[[8, -3], [3, 1], [3, -7]]],
            Self::Play => &[&[[-4, -7], [7, 0], [-4, 7]]],
            Self::Pause => &[&[[-5, -6], [-1, -6], [-1, 6], [-5, 6]], &[[2, -6], [6, -6], [6, 6], [2, 6]]],
            Self::Step => &[&[[-6, -6], [2, 0], [-6, 6]], &[[3, -6], [6, -6], [6, 6], [3, 6]]],
            Self::Restart => &[&[[-6, -6], [-3, -6], [-3, 6], [-6, 6]], &[[6, -6], [6, 6], [-2, 0]]],
            Self::Jump => &[
                &[[-8, -6], [-1, 0], [-8, 6]], &[[-1, -6], [6, 0], [-1, 6]], &[[6, -6], [8, -6], [8, 6], [6, 6]],
            ],
            _ => &[],
        }
    }
}
