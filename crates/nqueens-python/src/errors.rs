//! The toolkit's errors as exceptions.

use std::fmt::Display;

use nqueens_toolkit::{Error, Unfinished};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::{PyErr, PyResult};

pyo3::import_exception!(nqueens_toolkit._errors, Undecided);

pub(crate) fn bad_input(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(crate) fn exception(error: Error) -> PyErr {
    match error {
        Error::Unfinished(reason) => gave_up(reason).map_or_else(|error| error, Undecided::new_err),
        Error::FailedCheck(_) => PyRuntimeError::new_err(error.to_string()),
        _ => bad_input(error),
    }
}

/// The reason in words if the search gave up, and an exception if it could not run.
pub(crate) fn gave_up(reason: Unfinished) -> PyResult<String> {
    let cause = reason.to_string();
    match reason {
        Unfinished::OutOfMemory { .. } => Err(PyMemoryError::new_err(cause)),
        Unfinished::Inconsistent => Err(PyRuntimeError::new_err(cause)),
        Unfinished::TooLarge { .. } => Err(bad_input(cause)),
        Unfinished::Stopped => Ok(format!("{cause}, by its timeout or an interrupt")),
        _ => Ok(cause),
    }
}
