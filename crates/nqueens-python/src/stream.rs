//! The reports of a request, as an iterator of Python.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use nqueens_toolkit::{AnyReport, Error, Reports};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::values::Value;
use crate::worker;

/// Items that come faster than this are fetched in batches, since waking a thread takes longer than finding one.
const QUICK: Duration = Duration::from_millis(2);
const MAX_BATCH: usize = 4096;

type Item = Result<AnyReport, Error>;

#[pyclass(module = "nqueens_toolkit._native")]
pub(crate) struct Stream {
    /// The mutex is only there to make the class `Sync`.
    items: Mutex<Reports<'static>>,
    ready: VecDeque<Item>,
    batch: usize,
    threads: usize,
    stop: Arc<AtomicBool>,
}

impl Stream {
    /// `stop` is the observer of `items`.
    pub(crate) fn new(items: Reports<'static>, threads: usize, stop: Arc<AtomicBool>) -> Self {
        Self { items: Mutex::new(Box::new(items.fuse())), ready: VecDeque::new(), batch: 1, threads, stop }
    }

    fn fetch(&mut self, py: Python<'_>) -> PyResult<()> {
        let (items, ready) = (self.items.get_mut().unwrap_or_else(PoisonError::into_inner), &mut self.ready);
        let batch = self.batch;
        let was_quick = worker::run(py, self.threads, &self.stop, || {
            let started = Instant::now();
            items.take(batch).all(|item| {
                ready.push_back(item);
                started.elapsed() < QUICK
            })
        })?;
        self.batch = if was_quick { MAX_BATCH.min(2 * batch) } else { self.ready.len() };
        Ok(())
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Value>> {
        // A lone report is already there, and is not worth waking a thread for.
        let items = self.items.get_mut().unwrap_or_else(PoisonError::into_inner);
        if self.ready.is_empty() && items.size_hint() == (1, Some(1)) {
            self.ready.extend(items.next());
        }
        if self.ready.is_empty() {
            self.fetch(py)?;
        }
        self.ready.pop_front().map(|report| report.map_err(exception)?.try_into()).transpose()
    }
}
