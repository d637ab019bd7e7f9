//! `nqueens_toolkit._native`: the toolkit for Python, in plain values. The package in `python/` is the interface.

#![cfg(feature = "python")]
#![forbid(unsafe_code)]

mod errors;
mod grading;
mod puzzle;
mod registry;
mod request;
mod stream;
mod text;
mod values;
mod worker;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::grading::{check, grade, score};
    #[pymodule_export]
    use crate::puzzle::Puzzle;
    #[pymodule_export]
    use crate::registry::algorithms;
    #[pymodule_export]
    use crate::request::Request;
    #[pymodule_export]
    use crate::stream::Stream;
    #[pymodule_export]
    use crate::text::{prompt, read, sheet, write};
    #[pymodule_export]
    use crate::values::pack;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
