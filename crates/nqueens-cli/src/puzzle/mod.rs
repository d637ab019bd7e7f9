//! The puzzles of `solve`, `list` and `count`.

mod constraints;
mod many;
mod verdict;

pub(crate) use constraints::{Constraints, Posed, Problems, Stream, with_id};
pub(crate) use many::{Reply, answer_each};
pub(crate) use verdict::no_solution;
