//! A puzzle, and a size or a puzzle as an argument.

use nqueens_toolkit::{self as toolkit, Diagonal, Size};
use pyo3::prelude::*;

use crate::errors::bad_input;

type Pairs = Vec<(u32, u32)>;

#[pyclass(frozen, eq, hash, module = "nqueens_toolkit._native")]
#[derive(PartialEq, Hash)]
pub(crate) struct Puzzle(pub(crate) toolkit::Puzzle);

#[pymethods]
impl Puzzle {
    /// A diagonal is whether it rises, and its number.
    #[new]
    fn new(n: u32, placed: Pairs, blocked: Pairs, excluded: Vec<(bool, i64)>) -> PyResult<Self> {
        let diagonal = |(rises, k)| if rises { Diagonal::Rising(k) } else { Diagonal::Falling(k) };
        let build = || {
            let puzzle = toolkit::Puzzle::new(Size::new(n))?.place(placed)?.block(blocked)?;
            puzzle.exclude(excluded.into_iter().map(diagonal))
        };
        build().map(Self).map_err(bad_input)
    }

    fn difficulty(&self, py: Python<'_>) -> Option<String> {
        py.detach(|| toolkit::difficulty(&self.0)).map(|level| level.to_string())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    #[getter]
    fn n(&self) -> u32 {
        self.0.size().get()
    }

    #[getter]
    fn placed(&self) -> Pairs {
        self.0.placed().iter().copied().map(pair).collect()
    }

    #[getter]
    fn blocked(&self) -> Pairs {
        self.0.blocked().iter().copied().map(pair).collect()
    }

    #[getter]
    fn excluded(&self) -> Vec<(bool, i64)> {
        let parts = |diagonal: &Diagonal| match *diagonal {
            Diagonal::Rising(k) => (true, k),
            Diagonal::Falling(k) => (false, k),
        };
        self.0.excluded().iter().map(parts).collect()
    }
}

pub(crate) fn pair(square: toolkit::Square) -> (u32, u32) {
    (square.row.get(), square.column.get())
}
