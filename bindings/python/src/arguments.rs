//! Points and choices, as callers write them.

use mazeflood::{Backend, Moves};
use pyo3::{exceptions::PyTypeError, prelude::*};

use crate::errors::Error;

/// Two numbers, in the order and units of the function that takes them.
pub type Pair = [f64; 2];

/// One point, or at least one.
pub fn one_or_more(points: &Bound<PyAny>) -> PyResult<Vec<Pair>> {
    let points = points.extract().map(|only| vec![only]).or_else(|_: PyErr| points.extract());
    match points
        .map_err(|_: PyErr| PyTypeError::new_err("the finish is two numbers, or a list of such points"))?
    {
        none if none.is_empty() => Err(Error::new_err("the list of finishes is empty")),
        points => Ok(points),
    }
}

/// The nearest of the whole numbers below `end`, unless `number` lies beyond those.
pub fn index(number: f64, end: u32) -> Option<u32> {
    (number >= -0.5 && number < f64::from(end) - 0.5).then_some((number + 0.5) as u32)
}

pub fn moves(count: i64, cut_corners: bool) -> PyResult<Moves> {
    match (count, cut_corners) {
        (4, false) => Ok(Moves::Four),
        (8, false) => Ok(Moves::Eight),
        (8, true) => Ok(Moves::EightCuttingCorners),
        (4, true) => Err(Error::new_err("only a diagonal cuts a corner; pass moves=8 too")),
        _ => Err(Error::new_err(format!("moves is {count}; give 4 or 8"))),
    }
}

pub fn backend(name: &str) -> PyResult<Backend> {
    choice("backend", name, [("auto", Backend::Auto), ("cpu", Backend::Cpu), ("gpu", Backend::Gpu)])
}

pub fn choice<T: Copy, const N: usize>(keyword: &str, name: &str, choices: [(&str, T); N]) -> PyResult<T> {
    let unknown =
        || Error::new_err(format!("{keyword} is {name:?}; give one of {:?}", choices.map(|known| known.0)));
    choices.iter().find(|known| known.0 == name).map(|known| known.1).ok_or_else(unknown)
}
