//! The toolkit's errors as exceptions, and its advice in Python's words.

use std::fmt::Display;

use nqueens_toolkit::{Call, Error, ErrorKind, Message, Wording};
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError};

pyo3::import_exception!(nqueens_toolkit._errors, Undecided);
pyo3::import_exception!(nqueens_toolkit._errors, NoSolution);

pub(crate) fn bad_input(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(crate) fn exception(error: Error) -> PyErr {
    let words = in_words(&error.message);
    match error.kind {
        ErrorKind::Stopped | ErrorKind::Undecided => Undecided::new_err(words),
        ErrorKind::NoSolution => NoSolution::new_err(words),
        ErrorKind::OutOfMemory => PyMemoryError::new_err(words),
        ErrorKind::Io => PyOSError::new_err(words),
        ErrorKind::Wrong => PyRuntimeError::new_err(words),
        _ => bad_input(words),
    }
}

pub(crate) fn in_words(message: &Message) -> String {
    message.in_words(&Keywords)
}

struct Keywords;

impl Wording for Keywords {
    fn option(&self, name: &str) -> String {
        name.to_owned()
    }

    fn assignment(&self, name: &str, value: &str) -> String {
        match value {
            "true" => format!("{name}=True"),
            _ if value.parse::<u64>().is_ok_and(|number| number.to_string() == value) => {
                format!("{name}={value}")
            }
            // A string of JSON is one of Python too.
            _ => format!("{name}={}", serde_json::Value::from(value)),
        }
    }

    fn to_fill_in(&self, name: &str) -> String {
        format!("{name}=...")
    }

    fn call(&self, Call { ask, n, options, .. }: &Call) -> String {
        let keywords = options.iter().map(|(name, value)| format!(", {}", self.assignment(name, value)));
        format!("{ask}({n}{})", keywords.collect::<String>())
    }
}
