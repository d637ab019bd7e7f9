//! What crosses to Python. A board is its columns, packed in `bytes` as native 32-bit numbers.

use nqueens_toolkit::{AnyReport, Board, ErrorKind};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{bad_input, exception, in_words};
use crate::puzzle::Puzzle;

/// A board on its way to Python.
pub(crate) struct Packed(pub(crate) Board);

impl<'py> IntoPyObject<'py> for Packed {
    type Target = PyBytes;
    type Output = Bound<'py, PyBytes>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let columns = self.0.columns();
        PyBytes::new_with(py, size_of_val(columns), |bytes| {
            for (bytes, column) in bytes.as_chunks_mut().0.iter_mut().zip(columns) {
                *bytes = column.to_ne_bytes();
            }
            Ok(())
        })
    }
}

pub(crate) fn unpack(bytes: &[u8]) -> PyResult<Board> {
    Board::from_columns(bytes.as_chunks().0.iter().map(|&bytes| u32::from_ne_bytes(bytes)).collect())
        .map_err(bad_input)
}

/// The board with these columns, or `None` if they are anything but whole numbers from 0 to n − 1.
#[pyfunction]
pub(crate) fn pack(columns: &Bound<'_, PyAny>) -> Option<Packed> {
    Board::from_columns(columns.extract().ok()?).ok().map(Packed)
}

/// A report on its way to Python.
#[derive(IntoPyObject)]
pub(crate) enum Value {
    Board(Packed),
    /// A puzzle, its solution and its id.
    Generated((Puzzle, Option<Packed>, String)),
    /// The report as JSON, and apart from it the reason in Python's words, the solution and the best board.
    Record((String, Option<String>, Option<Packed>, Option<Packed>)),
}

impl TryFrom<AnyReport> for Value {
    type Error = PyErr;

    fn try_from(mut report: AnyReport) -> PyResult<Self> {
        let reason = match report.reason() {
            Some(wrong) if wrong.kind == ErrorKind::Wrong => return Err(exception(wrong.clone())),
            reason => reason.map(|reason| in_words(&reason.message)),
        };
        let [solution, best] = match report {
            AnyReport::Board(found) => return Ok(Self::Board(Packed(found.columns.board))),
            AnyReport::Puzzle(new) => {
                return Ok(Self::Generated((
                    Puzzle(new.made.puzzle),
                    new.made.solution.map(Packed),
                    new.made.id,
                )));
            }
            AnyReport::Solve(ref mut solved) => [solved.columns.take(), solved.best.take()],
            _ => [None, None],
        }
        .map(|columns| columns.map(|columns| Packed(columns.board)));
        Ok(Self::Record((serde_json::to_string(&report).map_err(bad_input)?, reason, solution, best)))
    }
}
