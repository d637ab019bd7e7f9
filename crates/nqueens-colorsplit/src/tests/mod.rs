//! No test can count a large board whole, so these compare its pieces with a naive twin.

mod cells;
mod cover;
mod frozen;
pub(crate) mod naive;

use crate::Backend;
use crate::geometry::Grid;
use crate::memory::DEFAULT_MEMORY;
use crate::worker::Workshop;

pub(crate) fn never() -> bool {
    false
}

/// One for each back end.
pub(crate) fn workshops(n: usize) -> Vec<Workshop> {
    Backend::available().map(|backend| Workshop::apart(Grid::empty(n), backend, DEFAULT_MEMORY, 1)).collect()
}
