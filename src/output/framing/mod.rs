//! What a picture shows of its input: all of it, a crop, or the maze made tidy.

mod corners;
mod projection;
mod tidy;

pub(super) use corners::turn;
pub(super) use projection::Projection;

use super::Style;
use crate::{
    Rect, Result,
    input::{Content, Input},
    solver::Maze,
};

pub(super) struct Framing {
    pub picture: Input,
    /// From the input's pixels to the picture's. Whole numbers are pixel centres in both.
    pub from_input: Projection,
}

impl Framing {
    pub fn whole(input: &Input) -> Self {
        Self { picture: input.clone(), from_input: Projection::NONE }
    }

    /// `None` if the picture is the input.
    pub fn to_input(&self) -> Option<Projection> {
        (self.from_input != Projection::NONE).then(|| self.from_input.inverse())
    }

    pub fn of(maze: &Maze, style: &Style) -> Result<Self> {
        match &maze.input.content {
            Content::Picture(picture) if style.tidy => tidy::framing(maze, picture, style),
            _ => Self::cropped(&maze.input, style),
        }
    }

    pub fn cropped(input: &Input, style: &Style) -> Result<Self> {
        let whole = Rect::of(input.size());
        let crop = style.crop.filter(|crop| crop.x < whole.width && crop.y < whole.height && crop.area() > 0);
        let (Content::Picture(picture), Some(Rect { x, y, width, height })) = (&input.content, crop) else {
            return Ok(Self::whole(input));
        };
        let area = Rect { x, y, width: width.min(whole.width - x), height: height.min(whole.height - y) };
        let from_input = Projection::scaling([1.0; 2], [-f64::from(x), -f64::from(y)]);
        Ok(Self { picture: picture.part(area)?.into(), from_input })
    }
}
