//! Routes through pictures and files. Points here are (x, y).

use std::{io, path::PathBuf};

use mazeflood::{
    Backend, Input, Options, Point, Preset, Rect, Settings, Size, Stops,
    input::{Meaning, World},
    output::{Export, Format, Line, Style, write_error},
};
use pyo3::{prelude::*, pybacked::PyBackedBytes, types::PyBytes};

use crate::{
    arguments::{self, Pair, choice, index, one_or_more},
    arrays::{self, Array, Ndarray, pairs, xy},
    errors::{Error, raised},
    work::run,
};

/// The most pixels along the longer side of a notebook's picture.
const NOTEBOOK_SIDE: u32 = 900;
/// Any file may be large, or slow to read.
const ANY_SIZE: u64 = u64::MAX;

/// Finds the route through a picture of a maze, or through a grid file or a ROS map.
///
/// `picture` is a path, a file's bytes, a PIL image, or an array: grey, RGB or RGBA pixels, or booleans with True
/// for open. Points are (x, y) from the top left. An end that is not given is looked for in the picture, and
/// `finish` may be a list. With `metres`, the points and the clearance of a ROS map are in its own frame.
/// The other arguments are the options of `mazeflood solve`.
#[pyfunction]
#[pyo3(signature = (
    picture, start=None, finish=None, *,
    moves=4, cut_corners=false, costs=false, via=None, clearance=0.0, nearest=false, allow_unknown=false, metres=false,
    preset="auto", cell_size=None, invert=None, crop=None, page=1, backend="auto",
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn solve(
    picture: &Bound<PyAny>,
    start: Option<Pair>,
    finish: Option<&Bound<PyAny>>,
    moves: i64,
    cut_corners: bool,
    costs: bool,
    via: Option<Vec<Pair>>,
    clearance: f64,
    nearest: bool,
    allow_unknown: bool,
    metres: bool,
    preset: &str,
    cell_size: Option<u32>,
    invert: Option<bool>,
    crop: Option<[u32; 4]>,
    page: u32,
    backend: &str,
) -> PyResult<Solution> {
    let input = open(picture, page, Meaning { costs, allow_unknown })?;
    let (world, Size { width, height }) = (metres.then(|| world(&input)).transpose()?, input.size());
    let pixel = |&[x, y]: &Pair| match (world, index(x, width).zip(index(y, height))) {
        (Some(world), _) => world.cell_at([x, y]).map_err(raised),
        (None, Some((x, y))) => Ok(Point::new(x, y)),
        (None, None) => Err(Error::new_err(format!("({x}, {y}) is off the {width}×{height} picture"))),
    };
    let (via, finishes) = (via.unwrap_or_default(), finish.map(one_or_more).transpose()?.unwrap_or_default());
    let pixels = |points: &[Pair]| points.iter().map(pixel).collect::<PyResult<_>>();
    let stops = Stops { via: pixels(&via)?, finishes: pixels(&finishes)? };
    let settings = Settings {
        preset: choice(
            "preset",
            preset,
            [("auto", Preset::Auto), ("exact", Preset::Exact), ("paper", Preset::Paper)],
        )?,
        cell_size,
        invert: invert == Some(true),
        no_invert: invert == Some(false),
        crop: crop.map(|[x, y, width, height]| Rect { x, y, width, height }),
        ..Settings::default()
    };
    let options = Options {
        start: start.as_ref().map(pixel).transpose()?,
        finish: stops.finishes.first().copied(),
        settings,
        clearance: clearance / world.map_or(1.0, |world| world.resolution()),
        moves: arguments::moves(moves, cut_corners)?,
        nearest,
        ..Options::default()
    };
    let given = [start.as_slice(), &via, &finishes].concat();
    let solution = run(picture.py(), arguments::backend(backend)?, ANY_SIZE, |solver, _| {
        let solved = solver.route_by(&solver.read_for(input, &options)?, &stops, &options);
        solved.map_err(|error| error.with_point_named(|cell| world?.as_given(cell, &given)))
    })?;
    Ok(Solution(solution))
}

fn open(picture: &Bound<PyAny>, page: u32, meaning: Meaning) -> PyResult<Input> {
    let py = picture.py();
    if let Ok(bytes) = picture.extract::<PyBackedBytes>() {
        return run(py, Backend::Cpu, ANY_SIZE, |_, _| Input::from_reader_as(&*bytes, page, meaning));
    }
    if let Ok(path) = picture.extract::<PathBuf>() {
        return run(py, Backend::Cpu, ANY_SIZE, |_, _| Input::open_as(path, page, meaning));
    }
    if meaning.allow_unknown || page != 1 {
        return Err(Error::new_err("allow_unknown and page are for files; give a path"));
    }
    let is_pil = !meaning.costs && picture.hasattr("getexif")?;
    let array = if is_pil { arrays::of_pil(picture) } else { Array::of(picture) }?;
    if meaning.costs || array.is_boolean() {
        Ok(arrays::grid(&array, false)?.0)
    } else {
        arrays::picture(&array)
    }
}

fn world(input: &Input) -> PyResult<World> {
    input.world().ok_or_else(|| Error::new_err("only a ROS map is measured in metres; give its YAML file"))
}

/// A maze with its route, or with the verdict that it has none. A notebook shows it as a picture.
#[pyclass(frozen, module = "mazeflood")]
pub struct Solution(mazeflood::Solution);

#[pymethods]
impl Solution {
    /// "solved" or "unsolvable".
    #[getter]
    fn status(&self) -> &'static str {
        if self.0.is_solved() { "solved" } else { "unsolvable" }
    }

    /// Moves between cells, or None without a route.
    #[getter]
    fn steps(&self) -> Option<u64> {
        self.0.steps()
    }

    /// The sum of each move's length in cells times the cost of the cell entered, or None without a route.
    #[getter]
    fn cost(&self) -> Option<f64> {
        self.0.cost()
    }

    /// Pixels along a cell's side.
    #[getter]
    fn cell_size(&self) -> u32 {
        self.0.maze().cell_size()
    }

    /// Where the route starts.
    #[getter]
    fn start(&self) -> (i64, i64) {
        xy(self.0.start()).into()
    }

    /// Where it finishes.
    #[getter]
    fn finish(&self) -> (i64, i64) {
        xy(self.0.finish()).into()
    }

    /// The route's ends and corners, as an N×2 array of (x, y). It is empty without a route.
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> PyResult<Ndarray<'py>> {
        pairs(py, self.0.path().into_iter().map(xy).collect())
    }

    /// A smooth line down the middle of the corridors, as `path` is.
    #[getter]
    fn line<'py>(&self, py: Python<'py>) -> PyResult<Ndarray<'py>> {
        pairs(py, run(py, Backend::Cpu, 0, |_, _| Ok(self.0.vector()))?)
    }

    /// The route pulled taut at any angle, as `path` is.
    #[getter]
    fn straight_line<'py>(&self, py: Python<'py>) -> PyResult<Ndarray<'py>> {
        pairs(py, run(py, Backend::Cpu, 0, |_, _| Ok(self.0.straight_line()))?)
    }

    /// Points of a ROS map, such as `path`, in the map's own frame.
    fn in_metres<'py>(&self, py: Python<'py>, points: Vec<Pair>) -> PyResult<Ndarray<'py>> {
        let world = world(self.0.maze().input())?;
        pairs(py, points.into_iter().map(|point| world.metres(point)).collect())
    }

    /// Writes png, jpg, svg, gif, json, csv, txt or gcode, by the extension of `path`.
    #[pyo3(signature = (path, *, line="centred", max_size=None, zoom=None, mm_per_pixel=None))]
    fn save(
        &self,
        py: Python,
        path: PathBuf,
        line: &str,
        max_size: Option<u32>,
        zoom: Option<u32>,
        mm_per_pixel: Option<f64>,
    ) -> PyResult<()> {
        let lines = [("centred", Line::Centred), ("shortest", Line::Shortest), ("straight", Line::Straight)];
        let style =
            Style { line: choice("line", line, lines)?, max_size, zoom, mm_per_pixel, ..Style::default() };
        run(py, Backend::Cpu, ANY_SIZE, |_, watch| {
            Export::new(self.0.clone(), style).watched(watch.clone()).save(path)
        })
    }

    fn _repr_png_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let png = run(py, Backend::Cpu, ANY_SIZE, |_, watch| {
            let (style, mut png) = (Style { max_size: Some(NOTEBOOK_SIDE), ..Style::default() }, Vec::new());
            let written =
                Export::new(self.0.clone(), style).watched(watch.clone()).write(Format::Png, &mut png);
            written.map(|()| png).map_err(|cause: io::Error| write_error("the picture".as_ref(), cause))
        })?;
        Ok(PyBytes::new(py, &png))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let summary =
            run(py, Backend::Cpu, 0, |_, _| Ok(Export::new(self.0.clone(), Style::default()).summary()))?;
        Ok(format!("<mazeflood.Solution: {summary}>"))
    }
}
