//! The library's errors as Python's exceptions.

use mazeflood::{Error as Fault, Setting};
use pyo3::{
    create_exception,
    exceptions::{PyOSError, PyRuntimeError, PyValueError},
    prelude::*,
};

use crate::arrays::{pairs, xy};

create_exception!(mazeflood, Error, PyValueError, "The input or an argument cannot be used.");
create_exception!(mazeflood, NoMazeError, Error, "No maze was seen in the picture.");
create_exception!(mazeflood, EndpointsError, Error, "The input does not settle the ends; see `candidates`.");
create_exception!(
    mazeflood,
    UnsureError,
    Error,
    "The picture does not settle the answer; see `doubts` and `guess`."
);

pub fn raised(fault: Fault) -> PyErr {
    Python::attach(|py| exception(py, fault).unwrap_or_else(|failure| failure))
}

fn exception(py: Python, fault: Fault) -> PyResult<PyErr> {
    let message = fault.to_string();
    Ok(match fault {
        // Given a number, OSError becomes FileNotFoundError and the like.
        Fault::Read { path, source } | Fault::Write { path, source } => match source.raw_os_error() {
            Some(number) if cfg!(unix) => PyOSError::new_err((number, message, path.into_os_string())),
            _ => std::io::Error::new(source.kind(), message).into(),
        },
        Fault::Endpoints { candidates, .. } => {
            let error = EndpointsError::new_err(format!("{message}; pass start and finish"));
            error.value(py).setattr("candidates", pairs(py, candidates.into_iter().map(xy).collect())?)?;
            error
        }
        Fault::Unsure { guess, doubts } => {
            let error = UnsureError::new_err(message);
            error
                .value(py)
                .setattr("doubts", pairs(py, doubts.iter().map(|doubt| xy(doubt.at)).collect())?)?;
            error.value(py).setattr("guess", pairs(py, guess.vector)?)?;
            error
        }
        Fault::NoMaze => NoMazeError::new_err(message),
        Fault::Limit(problem) | Fault::InvalidOption(problem) => match problem.setting.and_then(keyword) {
            Some(keyword) => Error::new_err(format!("{message}; see the argument {keyword}")),
            None => Error::new_err(message),
        },
        Fault::Unsupported(_) | Fault::Malformed(_) | Fault::PointOutside { .. } => Error::new_err(message),
        _ => PyRuntimeError::new_err(message),
    })
}

fn keyword(setting: Setting) -> Option<&'static str> {
    Some(match setting {
        Setting::CellSize => "cell_size",
        Setting::Invert => "invert",
        Setting::Page => "page",
        Setting::MaxSize => "max_size",
        Setting::Zoom => "zoom",
        Setting::MmPerPixel => "mm_per_pixel",
        _ => return None,
    })
}
