//! Routes across arrays. Points here are (row, column).
#![expect(clippy::too_many_arguments, reason = "they are Python's keywords")]

use mazeflood::{Backend, Maze, Options, Point, Settings, Size, Solver, Stops};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::{
    arguments::{self, Pair, index, one_or_more},
    arrays::{self, Array, Ndarray, pairs},
    errors::Error,
    work::run,
};

/// A grid that is converted once, for many routes. It is a snapshot of the array.
///
/// The array is boolean with True for open, or numbers that are costs; 0 or less, infinity and NaN are walls.
#[pyclass(frozen, module = "mazeflood")]
pub struct Grid {
    maze: Maze,
    /// What a cost of 1 in the maze stands for.
    unit: f32,
}

#[pymethods]
impl Grid {
    #[new]
    fn new(grid: &Bound<PyAny>) -> PyResult<Self> {
        let (input, unit) = arrays::grid(&Array::of(grid)?, true)?;
        let maze = run(grid.py(), Backend::Cpu, 0, |solver, _| solver.read(input, &Settings::default()))?;
        Ok(Self { maze, unit })
    }

    /// Rows and columns.
    #[getter]
    fn shape(&self) -> (u32, u32) {
        (self.maze.size().height, self.maze.size().width)
    }

    fn __repr__(&self) -> String {
        format!("<mazeflood.Grid of shape {:?}>", self.shape())
    }

    /// As `mazeflood.find_path`.
    #[pyo3(signature = (
        start, finish, moves=4, *,
        cut_corners=false, via=None, clearance=0.0, nearest=false, straight=false, backend="auto",
    ))]
    fn find_path<'py>(
        &self,
        start: Pair,
        finish: &Bound<'py, PyAny>,
        moves: i64,
        cut_corners: bool,
        via: Option<Vec<Pair>>,
        clearance: f64,
        nearest: bool,
        straight: bool,
        backend: &str,
    ) -> PyResult<Option<Ndarray<'py>>> {
        let options =
            Options { start: Some(self.cell(start)?), nearest, ..options(moves, cut_corners, clearance)? };
        let stops = Stops {
            via: self.cells(&via.unwrap_or_default())?,
            finishes: self.cells(&one_or_more(finish)?)?,
        };
        let (py, cells) = (finish.py(), self.maze.size().area() * (1 + stops.via.len() as u64));
        let path = run(py, arguments::backend(backend)?, cells, |solver, _| {
            self.path(solver, &stops, &options, straight)
        })?;
        path.map(|path| pairs(py, path)).transpose()
    }

    /// The path from each start to its finish, or None, on all cores.
    #[pyo3(signature = (starts, finishes, moves=4, *, cut_corners=false, clearance=0.0, nearest=false, straight=false))]
    fn find_paths<'py>(
        &self,
        py: Python<'py>,
        starts: Vec<Pair>,
        finishes: Vec<Pair>,
        moves: i64,
        cut_corners: bool,
        clearance: f64,
        nearest: bool,
        straight: bool,
    ) -> PyResult<Vec<Option<Ndarray<'py>>>> {
        if starts.len() != finishes.len() {
            let (starts, finishes) = (starts.len(), finishes.len());
            return Err(Error::new_err(format!(
                "there are {starts} starts and {finishes} finishes; give one for each"
            )));
        }
        let (starts, finishes) = (self.cells(&starts)?, self.cells(&finishes)?);
        let options = Options { nearest, ..options(moves, cut_corners, clearance)? };
        let paths: Vec<_> =
            run(py, Backend::Cpu, self.maze.size().area() * starts.len() as u64, |solver, watch| {
                let between = |(start, finish)| match watch.is_cancelled() {
                    true => Err(mazeflood::Error::Cancelled),
                    false => {
                        let ends = Options { start: Some(start), finish: Some(finish), ..options };
                        self.path(solver, &Stops::default(), &ends, straight)
                    }
                };
                starts.into_par_iter().zip(finishes).map(between).collect()
            })?;
        paths.into_iter().map(|path| path.map(|path| pairs(py, path)).transpose()).collect()
    }

    /// As `mazeflood.distances`.
    #[pyo3(signature = (start, moves=4, *, cut_corners=false, clearance=0.0))]
    fn distances<'py>(
        &self,
        py: Python<'py>,
        start: Pair,
        moves: i64,
        cut_corners: bool,
        clearance: f64,
    ) -> PyResult<Ndarray<'py>> {
        let (start, options, size) =
            (self.cell(start)?, options(moves, cut_corners, clearance)?, self.maze.size());
        let costs = run(py, Backend::Cpu, size.area(), |solver, _| {
            let mut costs = solver.distances_with(&self.maze, start, &options).map_err(by_row)?.into_costs();
            costs.iter_mut().for_each(|cost| *cost *= self.unit);
            Ok(costs)
        })?;
        arrays::table(py, costs, size.width as usize)
    }
}

impl Grid {
    fn cell(&self, [row, column]: Pair) -> PyResult<Point> {
        let Size { width, height } = self.maze.size();
        let outside = || {
            Error::new_err(format!("({row}, {column}) is off the grid, whose shape is {:?}", self.shape()))
        };
        index(column, width).zip(index(row, height)).map(|(x, y)| Point::new(x, y)).ok_or_else(outside)
    }

    fn cells(&self, points: &[Pair]) -> PyResult<Vec<Point>> {
        points.iter().map(|&point| self.cell(point)).collect()
    }

    fn path(
        &self,
        solver: &Solver,
        stops: &Stops,
        options: &Options,
        is_straight: bool,
    ) -> mazeflood::Result<Option<Vec<[i64; 2]>>> {
        let solution = solver.route_by(&self.maze, stops, options).map_err(by_row)?;
        Ok(solution.route().map(|route| {
            if is_straight {
                return solution.straight_line().into_iter().map(|[x, y]| [y as i64, x as i64]).collect();
            }
            let mut path = Vec::with_capacity(route.steps() as usize + 1);
            route.cells().for_each(|cell| path.push([cell.y.into(), cell.x.into()]));
            path
        }))
    }
}

fn options(moves: i64, cut_corners: bool, clearance: f64) -> PyResult<Options> {
    Ok(Options { moves: arguments::moves(moves, cut_corners)?, clearance, ..Options::default() })
}

fn by_row(error: mazeflood::Error) -> mazeflood::Error {
    error.with_point_named(|cell| Some(format!("({}, {})", cell.y, cell.x)))
}

/// The cheapest path as an N×2 array of (row, column), with both ends, or None if there is none.
///
/// `grid` is boolean with True for open, or numbers that are costs; 0 or less, infinity and NaN are walls.
/// A move costs its length times the cell entered. `finish` may be a list of points, of which the nearest is taken.
///
/// moves=8 adds diagonals, which need both cells beside them open unless `cut_corners`. The path passes the `via`
/// points in order, and keeps `clearance` cells from walls. With `nearest`, a finish that cannot be reached is
/// approached. With `straight`, the answer is the bends of a taut line at any angle, and not every cell.
#[pyfunction]
#[pyo3(signature = (
    grid, start, finish, moves=4, *,
    cut_corners=false, via=None, clearance=0.0, nearest=false, straight=false, backend="auto",
))]
pub fn find_path<'py>(
    grid: &Bound<'py, PyAny>,
    start: Pair,
    finish: &Bound<'py, PyAny>,
    moves: i64,
    cut_corners: bool,
    via: Option<Vec<Pair>>,
    clearance: f64,
    nearest: bool,
    straight: bool,
    backend: &str,
) -> PyResult<Option<Ndarray<'py>>> {
    Grid::new(grid)?.find_path(start, finish, moves, cut_corners, via, clearance, nearest, straight, backend)
}

/// The least cost from `start` to every cell, as float32. It is infinite on walls and where there is no way.
#[pyfunction]
#[pyo3(signature = (grid, start, moves=4, *, cut_corners=false, clearance=0.0))]
pub fn distances<'py>(
    grid: &Bound<'py, PyAny>,
    start: Pair,
    moves: i64,
    cut_corners: bool,
    clearance: f64,
) -> PyResult<Ndarray<'py>> {
    Grid::new(grid)?.distances(grid.py(), start, moves, cut_corners, clearance)
}
