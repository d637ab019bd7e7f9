//! The puzzles of `solve`, `list`, `count` and `sample`.

mod constraints;
mod many;

pub(crate) use constraints::{Constraints, NamedProblem, Problems};
pub(crate) use many::answer_each;
