//! The things that stand for an input in a call.

use std::path::{Path, PathBuf};

use image::{DynamicImage, GrayImage, RgbImage, RgbaImage};

use super::{GridMap, Input, formats, limits};
use crate::{Costs, Grid, Result};

/// Anything that a [`Solver`](crate::Solver) takes: a path, an [`image`] buffer, a grid, costs or an [`Input`].
pub trait IntoInput {
    /// Opens it.
    fn into_input(self) -> Result<Input>;
}

impl IntoInput for Input {
    fn into_input(self) -> Result<Input> {
        Ok(self)
    }
}

impl IntoInput for Grid {
    fn into_input(self) -> Result<Input> {
        limits::check_size(self.size())?;
        Ok(Input::of_grid(GridMap::new(self, None, None)))
    }
}

impl IntoInput for Costs {
    fn into_input(self) -> Result<Input> {
        limits::check_size(self.open.size())?;
        Ok(Input::of_grid(GridMap::of_costs(self)))
    }
}

macro_rules! into_input {
    ($($type:ty),+ => $open:expr) => {
        $(impl IntoInput for $type {
            fn into_input(self) -> Result<Input> {
                $open(self)
            }
        })+
    };
}

into_input!(&Path, PathBuf, &PathBuf, &str, String, &String => Input::open);
into_input!(DynamicImage, GrayImage, RgbImage, RgbaImage => from_image);
into_input!(&Input, &Grid, &DynamicImage, &GrayImage, &RgbImage, &RgbaImage => from_copy);

fn from_image(image: impl Into<DynamicImage>) -> Result<Input> {
    Input::of_picture(formats::in_memory(image.into()))
}

fn from_copy(borrowed: &(impl IntoInput + Clone)) -> Result<Input> {
    borrowed.clone().into_input()
}
