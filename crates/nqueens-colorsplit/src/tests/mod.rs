//! No test can count a large board whole, so these compare its pieces with a naive twin.

mod cells;
mod cover;
mod frozen;
pub(crate) mod naive;

use crate::Backend;
use crate::geometry::Grid;
use crate::memory::{DEFAULT_MEMORY, Limits};
use crate::worker::Worker;

pub(crate) fn never() -> bool {
    false
}

/// One for each back end.
pub(crate) fn workers(n: usize) -> Vec<Worker> {
    let limits = Limits::new(n, DEFAULT_MEMORY).unwrap();
    Backend::available().map(|backend| Worker::new(Grid::empty(n), backend, limits)).collect()
}
