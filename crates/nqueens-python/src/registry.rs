//! The registry of algorithms.

use nqueens_toolkit::{Algorithm, Task};
use pyo3::prelude::*;

/// The fields of Python's `Algorithm`.
#[derive(IntoPyObject)]
pub(crate) struct Entry {
    name: &'static str,
    summary: &'static str,
    tasks: Vec<String>,
    puzzle_tasks: Vec<String>,
    options: Vec<String>,
    random: bool,
}

#[pyfunction]
pub(crate) fn algorithms() -> Vec<Entry> {
    let entry = |&algorithm: &Algorithm| {
        let tasks = |test: fn(Algorithm, Task) -> bool| {
            Task::ALL.iter().filter(|&&task| test(algorithm, task)).map(Task::to_string).collect()
        };
        Entry {
            name: algorithm.name(),
            summary: algorithm.summary(),
            tasks: tasks(Algorithm::can),
            puzzle_tasks: tasks(Algorithm::takes_puzzle),
            options: algorithm.settings().iter().map(ToString::to_string).collect(),
            random: algorithm.is_random(),
        }
    };
    Algorithm::ALL.iter().map(entry).collect()
}
