//! The native half of the Python package. It converts arguments and answers, and decides nothing.

mod arguments;
mod arrays;
mod errors;
mod grid;
mod solution;
mod work;

#[pyo3::pymodule]
mod _native {
    use std::{ffi::OsString, path::PathBuf};

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        errors::{EndpointsError, Error, NoMazeError, UnsureError},
        grid::{Grid, distances, find_path},
        solution::{Solution, solve},
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        crate::work::begin(module)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    /// Runs the command line, and ends the process.
    #[pyfunction]
    fn _main(arguments: Vec<OsString>, program: PathBuf) {
        // SAFETY: Only the command's entry point calls this, and it starts no thread.
        unsafe { mazeflood::cli::main(arguments, || std::path::absolute(program)) }
    }
}
