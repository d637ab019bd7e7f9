//! What crosses to Python. A board is its columns, packed in `bytes` as native 32-bit numbers.

use nqueens_toolkit::{Board, Field};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::bad_input;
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

/// An item of a stream.
#[derive(IntoPyObject)]
pub(crate) enum Value {
    Whole(Option<u128>),
    Real(f64),
    Flag(bool),
    Text(&'static str),
    Board(Packed),
    /// A puzzle, its solution and its id.
    Generated((Puzzle, Option<Packed>, String)),
    Record(Vec<(&'static str, Value)>),
}

impl From<Board> for Value {
    fn from(board: Board) -> Self {
        Self::Board(Packed(board))
    }
}

impl From<Field<'_>> for Value {
    fn from(field: Field<'_>) -> Self {
        match field {
            Field::Empty => Self::Whole(None),
            Field::Text(text) => Self::Text(text),
            Field::Whole(number) => Self::Whole(Some(number.into())),
            Field::Count(count) => Self::Whole(Some(count)),
            Field::Real(number) => Self::Real(number),
            Field::Flag(flag) => Self::Flag(flag),
            Field::Board(board) => board.clone().into(),
        }
    }
}
