//! A request of the toolkit, which Python writes as JSON.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use nqueens_toolkit::{self as toolkit, Notice, OwnedProblem};
use pyo3::prelude::*;

use crate::errors::{bad_input, exception, in_words};
use crate::puzzle::Puzzle;
use crate::stream::Stream;
use crate::worker;

#[pyclass(frozen, module = "nqueens_toolkit._native")]
pub(crate) struct Request {
    request: toolkit::Request,
    threads: usize,
    warnings: Arc<Mutex<Vec<String>>>,
}

#[pymethods]
impl Request {
    /// A `puzzle` takes the place of the problem in the JSON, so that a large one need not be written out.
    #[new]
    fn new(json: &str, puzzle: Option<&Puzzle>, threads: usize) -> PyResult<Self> {
        // By way of a value, since a line and a column would mean nothing to the caller.
        let request = serde_json::from_str(json).and_then(serde_json::from_value);
        let mut request: toolkit::Request = request.map_err(bad_input)?;
        if let Some((problem, puzzle)) = request.question.problem_mut().zip(puzzle) {
            *problem = OwnedProblem::Puzzle(puzzle.0.clone());
        }
        Ok(Self { request, threads, warnings: Arc::default() })
    }

    fn run(&self, py: Python<'_>) -> PyResult<Stream> {
        let (stop, warnings) = (Arc::new(AtomicBool::new(false)), Arc::clone(&self.warnings));
        let on_notice = move |notice: &Notice| {
            if let Notice::Warning(message) = notice {
                warnings.lock().unwrap_or_else(PoisonError::into_inner).push(in_words(message));
            }
        };
        let run = || self.request.run(Arc::clone(&stop), on_notice);
        let reports = worker::run(py, self.threads, &stop, run)?.map_err(exception)?;
        Ok(Stream::new(reports, self.threads, stop))
    }

    /// Those that have come since the last call.
    fn warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
